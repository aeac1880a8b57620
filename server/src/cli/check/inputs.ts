import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readFile, type DiskContent } from '../../disk/read';
import { walk } from '../../disk/walk';
import type { Host } from '../../engine/host';
import { isWorthReading } from '../../protocol/read-document';
import { readStandardInput, STANDARD_INPUT } from '../input';
import { show } from '../terminal';

/** What a run was asked to check, and the host through which it reads. */
export class Inputs implements Host {
  /** Each path, and whether it was named outright rather than found in a folder. */
  readonly paths = new Map<string, boolean>();
  readonly failures: string[] = [];
  private readonly given = new Map<string, DiskContent>();

  async add(argument: string): Promise<void> {
    if (argument === '-') {
      if (!this.given.has(STANDARD_INPUT)) this.provide(STANDARD_INPUT, await readStandardInput());
      return;
    }
    const path = resolve(argument);
    if (!isFolder(path)) {
      this.paths.set(path, true);
      return;
    }
    const onError = (folder: string, failure: string) => void this.failures.push(`${show(folder)} ${failure}.`);
    for (const file of walk(path, { wanted: isWorthReading, onError })) if (!this.paths.has(file)) this.paths.set(file, false);
  }

  /** Supplies a text that is not, or not yet, on disk. */
  provide(path: string, content: DiskContent): void {
    this.given.set(path, content);
    if (!this.paths.has(path)) this.paths.set(path, true);
  }

  read(path: string): DiskContent {
    return this.given.get(path) ?? readFile(path, { allowStreams: this.paths.get(path) === true });
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
