import { readJson } from './json/read';
import type { Source } from './source';

const STARTS_LIKE_JSON = /^\s*(?:[{["]|\/[/*])/;

/**
 * Splits text into its values, telling the format from the content. Undefined when it is no format of ours.
 * `offset` is where the text starts in its document.
 */
export function readSource(text: string, offset = 0): Source | undefined {
  return STARTS_LIKE_JSON.test(text) ? { format: 'json', entries: [{ body: readJson(text, { offset }) }] } : undefined;
}
