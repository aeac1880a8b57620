import type * as Jsonc from 'jsonc-parser';
import { Gaps } from '../gaps';
import { MAX_DEPTH } from '../limits';
import type { Problem } from '../source';
import { lineEnd, type Span } from '../text';
import type { Json, JsonObject, Key } from '../value';
import type { Member, Outline } from './outline';

const jsonc = () => require('jsonc-parser') as typeof Jsonc;

export interface TolerantParse {
  readonly value: Json | undefined;
  readonly outline: Outline | undefined;
  readonly gaps: Gaps;
  readonly problems: Problem[];
}

type ErrorName = ReturnType<typeof Jsonc.printParseErrorCode>;

const MESSAGES: Partial<Record<ErrorName, string>> = {
  InvalidSymbol: 'This is not a JSON value. Text needs double quotes, and the only bare words are true, false and null.',
  InvalidNumberFormat: 'This is not a JSON number.',
  UnexpectedEndOfNumber: 'This number is unfinished.',
  PropertyNameExpected: 'A field name in double quotes belongs here.',
  ValueExpected: 'A value belongs here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'The text ends inside an object: a "}" is missing.',
  CloseBracketExpected: 'The text ends inside a list: a "]" is missing.',
  EndOfFileExpected: 'The JSON value ends before this. Look for a surplus closing bracket.',
  UnexpectedEndOfComment: 'This comment is never closed.',
  UnexpectedEndOfString: 'This string is not closed on its line.',
  InvalidUnicode: 'A \\u escape in this string needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'This string has an unknown escape. A backslash is written \\\\.',
  InvalidCharacter: 'This string holds a raw control character. Write it as an escape, such as \\t.',
};

/** After these the parser's idea of what is inside what cannot be trusted. */
const NESTING_ERRORS = new Set<ErrorName>(['CloseBraceExpected', 'CloseBracketExpected', 'EndOfFileExpected']);

/** Reads JSON with comments, trailing commas and syntax errors, and records what the errors make uncertain. */
export function parseTolerant(text: string): TolerantParse {
  const { tooDeep, extension } = survey(text);
  if (tooDeep) {
    const message = `Values are nested more than ${String(MAX_DEPTH)} levels deep, so this was not checked.`;
    const problems: Problem[] = [{ kind: 'limit', span: tooDeep, message }];
    return { value: undefined, outline: undefined, gaps: new Gaps().addValue([]), problems };
  }
  const errors: Jsonc.ParseError[] = [];
  const tree = jsonc().parseTree(text, errors, { allowTrailingComma: true });
  const outline = tree && outlineOf(tree);
  const problems: Problem[] = extension ? [extension] : [];
  // Later errors are mostly echoes of the first.
  if (errors[0]) problems.push(syntaxProblem(text, errors[0]));
  return { value: tree && valueOf(tree), outline, gaps: gapsOf(outline, errors), problems };
}

function survey(text: string): { tooDeep?: Span; extension?: Problem | undefined } {
  const scanner = jsonc().createScanner(text, false);
  const closers: string[] = [];
  let extension: Problem | undefined;
  let comma: Span | undefined;
  const note = (span: Span, message: string) => (extension ??= { kind: 'jsonc', span, message, generic: true });
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const span = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    const first = text.charAt(span.start);
    if (first <= ' ') continue;
    if (text.startsWith('//', span.start) || text.startsWith('/*', span.start)) {
      note({ start: span.start, end: Math.min(span.end, lineEnd(text, span.start)) }, 'JSON has no comments.');
      continue;
    }
    if (first === '{' || first === '[') {
      if (closers.push(first === '{' ? '}' : ']') > MAX_DEPTH) return { tooDeep: span };
    } else if (first === closers.at(-1)) {
      closers.pop();
      if (comma) note(comma, 'JSON has no trailing commas.');
    }
    comma = first === ',' ? span : undefined;
  }
  return { extension };
}

function syntaxProblem(text: string, { error, offset, length }: Jsonc.ParseError): Problem {
  const contentEnd = text.trimEnd().length;
  const span =
    offset >= contentEnd
      ? { start: Math.max(0, contentEnd - 1), end: contentEnd }
      : { start: offset, end: Math.min(offset + Math.max(length, 1), lineEnd(text, offset)) };
  const message = MESSAGES[jsonc().printParseErrorCode(error)] ?? 'This is not valid JSON.';
  return { kind: 'syntax', span, message, generic: true };
}

/** The fields of an object that have both a key and a value. */
function fieldsOf(node: Jsonc.Node): { key: Jsonc.Node; value: Jsonc.Node }[] {
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) => (key && value ? [{ key, value }] : []));
}

const spanOf = (node: Jsonc.Node): Span => ({ start: node.offset, end: node.offset + node.length });

function outlineOf(node: Jsonc.Node): Outline {
  const span = spanOf(node);
  if (node.type === 'array') {
    const members = (node.children ?? []).map((item, key): Member => ({ key, ...spanOf(item), value: outlineOf(item) }));
    return { kind: 'array', ...span, members };
  }
  if (node.type !== 'object') return { kind: 'scalar', ...span, members: [] };
  const members = fieldsOf(node).map(({ key, value }): Member => ({
    key: key.value as string,
    keySpan: spanOf(key),
    start: key.offset,
    end: spanOf(value).end,
    value: outlineOf(value),
  }));
  return { kind: 'object', ...span, members };
}

function valueOf(node: Jsonc.Node): Json {
  if (node.type === 'array') return (node.children ?? []).map(valueOf);
  if (node.type !== 'object') return node.value as Json;
  return Object.fromEntries(fieldsOf(node).map(({ key, value }) => [key.value, valueOf(value)])) as JsonObject;
}

const MOST_ERRORS_TRACED = 100;

function gapsOf(outline: Outline | undefined, errors: readonly Jsonc.ParseError[]): Gaps {
  const gaps = new Gaps();
  const nestingIsLost = errors.some(({ error }) => NESTING_ERRORS.has(jsonc().printParseErrorCode(error)));
  if (!outline || nestingIsLost || errors.length > MOST_ERRORS_TRACED) return gaps.addValue([]);
  for (const { offset } of errors) markDamage(outline, [], offset, gaps);
  return gaps;
}

function markDamage(outline: Outline, path: readonly Key[], offset: number, gaps: Gaps): void {
  const member = outline.members.findLast(({ start }) => start <= offset);
  if (member && member.value.kind !== 'scalar' && member.value.start < offset && offset < member.end) {
    markDamage(member.value, [...path, member.key], offset, gaps);
  } else if (outline.kind === 'array') {
    // A lost item shifts the index of every later one.
    gaps.addValue(path);
  } else {
    gaps.addMembers(path);
    if (member && (offset <= member.end || member.value.kind === 'scalar')) gaps.addValue([...path, member.key]);
  }
}
