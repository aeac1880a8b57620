import { isEnding } from '../../protocol/states';
import type { Exchange, Step } from './model';

/** The `Date` header counts whole seconds. */
const DATE_RESOLUTION = 1000;

export function timestampOf({ payload }: Pick<Step, 'payload'>): number | undefined {
  const written = payload?.node.get('status').get('timestamp').string;
  if (written === undefined) return undefined;
  // With no zone, Date.parse would take the zone of this machine.
  return Date.parse(/(?:Z|[+-]\d\d:?\d\d)$/i.test(written) ? written : `${written}Z`) || undefined;
}

/** Whether a request is known to have been sent after a step was seen. */
export function wasSentAfter(exchange: Exchange, end: Step): boolean {
  const { request, operation } = exchange;
  if (!request || !operation || request.index < end.transmission.index) return false;
  if (request.time !== undefined && end.transmission.time !== undefined) return request.time >= end.transmission.time;
  return !mayOverlap(end, exchange) || !looksConcurrent(exchange, end);
}

/** A stream or a blocking call that is written whole stands before the calls that were made while it was open. */
export function mayOverlap({ exchange }: Step, later: Exchange): boolean {
  return later.call.isWrittenWhole && (exchange.isStream || exchange.operation === 'SendMessage');
}

function looksConcurrent({ steps, responses, operation }: Exchange, end: Step): boolean {
  const ended = timestampOf(end);
  const answered = Date.parse(responses[0]?.head?.get('headers').get('date').string ?? '');
  if (ended !== undefined && answered + DATE_RESOLUTION <= ended) return true;
  const statuses = steps.filter(({ kind, task }) => kind === 'status' && task === end.task);
  const [first] = statuses;
  if (!first || isEnding(first.state)) return false;
  if (operation === 'SubscribeToTask' && statuses.at(-1)?.state === end.state) return true;
  const seen = timestampOf(first);
  return ended !== undefined && seen !== undefined && seen < ended && !(answered > ended);
}
