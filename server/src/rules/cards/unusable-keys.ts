import { parseKeySet } from '../../analysis/card/signatures/key-set';
import { quote } from '../../protocol/wording';
import type { Rule } from '../rule';
import { KEYS } from './support/signed-examples';

export const unusableKeys: Rule = {
  id: 'unusable-keys',
  severity: 'error',
  basis: { level: 'convention', reason: 'A check that could not run must not pass.' },
  summary: 'The key set named in the configuration holds no key that can verify a signature.',
  explanation: `\`keys\` in \`a2a-lens.json\` is the path of a JSON Web Key Set, or of one JSON Web Key. Keys in PEM form must be converted first.
A file that cannot be read at all is [unreadable-file](unreadable-file.md).`,
  examples: { bad: { ...KEYS, 'keys.json': { keys: [] } }, good: KEYS },
  *config({ node: root }, { files }) {
    const node = root.get('keys');
    if (!node.string) return;
    const file = files.text(files.resolve(node.string));
    const keySet = 'text' in file ? parseKeySet(file.text) : undefined;
    if (keySet && 'failure' in keySet)
      yield { node, message: `The key set ${quote(node.string)} ${keySet.failure}, so no signature is verified.` };
  },
};
