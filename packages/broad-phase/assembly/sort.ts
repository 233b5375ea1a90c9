// The twin of src/sweep/sort.ts.
import { recordOf, spare } from './columns';

const SHORT_RUN = 24;
const MAX_KEY: f32 = 8.507059173023462e37;

/** Puts the slots between two addresses nearly in order of low x. */
export function sortRoughly(from: usize, to: usize): void {
  const bytes = to - from;
  if (bytes <= 4 * SHORT_RUN) return;
  // The keys turn into the addresses of their bins.
  const keys = spare;
  const unsorted = keys + bytes;
  const counts = unsorted + bytes;
  let lows = f32x4.splat(Infinity);
  let highs = f32x4.splat(-Infinity);
  for (let at: usize = 0; at < bytes; at += 4) {
    const slot = load<i32>(from + at);
    const key = inline.always(keyOf(slot));
    store<i32>(unsorted + at, slot);
    v128.store32_lane(keys + at, key, 0);
    lows = f32x4.pmin(lows, key);
    highs = f32x4.pmax(highs, key);
  }
  const low = f32x4.extract_lane(lows, 0) as f64;
  const high = f32x4.extract_lane(highs, 0) as f64;
  if (!(high > low)) return;

  const binCount = (bytes >> 3) as i32;
  const scale = ((binCount as f64) - 0.5) / (high - low);
  memory.fill(counts, 0, 4 * binCount);
  let fullest = 0;
  for (let at: usize = 0; at < bytes; at += 4) {
    const bin = counts + 4 * inline.always(binOf(v128.load32_zero(keys + at), low, scale));
    const count = load<i32>(bin) + 1;
    store<usize>(keys + at, bin);
    store<i32>(bin, count);
    fullest |= count;
  }
  for (let bin = counts, end = from; bin < counts + 4 * binCount; bin += 4) {
    store<usize>(bin, (end += 4 * load<i32>(bin)));
  }
  for (let at: usize = 0; at < bytes; at += 4) {
    const bin = load<usize>(keys + at);
    const place = load<usize>(bin) - 4;
    store<usize>(bin, place);
    store<i32>(place, load<i32>(unsorted + at));
  }
  if (fullest <= SHORT_RUN) return;

  for (let start = from, end = from; start < to; start = end) {
    const bin = binOf(keyOf(load<i32>(start)), low, scale);
    while (end < to && binOf(keyOf(load<i32>(end)), low, scale) === bin) end += 4;
    sortRoughly(start, end);
  }
}

/** Keys stay in vectors, whose minimum and maximum need no branch. */
function keyOf(slot: i32): v128 {
  return f32x4.pmin(
    f32x4.pmax(v128.load32_splat(recordOf(slot)), f32x4.splat(-MAX_KEY)),
    f32x4.splat(MAX_KEY),
  );
}

function binOf(key: v128, low: f64, scale: f64): i32 {
  const bins = f64x2.mul(f64x2.sub(f64x2.promote_low_f32x4(key), f64x2.splat(low)), f64x2.splat(scale));
  return i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(bins), 0);
}
