import type { Polytope } from '@carom/core/2d';
import {
  CORE_REACH,
  GAP,
  NORMAL_X,
  NORMAL_Y,
  pairBounds,
  PLANE_OFFSET,
  PLANE_SIZE,
  POINT_X,
  POINT_Y,
  separateCorners,
  separation,
  transformPoint,
} from '@carom/core/internal/2d';
import { findClosestFeatures } from './closest-features.js';

// A circle's core is one point, so these serve points too. Each returns false if the cores are out of reach.

const centre = new Float64Array(2);

/** Compares a circle with any core, which is the reference. `pose` carries the circle into its frame. */
export function separateCircle(reference: Polytope, circle: Polytope, pose: Float64Array): boolean {
  transformPoint(centre, pose, circle.vertices);
  if (reference.vertices.length === 2) separateFromPoint(reference.vertices);
  else if (reference.halfExtents !== undefined) separateFromBox(reference.halfExtents);
  else {
    const face = findOutermostFace(reference.planes);
    if (separation[GAP] > pairBounds[CORE_REACH]) return false;
    findClosestFeatures(reference, face, circle, 0, pose);
  }
  return separation[GAP] <= pairBounds[CORE_REACH];
}

function separateFromPoint(point: Float64Array): void {
  separation[POINT_X] = point[0];
  separation[POINT_Y] = point[1];
  separation[NORMAL_X] = centre[0] - point[0];
  separation[NORMAL_Y] = centre[1] - point[1];
  separateCorners();
}

function separateFromBox(halfExtents: Float64Array): void {
  const x = centre[0];
  const y = centre[1];
  const signX = x < 0 ? -1 : 1;
  const signY = y < 0 ? -1 : 1;
  const gapX = Math.abs(x) - halfExtents[0];
  const gapY = Math.abs(y) - halfExtents[1];
  const isPastCorner = gapX > 0 && gapY > 0;
  const isPastX = isPastCorner || gapX > gapY;
  const isPastY = isPastCorner || !isPastX;
  separation[POINT_X] = isPastX ? signX * halfExtents[0] : x;
  separation[POINT_Y] = isPastY ? signY * halfExtents[1] : y;
  if (isPastCorner) {
    separation[NORMAL_X] = signX * gapX;
    separation[NORMAL_Y] = signY * gapY;
    separateCorners();
  } else {
    separation[NORMAL_X] = isPastX ? signX : 0;
    separation[NORMAL_Y] = isPastX ? 0 : signY;
    separation[GAP] = isPastX ? gapX : gapY;
  }
}

/** Returns the face that the centre lies farthest outside, and writes how far. */
function findOutermostFace(planes: Float64Array): number {
  const x = centre[0];
  const y = centre[1];
  let outermost = 0;
  let widest = -Infinity;
  for (let face = 0, at = 0; at < planes.length; face++, at += PLANE_SIZE) {
    const gap = planes[at] * x + planes[at + 1] * y - planes[at + PLANE_OFFSET];
    if (gap > widest) {
      widest = gap;
      outermost = face;
    }
  }
  separation[GAP] = widest;
  return outermost;
}
