// The SIMD loops that find pairs. Each names its twin in TypeScript, which describes the layout of its memory.

/** For each set of four lanes, the numbers of those in it, packed to the front. */
// prettier-ignore
const PACKED_LANES = memory.data<i32>([
  0, 0, 0, 0,  0, 0, 0, 0,  1, 0, 0, 0,  0, 1, 0, 0,
  2, 0, 0, 0,  0, 2, 0, 0,  1, 2, 0, 0,  0, 1, 2, 0,
  3, 0, 0, 0,  0, 3, 0, 0,  1, 3, 0, 0,  0, 1, 3, 0,
  2, 3, 0, 0,  0, 2, 3, 0,  1, 2, 3, 0,  0, 1, 2, 3,
], 16);

/** Where the scratch words start, past the constants. */
const SCRATCH: usize = 2048;

const NEXT_BOX = 0;
const FIRST_ROW = 4;
const BATCH = 2048;

export function scratchStart(): usize {
  return SCRATCH;
}

function address(word: i32): usize {
  return SCRATCH + ((word as usize) << 2);
}

/** Lists `first` with `second + lane`, for each of some lanes. Writing all four every time needs no branch. */
function listLanes(firsts: usize, seconds: usize, first: i32, second: i32, lanes: i32): void {
  v128.store(firsts, i32x4.splat(first));
  v128.store(seconds, i32x4.add(i32x4.splat(second), v128.load(PACKED_LANES + (lanes << 4))));
}

/** Which of four boxes, whose low bounds on one axis are at `lows`, reach from `min` to `max` on it. */
function meetOnAxis(lows: usize, toHighs: usize, min: v128, max: v128): v128 {
  return v128.and(f32x4.le(v128.load(lows), max), f32x4.ge(v128.load(lows + toHighs), min));
}

/** The twin of src/sweep/column.ts. */
export function sweepColumn(dimension: i32, count: i32, rowLength: i32): i32 {
  const row = (rowLength as usize) << 2;
  const toHighs = dimension * row;
  const firsts = address(FIRST_ROW) + row + 2 * toHighs;
  const seconds = firsts + (BATCH << 2) + row;
  let found = 0;
  let i = load<i32>(address(NEXT_BOX));
  for (; i < count && found < BATCH; i++) {
    const box = address(FIRST_ROW + i) + row;
    const reach = load<f32>(box + toHighs);
    const minX = v128.load32_splat(box);
    const maxX = f32x4.splat(reach);
    const minY = v128.load32_splat(box + row);
    const maxY = v128.load32_splat(box + row + toHighs);
    const minZ = v128.load32_splat(box + toHighs - row);
    const maxZ = v128.load32_splat(box + 2 * toHighs - row);
    for (let j = i + 1; load<f32>(address(FIRST_ROW + j)) <= reach; j += 4) {
      const others = address(FIRST_ROW + j) + row;
      let meets = v128.and(
        inline.always(meetOnAxis(others, toHighs, minX, maxX)),
        inline.always(meetOnAxis(others + row, toHighs, minY, maxY)),
      );
      if (dimension === 3)
        meets = v128.and(meets, inline.always(meetOnAxis(others + 2 * row, toHighs, minZ, maxZ)));
      const lanes = i32x4.bitmask(meets);
      inline.always(listLanes(firsts + (found << 2), seconds + (found << 2), i, j, lanes));
      found += popcnt(lanes);
    }
  }
  store<i32>(address(NEXT_BOX), i);
  return found;
}
