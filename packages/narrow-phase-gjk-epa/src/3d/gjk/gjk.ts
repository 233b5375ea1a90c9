/**
 * The distance between two convex cores, by GJK (Gilbert, Johnson and Keerthi 1988).
 *
 * Walks a simplex of the Minkowski difference toward the origin. The simplex bounds the distance from above and
 * each support's plane from below, and the search ends when they meet or either settles the question.
 *
 * On a curve the simplex's direction overshoots, and the search closes in by halves. So a warm one keeps within a
 * trust region about its best axis, about as wide as the answer turned last time, and has less to close.
 */
import type { PairCache } from '@carom/core';
import { pinnedNumbers, vectors } from '@carom/core/kit';
import { difference, INDEX_A, INDEX_B, VERTEX_STRIDE } from './difference.js';
import { simplex } from './simplex.js';

/** The cores are farther apart than `limits.reach`, along `direction`. */
export const BEYOND = 0;
/** The cores are apart and within reach. Unless only the verdict was wanted, the simplex is the nearest. */
export const APART = 1;
/** The cores touch or overlap: the simplex holds the origin. */
const OVERLAPPING = 2;
type Outcome = typeof BEYOND | typeof APART | typeof OVERLAPPING;

/** What a search is for: only whether the cores are within reach, or their contact if they are. */
export const VERDICT = 0;
export const CONTACT = 1;
/** Only the nearest points, of cores that all but touch. */
export const WITNESS = 2;
type Goal = typeof VERDICT | typeof CONTACT | typeof WITNESS;

/** Polytopes take under 20, and curved shapes under 60 at the finest tolerance. */
export const MAX_ITERATIONS = 128;

/** A step that rounding hides may still turn the direction the right way, so a few are allowed. */
const MAX_STALLS = 6;

/** The least radius of the trust region, in radians: about the error that the tolerance leaves in a curve's normal. */
const MIN_TRUST = 1e-3;

const { copy } = vectors;

// Constants of the file, for the speed that `difference.ts` tells of.
const { points, direction, limits } = difference;

/** The direction with the widest gap so far. */
const bestAxis = pinnedNumbers(3);
/** The direction that the search began with, and the simplex's own while it looks along another. */
const firstAxis = pinnedNumbers(3);
const nearestAxis = pinnedNumbers(3);
/** The radius of the trust region. */
const trust = pinnedNumbers(1);

/** Empties the simplex, for a pair that `difference` has loaded. A cache may then start it nearer the answer. */
export function startGjk(cache: PairCache | undefined): void {
  simplex.count = 0;
  simplex.converged = true;
  trust[0] = Infinity;
  if (cache === undefined) return;
  warmStart(cache);
  copy(firstAxis, direction);
}

/** Walks the simplex toward the origin, from where it is or, if it is empty, from `direction`. */
export function runGjk(goal: Goal): Outcome {
  const { reach, rounding, tolerance } = limits;
  const touch = limits.radii + rounding;
  const nearEnough = goal === VERDICT ? reach : goal === WITNESS ? 4 * tolerance : 0;
  let nearest = Infinity;
  let widestGap = -Infinity;
  let mayHoldBack = false;
  for (let iteration = 0, stalls = 0; ; iteration++) {
    const distance = simplex.count === 0 ? Infinity : simplex.distance;
    if (distance <= rounding) return OVERLAPPING;
    if (distance <= nearEnough) return APART;

    const isHeldBack = mayHoldBack && holdBack();
    const vertex = difference.addSupport();
    const gap = -difference.extent;
    if (gap > reach && goal !== WITNESS) return BEYOND;
    // While the bounds leave a verdict open, only rounding may end the search.
    const isOpen = distance > reach || (gap <= touch && distance > touch);
    if (!isHeldBack && distance - gap < (isOpen ? rounding : tolerance)) return APART;

    if (gap > widestGap) {
      widestGap = gap;
      copy(bestAxis, direction);
      if (isHeldBack) trust[0] *= 2;
    }
    mayHoldBack = widestGap > 0 && trust[0] < 1;
    if (isHeldBack) {
      copy(direction, nearestAxis);
      // A vertex that is no help to the simplex is dropped, and the next comes from the simplex's own direction.
      const extent =
        points[vertex] * direction[0] + points[vertex + 1] * direction[1] + points[vertex + 2] * direction[2];
      if (distance + extent <= tolerance) {
        mayHoldBack = false;
        continue;
      }
    }
    if (distance < nearest) nearest = distance;
    else stalls++;
    if (stalls > MAX_STALLS || iteration >= MAX_ITERATIONS) {
      if (widestGap <= 0) return OVERLAPPING;
      simplex.converged = iteration < MAX_ITERATIONS;
      direction.set(bestAxis);
      return APART;
    }
    simplex.grow(vertex);
  }
}

