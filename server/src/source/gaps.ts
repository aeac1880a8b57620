import { pointerOf, type Path } from './value';

/**
 * What a reader could not tell: text lost to a syntax error, an elision in a snippet, an expression in code.
 * No finding may rest on a gap.
 */
export class Gaps {
  private readonly values = new Set<string>();
  private readonly containers = new Set<string>();
  private readonly enclosing = new Set<string>();

  get isEmpty(): boolean {
    return this.enclosing.size === 0;
  }

  /** Nothing is known of the value at this path. */
  addValue(path: Path): this {
    this.values.add(pointerOf(path));
    return this.enclose(path);
  }

  /** The object or array at this path may have more members than were read. */
  addMembers(path: Path): this {
    this.containers.add(pointerOf(path));
    return this.enclose(path);
  }

  hidesValue(path: Path): boolean {
    return prefixesOf(path).some((pointer) => this.values.has(pointer));
  }

  hidesMembers(path: Path): boolean {
    return this.containers.has(pointerOf(path));
  }

  anyWithin(path: Path): boolean {
    return this.enclosing.has(pointerOf(path));
  }

  private enclose(path: Path): this {
    for (const pointer of prefixesOf(path)) this.enclosing.add(pointer);
    return this;
  }
}

function prefixesOf(path: Path): string[] {
  let pointer = '';
  return ['', ...path.map((key) => (pointer += pointerOf([key])))];
}

/** Shared by every value that was read in full, so it must never be added to. */
export const NO_GAPS = new Gaps();
