import { quote } from '../../protocol/wording';
import type { Rule } from '../rule';
import { log, poll, withCard } from './support/examples';

const READ = log(...poll(1, 'COMPLETED'));

export const unreadableAgentCard: Rule = {
  id: 'unreadable-agent-card',
  severity: 'error',
  basis: { level: 'convention', reason: 'A check that was asked for and could not be made must not pass.' },
  summary: 'The card that some traffic is to be checked against cannot be read.',
  explanation: `\`--card\` is relative to the working directory, and \`card\` in \`a2a-lens.json\` to that file. Where a file holds several cards, end the path with \`#\` and the name of one.
Until the card can be read, capabilities, versions and media types are not checked against it.`,
  examples: {
    bad: { ...READ, 'a2a-lens.json': { overrides: [{ files: '*.jsonl', card: 'agent-card.json' }] } },
    good: withCard(READ, { name: 'Indexer' }),
  },
  *traffic({ transmissions }, { settings, files }) {
    if (settings.card === undefined) return;
    const file = files.card(settings.card);
    const node = transmissions.map(({ body, head }) => body ?? head).find((candidate) => candidate?.isKnown);
    if (!('failure' in file) || !node) return;
    const path = quote(files.relative(settings.card));
    yield {
      node: node.fields()[0] ?? node,
      on: 'key',
      message: `This traffic is not checked against its agent's card, because ${path} ${file.failure}. Correct --card, or "card" in a2a-lens.json.`,
    };
  },
};
