/**
 * Finds all the overlapping pairs of a proxy set from nothing, by sweep and prune (Baraff 1992, "Dynamic Simulation of
 * Non-Penetrating Rigid Bodies") within the columns of a grid.
 *
 * One sweep along x would test every two boxes that overlap on x alone, so space is first cut into columns on the other
 * axes. The boxes of each column are sorted roughly by low x, and each is tested against those that start before it
 * ends. A pair that shares several columns counts in one. The SIMD twin gives the same pairs in the same order.
 */
import type { Dimension, PairList } from '@carom/core';
import { copyFront, withRoom } from '@carom/core/internal';
import { overlaps } from '@carom/math/internal';
import { accumulate } from '../counts.js';
import { type Scratch, type SweepKernels, sweepScratch } from '../kernels.js';
import { AxisSummary, cellAt, measureAxis, sampledItem } from '../sample.js';
import { SharedMemory } from '../shared-memory.js';

/** What a sweep reads of a proxy set, and how it hands that its pairs. */
export interface Swept {
  readonly dimension: Dimension;
  readonly boxes: Float64Array;
  readonly count: number;
  readonly refusalsLeft: number;
  addOwnPair(out: PairList, slot: number, otherSlot: number): void;
  addCandidates(out: PairList, slots: Int32Array, first: number, count: number): void;
}

/**
 * Gives `proxies` each overlapping pair, once, or stops when `refusalsLeft` falls below 0. Returns false, having
 * listed nothing, if the sweep would test far more pairs than it found.
 */
export function sweepPairs(out: PairList, proxies: Swept): boolean {
  plan.fit(proxies);
  const { kernels, ints } = fillWithSimd(proxies);
  if (kernels === undefined) while (!columns.fill(proxies)) plan.widen();
  if (isWasteful(proxies)) return false;
  if (kernels === undefined) sweepColumns(out, proxies);
  else {
    for (let found: number; proxies.refusalsLeft >= 0 && (found = kernels.sweepColumns()) > 0;) {
      proxies.addCandidates(out, ints, kernels.sweptPairs(), found);
    }
  }
  return true;
}

// 1. The plan

/** Columns aim to hold this many boxes: enough to repay setting one up, few enough to stay in the cache. */
const BOXES_PER_COLUMN = 256;

/** How wide a column may be, in typical boxes. Narrow ones repeat more boxes, and wide ones test more pairs. */
const MIN_WIDTH = 6;
const MAX_WIDTH = 20;

/** The most columns along one axis, so that two counts of them fit one word. */
const MAX_COLUMNS = 1 << 15;

/** Columns are widened until the boxes lie in no more than this many each, on average. */
const MAX_REPEATS = 2.5;

/** How one axis is cut into cells. They wrap around a power of two of columns, so any place has one. */
class Cut extends AxisSummary {
  columns = 1;
  inverseWidth = 0.5;

  /** How many times over the columns could be multiplied and still be wide enough. */
  crowding(limit: number): number {
    const useful = this.span === 0 ? 0 : Math.min(this.span / (MIN_WIDTH * this.extent), limit);
    return this.columns === MAX_COLUMNS ? 0 : Math.floor(useful / this.columns) | 0;
  }

  /** Whether two boxes, whose low bounds on this axis lie at `a` and `b`, cross a column together. */
  sharesColumn(boxes: Float64Array, a: number, b: number, toHigh: number): boolean {
    const { middle, inverseWidth, columns } = this;
    const firstA = cellAt((boxes[a] - middle) * inverseWidth);
    const firstB = cellAt((boxes[b] - middle) * inverseWidth);
    const lastA = cellAt((boxes[a + toHigh] - middle) * inverseWidth);
    const lastB = cellAt((boxes[b + toHigh] - middle) * inverseWidth);
    return (
      ((firstB - firstA) & (columns - 1)) <= lastA - firstA ||
      ((firstA - firstB) & (columns - 1)) <= lastB - firstB
    );
  }

  chooseWidth(): void {
    const width = Math.max(this.span / this.columns, MIN_WIDTH * this.extent);
    const inverse = 1 / (this.extent > 0 ? Math.min(width, MAX_WIDTH * this.extent) : width);
    this.inverseWidth = inverse < Infinity ? inverse : 1;
  }
}

/** How space is cut into columns that run along x. Column `y + z * plan.y.columns` lies at (y, z). */
class Plan {
  readonly x = new AxisSummary();
  readonly y = new Cut();
  /** In 2D this stays one column. */
  readonly z = new Cut();
  /** The most entries that the columns may have between them. A box has one in each column that it crosses. */
  maxEntries = 0;

  get columnCount(): number {
    return this.y.columns * this.z.columns;
  }

