import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import type { Document } from '../engine/document';
import type { Subject } from '../protocol/subject';
import { Node } from '../source/node';
import type { SourceValue } from '../source/source';
import type { Span } from '../source/text';
import { caretIn, nextTokens, type Caret } from './caret';
import { toRange } from './convert';

/** The key or the scalar value under the cursor, or the place where one is about to be typed. */
export interface Cursor extends Omit<Caret, 'path'> {
  /** The innermost one: a card that was sent as an answer, rather than the traffic around it. */
  readonly subject: Subject;
  /** The field or item, which is absent while it is half typed. Its parent is the object or array around the cursor. */
  readonly node: Node;
}

interface Position {
  readonly document: Document;
  readonly offset: number;
}

const CODE_FILE = /\.(?:pyi?|[cm]?[jt]sx?|go)$/i;
const CODE_LANGUAGE = /^(?:python|go|(?:java|type)script(?:react)?)$/;

/** In source code the cursor is found only on what is already written, and JSON must not be inserted. */
export function isCode({ path, content }: Document): boolean {
  return CODE_FILE.test(path) || ('text' in content && CODE_LANGUAGE.test(content.language ?? ''));
}

export function cursorAt({ document, offset }: Position): Cursor | undefined {
  const roots = document.reading.subjects.flatMap((subject) => rootsOf(subject).map((node) => ({ subject, node })));
  const origins = [...new Set(roots.map(({ node }) => node.origin))];
  for (const origin of isCode(document) ? origins : lastBefore(origins, offset)) {
    const caret = writtenAt(origin, offset) ?? (isCode(document) ? undefined : caretIn(document.text, origin.span.start, offset));
    if (!caret) continue;
    const { path, ...rest } = caret;
    const owner = roots.findLast(({ node }) => node.origin === origin && node.path.every((key, depth) => key === path[depth]));
    if (owner) return { subject: owner.subject, node: Node.root(origin).at(path), ...rest };
  }
  return undefined;
}

function rootsOf(subject: Subject): Node[] {
  return subject.kind === 'traffic' ? subject.transmissions.flatMap(({ body }) => body ?? []) : [subject.node];
}

/** Where a half-typed value ends cannot be trusted, only where it starts. */
function lastBefore(origins: readonly SourceValue[], offset: number): SourceValue[] {
  return origins
    .filter(({ span }) => span.start <= offset)
    .sort((a, b) => a.span.start - b.span.start)
    .slice(-1);
}

function writtenAt(origin: SourceValue, offset: number): Caret | undefined {
  const path = origin.problems.some(({ kind }) => kind === 'syntax') ? undefined : origin.pathAt(offset);
  if (!path) return undefined;
  const { name, value } = Node.root(origin).at(path);
  const place = origin.place(path);
  const touches = ({ start, end }: Span) => start <= offset && offset <= end;
  if (place.key && touches(place.key)) return { path, on: 'key', span: place.key, text: name };
  const isScalar = value === null || (value !== undefined && typeof value !== 'object');
  return isScalar && touches(place.value) ? { path, on: 'value', span: place.value, text: String(value) } : undefined;
}

/** The comma that is missing between what is typed at the cursor and the member after it. */
export function commaAfter({ text }: Document, { span }: Pick<Cursor, 'span'>): string {
  const [next] = nextTokens(text, span.end, 1);
  return next && (text[next.start] === '"' || next.kind === '{' || next.kind === '[') ? ',' : '';
}

/** An item that writes a string at the cursor, as a key or as a value, whether or not its quotes are typed yet. */
export function stringItem(document: Document, cursor: Cursor, value: string, extra: Partial<CompletionItem> = {}): CompletionItem {
  const literal = JSON.stringify(value);
  return {
    label: value,
    kind: CompletionItemKind.Value,
    filterText: filterTextOf(document, cursor, value),
    textEdit: { range: toRange(document, cursor.span), newText: cursor.on === 'key' ? literal : literal + commaAfter(document, cursor) },
    ...extra,
  };
}

/** An editor matches an item against all that it would replace, the opening quote included. */
export function filterTextOf({ text }: Document, { span }: Pick<Cursor, 'span'>, label: string): string {
  return span.start < span.end && text[span.start] === '"' ? `"${label}"` : label;
}
