// What the SIMD loops have in common.

/** For each set of four lanes, the numbers of those in it, packed to the front. */
// prettier-ignore
const PACKED_LANES = memory.data<i32>([
  0, 0, 0, 0,  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,
  2, 0, 0, 0,  0, 2, 0, 0,  1, 2, 0, 0,  0, 1, 2, 0,
  3, 0, 0, 0,  0, 3, 0, 0,  1, 3, 0, 0,  0, 1, 3, 0,
  2, 3, 0, 0,  0, 2, 3, 0,  1, 2, 3, 0,  0, 1, 2, 3,
], 16);

/** Where the scratch words start, past the constants. */
export const SCRATCH: usize = 4096;

/** A loop pauses once it has listed this many pairs, so that its output needs little memory. */
export const BATCH = 2048;

export function scratchStart(): usize {
  return SCRATCH;
}

export function address(word: i32): usize {
  return SCRATCH + ((word as usize) << 2);
}

/** Lists `first` with `second + lane`, for each of some lanes. Writing all four every time needs no branch. */
export function listLanes(firsts: usize, seconds: usize, first: i32, second: i32, lanes: i32): void {
  v128.store(firsts, i32x4.splat(first));
  v128.store(seconds, i32x4.add(i32x4.splat(second), v128.load(PACKED_LANES + (lanes << 4))));
}

/** Which of four boxes, whose low bounds on one axis are at `lows`, reach from `min` to `max` on it. */
export function meetOnAxis(lows: usize, toHighs: usize, min: v128, max: v128): v128 {
  return v128.and(f32x4.le(v128.load(lows), max), f32x4.ge(v128.load(lows + toHighs), min));
}
