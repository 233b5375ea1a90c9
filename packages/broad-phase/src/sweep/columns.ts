import { accumulate, withRoom } from '../arrays.js';
import { AxisSummary, measureAxis } from '../sample.js';
import type { Layer } from '../store/layer.js';

/** Columns aim to hold this many boxes: enough to repay setting one up, few enough to stay in the cache. */
const BOXES_PER_COLUMN = 128;

/** How wide a column may be, in typical boxes. Narrow ones repeat more boxes, and wide ones test more pairs. */
const MIN_WIDTH = 4;
const MAX_WIDTH = 16;

/** Columns are widened until the boxes lie in no more than this many each, on average. */
const MAX_REPEATS = 2.5;

/** A span packs a box's first column on one axis into its low bits, and how many it crosses above them. */
const SPAN_BITS = 15;
const MAX_COLUMNS = 1 << SPAN_BITS;

/** Cells are counted from this far below the middle, so that truncating rounds down. */
const CELL_BIAS = 0x20000000;

/** How one axis is cut into cells. They wrap around a power of two of columns, so any place has one. */
export class Cut extends AxisSummary {
  columns = 1;
  inverseWidth = 0.5;
  spans = new Int32Array(0);

  /** Whether more columns would still be wide enough, and how badly they are needed. */
  crowding(limit: number): number {
    const useful = this.span === 0 ? 0 : Math.min(this.span / (MIN_WIDTH * this.extent), limit, MAX_COLUMNS);
    return Math.floor(useful / this.columns) | 0;
  }

  chooseWidth(): void {
    const width = Math.max(this.span / this.columns, MIN_WIDTH * this.extent);
    const inverse = 1 / (this.extent > 0 ? Math.min(width, MAX_WIDTH * this.extent) : width);
    this.inverseWidth = inverse < Infinity ? inverse : 1;
  }

  /** The cell of the coordinate at `boxes[at]`. It never falls as the coordinate rises. */
  cellOf(boxes: Float64Array, at: number): number {
    const cell = (boxes[at] - this.middle) * this.inverseWidth + CELL_BIAS;
    return cell > 0 ? (cell < 2 * CELL_BIAS ? cell | 0 : 2 * CELL_BIAS - 1) : 0;
  }

  findSpans({ boxes, count, dimension }: Layer, axis: number): void {
    const spans = (this.spans = withRoom(this.spans, count));
    const { columns } = this;
    if (columns === 1) return void spans.fill(1 << SPAN_BITS, 0, count);
    for (let slot = 0, at = axis; slot < count; slot++, at += 2 * dimension) {
      const first = this.cellOf(boxes, at);
      const crossed = Math.min(this.cellOf(boxes, at + dimension) - first + 1, columns);
      spans[slot] = (first & (columns - 1)) | (crossed << SPAN_BITS);
    }
  }
}

/** Sorts boxes into columns that run along x. A box is listed in every column that it crosses. */
export class Columns {
  /** Only the middle of x is used. In 2D, z stays one column. */
  readonly cuts = [new Cut(), new Cut(), new Cut()];
  /** The slots, column after column, and where each column starts. Column `y + z * cuts[1].columns` is at (y, z). */
  slots = new Int32Array(0);
  starts = new Int32Array(0);
  count = 0;

  fill(layer: Layer): void {
    const y = this.cuts[1];
    const z = this.cuts[2];
    this.plan(layer);
    for (;;) {
      y.findSpans(layer, 1);
      z.findSpans(layer, 2);
      if (this.countEntries(layer.count)) break;
      const finer = y.columns >= z.columns ? y : z;
      finer.columns >>= 1;
      finer.inverseWidth /= 2;
    }
    this.listEntries(layer.count);
  }

  private plan({ boxes, count, dimension }: Layer): void {
    const y = this.cuts[1];
    const z = this.cuts[2];
    z.span = 0;
    for (let axis = 0; axis < dimension; axis++) measureAxis(this.cuts[axis], boxes, count, dimension, axis);
    const limit = (count / BOXES_PER_COLUMN) | 0;
    y.columns = z.columns = 1;
    while (y.columns * z.columns < limit) {
      const crowded = y.crowding(limit) >= z.crowding(limit) ? y : z;
      if (crowded.crowding(limit) === 0 || crowded.columns === MAX_COLUMNS) break;
      crowded.columns *= 2;
    }
    y.chooseWidth();
    z.chooseWidth();
  }

  /** Leaves in `starts` where each column ends. Returns false if the boxes are repeated too often. */
  private countEntries(boxCount: number): boolean {
    const { spans: spansY, columns: columnsY } = this.cuts[1];
    const { spans: spansZ, columns: columnsZ } = this.cuts[2];
    this.count = columnsY * columnsZ;
    const starts = (this.starts = withRoom(this.starts, this.count + 1)).fill(0, 0, this.count + 1);
    let room = Math.floor(MAX_REPEATS * boxCount) | 0;
    for (let slot = 0; slot < boxCount; slot++) {
      const spanY = spansY[slot];
      const spanZ = spansZ[slot];
      room -= (spanY >> SPAN_BITS) * (spanZ >> SPAN_BITS);
      if (room < 0) return false;
      for (let z = spanZ, endZ = z + (spanZ >> SPAN_BITS); z < endZ; z++) {
        const row = (z & (columnsZ - 1)) * columnsY;
        for (let y = spanY, endY = y + (spanY >> SPAN_BITS); y < endY; y++)
          starts[row + (y & (columnsY - 1))]++;
      }
    }
    accumulate(starts, 0, this.count + 1, 0);
    return true;
  }

  private listEntries(boxCount: number): void {
    const { spans: spansY, columns: columnsY } = this.cuts[1];
    const { spans: spansZ, columns: columnsZ } = this.cuts[2];
    const { starts } = this;
    const slots = (this.slots = withRoom(this.slots, starts[this.count]));
    for (let slot = boxCount - 1; slot >= 0; slot--) {
      const spanY = spansY[slot];
      const spanZ = spansZ[slot];
      for (let z = spanZ, endZ = z + (spanZ >> SPAN_BITS); z < endZ; z++) {
        const row = (z & (columnsZ - 1)) * columnsY;
        for (let y = spanY, endY = y + (spanY >> SPAN_BITS); y < endY; y++) {
          slots[--starts[row + (y & (columnsY - 1))]] = slot;
        }
      }
    }
  }
}
