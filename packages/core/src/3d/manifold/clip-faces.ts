// The corners of the overlap of two convex faces, as seen along the normal, with their distances and ids.
//
// One face, the window, cuts the other, the subject. Points are named by where they lie, not by how they were cut, so
// it does not matter which face is which.
import { DISTANCE, type FlatPatch, HEIGHT, POINT_SIZE, X, Y } from './flat-patch.js';
import { cornerAt, mergeLast, sideFeature } from './names.js';
import type { FaceSizes, Outline } from './outline.js';
import { NO_FEATURE, pointId } from './patch.js';
import { NEXT, PREVIOUS, Ring, SIDE } from './ring.js';

const ring = /* @__PURE__ */ new Ring();

/** Fills an empty patch from two measured faces. It stays empty if neither has an area. */
export function overlapFaces(out: FlatPatch, faceA: Outline, faceB: Outline, sizes: FaceSizes): void {
  const isWindowA = isSquarer(faceA.area, faceB.area);
  const window = isWindowA ? faceA : faceB;
  if (!window.isFacing()) return;
  ring.clip(isWindowA ? faceB : faceA, window, sizes);
  if (ring.count === 0) return;

  out.reserve(ring.count);
  placePoints(out, window, isWindowA);
  namePoints(out, faceA, faceB, isWindowA, sizes);
}

/** The window is the face that looks more squarely along the normal, since its heights come from its plane. */
function isSquarer(area: Float64Array, other: Float64Array): boolean {
  const lean = Math.sqrt(area[X] * area[X] + area[Y] * area[Y]);
  const otherLean = Math.sqrt(other[X] * other[X] + other[Y] * other[Y]);
  return area[HEIGHT] !== 0 && lean * Math.abs(other[HEIGHT]) <= otherLean * Math.abs(area[HEIGHT]);
}

/** Makes a point of each corner of the ring. */
function placePoints(out: FlatPatch, { points: corners, area }: Outline, isWindowA: boolean): void {
  const { points } = out;
  const { count, points: cut, links } = ring;
  const slopeX = area[X] / area[HEIGHT];
  const slopeY = area[Y] / area[HEIGHT];
  for (let to = 0, at = ring.start; to < POINT_SIZE * count; to += POINT_SIZE, at = links[at + NEXT]) {
    const x = (points[to + X] = cut[at + X]);
    const y = (points[to + Y] = cut[at + Y]);
    const onSubject = cut[at + HEIGHT];
    const onWindow = corners[HEIGHT] - slopeX * (x - corners[X]) - slopeY * (y - corners[Y]);
    points[to + HEIGHT] = isWindowA ? onWindow : onSubject;
    points[to + DISTANCE] = isWindowA ? onSubject - onWindow : onWindow - onSubject;
  }
  out.count = count;
}

/** Gives an id to each point that is wanted, and drops the rest. Points with one id become one. */
function namePoints(
  out: FlatPatch,
  faceA: Outline,
  faceB: Outline,
  isWindowA: boolean,
  sizes: FaceSizes,
): void {
  const { points, ids, cornerGaps } = out;
  const { count, links } = ring;
  const reach = Math.max(sizes.reach, points[POINT_SIZE * out.deepest() + DISTANCE]);
  // A bit for each id so far. Most ids find theirs clear, and so are new.
  let seen = 0;
  out.count = 0;
  for (let i = 0, at = ring.start; i < count; i++, at = links[at + NEXT]) {
    if (points[POINT_SIZE * i + DISTANCE] > reach) continue;
    const point = out.count++;
    if (point < i) out.copyPlace(point, i);
    cornerGaps[point] = Infinity;

    // Either is negative if the point lies on no side of that face.
    const arriving = links[links[at + PREVIOUS] + SIDE];
    const windowSide = ~Math.min(arriving, links[at + SIDE]);
    const subjectSide = Math.max(arriving, links[at + SIDE]);
    const sideA = isWindowA ? windowSide : subjectSide;
    const sideB = isWindowA ? subjectSide : windowSide;
    const cornerA = cornerAt(faceA, sideA, out, point, sizes);
    const cornerB = cornerAt(faceB, sideB, out, point, sizes);
    const isCrossing = cornerA === NO_FEATURE && cornerB === NO_FEATURE;
    const id = pointId(
      isCrossing ? sideFeature(faceA, sideA) : cornerA,
      isCrossing ? sideFeature(faceB, sideB) : cornerB,
    );
    ids[point] = id;
    if (seen & (1 << (id & 31))) mergeLast(out, sizes);
    seen |= 1 << (id & 31);
  }
}
