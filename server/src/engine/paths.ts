import { relative, sep } from 'node:path';

/** A path from a folder as files and globs write it: with `/` on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}
