// A manifold as a run of numbers: a head, and then each point. Manifolds are built in this form, so that a world can
// have them written where it keeps them, and records are filled from it.
import type { Dimension } from '@carom/math';
import { type Manifold, type ManifoldPoint, NO_PART } from '../api/results.js';
import { copyVector } from '../memory/arrays.js';

export const PACKED_COUNT = 0;
export const PACKED_NORMAL = 1;
export const PACKED_HEAD_SIZE = 4;

// A point. Its place on B follows that on A.
export const PACKED_DISTANCE = 0;
export const PACKED_ID = 1;
export const PACKED_PART_A = 2;
export const PACKED_PART_B = 3;
export const PACKED_ON_A = 4;

/** Gives the point at `out[at]` an id, and no parts. */
export function namePoint(out: Float64Array, at: number, id: number): void {
  out[at + PACKED_ID] = id;
  out[at + PACKED_PART_A] = out[at + PACKED_PART_B] = NO_PART;
}

/** Writes a manifold from `out[at]` on, and returns where it ends. */
export function packManifold<D extends Dimension>(
  out: Float64Array,
  at: number,
  manifold: Manifold<D>,
  dimension: D,
): number {
  out[at + PACKED_COUNT] = manifold.count;
  copyVector(out, at + PACKED_NORMAL, manifold.normal, 0, dimension);
  at += PACKED_HEAD_SIZE;
  for (let i = 0; i < manifold.count; i++, at += PACKED_ON_A + 2 * dimension) {
    const point = manifold.points[i];
    out[at + PACKED_DISTANCE] = point.distance;
    out[at + PACKED_ID] = point.id;
    out[at + PACKED_PART_A] = point.partA;
    out[at + PACKED_PART_B] = point.partB;
    copyVector(out, at + PACKED_ON_A, point.pointA, 0, dimension);
    copyVector(out, at + PACKED_ON_A + dimension, point.pointB, 0, dimension);
  }
  return at;
}

/** Fills all of a record but `converged` from the manifold of two convex shapes with which `packed` starts. */
export function unpackManifold<D extends Dimension>(
  out: Manifold<D>,
  packed: Float64Array,
  dimension: D,
): void {
  const count = (out.count = packed[PACKED_COUNT] | 0);
  copyVector(out.normal, 0, packed, PACKED_NORMAL, dimension);
  out.partA = out.partB = NO_PART;
  for (let i = 0, at = PACKED_HEAD_SIZE; i < count; i++, at += PACKED_ON_A + 2 * dimension) {
    const point = out.points[i];
    unpackPoint(point, packed, at, dimension);
    point.partA = point.partB = NO_PART;
  }
}

/** Fills all of a record but its parts from the point at `packed[at]`. */
export function unpackPoint(
  out: ManifoldPoint,
  packed: Float64Array,
  at: number,
  dimension: Dimension,
): void {
  out.distance = packed[at + PACKED_DISTANCE];
  out.id = packed[at + PACKED_ID] | 0;
  copyVector(out.pointA, 0, packed, at + PACKED_ON_A, dimension);
  copyVector(out.pointB, 0, packed, at + PACKED_ON_A + dimension, dimension);
}
