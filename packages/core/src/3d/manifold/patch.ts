// Contact points before they are reduced to a manifold, and the feature ids that name them.
import { type ManifoldPoint, newManifoldPoint } from '../../api/results.js';
import { copy as copyVector } from '../../pair/vectors.js';

/** Any number of contact points that share a normal: what `clipFaces` gives and `reducePoints` takes. */
export interface Patch {
  /** How many of `points` are in use. */
  count: number;
  /** The points. The list grows as needed, and those past `count` are spare. */
  points: ManifoldPoint[];
}

/** Makes an empty patch for `clipFaces` to fill. Make one and reuse it. */
export function createPatch(): Patch {
  return { count: 0, points: [] };
}

/** Lengthens a patch by one point, and returns it to be filled. */
export function appendPoint(patch: Patch): ManifoldPoint {
  if (patch.count === patch.points.length) patch.points.push(newManifoldPoint(3));
  return patch.points[patch.count++];
}

/** Copies a point's places and distance, but not its id. */
export function copyPlaces(
  out: ManifoldPoint,
  from: Pick<ManifoldPoint, 'pointA' | 'pointB' | 'distance'>,
): void {
  copyVector(out.pointA, from.pointA);
  copyVector(out.pointB, from.pointB);
  out.distance = from.distance;
}

/** The first of the points with the least distance, in a patch that is not empty. */
export function deepestPoint({ count, points }: Patch): ManifoldPoint {
  let deepest = points[0];
  for (let i = 1; i < count; i++) if (points[i].distance < deepest.distance) deepest = points[i];
  return deepest;
}

// A point's id is made of one feature of each shape. All of these stay below 2³⁰, so that no engine boxes
// them.

/** Stands for the inside of a face, and for an edge that a corner of the other face lies on. */
export const NO_FEATURE = 0;

/**
 * A point this near a corner, as a fraction of the shortest side, is that corner: far above a solver's
 * jitter.
 */
export const CORNER_FRACTION = 0.02;

/** Scrambles two features into one number, so that different pairs almost never agree. */
export function pointId(first: number, second: number): number {
  const once = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + Math.imul(second, 0x297a2d39);
  return Math.imul(once ^ (once >>> 15), 0x735a2d97) >>> 2;
}

export function cornerFeature(corner: number): number {
  return (corner & 0xfffffff) + 1;
}

/** An edge is named by its ends, in either order, so it is the same from both of its faces. */
export function edgeFeature(tail: number, head: number): number {
  return (
    (Math.imul(Math.min(tail, head) + 1, 0x2545f491) + Math.imul(Math.max(tail, head), 0x5851f42d)) >>> 2
  );
}
