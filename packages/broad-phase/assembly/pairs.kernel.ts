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

const NEXT_NODE = 0;
const TASK_COUNT = 1;
const WAVE = 32;
const MAX_TASKS = 3 * WAVE * 256;
const WAVE_FIRSTS = 4;
const WAVE_SECONDS = WAVE_FIRSTS + WAVE;
const TASK_FIRSTS = WAVE_SECONDS + WAVE;
const TASK_SECONDS = TASK_FIRSTS + MAX_TASKS;
const CANDIDATES = TASK_SECONDS + MAX_TASKS;
const NODES = CANDIDATES + 2 * (BATCH + WAVE);

/** The bytes in a row of a node, and the set of all its lanes. */
const ROW: usize = 16;
const ALL_LANES = 15;

/** Adds a task for each of some lanes of `node` that meets `lane`, and returns how many tasks there are then. */
function addTasks(dimension: i32, tasks: i32, lane: i32, node: i32, wanted: i32): i32 {
  const toHighs = dimension * ROW;
  const box = address(NODES + lane);
  const others = address(NODES + node);
  let meets = v128.and(
    inline.always(meetOnRow(others, box, toHighs)),
    inline.always(meetOnRow(others + ROW, box + ROW, toHighs)),
  );
  if (dimension === 3)
    meets = v128.and(meets, inline.always(meetOnRow(others + 2 * ROW, box + 2 * ROW, toHighs)));
  const lanes = i32x4.bitmask(meets) & wanted;
  inline.always(listLanes(address(TASK_FIRSTS + tasks), address(TASK_SECONDS + tasks), lane, node, lanes));
  return tasks + popcnt(lanes);
}

function meetOnRow(others: usize, box: usize, toHighs: usize): v128 {
  return inline.always(meetOnAxis(others, toHighs, v128.load32_splat(box), v128.load32_splat(box + toHighs)));
}

/** The twin of src/tree/cross.ts. */
export function crossTree(dimension: i32, nodesEnd: i32): i32 {
  return dimension === 3 ? inline.always(cross(3, nodesEnd)) : inline.always(cross(2, nodesEnd));
}

function cross(dimension: i32, nodesEnd: i32): i32 {
  const links = NODES + 8 * dimension;
  let node = load<i32>(address(NEXT_NODE));
  let tasks = load<i32>(address(TASK_COUNT));
  let found = 0;
  while (found < BATCH) {
    for (; tasks < WAVE && node < nodesEnd; node += 8 * dimension + 8) {
      tasks = inline.always(addTasks(dimension, tasks, node, node, 0b1110));
      tasks = inline.always(addTasks(dimension, tasks, node + 1, node, 0b1100));
      tasks = inline.always(addTasks(dimension, tasks, node + 2, node, 0b1000));
    }
    const size = min(tasks, WAVE);
    if (size === 0) break;
    tasks -= size;
    for (let task = 0; task < WAVE; task += 4) {
      v128.store(address(WAVE_FIRSTS + task), v128.load(address(TASK_FIRSTS + tasks + task)));
      v128.store(address(WAVE_SECONDS + task), v128.load(address(TASK_SECONDS + tasks + task)));
    }
    // What each task does is chosen with masks, since no branch on it could be predicted.
    for (let task = 0; task < size; task++) {
      const first = load<i32>(address(WAVE_FIRSTS + task));
      const second = load<i32>(address(WAVE_SECONDS + task));
      const firstLink = load<i32>(address(links + first));
      const secondLink = load<i32>(address(links + second));
      if (firstLink === 0 || secondLink === 0) continue;
      const isFirstLeaf = firstLink >> 31;
      const areLeaves = isFirstLeaf & (secondLink >> 31);
      store<i32>(address(CANDIDATES + 2 * found), ~firstLink);
      store<i32>(address(CANDIDATES + 2 * found + 1), ~secondLink);
      found -= areLeaves;
      const shut = second ^ ((first ^ second) & isFirstLeaf);
      const opened = (firstLink ^ ((firstLink ^ secondLink) & isFirstLeaf)) & ~areLeaves;
      tasks = inline.always(addTasks(dimension, tasks, shut, opened, ALL_LANES & ~areLeaves));
    }
  }
  store<i32>(address(NEXT_NODE), node);
  store<i32>(address(TASK_COUNT), tasks);
  return found;
}
