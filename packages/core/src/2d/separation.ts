import type { Contact, ConvexShape } from './types.js';

// Both narrow phases compare cores, and leave the answer here before they add the radii.

/** The unit normal from the first core toward the second. */
export const NORMAL_X = 0;
export const NORMAL_Y = 1;
/** The point of the first core that is nearest to the second, or deepest in it. */
export const POINT_X = 2;
export const POINT_Y = 3;
/** The signed distance between the cores. */
export const GAP = 4;

export const separation = new Float64Array(5);

/** Below this, a squared length has lost bits to underflow, and its vector gives no unit direction. */
export const MIN_SQUARED_LENGTH = 1e-290;

/** Completes `separation` for two corners, when its normal holds the whole offset between them. */
export function separateCorners(): void {
  const x = separation[NORMAL_X];
  const y = separation[NORMAL_Y];
  const squared = x * x + y * y;
  const gap = Math.sqrt(squared);
  const hasDirection = squared >= MIN_SQUARED_LENGTH;
  separation[NORMAL_X] = hasDirection ? x / gap : 0;
  separation[NORMAL_Y] = hasDirection ? y / gap : 1;
  separation[GAP] = gap;
}

/** Grows the cores in `separation` by their radii, and writes the contact in the same frame. */
export function writeSeparation(out: Contact, a: ConvexShape, b: ConvexShape): void {
  const { normal, pointA, pointB } = out;
  const normalX = separation[NORMAL_X];
  const normalY = separation[NORMAL_Y];
  const toSurfaceB = separation[GAP] - b.radius;
  normal[0] = normalX;
  normal[1] = normalY;
  pointA[0] = separation[POINT_X] + a.radius * normalX;
  pointA[1] = separation[POINT_Y] + a.radius * normalY;
  pointB[0] = separation[POINT_X] + toSurfaceB * normalX;
  pointB[1] = separation[POINT_Y] + toSurfaceB * normalY;
  out.distance = separation[GAP] - (a.radius + b.radius);
  out.converged = true;
}
