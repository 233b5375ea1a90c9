import { pinnedNumbers } from '@carom/core/internal';

/** A vertex is an offset into `points`: the difference, the point of A, then the index of each end. */
export const ON_A = 3;
export const INDEX_A = 6;
export const INDEX_B = 7;
export const VERTEX_STRIDE = 8;

/** Two round hulls of 500 points about one centre need nearly this many. */
export const MAX_VERTICES = 4096;

/**
 * What GJK and EPA work on. No query runs inside another, so one serves them all. Each file unpacks it into
 * constants of its own, which the engine builds into the code, as it does not do for imports.
 */
export const workspace = {
  points: new Float64Array(MAX_VERTICES * VERTEX_STRIDE),
  /** The unit direction to search along. It ends as the normal, from A to B. */
  direction: pinnedNumbers(3),
  /** The vertices of the simplex, newest first. A triangle winds counter-clockwise as seen from the origin. */
  simplex: new Int32Array(new ArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)),
  state: {
    /** The next free vertex. */
    end: 0,
    /** How many vertices the simplex has. */
    count: 0,
    /** The signed distance of the cores so far: from the simplex to the origin, or minus a depth. */
    distance: NaN,
    /** How far the newest vertex lies along `direction`: the overlap on that axis, or minus the gap. */
    extent: NaN,
    converged: true,
  },
};
