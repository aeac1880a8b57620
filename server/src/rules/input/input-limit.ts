import { MAX_DEPTH, MAX_FILE_BYTES } from '../../source/limits';
import type { Rule } from '../rule';

export const inputLimit: Rule = {
  id: 'input-limit',
  severity: 'error',
  basis: { level: 'convention', reason: 'The limits keep time and memory bounded on any input.' },
  summary: 'The input is too large or too deeply nested to check.',
  explanation: `A file may have ${String(MAX_FILE_BYTES / 1024 / 1024)} MB and ${String(MAX_DEPTH)} levels of nesting. Beyond either it is refused at once.
Split a long capture at any event boundary: each piece is checked on its own.

A file that cannot be read may be none of ours, so it is reported only when it is named on the command line, when its name says that it is ours, or, if it is too deep, when its text has the fields of A2A.`,
  problem: ({ kind, message }) => (kind === 'limit' ? message : undefined),
};
