/**
 * A ray's walk over a grid, line by line along the axis on which it crosses more cells. In each line it tries the few
 * cells that it passes, and where the `Occupancy`'s blocks are empty it takes 4, 16 or more lines at a time.
 *
 * It clips the ray to each piece grown by a margin. The answer is plain if the first that it comes so near is a polygon
 * that it enters well within one side, before it nears any other. Seams, corners and curves are left to the caller.
 */
import type { Hit, LocalRay } from '@carom/core';
import { BLOCK_SHIFT, type Occupancy } from './occupancy.js';
import type { Cells, Piece } from './piece.js';

/** What the walk reads of a grid. */
export interface RayGrid {
  readonly cells: Cells;
  readonly occupancy: Occupancy;
  readonly localBounds: Float64Array;
  /** A box, in a cell's own frame, that holds the cell and any piece. */
  readonly reach: Float64Array;
  piecesAt(cell: number): readonly Piece[];
}

/** A side's row: its outward normal, and how far along that it lies. */
const OFFSET = 2;
const SIDE_SIZE = 3;

/** The margin is well above any query's tolerance: these shares of the grid's coordinates, and of the world's. */
const LOCAL_MARGIN = 1e-9;
const WORLD_MARGIN = 1e-13;

/** A ray that is slower along both axes has no reciprocal to trust. */
const MIN_SPEED = 1e-150;

export class GridRay {
  private readonly origin = new Float64Array(2);
  private readonly direction = new Float64Array(2);
  private readonly sizes = new Float64Array(2);
  private margin = NaN;
  /** The times between which the ray is near the grid's bounds, and worth following. */
  private start = NaN;
  private end = NaN;
  /** The first and last line that it may meet, and the cells at hand: first column and row, then the last. */
  private readonly lines = new Int32Array(4);
  private readonly range = new Int32Array(4);

  /** When it comes near the first piece, and near any other. */
  private firstNear = NaN;
  private nextNear = NaN;
  /** Its hit on the first, and when it is a margin deep in that; Infinity if the hit is not plain. */
  private time = NaN;
  private settled = NaN;
  private part = 0;
  private readonly normal = new Float64Array(2);

  /** Does as `castPlainRay`. */
  cast(out: Omit<Hit, 'dimension'>, ray: LocalRay, world: Float64Array, grid: RayGrid): boolean | undefined {
    const { direction, sizes } = this;
    this.load(ray, world, grid);
    const speed = Math.abs(direction[0]) + Math.abs(direction[1]);
    if (speed < MIN_SPEED || this.margin > Math.min(sizes[0], sizes[1])) return undefined;
    this.firstNear = this.nextNear = Infinity;
    if (this.start <= this.end)
      this.walk(grid, Math.abs(direction[0]) * sizes[1] >= Math.abs(direction[1]) * sizes[0] ? 0 : 1);
    if (this.firstNear === Infinity) return false;
    if (!(this.settled < this.nextNear && this.settled <= ray.maxTime)) return undefined;
    out.time = this.time;
    out.part = this.part;
    out.normal[0] = this.normal[0];
    out.normal[1] = this.normal[1];
    return true;
  }

  private load(ray: LocalRay, world: Float64Array, { cells, localBounds }: RayGrid): void {
    const { origin, direction, sizes } = this;
    sizes[0] = cells.cellWidth;
    sizes[1] = cells.cellHeight;
    let magnitude = 0;
    for (let axis = 0; axis < 2; axis++) {
      origin[axis] = ray.origin[axis];
      direction[axis] = ray.direction[axis];
      magnitude += Math.abs(origin[axis]) + Math.abs(localBounds[axis]) + Math.abs(localBounds[axis + 2]);
    }
    const margin = LOCAL_MARGIN * magnitude + WORLD_MARGIN * (Math.abs(world[0]) + Math.abs(world[1]));
    this.margin = margin;
    this.start = 0;
    this.end = ray.maxTime;
    for (let axis = 0; axis < 2; axis++) {
      const low = localBounds[axis] - margin - origin[axis];
      const high = localBounds[axis + 2] + margin - origin[axis];
      if (direction[axis] === 0) {
        if (low > 0 || high < 0) this.end = -1;
        continue;
      }
      this.start = Math.max(this.start, (direction[axis] > 0 ? low : high) / direction[axis]);
      this.end = Math.min(this.end, (direction[axis] > 0 ? high : low) / direction[axis]);
    }
  }

