// Finds all the pairs of a layer from nothing: cells on every axis but x, and a sweep along each column.
import type { PairList } from '@carom/core/internal';
import { overlaps } from '../boxes.js';
import { reserveScratch, type Scratch } from '../scratch.js';
import type { Layer } from '../store/layer.js';
import { BATCH, FIRST_ROW, firstsAt, NEXT_BOX, ROW_PADDING, secondsAt, sweepColumn } from './column.js';
import { Columns } from './columns.js';
import { type SortKey, sortRoughly } from './sort.js';

const NO_BOXES = new Float64Array(0);
const columns = new Columns();
const key: SortKey = { boxes: NO_BOXES, boxSize: 0, middle: 0.5 };

export function sweepPairs(out: PairList, layer: Layer): void {
  const { dimension } = layer;
  columns.fill(layer);
  key.boxes = layer.boxes;
  key.boxSize = 2 * dimension;
  key.middle = columns.cuts[0].middle;
  const { slots, starts } = columns;
  for (let column = 0; column < columns.count; column++) {
    const count = starts[column + 1] - starts[column];
    if (count < 2) continue;
    const rowLength = count + ROW_PADDING;
    const scratch = reserveScratch(secondsAt(dimension, rowLength) + BATCH + rowLength);
    sortRoughly(slots, starts[column], starts[column + 1], key);
    loadColumn(scratch.floats, layer, starts[column], count);
    for (scratch.ints[NEXT_BOX] = 0; scratch.ints[NEXT_BOX] < count;) {
      const found = scratch.kernels
        ? scratch.kernels.sweepColumn(dimension, count, rowLength)
        : sweepColumn(scratch, dimension, count, rowLength);
      confirmPairs(out, layer, scratch, column, found);
    }
  }
  key.boxes = NO_BOXES;
}

/** Rounding to float32 never reverses an order, so boxes that meet still do. */
function loadColumn(floats: Float32Array, { boxes, dimension }: Layer, start: number, count: number): void {
  const { slots, cuts } = columns;
  const rowLength = count + ROW_PADDING;
  for (let axis = 0; axis < dimension; axis++) {
    const { middle } = cuts[axis];
    const lows = FIRST_ROW + (1 + axis) * rowLength;
    const highs = lows + dimension * rowLength;
    for (let i = 0; i < count; i++) {
      const at = 2 * dimension * slots[start + i] + axis;
      floats[lows + i] = boxes[at] - middle;
      floats[highs + i] = boxes[at + dimension] - middle;
    }
    for (let i = count; i < rowLength; i++) floats[lows + i] = floats[highs + i] = NaN;
  }
  floats[FIRST_ROW + count] = floats[FIRST_ROW + count + 1] = floats[FIRST_ROW + count + 2] = NaN;
  floats[FIRST_ROW + count + 3] = NaN;
  for (let i = count - 1, least = Infinity; i >= 0; i--) {
    floats[FIRST_ROW + i] = least = Math.min(least, floats[FIRST_ROW + rowLength + i]);
  }
}

/** Keeps the candidates that really meet, each in just one column: where their overlap has its lowest corner. */
function confirmPairs(out: PairList, layer: Layer, { ints }: Scratch, column: number, found: number): void {
  const { boxes, dimension } = layer;
  const { slots, starts, cuts } = columns;
  const y = cuts[1];
  const z = cuts[2];
  const start = starts[column];
  const rowLength = starts[column + 1] - start + ROW_PADDING;
  const firsts = firstsAt(dimension, rowLength);
  const seconds = secondsAt(dimension, rowLength);
  for (let i = 0; i < found; i++) {
    const a = slots[start + ints[firsts + i]];
    const b = slots[start + ints[seconds + i]];
    const atA = 2 * dimension * a;
    const atB = 2 * dimension * b;
    let home = Math.max(y.cellOf(boxes, atA + 1), y.cellOf(boxes, atB + 1)) & (y.columns - 1);
    if (z.columns > 1)
      home += y.columns * (Math.max(z.cellOf(boxes, atA + 2), z.cellOf(boxes, atB + 2)) & (z.columns - 1));
    if (home === column && overlaps(boxes, atA, boxes, atB, dimension)) layer.addPair(out, a, layer, b);
  }
}
