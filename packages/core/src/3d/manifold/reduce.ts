// Manifold reduction: four points of a patch that span a wide area, with the deepest among them.
//
// Four are first chosen by area alone, from a start that does not depend on depth, so that a patch that rocks keeps
// its points, where starting from the deepest would turn them all. If the patch is at rest, the nearest of them then
// moves to the deepest. These steady points are kept unless the widest four with the deepest span much more.
import { DISTANCE, type FlatPatch, POINT_SIZE, X, Y } from './flat-patch.js';

/** The most points in a 3D manifold. */
const MAX_POINTS = 4;
const NOT_FOUND = -1;

/** A direction in A's frame that no side of a made thing is likely to be square to, so that one point is farthest. */
const SKEW_X = 0.8191;
const SKEW_Y = 0.3137;
const SKEW_Z = 0.4803;

/** Settles ties for the farthest from a line toward its end, by more than jitter can undo. */
const TIE_BIAS = 0.03;

/** A point whose distance from a side is under this fraction of its length adds nothing to it. */
const FLAT_FRACTION = 0.02;

/** A patch that slopes by less than this is at rest, and steady points are worth a little area. */
const RESTING_SLOPE = 0.01;

/** Steady points must span this much of the widest area. Moving a square's corner round an octagon keeps 0.85. */
const MIN_AREA_KEPT = 0.8;

/** The most points that are tried opposite the deepest. A larger patch is sampled, lest it take quadratic time. */
const MAX_DIAGONALS = 32;

/** Up to four points of a patch, by index. Those that were chosen from more are in order round it. */
export class Selection {
  count = 0;
  readonly points = new Int32Array(MAX_POINTS);
  /** For each, the point whose id it goes by: itself, or the one whose place it took. */
  readonly namesakes = new Int32Array(MAX_POINTS);
}

const widest = /* @__PURE__ */ new Selection();

/** What `findFarthest` found, and twice the area to its right with the bias; or that of `chooseWidest` or `boundWidest`. */
const found = { area: Infinity, right: NOT_FOUND, left: NOT_FOUND };

/** Selects four or fewer points of a patch that span a wide area, whatever their depths. */
export function spanPatch(out: Selection, patch: FlatPatch): void {
  const { points, namesakes } = out;
  if (patch.count > MAX_POINTS) out.count = chooseCorners(points, patch);
  else for (let i = (out.count = patch.count) - 1; i >= 0; i--) points[i] = i;
  for (let i = 0; i < out.count; i++) namesakes[i] = points[i];
}

/** Puts a patch's deepest point among those that `spanPatch` chose, or chooses afresh if that spans much more. */
export function keepDeepest(out: Selection, patch: FlatPatch): void {
  if (patch.count <= MAX_POINTS) return;
  const { points } = patch;
  let deepest = patch.deepest();
  let hasDeepest = false;
  // Of points that are equally deep, one that is already chosen will do.
  for (let i = 0; i < out.count; i++) {
    if (points[POINT_SIZE * out.points[i] + DISTANCE] > points[POINT_SIZE * deepest + DISTANCE]) continue;
    deepest = out.points[i];
    hasDeepest = true;
  }
  if (hasDeepest && out.count < MAX_POINTS) return;
  const isSteady = hasDeepest || (out.count === MAX_POINTS && replaceNearest(out, points, deepest));
  if (isSteady) {
    // A patch that the four fill well, such as a crate's, needs no search to settle this.
    boundWidest(patch, out.points);
    if (!spansLess(out.points, points)) return;
  }
  chooseWidest(patch, deepest);
  if (isSteady && !spansLess(out.points, points)) return;
  out.count = widest.count;
  for (let i = 0; i < out.count; i++) out.points[i] = out.namesakes[i] = widest.points[i];
}

/** Moves the nearest of four points to the deepest, if the patch is at rest. Returns whether it did. */
function replaceNearest(out: Selection, points: Float64Array, deepest: number): boolean {
  const at = POINT_SIZE * deepest;
  let nearest = 0;
  let least = Infinity;
  let isOnSide = false;
  for (let head = 0, tail = MAX_POINTS - 1; head < MAX_POINTS; tail = head++) {
    const from = POINT_SIZE * out.points[tail];
    const to = POINT_SIZE * out.points[head];
    const x = points[at + X] - points[from + X];
    const y = points[at + Y] - points[from + Y];
    const ex = points[to + X] - points[from + X];
    const ey = points[to + Y] - points[from + Y];
    if (Math.abs(ex * y - ey * x) < FLAT_FRACTION * (ex * ex + ey * ey)) isOnSide = true;
    if (x * x + y * y < least) {
      least = x * x + y * y;
      nearest = tail;
    }
  }
  const rise = points[POINT_SIZE * out.points[nearest] + DISTANCE] - points[at + DISTANCE];
  if (rise * rise > RESTING_SLOPE * RESTING_SLOPE * least) return false;

  out.points[nearest] = deepest;
  // Edges that lie along each other cross anywhere, and that crossing is no feature of its own.
  if (!isOnSide) out.namesakes[nearest] = deepest;
  return true;
}

