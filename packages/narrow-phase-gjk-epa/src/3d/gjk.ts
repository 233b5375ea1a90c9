import { pinnedNumbers } from '@carom/core/internal';
import { limits } from '../limits.js';
import { addSupport } from './difference.js';
import { growSimplex } from './simplex.js';
import { workspace } from './workspace.js';

const { direction, state } = workspace;

/** The cores are farther apart than `limits.reach`, along `direction`. */
export const BEYOND = 0;
/** The cores are apart and within reach. Unless only the verdict was wanted, the simplex is the nearest. */
export const APART = 1;
/** The cores touch or overlap: the simplex holds the origin. */
export const OVERLAPPING = 2;
export type Outcome = typeof BEYOND | typeof APART | typeof OVERLAPPING;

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

/** The direction with the widest gap so far. */
const bestAxis = pinnedNumbers(3);

/** Walks the simplex toward the origin, from where it is or, if it is empty, from `direction`. */
export function runGjk(goal: Goal): Outcome {
  const { reach, rounding, tolerance } = limits;
  const touch = limits.radii + rounding;
  const nearEnough = goal === VERDICT ? reach : goal === WITNESS ? 4 * tolerance : 0;
  let nearest = Infinity;
  let widestGap = -Infinity;
  for (let iteration = 0, stalls = 0; ; iteration++) {
    const distance = state.count === 0 ? Infinity : state.distance;
    if (distance <= rounding) return OVERLAPPING;
    if (distance <= nearEnough) return APART;

    const vertex = addSupport();
    const gap = -state.extent;
    if (gap > reach && goal !== WITNESS) return BEYOND;
    // While the bounds leave a verdict open, only rounding may end the search.
    const isOpen = distance > reach || (gap <= touch && distance > touch);
    if (distance - gap < (isOpen ? rounding : tolerance)) return APART;

    if (gap > widestGap) {
      widestGap = gap;
      bestAxis[0] = direction[0];
      bestAxis[1] = direction[1];
      bestAxis[2] = direction[2];
    }
    if (distance < nearest) nearest = distance;
    else stalls++;
    if (stalls > MAX_STALLS || iteration === MAX_ITERATIONS) {
      if (widestGap <= 0) return OVERLAPPING;
      state.converged = iteration < MAX_ITERATIONS;
      direction.set(bestAxis);
      return APART;
    }
    growSimplex(vertex);
  }
}
