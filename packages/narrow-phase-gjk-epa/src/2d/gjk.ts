import type { ConvexShape } from '@carom/core/2d';
import { MIN_SQUARED_LENGTH, pairBounds, separateCorners, separation } from '@carom/core/internal/2d';
import { findSupport, hints, VERTEX_SIZE, X, Y } from './difference.js';
import { addsNothing, facesOrigin, leadsAway, loadEdge, writeWitness } from './edge.js';

/** The cores are out of reach. */
export const BEYOND = 0;
/** `separation` holds the distance between the cores. */
export const APART = 1;
/** The cores overlap, and `simplex` is a triangle around the origin, wound from +x toward +y. */
export const ENCLOSED = 2;
/** The cores are within reach, which is all that was asked. */
export const WITHIN = 3;
/** `separation` holds the best answer found before the limit on iterations. */
export const UNFINISHED = 4;
export type Outcome = typeof BEYOND | typeof APART | typeof ENCLOSED | typeof WITHIN | typeof UNFINISHED;

/** Each step halves the stretch of a curve that is left, so float64 is spent in about 50. */
const MAX_ITERATIONS = 128;

/** A warm start looks this far to the side of the last normal, in radians: more than bodies turn in a frame. */
const WARM_TILT = 1 / 32;

export const simplex = new Float64Array(3 * VERTEX_SIZE);

/** The three slots of `simplex` add up to this, so any two name the third. */
const SLOT_SUM = 3 * VERTEX_SIZE;

/**
 * Closes in on the point of the difference nearest to the origin, starting from the normal in `separation`.
 *
 * @param needsDistance - If false, it stops as soon as the cores are known to be within reach.
 */
export function runGjk(a: ConvexShape, b: ConvexShape, needsDistance: boolean): Outcome {
  let tail = 0;
  let head = 0;
  findSupport(simplex, tail, a, b);
  if (provesBeyond(tail)) return BEYOND;
  if (hints.isOnEdge) {
    head = VERTEX_SIZE;
    tiltTowardOrigin(tail);
    findSupport(simplex, head, a, b);
  }

  for (let iteration = 0; ; iteration++) {
    // Keep only the nearest feature: one end, or the edge turned to face the origin.
    if (isPoint(tail, head) || leadsAway(simplex, tail, head)) head = tail;
    else if (leadsAway(simplex, head, tail)) tail = head;
    else if (facesOrigin(simplex, head, tail)) {
      const formerTail = tail;
      tail = head;
      head = formerTail;
    }
    hints.isOnEdge = tail !== head;
    if (hints.isOnEdge) loadEdge(simplex, tail, head);
    else loadCorner(tail);
    if (!needsDistance && separation.gap <= pairBounds.coreReach) return WITHIN;

    const apex = tail === head ? (tail === 0 ? VERTEX_SIZE : 0) : SLOT_SUM - tail - head;
    findSupport(simplex, apex, a, b);
    if (provesBeyond(apex)) return BEYOND;
    const isDone = addsNothing(simplex, tail, head, apex);
    if (isDone || iteration === MAX_ITERATIONS) {
      writeWitness(simplex, tail, head);
      return isDone ? APART : UNFINISHED;
    }

    if (tail === head) {
      head = apex;
      continue;
    }
    const isOutsideTail = facesOrigin(simplex, tail, apex);
    const isOutsideHead = facesOrigin(simplex, apex, head);
    if (!isOutsideTail && !isOutsideHead) {
      windTriangle(tail, apex);
      return ENCLOSED;
    }
    if (isOutsideTail && !(isOutsideHead && leadsAway(simplex, apex, tail))) head = apex;
    else tail = apex;
  }
}

/** Whether the support along the normal in `separation` shows a gap too wide to matter. */
function provesBeyond(vertex: number): boolean {
  const height = separation.normalX * simplex[vertex + X] + separation.normalY * simplex[vertex + Y];
  return -height > pairBounds.coreReach;
}

/** Turns the normal a little, so that its support is the far end of the edge that was nearest. */
function tiltTowardOrigin(vertex: number): void {
  const x = separation.normalX;
  const y = separation.normalY;
  const tilt = x * simplex[vertex + Y] > y * simplex[vertex + X] ? -WARM_TILT : WARM_TILT;
  separation.normalX = x - tilt * y;
  separation.normalY = y + tilt * x;
}

function isPoint(tail: number, head: number): boolean {
  const x = simplex[head + X] - simplex[tail + X];
  const y = simplex[head + Y] - simplex[tail + Y];
  return x * x + y * y < MIN_SQUARED_LENGTH;
}

function loadCorner(vertex: number): void {
  separation.normalX = 0 - simplex[vertex + X];
  separation.normalY = 0 - simplex[vertex + Y];
  separateCorners();
}

/** Puts the slots in winding order, given two that follow each other in it. */
function windTriangle(first: number, second: number): void {
  if ((first + VERTEX_SIZE) % SLOT_SUM === second) return;
  for (let i = 0; i < VERTEX_SIZE; i++) {
    const value = simplex[i];
    simplex[i] = simplex[VERTEX_SIZE + i];
    simplex[VERTEX_SIZE + i] = value;
  }
}
