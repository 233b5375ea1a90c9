import { AxisSummary, measureAxis } from '../sample.js';
import type { Layer } from '../store/layer.js';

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
export class Cut extends AxisSummary {
  columns = 1;
  inverseWidth = 0.5;

  /** How many times over the columns could be multiplied and still be wide enough. */
  crowding(limit: number): number {
    const useful = this.span === 0 ? 0 : Math.min(this.span / (MIN_WIDTH * this.extent), limit);
    return this.columns === MAX_COLUMNS ? 0 : Math.floor(useful / this.columns) | 0;
  }

  chooseWidth(): void {
    const width = Math.max(this.span / this.columns, MIN_WIDTH * this.extent);
    const inverse = 1 / (this.extent > 0 ? Math.min(width, MAX_WIDTH * this.extent) : width);
    this.inverseWidth = inverse < Infinity ? inverse : 1;
  }
}

/** How space is cut into columns that run along x. Column `y + z * plan.y.columns` lies at (y, z). */
export class Plan {
  readonly x = new AxisSummary();
  readonly y = new Cut();
  /** In 2D this stays one column. */
  readonly z = new Cut();
  /** The most entries that the columns may have between them. A box has one in each column that it crosses. */
  maxEntries = 0;

  get columnCount(): number {
    return this.y.columns * this.z.columns;
  }

  fit({ boxes, count, dimension }: Layer): void {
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
