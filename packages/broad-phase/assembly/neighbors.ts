// The twin of `scan` in src/neighbors/neighbors.ts, which describes the layout.
import { address, BATCH, listLanes } from './lanes';

const LIMIT = 0;
const NEXT_POINT = 2;
const STARTS_AT = 3;
const CELLS_AT = 4;
const FIRSTS_AT = 5;
const SECONDS_AT = 6;
const POINTS = 8;

/** Lists the next batch of close pairs, by their places in the ring, and returns how many. None means that it is done. */
export function scanRing(dimension: i32, count: i32, stepY: i32, stepZ: i32): i32 {
  return dimension === 3
    ? inline.always(scan(3, count, stepY, stepZ))
    : inline.always(scan(2, count, stepY, 0));
}

function scan(dimension: i32, count: i32, stepY: i32, stepZ: i32): i32 {
  const limit = v128.load64_splat(address(LIMIT));
  const starts = load<i32>(address(STARTS_AT));
  const cells = load<i32>(address(CELLS_AT));
  const firsts = address(load<i32>(address(FIRSTS_AT)));
  const seconds = address(load<i32>(address(SECONDS_AT)));
  const size = 8 * dimension;
  let found = 0;
  let i = load<i32>(address(NEXT_POINT));
  for (; i < count && found < BATCH; i++) {
    const point = address(POINTS) + size * i;
    for (let row = 0; row < (dimension === 3 ? 5 : 2); row++) {
      const cell = load<i32>(address(cells + i)) + (row < 2 ? row * stepY : stepZ + (row - 3) * stepY);
      const to = load<i32>(address(starts + cell + 2));
      let j = row === 0 ? i + 1 : load<i32>(address(starts + cell - 1));
      // Four points are tested even if the row has none, which is quicker than a branch that is hard to predict.
      do {
        const others = address(POINTS) + size * j;
        const low = f64x2.le(inline.always(squaredDistances(point, others, dimension)), limit);
        const high = f64x2.le(inline.always(squaredDistances(point, others + 2 * size, dimension)), limit);
        const inRow = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(to - j));
        const lanes = i32x4.bitmask(v128.and(v128.shuffle<i32>(low, high, 0, 2, 4, 6), inRow));
        inline.always(listLanes(firsts + 4 * found, seconds + 4 * found, i, j, lanes));
        found += popcnt(lanes);
      } while ((j += 4) < to);
    }
  }
  store<i32>(address(NEXT_POINT), i);
  return found;
}

/** From one point to each of two that lie side by side. */
function squaredDistances(point: usize, others: usize, dimension: i32): v128 {
  const second = others + 8 * dimension;
  let gapsA = f64x2.sub(v128.load(others), v128.load(point));
  let gapsB = f64x2.sub(v128.load(second), v128.load(point));
  gapsA = f64x2.mul(gapsA, gapsA);
  gapsB = f64x2.mul(gapsB, gapsB);
  const sums = f64x2.add(v128.shuffle<f64>(gapsA, gapsB, 0, 2), v128.shuffle<f64>(gapsA, gapsB, 1, 3));
  if (dimension === 2) return sums;
  const gapsZ = f64x2.sub(
    v128.load64_lane(second + 16, v128.load(others, 16), 1),
    v128.load64_splat(point, 16),
  );
  return f64x2.add(sums, f64x2.mul(gapsZ, gapsZ));
}
