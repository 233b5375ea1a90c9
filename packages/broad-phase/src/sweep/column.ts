// The sweep of one column. assembly/pairs.kernel.ts reads the same layout, and gives the same candidates.
import type { Scratch } from '../scratch.js';

/** The first word says which box the sweep has reached, so that it can pause when its output is full. */
export const NEXT_BOX = 0;

/**
 * Rows of equal length follow, with a number for each box. The first holds the least low x from that box on, so the
 * boxes need be only roughly sorted. Then come the bounds, in the order of an AABB.
 */
export const FIRST_ROW = 4;

/** Each row ends with NaN, which stops the sweep and fails every test, as far as SIMD can read. */
export const ROW_PADDING = 4;

/** The sweep pauses after the box that brings it to this many candidates. */
export const BATCH = 2048;

/** Where the first box of each candidate is listed. */
export function firstsAt(dimension: number, rowLength: number): number {
  return FIRST_ROW + (2 * dimension + 1) * rowLength;
}

/** Where the second is. */
export function secondsAt(dimension: number, rowLength: number): number {
  return firstsAt(dimension, rowLength) + BATCH + rowLength;
}

/** Lists a batch of the pairs whose float32 boxes meet, and returns how many. */
export function sweepColumn(
  { ints, floats }: Scratch,
  dimension: number,
  count: number,
  rowLength: number,
): number {
  const lows = FIRST_ROW + rowLength;
  const highs = lows + dimension * rowLength;
  const firsts = firstsAt(dimension, rowLength);
  const seconds = secondsAt(dimension, rowLength);
  // In 2D the last axis is y again, which costs less than a branch.
  const last = (dimension - 1) * rowLength;
  let found = 0;
  let i = ints[NEXT_BOX];
  for (; i < count && found < BATCH; i++) {
    const minX = floats[lows + i];
    const maxX = floats[highs + i];
    const minY = floats[lows + rowLength + i];
    const maxY = floats[highs + rowLength + i];
    const minLast = floats[lows + last + i];
    const maxLast = floats[highs + last + i];
    for (let j = i + 1; floats[FIRST_ROW + j] <= maxX; j++) {
      ints[firsts + found] = i;
      ints[seconds + found] = j;
      found +=
        +(floats[lows + j] <= maxX) &
        +(floats[highs + j] >= minX) &
        +(floats[lows + rowLength + j] <= maxY) &
        +(floats[highs + rowLength + j] >= minY) &
        +(floats[lows + last + j] <= maxLast) &
        +(floats[highs + last + j] >= minLast);
    }
  }
  ints[NEXT_BOX] = i;
  return found;
}
