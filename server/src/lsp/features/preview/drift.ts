import type { Document } from '../../../engine/document';

/** Maps offsets between the text that a picture was drawn from and the text now, taking all between them as one edit. */
export class Drift {
  private readonly sameUpTo: number;
  private readonly growth: number;

  constructor(
    drawn: Document,
    readonly now: Document,
  ) {
    const shorter = Math.min(drawn.text.length, now.text.length);
    let same = drawn === now ? shorter : 0;
    while (same < shorter && drawn.text.charCodeAt(same) === now.text.charCodeAt(same)) same++;
    this.sameUpTo = same;
    this.growth = now.text.length - drawn.text.length;
  }

  forward(offset: number): number {
    return this.moved(offset, this.growth);
  }

  backward(offset: number): number {
    return this.moved(offset, -this.growth);
  }

  private moved(offset: number, by: number): number {
    return offset < this.sameUpTo ? offset : Math.max(this.sameUpTo, offset + by);
  }
}
