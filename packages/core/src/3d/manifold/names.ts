// The names of a patch's points. One that lies near a corner goes by that corner, and points with one name become one.
import { DISTANCE, type FlatPatch, POINT_SIZE, X, Y } from './flat-patch.js';
import type { FaceSizes, Outline } from './outline.js';
import { CORNER_FRACTION, cornerFeature, edgeFeature, NO_FEATURE } from './patch.js';

/** A point is compared with no more corners or points than this, lest a face of thousands take quadratic time. */
const MAX_COMPARED = 64;

const NOT_FOUND = -1;

/**
 * The feature of the face's corner that lies at a point, if one does, whose gap goes in `cornerGaps`. A point on a side
 * can only be at one of its ends.
 */
export function cornerAt(
  face: Outline,
  side: number,
  { points, cornerGaps }: FlatPatch,
  point: number,
  sizes: FaceSizes,
): number {
  const { count, points: corners, ids } = face;
  const x = points[POINT_SIZE * point + X];
  const y = points[POINT_SIZE * point + Y];
  let found = NOT_FOUND;
  let least = CORNER_FRACTION * CORNER_FRACTION * sizes.shortestSquared;
  const tries = side >= 0 ? 2 : count > MAX_COMPARED ? 0 : count;
  for (let i = 0, corner = side >= 0 ? side : 0; i < tries; i++, corner = after(corner, count)) {
    const dx = corners[3 * corner + X] - x;
    const dy = corners[3 * corner + Y] - y;
    if (dx * dx + dy * dy <= least) {
      least = dx * dx + dy * dy;
      found = corner;
    }
  }
  if (found === NOT_FOUND) return NO_FEATURE;
  if (least < cornerGaps[point]) cornerGaps[point] = least;
  return cornerFeature(ids[found]);
}

/** The next corner round an outline, with no branch to mispredict. */
function after(corner: number, count: number): number {
  return (corner + 1) & ((corner + 1 - count) >> 31);
}

export function sideFeature({ count, ids }: Outline, side: number): number {
  return side < 0 ? NO_FEATURE : edgeFeature(ids[side], ids[after(side, count)]);
}

/**
 * If an earlier point has the last one's id, keeps only the deeper of the two. Where a bend leaves that in doubt, it
 * keeps the one nearer the corner.
 */
export function mergeLast(patch: FlatPatch, sizes: FaceSizes): void {
  const { points, ids, cornerGaps } = patch;
  const last = patch.count - 1;
  for (let i = last - 1; i >= 0; i--) {
    // Points that share an id are neighbours round the outline.
    if (i < last - MAX_COMPARED) i = Math.min(i, MAX_COMPARED);
    if (ids[i] !== ids[last]) continue;
    const rise = points[POINT_SIZE * last + DISTANCE] - points[POINT_SIZE * i + DISTANCE];
    if (Math.abs(rise) < sizes.heightError ? cornerGaps[last] < cornerGaps[i] : rise < 0) {
      patch.copyPlace(i, last);
      cornerGaps[i] = cornerGaps[last];
    }
    patch.count = last;
    return;
  }
}
