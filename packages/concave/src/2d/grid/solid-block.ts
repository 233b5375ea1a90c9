// A large rectangle of filled cells round one of them. Its sides go out in turn, each by strides that double until
// they meet an empty cell, and then halve.
import type { Occupancy } from './occupancy.js';

/** Reading a block takes time by its area, so no side goes out by more than this many cells. */
const MAX_REACH = 127;

/** A side is an index into a range: first column, first row, last column, last row. */
const SIDES = 4;

const strides = new Int32Array(SIDES);
const strip = new Int32Array(SIDES);

/** Writes the first column and row of the block, and then the last. */
export function findSolidBlock(out: Int32Array, occupancy: Occupancy, column: number, row: number): void {
  out[0] = out[2] = column;
  out[1] = out[3] = row;
  strides.fill(1);
  /** A bit for each side that has met something. */
  let stopped = 0;
  while ((strides[0] | strides[1] | strides[2] | strides[3]) !== 0) {
    for (let side = 0; side < SIDES; side++) {
      if (strides[side] === 0) continue;
      const outward = side < 2 ? -1 : 1;
      for (let i = 0; i < SIDES; i++) strip[i] = out[i];
      strip[side ^ 2] = out[side] + outward;
      strip[side] += outward * strides[side];
      const isInReach = Math.abs(strip[side] - (side & 1 ? row : column)) <= MAX_REACH;
      if (isInReach && occupancy.hasAll(strip)) out[side] = strip[side];
      else stopped |= 1 << side;
      strides[side] = stopped & (1 << side) ? strides[side] >> 1 : strides[side] << 1;
    }
  }
}
