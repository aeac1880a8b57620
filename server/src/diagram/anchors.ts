import type { Node } from '../source/node';
import type { Label } from './label';

/** A finding, as a picture shows it. */
export interface Mark {
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: Label;
}

/** Ties a part of a picture to the values that it stands for. */
export interface Anchor {
  readonly id: number;
  /** All from one document, in the order of its text. */
  readonly nodes: readonly Node[];
  /** What a click reveals. */
  readonly lead: Node | undefined;
  /** Which findings and cursors in those values are its own: all, those that no anchor inside it takes, or none. */
  readonly takes: 'all' | 'rest' | 'none';
  /** Filled in by whoever knows the findings, after the picture is made and before it is drawn. */
  readonly marks: Mark[];
}

export class Anchors {
  readonly all: Anchor[] = [];

  /** A value that is absent has no place, and so gets no anchor. */
  at(node: Node | undefined): { anchor?: Anchor } {
    return node?.exists ? this.add([node], 'rest') : {};
  }

  /** For a part that speaks for everything in these values, even what is also drawn elsewhere. */
  over(nodes: readonly Node[], lead?: Node): { anchor?: Anchor } {
    return nodes.length > 0 ? this.add(nodes, 'all', lead) : {};
  }

  /** For a part that leads to a value, or to where it would be, without standing for it. */
  towards(node: Node): { anchor: Anchor } {
    return this.add([node], 'none');
  }

  /** For a part that leads to a place in the text which is no value. */
  apart(): Anchor {
    return this.add([], 'none').anchor;
  }

  private add(nodes: readonly Node[], takes: Anchor['takes'], lead = nodes[0]): { anchor: Anchor } {
    const anchor = { id: this.all.length, nodes, lead, takes, marks: [] };
    this.all.push(anchor);
    return { anchor };
  }
}

const SEVERITIES = ['error', 'warning', 'info'] as const;

export function gravestFirst<T extends Pick<Mark, 'severity'>>(marks: readonly T[]): T[] {
  return SEVERITIES.flatMap((severity) => marks.filter((mark) => mark.severity === severity));
}