  fit({ boxes, count, dimension }: Swept): void {
    const { x, y, z } = this;
    measureAxis(x, boxes, count, dimension, 0);
    measureAxis(y, boxes, count, dimension, 1);
    if (dimension === 3) measureAxis(z, boxes, count, dimension, 2);
    else z.middle = z.span = z.extent = 0;
    const limit = (count / BOXES_PER_COLUMN) | 0;
    y.columns = z.columns = 1;
    while (this.columnCount < limit) {
      const crowded = y.crowding(limit) >= z.crowding(limit) ? y : z;
      if (crowded.crowding(limit) === 0) break;
      crowded.columns *= 2;
    }
    y.chooseWidth();
    z.chooseWidth();
    this.maxEntries = Math.floor(MAX_REPEATS * count) | 0;
  }

  /** Halves the number of columns. */
  widen(): void {
    const finer = this.y.columns >= this.z.columns ? this.y : this.z;
    finer.columns >>= 1;
    finer.inverseWidth /= 2;
  }
}

const plan = new Plan();

/** With more tests than this in vain for each box, a tree is quicker. Fewer boxes than this cannot come to that. */
const MAX_WASTE = 1024;
const MIN_WASTEFUL_COUNT = 256;

/** A pair that float32 cannot tell apart is tested again in float64, which costs as much as this many tests. */
const BLUR_COST = 16;

/** Estimates the tests that would find no pair, from all the pairs within a sample of the boxes. */
function isWasteful({ boxes, count, dimension }: Swept): boolean {
  if (count < MIN_WASTEFUL_COUNT) return false;
  const size = Math.floor(Math.sqrt(count) / 2);
  let waste = 0;
  for (let i = 0; i < size; i++) sampled[i] = 2 * dimension * sampledItem(i, size, count);
  for (let i = 1; i < size; i++) {
    for (let j = 0; j < i; j++) {
      const a = sampled[i];
      const b = sampled[j];
      if (!meetRounded(plan.x, boxes, a, b, dimension) || overlaps(boxes, a, boxes, b, dimension)) continue;
      if (!plan.y.sharesColumn(boxes, a + 1, b + 1, dimension)) continue;
      let isBlurred = meetRounded(plan.y, boxes, a + 1, b + 1, dimension);
      if (dimension === 3) {
        if (!plan.z.sharesColumn(boxes, a + 2, b + 2, dimension)) continue;
        isBlurred &&= meetRounded(plan.z, boxes, a + 2, b + 2, dimension);
      }
      waste += isBlurred ? BLUR_COST : 1;
    }
  }
  return waste * count > MAX_WASTE * size * size;
}

/** Where each box of that sample starts. It has room for the most boxes that there can be. */
const sampled = new Int32Array(2048);

/** Whether two boxes meet on one axis as the kernel sees them, in float32. Their low bounds lie at `a` and `b`. */
function meetRounded(
  { middle }: AxisSummary,
  boxes: Float64Array,
  a: number,
  b: number,
  toHigh: number,
): boolean {
  const meets =
    +(Math.fround(boxes[a] - middle) <= Math.fround(boxes[b + toHigh] - middle)) &
    +(Math.fround(boxes[b] - middle) <= Math.fround(boxes[a + toHigh] - middle));
  return meets !== 0;
}

// 2. The columns

/** A span packs a box's first column on one axis into its low bits, and how many it crosses above them. */
const SPAN_BITS = 15;

/** Sorts boxes into the columns of a plan. */
class Columns {
  /** The slots, column after column, and where each column starts. */
  slots = new Int32Array(0);
  starts = new Int32Array(0);
  /** The span of each box, on y and on z. */
  spansY = new Int32Array(0);
  spansZ = new Int32Array(0);

  /** Returns false if there would be too many entries. */
  fill(proxies: Swept): boolean {
    const { count } = proxies;
    const { columnCount } = plan;
    memory.use(BYTES_PER_BOX * count);
    findSpans((this.spansY = withRoom(this.spansY, count)), proxies, plan.y, 1);
    findSpans((this.spansZ = withRoom(this.spansZ, count)), proxies, plan.z, 2);
    let entries = 0;
    for (let slot = 0; slot < count; slot++) {
      entries += (this.spansY[slot] >> SPAN_BITS) * (this.spansZ[slot] >> SPAN_BITS);
      if (entries > plan.maxEntries) return false;
    }
    this.slots = withRoom(this.slots, entries);
    this.starts = withRoom(this.starts, columnCount + 1).fill(0, 0, columnCount + 1);
    this.enter(count, false);
    accumulate(this.starts, 0, columnCount + 1, 0);
    this.enter(count, true);
    return true;
  }

