import { retryInfo } from '../../protocol/declines';
import { quote } from '../../protocol/wording';
import type { Rule } from '../rule';
import { howToEmit } from './recipes';
import { eachDecline } from './repeats';
import { CONVENTION, sampleTask } from './samples';
import { addWindow, lacksWindow, strayWindowOf } from './writing';

export const missingRetryHint: Rule = {
  id: 'missing-retry-hint',
  severity: 'warning',
  basis: CONVENTION,
  summary: 'A capacity decline does not say when to retry.',
  get explanation() {
    return `A caller that is told "not now" and nothing more either gives up or retries at once, which adds to the load.

The window is a \`google.rpc.RetryInfo\` beside the \`ErrorInfo\`. A \`retryAfter\`-style field in a data part or in metadata counts too,
and so does the \`Retry-After\` header of an error response. A field invented on the status does not: the SDKs drop it.

The fix takes the delay from the prose ("try again in 2 minutes"), or else from \`declines.retryDelay\` in the configuration,
and writes it in the shape that the decline already has.

${howToEmit('capacity')}`;
  },
  get examples() {
    const text = 'The queue is full. Try again in 2 minutes.';
    return {
      bad: { 'task.json': sampleTask('capacity', { text }) },
      good: { 'task.json': sampleTask('capacity', { text, details: [retryInfo('120s')] }) },
    };
  },
  traffic: eachDecline(function* (decline, context) {
    const { reason, reasonNode } = decline;
    if (reason !== 'capacity' || !reasonNode || !lacksWindow(decline)) return;
    const stray = strayWindowOf(decline)?.node;
    yield {
      node: reasonNode,
      message: stray
        ? `The retry window of this capacity decline is in ${quote(stray.name)}, which is not an A2A field, so the SDKs drop it. Put it beside the reason.`
        : 'This capacity decline has no structured retry window, so a caller must guess when to come back. Add one.',
      explains: stray && [stray],
      fixes: () => [addWindow(decline, context, 'unsafe')],
    };
  }),
};
