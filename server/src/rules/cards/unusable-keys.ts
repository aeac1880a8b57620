import { readKeySet } from '../../analysis/card/signatures/key-set';
import { verifySignatures } from '../../analysis/card/signatures/verify';
import { quote } from '../../protocol/wording';
import type { Rule } from '../rule';
import { KEYS, SIGNED } from './support/signed-examples';

export const unusableKeys: Rule = {
  id: 'unusable-keys',
  severity: 'error',
  basis: { level: 'convention', reason: 'A check that could not run must not pass.' },
  summary: 'The key set named in the configuration cannot be read.',
  explanation: `\`keys\` in \`a2a-lens.json\` is the path, from that file, of a JSON Web Key Set or of one JSON Web Key. It is never a URL: download the set and keep it beside the card.
The fault is shown in the configuration, and on each signed card that therefore went unverified.`,
  examples: { bad: { 'a2a-lens.json': { keys: 'keys.json' }, 'agent-card.json': SIGNED }, good: { ...KEYS, 'agent-card.json': SIGNED } },
  *card(card, context) {
    const verdicts = context.once(verifySignatures, card);
    if (!('failure' in verdicts)) return;
    const name = quote(context.files.relative(context.settings.keys ?? ''));
    yield {
      node: card.node.get('signatures'),
      on: 'key',
      message: `The signatures were not verified, because the key set ${name} ${verdicts.failure}. Correct "keys" in the configuration.`,
    };
  },
  *config({ node: root }, { files }) {
    const node = root.get('keys');
    if (!node.string) return;
    const keySet = /^https?:\/\//i.test(node.string)
      ? { failure: 'is a URL, and keys are only read from a file' }
      : readKeySet(files, files.resolve(node.string));
    if ('failure' in keySet)
      yield { node, message: `The key set ${quote(node.string)} ${keySet.failure}, so no signature can be verified.` };
  },
};
