import type { Report } from '../../engine/diagnostic';
import type { Severity } from '../../rules/rule';

/** What a run of `check` has to print. */
export interface Outcome {
  readonly reports: readonly Report[];
  /** How many fixes were applied. */
  readonly fixed: number;
  /** How many findings a baseline hid. */
  readonly baselined?: number;
}

/** Counts the findings that are not listed too. */
export function countOf(reports: readonly Report[], severity: Severity): number {
  return reports.reduce(
    (sum, { diagnostics, omitted }) => sum + omitted[severity] + diagnostics.filter((found) => found.severity === severity).length,
    0,
  );
}
