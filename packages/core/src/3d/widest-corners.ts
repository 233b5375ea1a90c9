import type { Patch } from './patch.js';

/** The most points in a 3D manifold. */
export const MAX_POINTS = 4;
export const NOT_FOUND = -1;

/**
 * A direction that no side of a made thing is likely to be square to, so that one point is farthest
 * along it.
 */
const SKEW_X = 0.8191;
const SKEW_Y = 0.3137;
const SKEW_Z = 0.4803;

/** Settles ties for the farthest from a line toward its end, by more than jitter can undo. */
const TIE_BIAS = 0.03;

/** The indices of the chosen points, in order round the patch. */
export const corners = new Int32Array(MAX_POINTS);

/** What `farthestBeyond` found: twice the area of its triangle, with the bias. */
const found = { area: Infinity };

/** Fills `corners`, starting from the point `pinned` if there is one, and returns how many there are. */
export function chooseCorners(patch: Patch, normal: Float64Array, pinned: number): number {
  if (pinned === NOT_FOUND) findExtremes(patch);
  else corners[0] = corners[1] = pinned;
  if (corners[0] === corners[1]) corners[1] = farthestFrom(patch, corners[0]);
  if (corners[0] === corners[1]) return 1;

  let count = 2;
  while (count < MAX_POINTS && addCorner(patch, normal, count)) count++;
  for (let step = 1; count === MAX_POINTS && step < 2 * MAX_POINTS; step++) {
    const i = step & 3;
    if (corners[i] === pinned) continue;
    const better = farthestBeyond(patch, normal, corners[(i + 3) & 3], corners[(i + 1) & 3]);
    if (better !== NOT_FOUND) corners[i] = better;
  }
  return count;
}

function findExtremes(patch: Patch): void {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < patch.count; i++) {
    const { pointA } = patch.points[i];
    const reach = SKEW_X * pointA[0] + SKEW_Y * pointA[1] + SKEW_Z * pointA[2];
    if (reach < low) corners[0] = i;
    if (reach > high) corners[1] = i;
    low = Math.min(low, reach);
    high = Math.max(high, reach);
  }
}

function farthestFrom({ count, points }: Patch, start: number): number {
  const from = points[start].pointA;
  let farthest = start;
  let greatest = 0;
  for (let i = 0; i < count; i++) {
    let length = 0;
    for (let axis = 0; axis < 3; axis++) length += Math.abs(points[i].pointA[axis] - from[axis]);
    if (length > greatest) {
      greatest = length;
      farthest = i;
    }
  }
  return farthest;
}

/** Inserts the point that adds the most area to the first `count` corners. Returns false if none adds any. */
function addCorner(patch: Patch, normal: Float64Array, count: number): boolean {
  let best = NOT_FOUND;
  let bestSide = 0;
  let bestArea = 0;
  for (let side = 0; side < count; side++) {
    const point = farthestBeyond(patch, normal, corners[side], corners[(side + 1) % count]);
    if (found.area <= bestArea * (1 + TIE_BIAS)) continue;
    best = point;
    bestSide = side;
    bestArea = found.area;
  }
  if (best === NOT_FOUND) return false;
  for (let i = count; i > bestSide + 1; i--) corners[i] = corners[i - 1];
  corners[bestSide + 1] = best;
  return true;
}

/** Returns the point that lies farthest to the right of the line between two others. */
function farthestBeyond({ count, points }: Patch, normal: Float64Array, tail: number, head: number): number {
  const from = points[tail].pointA;
  const to = points[head].pointA;
  const ex = to[0] - from[0];
  const ey = to[1] - from[1];
  const ez = to[2] - from[2];
  const rightX = ey * normal[2] - ez * normal[1];
  const rightY = ez * normal[0] - ex * normal[2];
  const rightZ = ex * normal[1] - ey * normal[0];
  const bias = TIE_BIAS / (ex * ex + ey * ey + ez * ez);
  let farthest = NOT_FOUND;
  let greatest = 0;
  for (let i = 0; i < count; i++) {
    const { pointA } = points[i];
    const x = pointA[0] - from[0];
    const y = pointA[1] - from[1];
    const z = pointA[2] - from[2];
    const weight = 1 + Math.min(Math.max(bias * (x * ex + y * ey + z * ez), 0), TIE_BIAS);
    const area = (x * rightX + y * rightY + z * rightZ) * weight;
    if (area > greatest && i !== head) {
      greatest = area;
      farthest = i;
    }
  }
  found.area = greatest;
  return farthest;
}