/** Bounds the area of any four points by an ellipse that holds the patch: a circle, if the corners made a square. */
function boundWidest({ count, points }: FlatPatch, corners: Int32Array): void {
  const a = POINT_SIZE * corners[0];
  const b = POINT_SIZE * corners[1];
  const c = POINT_SIZE * corners[2];
  const d = POINT_SIZE * corners[3];
  const middleX = (points[a + X] + points[b + X] + points[c + X] + points[d + X]) / 4;
  const middleY = (points[a + Y] + points[b + Y] + points[c + Y] + points[d + Y]) / 4;
  const firstX = points[c + X] - points[a + X];
  const firstY = points[c + Y] - points[a + Y];
  const secondX = points[d + X] - points[b + X];
  const secondY = points[d + Y] - points[b + Y];
  let squared = 0;
  for (let at = 0; at < POINT_SIZE * count; at += POINT_SIZE) {
    const x = points[at + X] - middleX;
    const y = points[at + Y] - middleY;
    const offFirst = x * firstY - y * firstX;
    const offSecond = x * secondY - y * secondX;
    if (offFirst * offFirst + offSecond * offSecond > squared)
      squared = offFirst * offFirst + offSecond * offSecond;
  }
  const area = firstX * secondY - firstY * secondX;
  found.area = area > 0 ? (4 * squared) / area : Infinity;
}

/** Whether four points in order span too little, beside the widest area or its bound. */
function spansLess(corners: Int32Array, points: Float64Array): boolean {
  const a = POINT_SIZE * corners[0];
  const b = POINT_SIZE * corners[1];
  const c = POINT_SIZE * corners[2];
  const d = POINT_SIZE * corners[3];
  const area =
    (points[c + X] - points[a + X]) * (points[d + Y] - points[b + Y]) -
    (points[c + Y] - points[a + Y]) * (points[d + X] - points[b + X]);
  return area < MIN_AREA_KEPT * found.area;
}

/**
 * Fills `widest` with the points that span the most area with `pinned`. For each diagonal from that point, the other
 * two are those farthest from it on either side.
 */
function chooseWidest(patch: FlatPatch, pinned: number): void {
  const { count, points } = patch;
  const fromX = points[POINT_SIZE * pinned + X];
  const fromY = points[POINT_SIZE * pinned + Y];
  const stride = 1 + (((count - 1) / MAX_DIAGONALS) | 0);
  const far = farthestFrom(patch, pinned);
  found.area = -1;
  for (let tried = far; tried < far + count; tried += stride) {
    const opposite = tried < count ? tried : tried - count;
    const x = points[POINT_SIZE * opposite + X] - fromX;
    const y = points[POINT_SIZE * opposite + Y] - fromY;
    let right = NOT_FOUND;
    let left = NOT_FOUND;
    let least = 0;
    let greatest = 0;
    for (let i = 0, at = 0; i < count; i++, at += POINT_SIZE) {
      const area = x * (points[at + Y] - fromY) - y * (points[at + X] - fromX);
      if (area < least) {
        least = area;
        right = i;
      } else if (area > greatest) {
        greatest = area;
        left = i;
      }
    }
    if (greatest - least <= found.area) continue;
    found.area = greatest - least;
    widest.count = 0;
    widest.points[widest.count++] = pinned;
    if (right !== NOT_FOUND) widest.points[widest.count++] = right;
    if (opposite !== pinned) widest.points[widest.count++] = opposite;
    if (left !== NOT_FOUND) widest.points[widest.count++] = left;
  }
}