  /** Counts each box in each of its columns or, once that is done, lists it there. */
  private enter(count: number, isCounted: boolean): void {
    const { slots, starts, spansY, spansZ } = this;
    const columnsY = plan.y.columns;
    const columnsZ = plan.z.columns;
    for (let slot = count - 1; slot >= 0; slot--) {
      const spanY = spansY[slot];
      const spanZ = spansZ[slot];
      for (let z = spanZ, endZ = z + (spanZ >> SPAN_BITS); z < endZ; z++) {
        for (let y = spanY, endY = y + (spanY >> SPAN_BITS); y < endY; y++) {
          const column = (z & (columnsZ - 1)) * columnsY + (y & (columnsY - 1));
          if (isCounted) slots[--starts[column]] = slot;
          else starts[column]++;
        }
      }
    }
  }
}

let columns = new Columns();

function findSpans(spans: Int32Array, { boxes, count, dimension }: Swept, cut: Cut, axis: number): void {
  const { columns, middle, inverseWidth } = cut;
  spans.fill(1 << SPAN_BITS, 0, count);
  for (let slot = 0, at = axis; columns > 1 && slot < count; slot++, at += 2 * dimension) {
    const first = cellAt((boxes[at] - middle) * inverseWidth);
    const last = cellAt((boxes[at + dimension] - middle) * inverseWidth);
    const crossed = Math.min(last - first + 1, columns);
    spans[slot] = (first & (columns - 1)) | (crossed << SPAN_BITS);
  }
}

// 3. The sort

/** Runs this short are left in any order: the sweep tests them faster than they could be sorted. */
const SHORT_RUN = 24;

/** Keys are clamped to 2¹²⁶, so that their differences are finite as float32. */
const MAX_KEY = 8.507059173023462e37;

let keys = new Float32Array(0);
let ends = new Int32Array(0);
let unsorted = new Int32Array(0);

/** Puts `slots[from..to)` nearly in order of low x, by a counting sort over the range that they really fill. */
function sortRoughly(slots: Int32Array, from: number, to: number, proxies: Swept): void {
  const count = to - from;
  if (count <= SHORT_RUN) return;
  const values = (keys = withRoom(keys, count));
  const source = (unsorted = withRoom(unsorted, count));
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < count; i++) {
    const key = (values[i] = keyOf((source[i] = slots[from + i]), proxies));
    if (key < low) low = key;
    if (key > high) high = key;
  }
  if (!(high > low)) return;

  const binCount = count >> 1;
  const scale = (binCount - 0.5) / (high - low);
  const counts = (ends = withRoom(ends, binCount)).fill(0, 0, binCount);
  let fullest = 0;
  for (let i = 0; i < count; i++) fullest |= ++counts[((values[i] - low) * scale) | 0];
  accumulate(counts, 0, binCount, from);
  for (let i = 0; i < count; i++) slots[--counts[((values[i] - low) * scale) | 0]] = source[i];
  if (fullest <= SHORT_RUN) return;

  // Outliers and clusters crowd a few bins. Each is sorted again over its own, much shorter, range.
  for (let start = from, end = from; start < to; start = end) {
    const bin = ((keyOf(slots[start], proxies) - low) * scale) | 0;
    while (end < to && (((keyOf(slots[end], proxies) - low) * scale) | 0) === bin) end++;
    sortRoughly(slots, start, end, proxies);
  }
}

function keyOf(slot: number, { boxes, dimension }: Swept): number {
  const x = boxes[2 * dimension * slot] - plan.x.middle;
  return Math.fround(x > -MAX_KEY ? (x < MAX_KEY ? x : MAX_KEY) : -MAX_KEY);
}

// 4. The sweep

/** An entry of the column being swept is a box, then the least low x from it on, so the order need only be rough. */
const MIN_X = 0;
const MAX_X = 1;
const MIN_Y = 2;
const MAX_Y = 3;
const MIN_Z = 4;
const MAX_Z = 5;
const LEAST_X = 6;
const ENTRY_SIZE = 7;

let entries = new Float64Array(0);

/** About what the arrays of steps 2 to 4 take. */
const BYTES_PER_BOX = 64;

const memory = /* @__PURE__ */ new SharedMemory(() => {
  columns = new Columns();
  keys = new Float32Array(0);
  ends = new Int32Array(0);
  unsorted = new Int32Array(0);
  entries = new Float64Array(0);
});

function sweepColumns(out: PairList, proxies: Swept): void {
  const { slots, starts } = columns;
  for (let column = 0; column < plan.columnCount; column++) {
    sortRoughly(slots, starts[column], starts[column + 1], proxies);
    loadColumn(proxies, starts[column], starts[column + 1] - starts[column]);
    sweepColumn(out, proxies, column);
  }
}

