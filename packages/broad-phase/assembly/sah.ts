// The binned surface area heuristic with SIMD: `fit` and `split` of src/bvh/build/ranges.ts, step for step, on its
// layout. Offsets here count bytes.
import { address, SCRATCH } from './lanes';

const HIGH: usize = 16;
const BOX_SIZE: usize = 32;
const CENTERS: usize = 32;
const START: usize = 64;
const END: usize = 68;
const SIZE: usize = 72;

const MAX_BINS: i32 = 16;
const ITEMS_PER_BIN: usize = 4;
const MIN_BINS: i32 = 3;
const ROUNDER: f32 = 8388608;
const MIN_SPREAD: f64 = 1e-36;
const LENGTH_WEIGHT: f64 = 0.001;

const bins = memory.data(MAX_BINS * 32, 16);
const binCounts = memory.data(MAX_BINS * 4, 16);
const costsAbove = memory.data(MAX_BINS * 8, 16);

function measure(low: v128, high: v128, dimension: i32): f64 {
  const sides = f32x4.sub(high, low);
  const x = f32x4.extract_lane(sides, 0) as f64;
  const y = f32x4.extract_lane(sides, 1) as f64;
  const z = f32x4.extract_lane(sides, 2) as f64;
  const length = x + y + z;
  return dimension === 2 ? length : x * y + (x + y) * z + LENGTH_WEIGHT * length * length;
}

export function fit(rangeWord: i32, dimension: i32): void {
  const range = address(rangeWord);
  const end = address(load<i32>(range, END));
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  let lowCenter = low;
  let highCenter = high;
  for (let item = address(load<i32>(range, START)); item < end; item += BOX_SIZE) {
    const min = v128.load(item);
    const max = v128.load(item, HIGH);
    const center = f32x4.add(min, max);
    low = f32x4.pmin(low, min);
    high = f32x4.pmax(high, max);
    lowCenter = f32x4.pmin(lowCenter, center);
    highCenter = f32x4.pmax(highCenter, center);
  }
  v128.store(range, low);
  v128.store(range, high, HIGH);
  v128.store(range, lowCenter, CENTERS);
  v128.store(range, highCenter, CENTERS + HIGH);
  store<f32>(range, Math.sqrt(inline.always(measure(low, high, dimension))) as f32, SIZE);
}

function binOf(low: usize, lowest: f32, scale: f32): i32 {
  return (
    reinterpret<i32>((load<f32>(low) + load<f32>(low, HIGH) - lowest) * scale + ROUNDER) & (MAX_BINS - 1)
  );
}

function fillBins(start: usize, end: usize, axis: usize, lowest: f32, scale: f32): void {
  for (let item = start; item < end; item += BOX_SIZE) {
    const bin = inline.always(binOf(item + axis, lowest, scale));
    const box = (bin as usize) * BOX_SIZE;
    v128.store(box, f32x4.pmin(v128.load(box, bins), v128.load(item)), bins);
    v128.store(box, f32x4.pmax(v128.load(box, bins + HIGH), v128.load(item, HIGH)), bins + HIGH);
    store<i32>(bin << 2, load<i32>(bin << 2, binCounts) + 1, binCounts);
  }
}

function cheapestSplit(binCount: i32, dimension: i32): i32 {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let bin = binCount - 1, count = 0; bin > 0; bin--) {
    low = f32x4.pmin(low, v128.load(bin * BOX_SIZE, bins));
    high = f32x4.pmax(high, v128.load(bin * BOX_SIZE, bins + HIGH));
    count += load<i32>(bin << 2, binCounts);
    store<f64>(bin << 3, count * inline.always(measure(low, high, dimension)), costsAbove);
  }
  low = f32x4.splat(Infinity);
  high = f32x4.splat(-Infinity);
  let best = 1;
  let bestCost: f64 = Infinity;
  for (let bin = 1, count = 0; bin < binCount; bin++) {
    low = f32x4.pmin(low, v128.load((bin - 1) * BOX_SIZE, bins));
    high = f32x4.pmax(high, v128.load((bin - 1) * BOX_SIZE, bins + HIGH));
    count += load<i32>((bin - 1) << 2, binCounts);
    const cost = count * inline.always(measure(low, high, dimension)) + load<f64>(bin << 3, costsAbove);
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return best;
}

/** An item that stays is swapped with itself, which costs less than a branch that cannot be predicted. */
function partition(start: usize, end: usize, axis: usize, lowest: f32, scale: f32, firstAbove: i32): usize {
  let middle = start;
  for (let item = start; item < end; item += BOX_SIZE) {
    const isBelow = (inline.always(binOf(item + axis, lowest, scale)) < firstAbove) as usize;
    const target = item + ((middle - item) & -isBelow);
    const low = v128.load(item);
    const high = v128.load(item, HIGH);
    v128.store(item, v128.load(target));
    v128.store(item, v128.load(target, HIGH), HIGH);
    v128.store(target, low);
    v128.store(target, high, HIGH);
    middle += isBelow * BOX_SIZE;
  }
  return middle;
}

export function split(rangeWord: i32, otherWord: i32, dimension: i32): bool {
  const range = address(rangeWord);
  const other = address(otherWord);
  const start = address(load<i32>(range, START));
  const end = address(load<i32>(range, END));
  const binCount = min(MIN_BINS + (((end - start) / (BOX_SIZE * ITEMS_PER_BIN)) as i32), MAX_BINS);

  let axis: usize = 0;
  let widest: f32 = 0;
  for (let candidate: usize = 0; candidate < 12; candidate += 4) {
    const spread = load<f32>(range + candidate, CENTERS + HIGH) - load<f32>(range + candidate, CENTERS);
    if (spread > widest) {
      widest = spread;
      axis = candidate;
    }
  }
  if ((widest as f64) < MIN_SPREAD) return false;
  const lowest = load<f32>(range + axis, CENTERS);
  const scale = ((binCount - 1) as f32) / widest;
  for (let bin = 0; bin < binCount; bin++) {
    v128.store(bin * BOX_SIZE, f32x4.splat(Infinity), bins);
    v128.store(bin * BOX_SIZE, f32x4.splat(-Infinity), bins + HIGH);
    store<i32>(bin << 2, 0, binCounts);
  }

  fillBins(start, end, axis, lowest, scale);
  const middle = partition(start, end, axis, lowest, scale, cheapestSplit(binCount, dimension));
  const middleWord = ((middle - SCRATCH) >> 2) as i32;
  store<i32>(other, load<i32>(range, END), END);
  store<i32>(other, middleWord, START);
  store<i32>(range, middleWord, END);
  fit(rangeWord, dimension);
  fit(otherWord, dimension);
  return true;
}
