import { DECLINES } from '../../protocol/declines';
import type { Settings } from '../../protocol/settings';
import { isEnding, readState, type State } from '../../protocol/states';
import type { Traffic, Transmission } from '../../protocol/traffic/traffic';
import type { Node } from '../../source/node';
import { readErrorDecline, readMessageDecline, readStatusDecline, type DeclineReading } from './read';

/** One place where a decline is written down. */
export interface Decline extends DeclineReading {
  readonly transmission: Transmission;
  /** Undefined for an error, and for a status message that a history keeps. */
  readonly status: Node | undefined;
  /** The status message, which may be absent. Undefined for an error. */
  readonly message: Node | undefined;
  readonly state: State | undefined;
  readonly taskId: string | undefined;
}

/** One act of declining, however often a capture repeats it. A fix must change every copy alike. */
export interface DeclineGroup {
  /** The statuses, or the one error, in order. */
  readonly copies: readonly Decline[];
  /** The same status message, in the history of the task. */
  readonly echoes: readonly Decline[];
}

interface OpenGroup extends DeclineGroup {
  readonly copies: Decline[];
  readonly echoes: Decline[];
}

/** Every decline in some traffic, and every rejection that gives no reason. */
export function findDeclines(traffic: Traffic, { settings }: { readonly settings: Settings }): DeclineGroup[] {
  const current = traffic.transmissions.filter(({ dialect }) => dialect !== '0.1');
  const errors = current.flatMap((transmission) => errorOf(transmission, settings) ?? []);
  const groups = groupCopies(current.flatMap((transmission) => statusesOf(transmission, settings)));
  const declined = groups.filter(({ copies }) => copies.some(isDecline));
  if (declined.length > 0) addEchoes(declined, current, settings);
  return [...declined, ...errors.map((error) => ({ copies: [error], echoes: [] }))];
}

function errorOf(transmission: Transmission, settings: Settings): Decline | undefined {
  const { error, head, direction } = transmission;
  if (direction !== 'response' || (!error && (head?.get('status').number ?? 0) < 400)) return undefined;
  const reading = readErrorDecline(error, head, settings);
  const isMediaTypeError = error?.get('code').number === -32005 || reading.reasonNode?.value === 'CONTENT_TYPE_NOT_SUPPORTED';
  if (isMediaTypeError || reading.reason === 'auth-required' || !(reading.reason ?? reading.window)) return undefined;
  return { ...reading, transmission, status: undefined, message: undefined, state: undefined, taskId: undefined };
}

function statusesOf(transmission: Transmission, settings: Settings): Decline[] {
  return transmission.payloads.flatMap(({ type, node }) => {
    if (type !== 'Task' && type !== 'TaskStatusUpdateEvent') return [];
    const status = node.get('status');
    const state = readState(status.get('state').string);
    if (!state) return [];
    const reading = readStatusDecline(status, settings);
    if (!reading.reason && !isEnding(state)) return [];
    const taskId = node.get(type === 'Task' ? 'id' : 'taskId').string;
    return [{ ...reading, transmission, status, message: status.get('message'), state, taskId }];
  });
}

/** A reason can also explain a result or a wait, and the metadata of a task outlives the state that it was written for. */
function isDecline({ reason, reasonNode, errorInfo, state, status }: Decline): boolean {
  if (state === 'rejected') return true;
  if (!reason || !reasonNode || state === 'unknown') return false;
  if (state === 'failed' || state === 'auth-required' || state === 'input-required') return true;
  const isInMessage = status !== undefined && reasonNode.path[status.path.length - 1] === 'status';
  const isWaiting = !isEnding(state) && DECLINES[reason].retry === 'later';
  const isEverydayWord = !errorInfo && !/declin/i.test(reasonNode.name) && (reason === 'policy' || reason === 'capacity');
  return !isWaiting && !isEverydayWord && (isInMessage || reason !== 'auth-required');
}

function groupCopies(statuses: readonly Decline[]): OpenGroup[] {
  const groups: OpenGroup[] = [];
  const latest = new Map<string, { group: OpenGroup; reason: Decline['reason'] }>();
  for (const decline of statuses) {
    const { taskId, state, message, reason } = decline;
    // A task ends once, but it may pause many times.
    const key = JSON.stringify([taskId, state, isEnding(state) ? undefined : message?.get('messageId').string]);
    const earlier = taskId ? latest.get(key) : undefined;
    const isRepeat = earlier !== undefined && (!reason || !earlier.reason || reason === earlier.reason);
    const group = isRepeat ? earlier.group : { copies: [], echoes: [] };
    if (!isRepeat) groups.push(group);
    group.copies.push(decline);
    latest.set(key, { group, reason: reason ?? (isRepeat ? earlier.reason : undefined) });
  }
  return groups;
}

function addEchoes(groups: readonly OpenGroup[], transmissions: readonly Transmission[], settings: Settings): void {
  const byTask = new Map<string | undefined, Map<string, { group: OpenGroup; copy: Decline }>>();
  for (const group of groups) {
    for (const copy of group.copies) {
      const messageId = copy.message?.get('messageId').string;
      const byMessage = byTask.get(copy.taskId) ?? new Map<string, { group: OpenGroup; copy: Decline }>();
      if (messageId && copy.taskId) byTask.set(copy.taskId, byMessage.set(messageId, { group, copy }));
    }
  }
  for (const transmission of transmissions) {
    for (const { node } of transmission.payloads) {
      const byMessage = byTask.get(node.get('id').string);
      for (const message of byMessage ? node.get('history').items() : []) {
        const original = byMessage?.get(message.get('messageId').string ?? '');
        if (!original || !/agent/i.test(message.get('role').string ?? '')) continue;
        original.group.echoes.push({
          ...original.copy,
          ...readMessageDecline(message, settings),
          transmission,
          status: undefined,
          message,
        });
      }
    }
  }
}