/** Fills `corners` from two extreme points, moves each diagonal in turn to widen the area, and returns how many there are. */
function chooseCorners(corners: Int32Array, patch: FlatPatch): number {
  findExtremes(corners, patch);
  if (corners[0] === corners[1]) corners[1] = farthestFrom(patch, corners[0]);
  if (corners[0] === corners[1]) return 1;

  // The first two are a diagonal, unless all the others lie to one side of them.
  corners[2] = corners[1];
  corners[1] = corners[3] = NOT_FOUND;
  widen(corners, patch, 1);
  let count = 1;
  for (let i = 1; i < MAX_POINTS; i++) if (corners[i] !== NOT_FOUND) corners[count++] = corners[i];
  if (count === 3 && addCorner(corners, patch)) count++;
  if (count < MAX_POINTS) return count;
  for (let step = 0; step < MAX_POINTS && widen(corners, patch, step & 1); step++);
  return count;
}

function findExtremes(corners: Int32Array, { count, points, fromA: m }: FlatPatch): void {
  const x = SKEW_X * m[0] + SKEW_Y * m[1] + SKEW_Z * m[2];
  const y = SKEW_X * m[3] + SKEW_Y * m[4] + SKEW_Z * m[5];
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0, at = 0; i < count; i++, at += POINT_SIZE) {
    const reach = x * points[at + X] + y * points[at + Y];
    if (reach < low) {
      low = reach;
      corners[0] = i;
    }
    if (reach > high) {
      high = reach;
      corners[1] = i;
    }
  }
}

function farthestFrom({ count, points }: FlatPatch, start: number): number {
  let farthest = start;
  let greatest = 0;
  for (let i = 0, at = 0; i < count; i++, at += POINT_SIZE) {
    const x = points[at + X] - points[POINT_SIZE * start + X];
    const y = points[at + Y] - points[POINT_SIZE * start + Y];
    if (x * x + y * y > greatest) {
      greatest = x * x + y * y;
      farthest = i;
    }
  }
  return farthest;
}

/** Makes four corners of three, by the point that adds the most area. Returns false if none adds any. */
function addCorner(corners: Int32Array, patch: FlatPatch): boolean {
  let best = NOT_FOUND;
  let bestSide = 0;
  let bestArea = 0;
  for (let side = 0; side < 3; side++) {
    findFarthest(patch, corners[side], corners[side === 2 ? 0 : side + 1]);
    if (found.area <= bestArea * (1 + TIE_BIAS)) continue;
    best = found.right;
    bestSide = side;
    bestArea = found.area;
  }
  if (best === NOT_FOUND) return false;
  for (let i = 3; i > bestSide + 1; i--) corners[i] = corners[i - 1];
  corners[bestSide + 1] = best;
  return true;
}

/** Moves corner `i`, and the one opposite, as far as they go from the other diagonal. Returns whether either moved. */
function widen(corners: Int32Array, patch: FlatPatch, i: number): boolean {
  findFarthest(patch, corners[(i + 3) & 3], corners[i + 1]);
  const right = found.right === NOT_FOUND ? corners[i] : found.right;
  const left = found.left === NOT_FOUND ? corners[i + 2] : found.left;
  const hasMoved = right !== corners[i] || left !== corners[i + 2];
  corners[i] = right;
  corners[i + 2] = left;
  return hasMoved;
}

/** Finds the points that lie farthest to the right and to the left of the line between two others. */
function findFarthest({ count, points }: FlatPatch, tail: number, head: number): void {
  const fromX = points[POINT_SIZE * tail + X];
  const fromY = points[POINT_SIZE * tail + Y];
  const ex = points[POINT_SIZE * head + X] - fromX;
  const ey = points[POINT_SIZE * head + Y] - fromY;
  const bias = TIE_BIAS / (ex * ex + ey * ey);
  let right = NOT_FOUND;
  let left = NOT_FOUND;
  let mostRight = 0;
  let mostLeft = 0;
  for (let i = 0, at = 0; i < count; i++, at += POINT_SIZE) {
    const x = points[at + X] - fromX;
    const y = points[at + Y] - fromY;
    const area = x * ey - y * ex;
    const along = bias * (x * ex + y * ey);
    // That, held between 0 and the whole bias, with no branch to mispredict.
    const lead = (Math.abs(along) - Math.abs(along - TIE_BIAS) + TIE_BIAS) / 2;
    const toRight = area * (1 + lead);
    const toLeft = area * (lead - 1 - TIE_BIAS);
    if (toRight > mostRight) {
      mostRight = toRight;
      right = i;
    }
    if (toLeft > mostLeft) {
      mostLeft = toLeft;
      left = i;
    }
  }
  found.area = mostRight;
  found.right = right;
  found.left = left;
}
