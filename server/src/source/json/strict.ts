import { MAX_DEPTH } from '../limits';
import type { Json } from '../value';
import type { Member, Outline } from './outline';

const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
const BACKSLASH = 92;
const OPEN_BRACKET = 91;
const CLOSE_BRACKET = 93;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;
const SPACE = 32;

/** Containers at least this long have their end recorded, so that finding a place never rescans them. */
const REMEMBERED_LENGTH = 1024;

export interface StrictParse {
  readonly value: Json;
  readonly outline: Outline;
  readonly hasDuplicateKeys: boolean;
}

/**
 * The fast path, for text that is plain JSON: `JSON.parse` gives the value, and the outline is worked out
 * only along the paths that someone asks for. A full syntax tree costs over ten times as much.
 */
export function parseStrict(text: string): StrictParse | undefined {
  const skimmed = skim(text);
  if (!skimmed) return undefined;
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  const outline = new LazyOutline(text, skimmed.ends, skipSpace(text, 0));
  return { value, outline, hasDuplicateKeys: countKeys(value) !== skimmed.keys };
}

/** Undefined when the nesting is too deep. */
function skim(text: string): { keys: number; ends: Map<number, number> } | undefined {
  const ends = new Map<number, number>();
  const open: number[] = [];
  let keys = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) continue;
    if (code === QUOTE) {
      at = stringEnd(text, at) - 1;
    } else if (code === COLON) {
      keys++;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (open.push(at) > MAX_DEPTH) return undefined;
    } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      const start = open.pop() ?? at;
      if (at - start >= REMEMBERED_LENGTH) ends.set(start, at + 1);
    }
  }
  return { keys, ends };
}

function countKeys(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object') count += countKeys(item);
  } else {
    for (const key in value) {
      const member = value[key];
      count += typeof member === 'object' ? 1 + countKeys(member) : 1;
    }
  }
  return count;
}

function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function valueEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = stringEnd(text, at) - 1;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      depth++;
    } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      if (depth === 0) return at;
      if (--depth === 0) return at + 1;
    } else if (depth === 0 && (code === COMMA || code <= SPACE)) {
      return at;
    }
  }
  return text.length;
}

class LazyOutline implements Outline {
  private knownEnd: number | undefined;
  private knownMembers: Member[] | undefined;

  constructor(
    private readonly text: string,
    private readonly ends: Map<number, number>,
    readonly start: number,
  ) {}

  get kind(): Outline['kind'] {
    const code = this.text.charCodeAt(this.start);
    if (code === OPEN_BRACE) return 'object';
    return code === OPEN_BRACKET ? 'array' : 'scalar';
  }

  get end(): number {
    return (this.knownEnd ??= this.ends.get(this.start) ?? valueEnd(this.text, this.start));
  }

  get members(): Member[] {
    return (this.knownMembers ??= this.kind === 'scalar' ? [] : this.readMembers());
  }

  private readMembers(): Member[] {
    const { text, ends, kind, end } = this;
    const members: Member[] = [];
    let start = skipSpace(text, this.start + 1);
    while (start < end - 1) {
      const keySpan = kind === 'object' ? { start, end: stringEnd(text, start) } : undefined;
      const key = keySpan ? (JSON.parse(text.slice(start, keySpan.end)) as string) : members.length;
      const value = new LazyOutline(text, ends, keySpan ? skipSpace(text, skipSpace(text, keySpan.end) + 1) : start);
      members.push({ key, keySpan, value, start, end: value.end });
      start = skipSpace(text, skipSpace(text, value.end) + 1);
    }
    return members;
  }
}
