import type { Step } from '../../analysis/timeline/model';
import { isUpdate } from '../../protocol/traffic/payloads';
import { label, type Label } from '../label';
import { duration } from './content';

/** How long after the first of some steps each one happened. */
export type Clock = (step: Step) => Label | undefined;

/** A poll repeats the timestamp of the state, which says nothing of when the poll was answered. */
function timeOf({ time, transmission, isChange, payload }: Step): number | undefined {
  return isChange || isUpdate(payload) ? time : transmission.time;
}

/** One time alone measures nothing, so then the clock is silent. */
export function clockOf(steps: readonly Step[]): Clock {
  const times = steps.flatMap((step) => timeOf(step) ?? []);
  const start = times.reduce((least, time) => Math.min(least, time), Infinity);
  const isStill = times.every((time) => time === start);
  return (step) => {
    const time = timeOf(step);
    return time === undefined || isStill ? undefined : label(`+${duration(time - start)}`);
  };
}
