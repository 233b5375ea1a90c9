/**
 * Ranges of boxes in scratch memory, and their split by the binned surface area heuristic (SAH; Wald 2007, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies").
 *
 * A range is dealt by centre into a few bins along its widest axis, and cut at the border where the two sides' areas,
 * each times its count, sum least. The work is in float32. assembly/sah.ts takes the same steps on the same layout,
 * and gives the same bits.
 */
import { type Scratch, temporaryTreeScratch, treeScratch } from '../../kernels.js';
import { LANES, LARGEST_BOUND, MAX_DEPTH, nudgeDown, nudgeUp, roundDown, roundUp } from '../layout.js';

/** A box is two groups of four words, as SIMD loads them: its lowest corner, then its highest. 2D has z = 0. */
export const LOW = 0;
export const HIGH = 4;
export const BOX_SIZE = 8;

/** An item is a box, with the caller's index in a spare word. */
export const INDEX = 3;

/** A range of items is their box, the box of their doubled centres, where they start and end, and a size. */
export const CENTERS = 8;
export const START = 16;
export const END = 17;
export const SIZE = 18;
export const RANGE_SIZE = 20;

/** The ranges come first: the whole, then the lanes of the node being built at each depth. Items follow. */
export const WHOLE = 0;
export const FIRST_LANE = RANGE_SIZE;
export const FIRST_ITEM = FIRST_LANE + MAX_DEPTH * LANES * RANGE_SIZE;

/** A tree that is built only once may grow the shared memory by this many items, or 2 MB. */
const MAX_KEPT_ITEMS = 1 << 16;

const MAX_BINS = 16;

/** Small ranges get fewer bins, since sweeping them would cost more than filling them. */
const ITEMS_PER_BIN = 4;
const MIN_BINS = 3;

/** Adding 2²³ rounds a small float32 to a whole number, which is then its lowest bits. */
const ROUNDER = 8388608;

/** Centres closer than this would overflow the float32 scale of the bins. */
const MIN_SPREAD = 1e-36;

/** How much length counts beside area, so that boxes along a line, which have none, still split evenly. */
const LENGTH_WEIGHT = 0.001;

const bins = new Float32Array(MAX_BINS * BOX_SIZE);
const binCounts = new Int32Array(MAX_BINS);
const costsAbove = new Float64Array(MAX_BINS);
const swept = new Float32Array(BOX_SIZE);

/** What `measure` found. V8 does not always inline it, and would box a double that it returned. */
const measured = new Float64Array(1);

/** How the range being split is binned: along which axis, from which centre, and how many bins to a unit. */
const binning = { axis: 0, lowest: Infinity, scale: Infinity };

/** Room for the items of a tree that is built only once. */
export function scratchForOnce(count: number): Scratch {
  const words = FIRST_ITEM + count * BOX_SIZE;
  return count > MAX_KEPT_ITEMS ? temporaryTreeScratch(words) : treeScratch(words);
}

/** A bound past `LARGEST_BOUND` is built as twice that, which keeps centres finite, and stored as infinite. */
export function loadItem(
  { floats, ints }: Scratch,
  index: number,
  boxes: Float64Array,
  at: number,
  origin: Float64Array,
  dimension: number,
): void {
  const item = FIRST_ITEM + index * BOX_SIZE;
  ints[item + INDEX] = index;
  floats[item + LOW + 2] = floats[item + HIGH + 2] = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const low = boxes[at + axis] - origin[axis];
    const high = boxes[at + dimension + axis] - origin[axis];
    floats[item + LOW + axis] = low > -LARGEST_BOUND ? roundDown(low) : -2 * LARGEST_BOUND;
    floats[item + HIGH + axis] = high < LARGEST_BOUND ? roundUp(high) : 2 * LARGEST_BOUND;
  }
}

/** As `loadItem`, for packed 3D boxes that need no clamping, from item `first` on. `ids` are their indices. */
export function loadFiniteItems(
  { floats, ints }: Scratch,
  first: number,
  boxes: Float64Array,
  ids: Uint32Array,
): void {
  for (
    let i = 0, at = 0, item = FIRST_ITEM + first * BOX_SIZE;
    i < ids.length;
    i++, at += 6, item += BOX_SIZE
  ) {
    floats[item + LOW] = nudgeDown(boxes[at]);
    floats[item + LOW + 1] = nudgeDown(boxes[at + 1]);
    floats[item + LOW + 2] = nudgeDown(boxes[at + 2]);
    ints[item + INDEX] = ids[i];
    floats[item + HIGH] = nudgeUp(boxes[at + 3]);
    floats[item + HIGH + 1] = nudgeUp(boxes[at + 4]);
    floats[item + HIGH + 2] = nudgeUp(boxes[at + 5]);
  }
}

/** Makes `WHOLE` the range of this many items. */
export function fitWhole(space: Scratch, count: number, dimension: number): void {
  space.ints[WHOLE + START] = FIRST_ITEM;
  space.ints[WHOLE + END] = FIRST_ITEM + count * BOX_SIZE;
  fit(space, WHOLE, dimension);
}

export function countOf(ints: Int32Array, range: number): number {
  return ((ints[range + END] - ints[range + START]) / BOX_SIZE) | 0;
}

/** Fills in a range from its start and end. */
export function fit({ floats, ints, kernels }: Scratch, range: number, dimension: number): void {
  if (kernels !== undefined) return kernels.fit(range, dimension);
  clearBox(floats, range);
  clearBox(floats, range + CENTERS);
  for (let item = ints[range + START], end = ints[range + END]; item < end; item += BOX_SIZE) {
    growAxis(floats, range, item);
    growAxis(floats, range + 1, item + 1);
    growAxis(floats, range + 2, item + 2);
  }
  measure(floats, range, dimension);
  floats[range + SIZE] = Math.sqrt(measured[0]);
}