  private walk(grid: RayGrid, axis: number): void {
    const { origin, direction, sizes, lines, range, margin } = this;
    const { occupancy, reach } = grid;
    const { levels } = occupancy;
    const isForward = direction[axis] > 0;
    const pace = 1 / direction[axis];
    const before = reach[axis] - margin - origin[axis];
    const after = reach[axis + 2] + margin - origin[axis];
    this.findLines(lines, grid, axis);
    const { start } = this;
    let { end } = this;
    /** It takes `1 << shift` lines at a time. */
    let shift = 0;
    for (let line = lines[isForward ? axis : axis + 2]; line >= lines[axis] && line <= lines[axis + 2];) {
      const first = (range[axis] = (line >> shift) << shift);
      const last = (range[axis + 2] = first + (1 << shift) - 1);
      const atFirst = (first * sizes[axis] + before) * pace;
      const atLast = (last * sizes[axis] + after) * pace;
      this.start = Math.max(start, isForward ? atFirst : atLast);
      this.end = Math.min(end, isForward ? atLast : atFirst);
      if (this.start > end) return;
      this.findLines(range, grid, 1 - axis);
      if (shift > 0 && occupancy.hasAnyBlock(range, shift)) {
        shift -= BLOCK_SHIFT;
        continue;
      }
      this.end = end;
      if (shift === 0) this.tryCells(grid);
      end = this.end;
      line = isForward ? last + 1 : first - 1;
      const isAtBlock = ((isForward ? line : first) & ((1 << (shift + BLOCK_SHIFT)) - 1)) === 0;
      if (isAtBlock && shift < levels[0].shift) shift += BLOCK_SHIFT;
    }
  }

  /** Writes the first and last line across an axis that the ray may meet from `start` to `end`. */
  private findLines(out: Int32Array, { occupancy, reach }: RayGrid, axis: number): void {
    const { origin, direction, sizes, margin } = this;
    const { first, last } = axis === 0 ? occupancy.columns : occupancy.rows;
    const from = origin[axis] + direction[axis] * this.start;
    const to = origin[axis] + direction[axis] * this.end;
    const low = (Math.min(from, to) - margin - reach[axis + 2]) / sizes[axis] + 1;
    const high = (Math.max(from, to) + margin - reach[axis]) / sizes[axis];
    out[axis] = low < first ? first : low < last + 1 ? low | 0 : last + 1;
    out[axis + 2] = high < first ? first - 1 : high <= last ? high | 0 : last;
  }

  private tryCells(grid: RayGrid): void {
    const { range } = this;
    const { columns, rows } = grid.cells;
    for (let row = range[1]; row <= range[3]; row++) {
      for (let column = range[0]; column <= range[2]; column++) {
        if (!grid.occupancy.has(column, row)) continue;
        const cell = row * columns + column;
        const pieces = grid.piecesAt(cell);
        for (let i = 0; i < pieces.length; i++)
          this.tryPiece(pieces[i], column, row, cell + i * columns * rows);
      }
    }
  }

  /** Clips the ray to a piece's sides (Cyrus and Beck 1978). One that it comes near first shortens the walk. */
  private tryPiece({ sides, isPolygon }: Piece, column: number, row: number, part: number): void {
    const { origin, direction, sizes, margin } = this;
    const x = origin[0] - column * sizes[0];
    const y = origin[1] - row * sizes[1];
    let near = 0;
    let away = this.end;
    let entry = -1;
    for (let at = 0; at < sides.length; at += SIDE_SIZE) {
      const height = sides[at] * x + sides[at + 1] * y - sides[at + OFFSET] - margin;
      const closing = -(sides[at] * direction[0] + sides[at + 1] * direction[1]);
      if (closing < 0) away = Math.min(away, height / closing);
      else if (height > near * closing) {
        if (closing === 0) return;
        near = height / closing;
        entry = at;
      }
    }
    if (near > away) return;
    this.nextNear = Math.min(this.nextNear, Math.max(near, this.firstNear));
    if (near >= this.firstNear) return;
    this.firstNear = near;
    this.settled = Infinity;
    if (entry >= 0 && isPolygon) {
      const closing = -(sides[entry] * direction[0] + sides[entry + 1] * direction[1]);
      const time = (sides[entry] * x + sides[entry + 1] * y - sides[entry + OFFSET]) / closing;
      let isWithin = true;
      for (let at = 0; at < sides.length; at += SIDE_SIZE) {
        const along = sides[at] * (x + time * direction[0]) + sides[at + 1] * (y + time * direction[1]);
        if (at !== entry && along > sides[at + OFFSET] - margin) isWithin = false;
      }
      if (isWithin) this.settled = time + margin / closing;
      this.time = time;
      this.part = part;
      this.normal[0] = sides[entry] + 0;
      this.normal[1] = sides[entry + 1] + 0;
    }
    this.end = Math.min(this.end, this.settled < Infinity ? this.settled : near);
  }
}
