// Draws and weighs an area from the stretches of its border, taken in any order. The moments are those of a fan of
// signed triangles, with a sector for each arc (Green's theorem).
import { minus, plusScaled } from '@carom/shapes/internal';
import { Moments } from '../../measure/moments.js';
import { cosSinOf } from '../../measure/pieces.js';
import type { ShapeGeometry } from '../../measure/types.js';

/** A stretch of a border, with the inside on its left if y is up. */
export type Stretch = Line | Arc;

export interface Line {
  readonly tail: Float64Array;
  readonly head: Float64Array;
}

/** It starts at the angle `from`, and turns from +x toward +y. */
export interface Arc {
  readonly center: Float64Array;
  readonly radius: number;
  readonly from: number;
  readonly turn: number;
}

export function pointOn(stretch: Stretch, fraction: number): Float64Array {
  if ('tail' in stretch) return plusScaled(stretch.tail, minus(stretch.head, stretch.tail), fraction);
  return plusScaled(stretch.center, cosSinOf(stretch.from + fraction * stretch.turn), stretch.radius);
}

export function drawBorder(border: Iterable<Stretch>, detail: number): ShapeGeometry {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const stretch of border) {
    const count = 'tail' in stretch ? 1 : Math.ceil((detail * stretch.turn) / (2 * Math.PI));
    for (let i = 0; i <= count; i++) {
      if (i > 0) indices.push(positions.length / 2 - 1, positions.length / 2);
      positions.push(...pointOn(stretch, i / count));
    }
  }
  return { positions: new Float64Array(positions), indices: new Uint32Array(indices) };
}

export function weighBorder(border: Iterable<Stretch>): Moments {
  const moments = new Moments(2);
  let apex: Float64Array | undefined;
  const addTriangle = (tail: Float64Array, head: Float64Array): void => {
    const [a, b] = [minus(tail, (apex ??= tail)), minus(head, apex)];
    moments.addSimplex((a[0] * b[1] - a[1] * b[0]) / 2, [apex, tail, head]);
  };
  for (const stretch of border) {
    if ('tail' in stretch) addTriangle(stretch.tail, stretch.head);
    else {
      addTriangle(pointOn(stretch, 0), stretch.center);
      addTriangle(stretch.center, pointOn(stretch, 1));
      addSector(moments, stretch);
    }
  }
  return moments;
}

function addSector(moments: Moments, { center, radius, from, turn }: Arc): void {
  const [start, end] = [cosSinOf(from), cosSinOf(from + turn)];
  const [backAtStart, backAtEnd] = [start, end].map(([cos, sin]) => Float64Array.of(sin, -cos));
  const squared = radius * radius;
  const first = minus(backAtEnd, backAtStart).map((x) => (x * squared * radius) / 3);
  moments.addPiece((turn * squared) / 2, center, first);
  moments.addEvenSpread((turn * squared * squared) / 8);
  moments.addSpread((squared * squared) / 8, end, backAtEnd);
  moments.addSpread(-(squared * squared) / 8, start, backAtStart);
}
