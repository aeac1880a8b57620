import { resultOf } from '../../engine/result';
import { show, toJson } from '../terminal';
import type { Outcome } from './outcome';
import { formatText } from './text';

export const FORMATS = {
  text: formatText,
  json: ({ reports }) => toJson({ version: 1, files: reports.map((report) => resultOf(report, show)) }),
} satisfies Record<string, (outcome: Outcome) => string>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS);
