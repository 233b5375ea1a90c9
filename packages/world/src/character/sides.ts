import type { Dimension } from '@carom/core';
import { copyRange, withRoom } from '@carom/core/internal';
import type { Surface } from './surface.js';

// A row: a surface, then a normal.
const BODY = 0;
const PART = 1;
const NORMAL = 2;
const ROW_SIZE = 5;

/**
 * The side of each nearby surface that a character was on when its last move ended. A surface that has since moved
 * into it must push it back to that side, however deep it has come.
 */
export class Sides<D extends Dimension> {
  private rows = new Float64Array(0);
  private spareRows = new Float64Array(0);
  private count = 0;

  clear(): void {
    this.count = 0;
  }

  save(): Float64Array {
    return this.rows.slice(0, this.count * ROW_SIZE);
  }

  restore(saved: Float64Array): void {
    this.rows = withRoom(this.rows, saved.length);
    this.rows.set(saved);
    this.count = saved.length / ROW_SIZE;
  }

  /** Writes the normal that led from a surface to the character, and returns whether there was one. */
  recall(out: Float64Array, { body, part }: Surface<D>): boolean {
    const { rows } = this;
    for (let at = 0; at < this.count * ROW_SIZE; at += ROW_SIZE) {
      if (rows[at + BODY] !== body || rows[at + PART] !== part) continue;
      copyRange(out, 0, rows, at + NORMAL, out.length);
      return true;
    }
    return false;
  }

  /** Notes the sides at a position. That of a solid surface which is still crushing it is kept. */
  note({ surfaces, count, position }: Gathered<D>, mover: { readonly touch: number }): void {
    const rows = withRoom(this.spareRows, count * ROW_SIZE);
    let at = 0;
    for (let i = 0; i < count; i++) {
      const surface = surfaces[i];
      if (surface.isOneWay) surface.measureAlong(surface.oneWay, position);
      else surface.estimate(position);
      if (surface.gap < -mover.touch) surface.measure(position);
      const isInside = surface.gap < -mover.touch;
      if (isInside && (surface.isOneWay || !this.recall(surface.point, surface))) continue;
      const side = isInside ? surface.point : surface.normal;
      rows[at + BODY] = surface.body;
      rows[at + PART] = surface.part;
      copyRange(rows, at + NORMAL, side, 0, side.length);
      at += ROW_SIZE;
    }
    this.spareRows = this.rows;
    this.rows = rows;
    this.count = at / ROW_SIZE;
  }
}

interface Gathered<D extends Dimension> {
  readonly surfaces: readonly Surface<D>[];
  readonly count: number;
  readonly position: Float64Array;
}
