// The twin of src/sweep/sweep.ts. Rounding to float32 never reverses an order, so boxes that meet still do.
import {
  CELL_LANE,
  columnsY,
  columnsZ,
  dimension,
  HIGH,
  longestColumn,
  progress,
  recordOf,
  slots,
  spare,
  starts,
} from './columns';
import { BATCH, listLanes, meetOnAxis, SCRATCH } from './lanes';
import { sortRoughly } from './sort';

const COLUMN = 0;
const ENTRY = 4;

/**
 * Spare memory holds rows with a number for each entry of a column: the least low x from it on, then the bounds in
 * the order of a 3D AABB. The first and second entries of the candidates follow, and then the pairs.
 */
const ROWS: usize = 7;

function rowBytes(): usize {
  return 4 * (longestColumn + 8);
}

function listBytes(): usize {
  return 4 * BATCH + rowBytes();
}

function pairsAddress(): usize {
  return spare + ROWS * rowBytes() + 2 * listBytes();
}

/** The word at which `sweepColumns` lists its pairs, in the form that `Layer.addCandidates` takes. */
export function sweptPairs(): i32 {
  return ((pairsAddress() - SCRATCH) >> 2) as i32;
}

/** Lists the next batch of pairs, and returns how many. None means that it is done. */
export function sweepColumns(): i32 {
  for (let column = load<i32>(progress, COLUMN); column < columnsY * columnsZ;) {
    const first = slots + 4 * load<i32>(starts + 4 * column);
    const count = load<i32>(starts + 4 * column, 4) - load<i32>(starts + 4 * column);
    if (load<i32>(progress, ENTRY) === 0) {
      sortRoughly(first, first + 4 * count);
      loadColumn(first, count);
    }
    const candidates =
      dimension === 3 ? inline.always(sweep(count, true)) : inline.always(sweep(count, false));
    const found = keepAtHome(first, candidates, column);
    if (load<i32>(progress, ENTRY) === count) {
      store<i32>(progress, ++column, COLUMN);
      store<i32>(progress, 0, ENTRY);
    }
    if (found > 0) return found;
  }
  return 0;
}

function loadColumn(first: usize, count: i32): void {
  const row = rowBytes();
  // NaN stops the sweep, and fails every test as far as it can read.
  v128.store(spare + 4 * count, f32x4.splat(NaN));
  v128.store(spare + 4 * count + row, f32x4.splat(NaN));
  for (let i = count - 1, least = f32x4.splat(Infinity); i >= 0; i--) {
    const record = recordOf(load<i32>(first + 4 * i));
    const at = spare + 4 * i;
    least = f32x4.pmin(least, v128.load32_splat(record));
    v128.store32_lane(at, least, 0);
    store<i32>(at + row, load<i32>(record));
    store<i32>(at + 2 * row, load<i32>(record, 4));
    store<i32>(at + 4 * row, load<i32>(record, HIGH));
    store<i32>(at + 5 * row, load<i32>(record, HIGH + 4));
    if (dimension === 2) continue;
    store<i32>(at + 3 * row, load<i32>(record, 8));
    store<i32>(at + 6 * row, load<i32>(record, HIGH + 8));
  }
}

/** Lists a batch of the entries whose float32 boxes meet, and returns how many pairs that is. */
function sweep(count: i32, is3d: bool): i32 {
  const row = rowBytes();
  const toHighs = row * 3;
  const leasts = spare;
  const firsts = leasts + ROWS * row;
  const seconds = firsts + listBytes();
  let found = 0;
  let i = load<i32>(progress, ENTRY);
  for (; i < count && found < BATCH; i++) {
    const box = leasts + row + 4 * i;
    const reach = load<f32>(box + toHighs);
    const minX = v128.load32_splat(box);
    const maxX = f32x4.splat(reach);
    const minY = v128.load32_splat(box + row);
    const maxY = v128.load32_splat(box + row + toHighs);
    const minZ = v128.load32_splat(box + 2 * row);
    const maxZ = v128.load32_splat(box + 2 * row + toHighs);
    let j = i + 1;
    do {
      const others = leasts + row + 4 * j;
      let meets = v128.and(
        inline.always(meetOnAxis(others, toHighs, minX, maxX)),
        inline.always(meetOnAxis(others + row, toHighs, minY, maxY)),
      );
      if (is3d) meets = v128.and(meets, inline.always(meetOnAxis(others + 2 * row, toHighs, minZ, maxZ)));
      const lanes = i32x4.bitmask(meets);
      inline.always(listLanes(firsts + 4 * found, seconds + 4 * found, i, j, lanes));
      found += popcnt(lanes);
      j += 4;
    } while (j < count && load<f32>(leasts + 4 * j) <= reach);
  }
  store<i32>(progress, i, ENTRY);
  return found;
}

/** Lists the slots of the candidates whose overlap has its lowest corner in this column, and returns how many. */
function keepAtHome(first: usize, candidates: i32, column: i32): i32 {
  const firsts = spare + ROWS * rowBytes();
  const seconds = firsts + listBytes();
  const pairs = pairsAddress();
  const axes = (1 << dimension) - 1;
  let found = 0;
  for (let i = 0; i < candidates; i++) {
    const a = load<i32>(first + 4 * load<i32>(firsts + 4 * i));
    const b = load<i32>(first + 4 * load<i32>(seconds + 4 * i));
    const lowA = v128.load(recordOf(a));
    const lowB = v128.load(recordOf(b));
    const highA = v128.load(recordOf(a), HIGH);
    const highB = v128.load(recordOf(b), HIGH);
    // What is strictly so in float32 is so in float64.
    const isSure = (i32x4.bitmask(v128.and(f32x4.lt(lowA, highB), f32x4.lt(lowB, highA))) & axes) === axes;
    store<i32>(pairs + 8 * found, a);
    store<i32>(pairs + 8 * found, b ^ ((isSure as i32) - 1), 4);
    const y = i32x4.extract_lane(i32x4.max_s(lowA, lowB), CELL_LANE);
    const z = i32x4.extract_lane(i32x4.max_s(highA, highB), CELL_LANE);
    found += ((y & (columnsY - 1)) + (z & (columnsZ - 1)) * columnsY === column) as i32;
  }
  return found;
}
