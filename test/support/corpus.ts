import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A folder of public files with an index.tsv that labels them. It is not part of the project. */
export const CORPUS = process.env.A2A_CORPUS;

export function corpusFiles() {
  if (!CORPUS) return [];
  const rows = readFileSync(join(CORPUS, 'index.tsv'), 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => {
    const [file, kind, version, verdict] = row.split('\t');
    const path = join(CORPUS, file);
    return { file, kind, version, verdict, path, text: readFileSync(path, 'utf8') };
  });
}