function loadColumn({ boxes, dimension }: Swept, start: number, count: number): void {
  const { slots } = columns;
  const loaded = (entries = withRoom(entries, (count + 1) * ENTRY_SIZE));
  loaded[count * ENTRY_SIZE + LEAST_X] = NaN;
  for (let i = count - 1, least = Infinity; i >= 0; i--) {
    const low = 2 * dimension * slots[start + i];
    const high = low + dimension;
    const at = i * ENTRY_SIZE;
    loaded[at + MIN_X] = boxes[low];
    loaded[at + MAX_X] = boxes[high];
    loaded[at + MIN_Y] = boxes[low + 1];
    loaded[at + MAX_Y] = boxes[high + 1];
    loaded[at + MIN_Z] = boxes[high - 1];
    loaded[at + MAX_Z] = boxes[high + dimension - 1];
    loaded[at + LEAST_X] = least = Math.min(least, boxes[low]);
  }
}

function sweepColumn(out: PairList, proxies: Swept, column: number): void {
  const { slots, starts, spansY, spansZ } = columns;
  const loaded = entries;
  const is3d = proxies.dimension === 3;
  for (let i = starts[column], a = 0; i < starts[column + 1]; i++, a += ENTRY_SIZE) {
    if (proxies.refusalsLeft < 0) return;
    const maxX = loaded[a + MAX_X];
    const minY = loaded[a + MIN_Y];
    const maxY = loaded[a + MAX_Y];
    const minZ = loaded[a + MIN_Z];
    const maxZ = loaded[a + MAX_Z];
    for (let j = i + 1, b = a + ENTRY_SIZE; loaded[b + LEAST_X] <= maxX; j++, b += ENTRY_SIZE) {
      let meets = +(loaded[b + MIN_Y] <= maxY) & +(loaded[b + MAX_Y] >= minY);
      if (is3d) meets &= +(loaded[b + MIN_Z] <= maxZ) & +(loaded[b + MAX_Z] >= minZ);
      if (meets === 0 || loaded[b + MIN_X] > maxX || loaded[b + MAX_X] < loaded[a + MIN_X]) continue;
      // A pair counts in just one column: the one where its overlap has its lowest corner.
      const y = spansY[slots[loaded[b + MIN_Y] > minY ? j : i]] & (plan.y.columns - 1);
      const z = spansZ[slots[loaded[b + MIN_Z] > minZ ? j : i]] & (plan.z.columns - 1);
      if (y + z * plan.y.columns === column) proxies.addOwnPair(out, slots[i], slots[j]);
    }
  }
}

// Steps 2 to 4 with SIMD. assembly/sweep.kernel.ts reads the same layout.

/** Scratch memory starts with the plan, as doubles. The boxes follow, and then what the kernel works in. */
const MIDDLES = 0;
const INVERSE_WIDTHS = 3;
const BOXES = 8;

/** What `fillColumns` returns if there would be too many entries. */
const TOO_MANY = -1;

/**
 * Whether pairs are found with WebAssembly SIMD. Where it is missing or forbidden, plain JavaScript gives the same
 * pairs in the same order.
 *
 * @example
 * ```ts
 * import { usesSimd } from '@carom/broad-phase';
 *
 * if (!usesSimd()) console.warn('WebAssembly is missing or forbidden here, so pairs take longer.');
 * ```
 */
export function usesSimd(): boolean {
  return sweepScratch(0).kernels !== undefined;
}

/** Does what `columns.fill` does, widening the plan as needed, if the scratch that it returns has kernels. */
function fillWithSimd(proxies: Swept): Scratch<SweepKernels> {
  const { boxes, count, dimension } = proxies;
  const { x, y, z } = plan;
  // Scratch that has had to grow is empty, so the work starts again.
  for (let words = usesSimd() ? 4 * dimension * count : 0; ;) {
    const scratch = sweepScratch(words);
    const { kernels, ints, doubles } = scratch;
    if (kernels === undefined) return scratch;
    words = kernels.planSweep(dimension, count, y.columns, z.columns, plan.maxEntries);
    if (words > ints.length) continue;
    doubles[MIDDLES] = x.middle;
    doubles[MIDDLES + 1] = y.middle;
    doubles[MIDDLES + 2] = z.middle;
    doubles[INVERSE_WIDTHS] = y.inverseWidth;
    doubles[INVERSE_WIDTHS + 1] = z.inverseWidth;
    copyFront(doubles, BOXES, boxes, 2 * dimension * count);
    words = kernels.fillColumns();
    if (words === TOO_MANY) plan.widen();
    else if (words <= ints.length) return scratch;
  }
}
