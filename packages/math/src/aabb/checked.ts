// The public box functions, in either dimension. Each checks its arguments; `packed.ts` has the bare
// arithmetic.
import { copyNumbers, invalidNumbers, readAabb, readNumbers } from '../input/numbers.js';
import { checkOutArray, writeBox } from '../input/out.js';
import { checkLayout, readPoints } from '../input/points.js';
import type { Aabb, Dimension, PointLayout, WritableNumbers } from '../types.js';
import { overlaps } from './packed.js';

const first = new Float64Array(6);
const second = new Float64Array(6);

/** A new box from its corners; a corner that is left out is the origin. */
export function newAabb(dimension: Dimension, min: unknown, max: unknown): Aabb {
  const box = new Float64Array(2 * dimension);
  if (min !== undefined && !copyNumbers(box, 0, min, dimension)) throw invalidNumbers('min', min, dimension);
  if (max !== undefined && !copyNumbers(box, dimension, max, dimension)) {
    throw invalidNumbers('max', max, dimension);
  }
  readAabb(box, 0, box, dimension, 'the box');
  return box;
}

/** Writes the bounds of a list of points in any accepted form. */
export function boundPoints(
  out: WritableNumbers,
  points: unknown,
  dimension: Dimension,
  layout?: PointLayout,
): void {
  checkOutArray(out, 2 * dimension, 'out');
  const flat = readPoints(points, dimension, 'points', checkLayout(layout));
  const box = new Float64Array(2 * dimension);
  for (let axis = 0; axis < dimension; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let i = axis; i < flat.length; i += dimension) {
      min = Math.min(min, flat[i]);
      max = Math.max(max, flat[i]);
    }
    box[axis] = min;
    box[dimension + axis] = max;
  }
  writeBox(out, box);
}

/** Whether two boxes share a point. */
export function boxesOverlap(a: unknown, b: unknown, dimension: Dimension): boolean {
  readAabb(first, 0, a, dimension, 'a');
  readAabb(second, 0, b, dimension, 'b');
  return overlaps(first, 0, second, 0, dimension);
}

/** Whether a point lies in or on a box. */
export function boxContains(box: unknown, point: unknown, dimension: Dimension): boolean {
  readAabb(first, 0, box, dimension, 'aabb');
  readNumbers(second, 0, point, dimension, 'point');
  second.copyWithin(dimension, 0, dimension);
  return overlaps(first, 0, second, 0, dimension);
}
