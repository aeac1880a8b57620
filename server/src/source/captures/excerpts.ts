import type { Entry } from '../source';

/** What stands where an author left events out, or where the reader was interrupted. */
export const OMISSION = /^(?:data: ?|[#:] ?|\/\/ ?)?[[(<]?(?:\.{3}|…)|^\^C/;

/** A pipe into anything that may drop lines. */
export const FILTER = /^[^|;]*\|(?!\||\s*(?:tee|cat)\b[^|]*$)/;

interface Excerpt extends Entry {
  readonly isExcerpt: true;
}

export function asExcerpt(entry: Entry): Excerpt {
  return { ...entry, isExcerpt: true };
}

/** Whether the capture shows that events next to this one were left out. */
export function isExcerpt(entry: Entry): boolean {
  return 'isExcerpt' in entry;
}
