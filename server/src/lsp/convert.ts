import type { Position, Range, TextEdit as LspTextEdit } from 'vscode-languageserver';
import type { Document } from '../engine/document';
import type { Span, TextEdit } from '../source/text';

export function toPosition({ lines }: Document, offset: number): Position {
  const { line, column } = lines.positionAt(offset);
  return { line: line - 1, character: column - 1 };
}

export function toRange(document: Document, { start, end }: Span): Range {
  return { start: toPosition(document, start), end: toPosition(document, end) };
}

export function toOffset({ lines }: Document, { line, character }: Position): number {
  return lines.offsetAt({ line: line + 1, column: character + 1 });
}

export function toSpan(document: Document, { start, end }: Range): Span {
  return { start: toOffset(document, start), end: toOffset(document, end) };
}

export function toTextEdit(document: Document, edit: TextEdit): LspTextEdit {
  return { range: toRange(document, edit), newText: edit.text };
}

/** A user's text for a Markdown hover, in which it must stay text. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ');
}
