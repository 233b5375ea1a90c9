// Binned SAH in TypeScript. assembly/build.ts takes the same steps, and gives the same bits.
import {
  BOX_SIZE,
  CENTERS,
  END,
  FIRST_ITEM,
  HIGH,
  LOW,
  SIZE,
  START,
  type Workspace,
} from './build-workspace.js';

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
function measure(boxes: Float32Array, at: number, dimension: number): number {
  const x = Math.fround(boxes[at + HIGH] - boxes[at + LOW]);
  const y = Math.fround(boxes[at + HIGH + 1] - boxes[at + LOW + 1]);
  const z = Math.fround(boxes[at + HIGH + 2] - boxes[at + LOW + 2]);
  const length = x + y + z;
  return dimension === 2 ? length : x * y + (x + y) * z + LENGTH_WEIGHT * length * length;
}

/** The first bin of the upper side of the cheapest split. The first and last bins are never empty. */
function cheapestSplit(binCount: number, dimension: number): number {
  clearBox(swept, 0);
  for (let bin = binCount - 1, count = 0; bin > 0; bin--) {
    growBox(swept, 0, bins, bin * BOX_SIZE);
    count += binCounts[bin];
    costsAbove[bin] = count * measure(swept, 0, dimension);
  }
  clearBox(swept, 0);
  let best = 1;
  let bestCost = Infinity;
  for (let bin = 1, count = 0; bin < binCount; bin++) {
    growBox(swept, 0, bins, (bin - 1) * BOX_SIZE);
    count += binCounts[bin - 1];
    const cost = count * measure(swept, 0, dimension) + costsAbove[bin];
    if (cost < bestCost) {
      best = bin;
      bestCost = cost;
    }
  }
  return best;
}

export class ScalarWorkspace implements Workspace {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** How the range being split is binned: along which axis, from which centre, and how many bins to a unit. */
  private axis = 0;
  private lowest = Infinity;
  private scale = Infinity;

  constructor(capacity: number) {
    this.floats = new Float32Array(FIRST_ITEM + capacity * BOX_SIZE);
    this.ints = new Int32Array(this.floats.buffer);
  }

  fit(range: number, dimension: number): void {
    const { floats, ints } = this;
    clearBox(floats, range);
    clearBox(floats, range + CENTERS);
    for (let item = ints[range + START], end = ints[range + END]; item < end; item += BOX_SIZE) {
      growAxis(floats, range, item);
      growAxis(floats, range + 1, item + 1);
      growAxis(floats, range + 2, item + 2);
    }
    floats[range + SIZE] = Math.sqrt(measure(floats, range, dimension));
  }

  split(range: number, other: number, dimension: number): boolean {
    const { floats, ints } = this;
    const start = ints[range + START];
    const end = ints[range + END];
    const binCount = Math.min(MIN_BINS + (((end - start) / (BOX_SIZE * ITEMS_PER_BIN)) | 0), MAX_BINS);
    if (!this.layBins(range, binCount)) return false;

    for (let item = start; item < end; item += BOX_SIZE) {
      const bin = this.binOf(item);
      binCounts[bin]++;
      growBox(bins, bin * BOX_SIZE, floats, item);
    }
    ints[range + END] = ints[other + START] = this.partition(start, end, cheapestSplit(binCount, dimension));
    ints[other + END] = end;
    this.fit(range, dimension);
    this.fit(other, dimension);
    return true;
  }

  /** Lays empty bins along the axis on which the centres spread most, if they spread at all. */
  private layBins(range: number, binCount: number): boolean {
    let widest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const lowest = this.floats[range + CENTERS + LOW + axis];
      const spread = Math.fround(this.floats[range + CENTERS + HIGH + axis] - lowest);
      if (spread > widest) {
        widest = spread;
        this.axis = axis;
        this.lowest = lowest;
      }
    }
    if (widest < MIN_SPREAD) return false;
    this.scale = Math.fround((binCount - 1) / widest);
    for (let bin = 0; bin < binCount; bin++) {
      clearBox(bins, bin * BOX_SIZE);
      binCounts[bin] = 0;
    }
    return true;
  }

  private binOf(item: number): number {
    const center = Math.fround(this.floats[item + LOW + this.axis] + this.floats[item + HIGH + this.axis]);
    return (
      Math.fround(Math.fround(Math.fround(center - this.lowest) * this.scale) + ROUNDER) & (MAX_BINS - 1)
    );
  }

  /** Moves the items of the bins below `firstAbove` to the front, and returns where the rest start. */
  private partition(start: number, end: number, firstAbove: number): number {
    const { ints } = this;
    let middle = start;
    for (let item = start; item < end; item += BOX_SIZE) {
      if (this.binOf(item) >= firstAbove) continue;
      for (let word = 0; word < BOX_SIZE; word++) {
        const moved = ints[item + word];
        ints[item + word] = ints[middle + word];
        ints[middle + word] = moved;
      }
      middle += BOX_SIZE;
    }
    return middle;
  }
}
