import type { Decline } from '../../analysis/declines/declines';
import type { RetryHint } from '../../analysis/declines/read';
import { DECLINES, retryInfo } from '../../protocol/declines';
import { remove } from '../../source/changes';
import type { Node } from '../../source/node';
import type { Rule } from '../rule';
import { howToEmit } from './recipes';
import { eachDecline } from './repeats';
import { CONVENTION, sampleTask } from './samples';

export const retryOnPermanent: Rule = {
  id: 'retry-on-permanent',
  severity: 'warning',
  basis: CONVENTION,
  summary: 'A policy or unsupported-skill decline invites a retry.',
  get explanation() {
    return `These two reasons never change for the same request. Generic retry code looks only for a hint, so it will send the request again and again.

A hint is a \`RetryInfo\`, a \`retryAfter\`-style field, \`"retryable": true\`, or the \`Retry-After\` header of an error response.
The fix removes it. If waiting really does help, the reason is capacity or dependency-down.

${howToEmit('unsupported-skill')}`;
  },
  get examples() {
    const sample = { text: 'This agent does not translate.', metadata: { alternative: 'summarise' } };
    return {
      bad: { 'task.json': sampleTask('unsupported-skill', { ...sample, details: [retryInfo('30s')] }) },
      good: { 'task.json': sampleTask('unsupported-skill', sample) },
    };
  },
  traffic: eachDecline(function* (decline) {
    const { reason } = decline;
    if (!reason || DECLINES[reason].retry !== 'never') return;
    const hints = decline.hints.filter(invitesRetry);
    const [first] = hints;
    if (!first) return;
    // Last first, so that no removal shifts the next.
    const changes = () => hints.map((hint) => remove(wholeOf(hint, decline))).reverse();
    yield {
      node: first.node,
      message: `This ${reason} decline invites a retry, which can only be declined again. Remove the hint: the caller should ${DECLINES[reason].callerShould}.`,
      fixes: () => [{ title: 'Remove the retry hint', applicability: 'unsafe', changes: changes() }],
    };
  }),
};

/** A field that holds `null` or `"never"` does not. */
function invitesRetry({ form, seconds, until }: RetryHint): boolean {
  return form === 'RetryInfo' || form === 'flag' || (seconds ?? until) !== undefined;
}

/** The hint, together with a part that holds nothing else. */
function wholeOf({ form, node }: RetryHint, { message }: Decline): Node {
  const hint = form === 'RetryInfo' ? (node.parent ?? node) : node;
  let whole = hint;
  while (whole.parent?.key === 'data' && whole.parent.fields().length === 1) whole = whole.parent;
  const part = whole.key === 'data' ? whole.parent : undefined;
  return message && part?.parent?.isArray ? part : hint;
}
