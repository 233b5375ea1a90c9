// The twin of src/sweep/columns.ts. src/sweep/simd.ts writes the plan and the boxes.
import { BATCH, SCRATCH } from './lanes';

const MIDDLES = SCRATCH;
const INVERSE_WIDTHS = SCRATCH + 24;
const BOXES = SCRATCH + 64;

/** Each box is overwritten by a record: its low corner as float32 and its first cell on y, then its high corner and z's. */
export const HIGH = 16;
export const CELL_LANE: u8 = 3;
const RECORD_SIZE = 32;

const SPAN_BITS = 15;
const CELL_BIAS: f64 = 0x20000000;
const TOO_MANY = -1;

/** The words that the sweep needs for each entry of a column: seven rows, and two for each candidate and pair. */
const WORDS_PER_ENTRY = 11;

export let dimension = 0;
export let columnsY = 0;
export let columnsZ = 0;
let boxCount = 0;
let maxEntries = 0;

/** The addresses of each box's two spans, of where each column starts, of their slots, and of the memory after them. */
let spans: usize = 0;
export let starts: usize = 0;
export let slots: usize = 0;
export let spare: usize = 0;
export let longestColumn = 0;

/** The column that the sweep has reached, and the entry in it. */
export const progress = memory.data(8, 4);

export function recordOf(slot: i32): usize {
  return BOXES + (slot as usize) * RECORD_SIZE;
}

/** Returns how many words `fillColumns` needs. */
export function planSweep(axes: i32, count: i32, alongY: i32, alongZ: i32, entries: i32): i32 {
  dimension = axes;
  boxCount = count;
  columnsY = alongY;
  columnsZ = alongZ;
  maxEntries = entries;
  spans = BOXES + (count as usize) * 16 * axes;
  starts = spans + 8 * count;
  slots = starts + 4 * (alongY * alongZ + 1);
  spare = slots + 4 * entries;
  return ((spare - SCRATCH) >> 2) as i32;
}

/** Lists the slots column by column. Returns how many words the sweep needs, or `TOO_MANY`. */
export function fillColumns(): i32 {
  const columnCount = columnsY * columnsZ;
  memory.fill(starts, 0, 4 * (columnCount + 1));
  if (!countEntries()) return TOO_MANY;
  longestColumn = 0;
  for (let column = 0, end = 0; column <= columnCount; column++) {
    const count = load<i32>(starts + 4 * column);
    longestColumn = max(longestColumn, count);
    store<i32>(starts + 4 * column, (end += count));
  }
  for (let slot = boxCount - 1; slot >= 0; slot--) {
    inline.always(enter(slot, load<i32>(spans + 8 * slot), load<i32>(spans + 8 * slot, 4), true));
  }
  store<i64>(progress, 0);
  return (((spare - SCRATCH) >> 2) as i32) + WORDS_PER_ENTRY * (longestColumn + 8) + 4 * BATCH;
}

/** Makes the records, and counts the entries of each column. Vectors of two doubles hold y and z. */
function countEntries(): bool {
  const middleX = v128.load64_splat(MIDDLES);
  const middles = v128.load(MIDDLES + 8);
  const inverseWidths = v128.load(INVERSE_WIDTHS);
  const columns = i32x4(columnsY, columnsZ, 0, 0);
  const toHigh: usize = 8 * dimension;
  let room = maxEntries;
  for (let slot = 0, box = BOXES; slot < boxCount; slot++, box += 2 * toHigh) {
    const xs = f64x2.sub(v128.load64_lane(box + toHigh, v128.load(box), 1), middleX);
    // In 2D, z is some other number, and is never used.
    const lows = f64x2.sub(v128.load(box, 8), middles);
    const highs = f64x2.sub(v128.load(box + toHigh, 8), middles);
    const first = inline.always(cellsOf(lows, inverseWidths));
    const reach = i32x4.sub(inline.always(cellsOf(highs, inverseWidths)), first);
    const masks = i32x4.sub(columns, i32x4.splat(1));
    const crossed = i32x4.add(i32x4.min_u(reach, masks), i32x4.splat(1));
    const span = v128.or(v128.and(first, masks), i32x4.shl(crossed, SPAN_BITS));
    v128.store64_lane(spans + 8 * slot, span, 0);

    const ends = v128.shuffle<f32>(f32x4.demote_f64x2_zero(xs), first, 0, 4, 1, 5);
    store<v128>(recordOf(slot), v128.shuffle<f32>(ends, f32x4.demote_f64x2_zero(lows), 0, 4, 5, 1));
    store<v128>(recordOf(slot), v128.shuffle<f32>(ends, f32x4.demote_f64x2_zero(highs), 2, 4, 5, 3), HIGH);
    room -= i32x4.extract_lane(crossed, 0) * i32x4.extract_lane(crossed, 1);
    if (room < 0) return false;
    inline.always(enter(slot, i32x4.extract_lane(span, 0), i32x4.extract_lane(span, 1), false));
  }
  return true;
}

function cellsOf(coordinates: v128, inverseWidths: v128): v128 {
  const cells = f64x2.add(f64x2.mul(coordinates, inverseWidths), f64x2.splat(CELL_BIAS));
  return i32x4.trunc_sat_f64x2_s_zero(
    f64x2.pmin(f64x2.pmax(cells, f64x2.splat(0)), f64x2.splat(2 * CELL_BIAS)),
  );
}

/** Counts a box in each of its columns or, once that is done, lists it there. */
function enter(slot: i32, spanY: i32, spanZ: i32, isCounted: bool): void {
  let z = spanZ;
  do {
    let y = spanY;
    do {
      const start = starts + 4 * ((z & (columnsZ - 1)) * columnsY + (y & (columnsY - 1)));
      const place = load<i32>(start) + (isCounted ? -1 : 1);
      store<i32>(start, place);
      if (isCounted) store<i32>(slots + 4 * place, slot);
    } while (++y < spanY + (spanY >> SPAN_BITS));
  } while (++z < spanZ + (spanZ >> SPAN_BITS));
}
