import {
  CodeActionKind,
  MarkupKind,
  type Position,
  type Range,
  type ShowDocumentParams,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { SHOW_COMMAND } from './actions';
import { toOffset, toRange, toSpan } from './convert';
import type { AtOffset, Feature, InSpan, Query } from './feature';
import type { Session } from './session';

/** Undefined unless the document is one of ours, so that we never speak up in anyone else's file. */
export function queryOf(session: Session, uri: string): Query | undefined {
  session.settle();
  const path = session.pathOf(uri);
  if (!session.workspace.isTracked(path)) return undefined;
  const { document, context } = session.workspace.track(path);
  return document.kind ? { session, document, context } : undefined;
}

export function answerRequests(session: Session, features: readonly Feature[]): void {
  const { connection } = session;
  const at = ({ textDocument, position }: { textDocument: TextDocumentIdentifier; position: Position }): AtOffset | undefined => {
    const query = queryOf(session, textDocument.uri);
    return query && { ...query, offset: toOffset(query.document, position) };
  };
  const within = ({ textDocument, range }: { textDocument: TextDocumentIdentifier; range: Range }): InSpan | undefined => {
    const query = queryOf(session, textDocument.uri);
    return query && { ...query, span: toSpan(query.document, range) };
  };
  const gather = async <Q, T>(query: Q | undefined, ask: (feature: Feature, query: Q) => T[] | Promise<T[]> | undefined): Promise<T[]> => {
    if (!query) return [];
    const answers = features.map(async (feature) => {
      try {
        return (await ask(feature, query)) ?? [];
      } catch (error) {
        session.logFailure('A request', error);
        return [];
      }
    });
    return (await Promise.all(answers)).flat();
  };
  const first = <T>(query: AtOffset | undefined, ask: (feature: Feature, query: AtOffset) => T | undefined): T | null =>
    (query && features.reduce<T | undefined>((answer, feature) => answer ?? ask(feature, query), undefined)) ?? null;

  connection.onHover(async (params) => {
    const query = at(params);
    const parts = await gather(query, (feature, asked) => feature.hover?.(asked));
    if (!query || !parts[0]) return null;
    const value = parts.map(({ markdown }) => markdown).join('\n\n---\n\n');
    return { contents: { kind: MarkupKind.Markdown, value }, range: toRange(query.document, parts[0].span) };
  });
  connection.onCompletion((params) => gather(at(params), (feature, query) => feature.completion?.(query)));
  connection.onDefinition((params) => gather(at(params), (feature, query) => feature.definition?.(query)));
  connection.onReferences((params) =>
    gather(at(params), (feature, query) => feature.references?.(query, params.context.includeDeclaration)),
  );
  connection.onPrepareRename((params) => first(at(params), (feature, query) => feature.prepareRename?.(query)));
  connection.onRenameRequest((params) => first(at(params), (feature, query) => feature.rename?.(query, params.newName)));
  connection.languages.inlayHint.on((params) => gather(within(params), (feature, query) => feature.inlayHints?.(query)));
  connection.onCodeAction((params) => {
    const { only } = params.context;
    // Editors ask at every cursor move, and fixing a whole file is too costly to do unasked.
    const wants = (kind: string) =>
      only?.some((wanted) => `${kind}.`.startsWith(`${wanted}.`)) ?? !kind.startsWith(CodeActionKind.SourceFixAll);
    return gather(within(params), (feature, query) => feature.codeActions?.(query, wants));
  });
  connection.onExecuteCommand(async ({ command, arguments: [params] = [] }) => {
    if (command === SHOW_COMMAND) await connection.window.showDocument(params as ShowDocumentParams);
  });

  // The hints of a chain depend on its cards, and an editor asks again only for the document that changed.
  session.onChecked((paths) => {
    const isOpenChain = (path: string) => session.bufferOf(path) !== undefined && session.workspace.document(path).kind === 'chain';
    if (session.capabilities.workspace?.inlayHint?.refreshSupport && [...paths].some(isOpenChain)) {
      connection.languages.inlayHint.refresh().catch(() => undefined);
    }
  });
}
