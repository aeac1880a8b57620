import { findDeclines, type Decline } from '../../analysis/declines/declines';
import { partsOf } from '../../analysis/declines/read';
import { DECLINES, textPart, type DeclineReason } from '../../protocol/declines';
import { isEnding, spellState, type State } from '../../protocol/states';
import { set, type NodeChange } from '../../source/changes';
import type { Rule } from '../rule';
import { repeatsAt, sourcesOf } from './repeats';
import { CONVENTION, sampleTask } from './samples';
import { addParts } from './writing';

export const declineState: Rule = {
  id: 'decline-state',
  severity: 'warning',
  basis: CONVENTION,
  summary: 'The reason of a decline and the state of its task disagree.',
  explanation: `Callers branch on the state first. \`auth-required\` is a pause: the caller obtains authorization and resumes the same task,
which it cannot do once the task is rejected. The other five reasons go with \`rejected\`: the agent chose not to do the work, and nothing broke.`,
  get examples() {
    const text = 'Sign in to the calendar to continue.';
    return {
      bad: { 'task.json': sampleTask('auth-required', { text }) },
      good: { 'task.json': sampleTask('auth-required', { text, state: 'TASK_STATE_AUTH_REQUIRED' }) },
    };
  },
  *traffic(traffic, context) {
    for (const { copies } of context.once(findDeclines, traffic)) {
      const first = copies.find(({ reason }) => reason);
      if (!first?.reason || !first.reasonNode || !first.status || !first.state) continue;
      const { reason, state, status, transmission } = first;
      const right = DECLINES[reason].state;
      if (state === right || (reason === 'dependency-down' && state === 'failed')) continue;
      const spelt = spellState(right, transmission.dialect);
      yield {
        node: status.get('state'),
        given: sourcesOf(first),
        message: `This task is ${state}, but it declines for ${reason}. ${consequenceOf(state, reason)} Use "${spelt}".`,
        related: repeatsAt(copies.flatMap((copy) => (copy === first ? [] : (copy.status?.get('state') ?? [])))),
        fixes: () => [
          { title: `Change the state to "${spelt}"`, applicability: 'unsafe', changes: copies.flatMap((copy) => restate(copy, reason)) },
        ],
      };
    }
  },
};

function consequenceOf(state: State, reason: DeclineReason): string {
  if (reason === 'auth-required') {
    return isEnding(state)
      ? 'That ends it for good, so the caller cannot authorize and resume it.'
      : 'A caller will not know to obtain authorization.';
  }
  const mistake =
    state === 'completed' ? 'take the work as done' : isEnding(state) ? 'take it for work that broke off' : 'keep the task open';
  return `A caller will ${mistake}, when it should ${DECLINES[reason].callerShould}.`;
}

function restate(decline: Decline, reason: DeclineReason): NodeChange[] {
  const { status, message, transmission } = decline;
  if (!status || !message) return [];
  const { state, sentence } = DECLINES[reason];
  const final = status.parent?.get('final');
  const mustSpeak = state === 'auth-required' && partsOf(message).items().length === 0;
  return [
    set(status.get('state'), spellState(state, transmission.dialect)),
    ...(isEnding(state) && final?.value === false ? [set(final, true)] : []),
    ...(mustSpeak ? addParts(decline, [textPart(sentence, transmission.dialect)]) : []),
  ];
}