/**
 * Divides a range where the surface area heuristic is least. It keeps one side, and `other` receives the rest.
 * Returns false, changing nothing, if the centres cannot be told apart.
 */
export function split(space: Scratch, range: number, other: number, dimension: number): boolean {
  const { floats, ints, kernels } = space;
  if (kernels !== undefined) return kernels.split(range, other, dimension) !== 0;
  const start = ints[range + START];
  const end = ints[range + END];
  const binCount = Math.min(MIN_BINS + (((end - start) / (BOX_SIZE * ITEMS_PER_BIN)) | 0), MAX_BINS);
  if (!layBins(floats, range, binCount)) return false;

  for (let item = start; item < end; item += BOX_SIZE) {
    const bin = binOf(floats, item);
    binCounts[bin]++;
    growBox(bins, bin * BOX_SIZE, floats, item);
  }
  ints[range + END] = ints[other + START] = partition(space, start, end, cheapestSplit(binCount, dimension));
  ints[other + END] = end;
  fit(space, range, dimension);
  fit(space, other, dimension);
  return true;
}

/** Lays empty bins along the axis on which the centres spread most, if they spread at all. */
function layBins(floats: Float32Array, range: number, binCount: number): boolean {
  let widest = 0;
  for (let axis = 0; axis < 3; axis++) {
    const lowest = floats[range + CENTERS + LOW + axis];
    const spread = Math.fround(floats[range + CENTERS + HIGH + axis] - lowest);
    if (spread > widest) {
      widest = spread;
      binning.axis = axis;
      binning.lowest = lowest;
    }
  }
  if (widest < MIN_SPREAD) return false;
  binning.scale = Math.fround((binCount - 1) / widest);
  for (let bin = 0; bin < binCount; bin++) {
    clearBox(bins, bin * BOX_SIZE);
    binCounts[bin] = 0;
  }
  return true;
}

function binOf(floats: Float32Array, item: number): number {
  const { axis, lowest, scale } = binning;
  const center = Math.fround(floats[item + LOW + axis] + floats[item + HIGH + axis]);
  return Math.fround(Math.fround(Math.fround(center - lowest) * scale) + ROUNDER) & (MAX_BINS - 1);
}

/** The first bin of the upper side of the cheapest split. The first and last bins are never empty. */
function cheapestSplit(binCount: number, dimension: number): number {
  clearBox(swept, 0);
  for (let bin = binCount - 1, count = 0; bin > 0; bin--) {
    growBox(swept, 0, bins, bin * BOX_SIZE);
    count += binCounts[bin];
    measure(swept, 0, dimension);
    costsAbove[bin] = count * measured[0];
  }
  clearBox(swept, 0);
  let best = 1;
  let bestCost = Infinity;
  for (let bin = 1, count = 0; bin < binCount; bin++) {
    growBox(swept, 0, bins, (bin - 1) * BOX_SIZE);
    count += binCounts[bin - 1];
    measure(swept, 0, dimension);
    const cost = count * measured[0] + costsAbove[bin];
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return best;
}

/** Moves the items of the bins below `firstAbove` to the front, and returns where the rest start. */
function partition({ floats, ints }: Scratch, start: number, end: number, firstAbove: number): number {
  let middle = start;
  for (let item = start; item < end; item += BOX_SIZE) {
    if (binOf(floats, item) >= firstAbove) continue;
    for (let word = 0; word < BOX_SIZE; word++) {
      const moved = ints[item + word];
      ints[item + word] = ints[middle + word];
      ints[middle + word] = moved;
    }
    middle += BOX_SIZE;
  }
  return middle;
}

function clearBox(boxes: Float32Array, at: number): void {
  boxes[at + LOW] = boxes[at + LOW + 1] = boxes[at + LOW + 2] = Infinity;
  boxes[at + HIGH] = boxes[at + HIGH + 1] = boxes[at + HIGH + 2] = -Infinity;
}

function growBox(boxes: Float32Array, at: number, source: Float32Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = source[from + LOW + axis];
    const high = source[from + HIGH + axis];
    if (low < boxes[at + LOW + axis]) boxes[at + LOW + axis] = low;
    if (high > boxes[at + HIGH + axis]) boxes[at + HIGH + axis] = high;
  }
}

/** Grows a range's two boxes to hold an item, on the axis by which both offsets are shifted. */
function growAxis(floats: Float32Array, range: number, item: number): void {
  const low = floats[item + LOW];
  const high = floats[item + HIGH];
  const center = Math.fround(low + high);
  if (low < floats[range + LOW]) floats[range + LOW] = low;
  if (high > floats[range + HIGH]) floats[range + HIGH] = high;
  if (center < floats[range + CENTERS + LOW]) floats[range + CENTERS + LOW] = center;
  if (center > floats[range + CENTERS + HIGH]) floats[range + CENTERS + HIGH] = center;
}

/** In proportion to the chance that a query meets a box: its area in 3D, its perimeter in 2D. */
function measure(boxes: Float32Array, at: number, dimension: number): void {
  const x = Math.fround(boxes[at + HIGH] - boxes[at + LOW]);
  const y = Math.fround(boxes[at + HIGH + 1] - boxes[at + LOW + 1]);
  const z = Math.fround(boxes[at + HIGH + 2] - boxes[at + LOW + 2]);
  const length = x + y + z;
  measured[0] = dimension === 2 ? length : x * y + (x + y) * z + LENGTH_WEIGHT * length * length;
}
