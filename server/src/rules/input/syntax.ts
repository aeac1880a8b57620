import type { Rule } from '../rule';

export const syntax: Rule = {
  id: 'syntax',
  severity: 'error',
  basis: { level: 'convention', reason: 'A2A is written in JSON (RFC 8259).' },
  summary: 'The text is not JSON.',
  explanation: `No reader gets past a syntax error. Only the first in each value is shown, since the rest are mostly its echoes.
The rest of the value is still checked wherever the error leaves its meaning certain, and no fix is offered until it parses.

A Python \`repr\`, typographic quotes, and JSON that was encoded twice are each named as such.`,
  examples: {
    bad: { 'agent-card.json': "{'name': 'Indexer', 'capabilities': {'streaming': True}}" },
    good: { 'agent-card.json': { name: 'Indexer', capabilities: { streaming: true } } },
  },
  problem: ({ kind, message }) => (kind === 'syntax' ? message : undefined),
};
