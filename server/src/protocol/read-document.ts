import { recognise, type DocumentInput } from './recognise';
import type { Reading } from './subject';

const DATA_FILE = /\.(?:jsonc?|jsonl|ndjson|sse|http|rest|har|txt|log)$/i;

/** Whether a search of a folder should open this file. A file that is named outright is read whatever it is called. */
export function isWorthReading(path: string): boolean {
  return DATA_FILE.test(path);
}

export function readDocument(input: DocumentInput): Reading {
  return recognise(input);
}
