export interface TextContent {
  readonly text: string;
  /** The editor's language id, for an open buffer. */
  readonly language?: string | undefined;
}

export interface NoContent {
  readonly cause: 'missing' | 'binary' | 'too-large' | 'unreadable';
  /** Worded to follow the name of the file: "does not exist". */
  readonly failure: string;
}

export type Content = TextContent | NoContent;

/** All that the engine knows of the world. */
export interface Host {
  /** The folder whose configuration governs a text that has no file, such as standard input. */
  readonly home?: string | undefined;
  read(path: string): Content;
  /** Files that may hold a card, beyond those already read. Asked only for a fix that looks for another agent. */
  candidates?(): Iterable<string>;
}