/** Pulls `direction` into the trust region, and says whether it lay outside. */
function holdBack(): boolean {
  const x = direction[0] - bestAxis[0];
  const y = direction[1] - bestAxis[1];
  const z = direction[2] - bestAxis[2];
  const squared = x * x + y * y + z * z;
  if (squared <= trust[0] * trust[0]) return false;
  const share = trust[0] / Math.sqrt(squared);
  copy(nearestAxis, direction);
  direction[0] = bestAxis[0] + share * x;
  direction[1] = bestAxis[1] + share * y;
  direction[2] = bestAxis[2] + share * z;
  vectors.tryNormalize(direction);
  return true;
}

// A cache holds the last direction, how many vertices the last simplex had, and each one's pair of indices.
// Whatever it holds is used only as a direction or as vertices of these shapes, so it cannot mislead.
const COUNT = 3;
const PAIRS = 4;
/** With a curved shape there is no simplex to keep, and this holds how far the last search turned. */
const TURN = 7;

/** A pair is packed as indexA · 2²⁶ + indexB; no shape has more points than that. */
const INDEX_RANGE = 0x4000000;

/** Starts the search from a cache. */
function warmStart({ data, offset }: PairCache): void {
  const x = data[offset];
  const y = data[offset + 1];
  const z = data[offset + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 0.5 && length < 2)) return;
  direction[0] = x / length;
  direction[1] = y / length;
  direction[2] = z / length;

  const count = Math.min(data[offset + COUNT] | 0, 4);
  for (let i = 0; i === 0 || i < count; i++) {
    const pair = data[offset + PAIRS + i];
    const indexA = (pair / INDEX_RANGE) | 0;
    if (difference.setHints(indexA, (pair - indexA * INDEX_RANGE) | 0) && i < count) difference.addVertex();
  }
  if (difference.end > 0) simplex.gather();
  if (!limits.isFlat) trust[0] = MIN_TRUST + Math.abs(data[offset + TURN]) / 2;
}

/** Stores the direction and the simplex or, for a pair out of reach, the last support as a hint. */
export function writeCache({ data, offset }: PairCache, isBeyond: boolean): void {
  const count = isBeyond || !limits.isFlat ? 0 : simplex.count;
  data[offset] = direction[0];
  data[offset + 1] = direction[1];
  data[offset + 2] = direction[2];
  data[offset + COUNT] = count;
  for (let i = 0; i === 0 || i < count; i++) {
    const vertex = isBeyond ? difference.end - VERTEX_STRIDE : simplex.vertices[i];
    data[offset + PAIRS + i] = points[vertex + INDEX_A] * INDEX_RANGE + points[vertex + INDEX_B];
  }
  if (limits.isFlat) return;
  data[offset + TURN] =
    Math.abs(direction[0] - firstAxis[0]) +
    Math.abs(direction[1] - firstAxis[1]) +
    Math.abs(direction[2] - firstAxis[2]);
}
