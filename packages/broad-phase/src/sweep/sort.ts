import { accumulate, withRoom } from '../arrays.js';

/** Runs this short are left in any order: the sweep tests them faster than they could be sorted. */
const SHORT_RUN = 24;

/** Keys are clamped to what float32 holds, so that their differences are finite. */
const MAX_KEY = 3e38;

let keys = new Float32Array(0);
let bins = new Int32Array(0);
let ends = new Int32Array(0);
let unsorted = new Int32Array(0);

/** What `sortRoughly` orders by: the low x of each box, measured from `middle`. */
export interface SortKey {
  boxes: Float64Array;
  boxSize: number;
  middle: number;
}

/** Puts `slots[from..to)` nearly in order, by counting sorts over the range that their keys really fill. */
export function sortRoughly(slots: Int32Array, from: number, to: number, key: SortKey): void {
  const count = to - from;
  if (count <= SHORT_RUN) return;
  const values = (keys = withRoom(keys, count));
  const binOf = (bins = withRoom(bins, count));
  const source = (unsorted = withRoom(unsorted, count));
  const { boxes, boxSize, middle } = key;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < count; i++) {
    const x = boxes[boxSize * (source[i] = slots[from + i])] - middle;
    const value = Math.fround(x > -MAX_KEY ? (x < MAX_KEY ? x : MAX_KEY) : -MAX_KEY);
    values[i] = value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (!(high > low)) return;

  const binCount = count >> 1;
  const scale = (binCount - 0.5) / (high - low);
  const counts = (ends = withRoom(ends, binCount));
  for (let bin = 0; bin < binCount; bin++) counts[bin] = 0;
  let fullest = 0;
  for (let i = 0; i < count; i++) fullest |= ++counts[(binOf[i] = ((values[i] - low) * scale) | 0)];
  accumulate(counts, 0, binCount, from);
  for (let i = 0; i < count; i++) slots[--counts[binOf[i]]] = source[i];
  if (fullest > SHORT_RUN) sortCrowdedBins(slots, to, binCount, key);
}

/** Where the crowded bins that wait to be sorted start and end. */
let waiting = new Int32Array(0);
let waitingCount = 0;

/** Outliers and clusters crowd a few bins. Each is sorted again over its own, much shorter, range. */
function sortCrowdedBins(slots: Int32Array, to: number, binCount: number, key: SortKey): void {
  const base = waitingCount;
  for (let bin = 0; bin < binCount; bin++) {
    const end = bin + 1 < binCount ? ends[bin + 1] : to;
    if (end - ends[bin] <= SHORT_RUN) continue;
    waiting = withRoom(waiting, waitingCount + 2);
    waiting[waitingCount++] = ends[bin];
    waiting[waitingCount++] = end;
  }
  while (waitingCount > base) {
    waitingCount -= 2;
    sortRoughly(slots, waiting[waitingCount], waiting[waitingCount + 1], key);
  }
}
