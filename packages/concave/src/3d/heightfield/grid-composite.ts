// A composite whose parts lie in the cells of a grid: a heightfield. Its tree is an implicit
// quadtree: a node is a square block of cells, with the quarters as children, and stores only its span in y.
// Large blocks keep their exact boxes too, from which an edit finds the shape's bounds in O(log n).
import { roundDown, roundUp } from '@carom/broad-phase/internal';
import type { IdList, PartNodes } from '@carom/core';
import { copyRange } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { clearBox, growBox, invalid, overlaps } from '@carom/math/internal';
import { Composite, EDITS } from '../../composite/composite.js';
import { newPartNodes } from '../../composite/part-nodes.js';
import { SPACE } from '../composite/space.js';

/** Cells from the origin on. Columns run along x, and rows along z. */
export interface Grid {
  readonly rows: number;
  readonly columns: number;
  /** The size of a cell along x, and along z. */
  readonly columnWidth: number;
  readonly rowWidth: number;
}

/** One level of the tree: blocks of `1 << shift` cells a side, row by row. */
interface Level {
  readonly shift: number;
  readonly rows: number;
  readonly columns: number;
  /** The number of its first node. */
  readonly first: number;
}

const X = 0;
const Y = 1;
const Z = 2;
/** Where a box has its greatest corner, and how many numbers it takes. */
const HIGH = 3;
const BOX_SIZE = 6;

const TRIANGLES_PER_CELL = 2;

/** Blocks of 8 by 8 cells and up keep their exact boxes, which takes at most a byte a cell. */
const EXACT_SHIFT = 3;

/** No grid of `MAX_PARTS` cells has more levels. */
const MAX_LEVELS = 26;

/** A box is widened by this much of a cell, which covers touching and the rounding of its quotients. */
const SLACK = 1e-3;
/** Under this many cells a side, a box is quicker answered by reading its cells than by the tree. */
const FEW_CELLS = 4;

const cellParts = newPartNodes();
const blockBox = new Float64Array(6);
/** The cells whose blocks are being fitted, and the box of the block at hand on each level. */
const changed = { firstRow: 0, firstColumn: 0, lastRow: 0, lastColumn: 0 };
const levelBoxes = /* @__PURE__ */ Array.from({ length: MAX_LEVELS }, () => new Float64Array(6));

/** The levels from the root, which is one block, down to blocks of two cells by two. */
function levelsOf(grid: Grid): Level[] {
  let shift = 1;
  while (Math.max(grid.rows, grid.columns) > 1 << shift) shift++;
  const levels: Level[] = [];
  for (let first = 0; shift > 0; shift--) {
    const rows = ((grid.rows - 1) >> shift) + 1;
    const columns = ((grid.columns - 1) >> shift) + 1;
    levels.push({ shift, rows, columns, first });
    first += rows * columns;
  }
  return levels;
}

function hasChanged(shift: number, row: number, column: number): boolean {
  const { firstRow, firstColumn, lastRow, lastColumn } = changed;
  return (
    row >= firstRow >> shift &&
    row <= lastRow >> shift &&
    column >= firstColumn >> shift &&
    column <= lastColumn >> shift
  );
}

/** The grid has at least one cell. A subclass's constructor ends by calling `buildTree`, and an edit by `refit`. */
export abstract class GridComposite extends Composite<3> {
  version = 0;
  readonly clock = EDITS;
  protected readonly grid: Grid;
  private readonly levels: Level[];
  /** The lowest and highest y in each block, rounded outward; inside out if it has no parts. */
  private readonly spans: Float32Array;
  private readonly exactBoxes: Float64Array;

  constructor(grid: Grid) {
    super(SPACE, grid.rows * grid.columns * TRIANGLES_PER_CELL);
    this.grid = grid;
    this.levels = levelsOf(grid);
    const { first, rows, columns } = this.levels[this.levels.length - 1];
    this.spans = new Float32Array(2 * (first + rows * columns));
    const exactCount = this.levels.find(({ shift }) => shift < EXACT_SHIFT)?.first ?? 0;
    this.exactBoxes = new Float64Array(BOX_SIZE * exactCount);
  }

  /** Appends a cell's parts, if it has any, to `out`: for each, `~index` and its box. */
  protected abstract appendCell(out: PartNodes, row: number, column: number): void;

  protected buildTree(): void {
    this.fitCells(0, 0, this.grid.rows, this.grid.columns);
  }

  /** Follows a change to the cells from one to another, both included. They may reach past the grid. */
  protected refit(firstRow: number, firstColumn: number, lastRow: number, lastColumn: number): void {
    this.fitCells(firstRow, firstColumn, lastRow, lastColumn);
    this.version++;
    EDITS.version++;
  }

  private fitCells(firstRow: number, firstColumn: number, lastRow: number, lastColumn: number): void {
    const { spans, localBounds } = this;
    changed.firstRow = firstRow;
    changed.firstColumn = firstColumn;
    changed.lastRow = lastRow;
    changed.lastColumn = lastColumn;
    copyRange(localBounds, 0, this.fitBlock(0, 0, 0), 0, localBounds.length);
    if (spans[0] > spans[1]) localBounds.fill(0);
  }

  /** Brings a block and those within it up to date, and returns its exact box. */
  private fitBlock(depth: number, row: number, column: number): Float64Array {
    const { levels, spans, exactBoxes } = this;
    const { shift, first, columns } = levels[depth];
    const node = first + row * columns + column;
    const box = levelBoxes[depth];
    if (shift >= EXACT_SHIFT && !hasChanged(shift, row, column)) {
      copyRange(box, 0, exactBoxes, BOX_SIZE * node, BOX_SIZE);
      return box;
    }

    clearBox(box, 3);
    if (depth + 1 < levels.length) {
      const below = levels[depth + 1];
      for (let r = 2 * row; r < Math.min(2 * row + 2, below.rows); r++) {
        for (let c = 2 * column; c < Math.min(2 * column + 2, below.columns); c++) {
          growBox(box, this.fitBlock(depth + 1, r, c), 0, 3);
        }
      }
    } else {
      this.loadChildren(cellParts, node);
      for (let i = 0; i < cellParts.count; i++) growBox(box, cellParts.boxes, BOX_SIZE * i, 3);
    }
    spans[2 * node] = roundDown(box[Y]);
    spans[2 * node + 1] = roundUp(box[HIGH + Y]);
    if (shift >= EXACT_SHIFT) copyRange(exactBoxes, BOX_SIZE * node, box, 0, BOX_SIZE);
    return box;
  }

  get nodeCount(): number {
    return this.spans.length / 2;
  }

  loadChildren(out: PartNodes, node: number): void {
    const { levels } = this;
    if (!(Number.isInteger(node) && node >= 0 && 2 * node < this.spans.length)) {
      throw invalid('node', '0, or a link from an earlier call', node);
    }
    let depth = levels.length - 1;
    while (levels[depth].first > node) depth--;
    const { first, columns } = levels[depth];
    const firstRow = 2 * (((node - first) / columns) | 0);
    const firstColumn = 2 * ((node - first) % columns);
    const below = depth + 1 < levels.length ? levels[depth + 1] : undefined;
    const endRow = Math.min(firstRow + 2, below === undefined ? this.grid.rows : below.rows);
    const endColumn = Math.min(firstColumn + 2, below === undefined ? this.grid.columns : below.columns);
    out.count = 0;
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        if (below === undefined) this.appendCell(out, row, column);
        else if (this.writeBlockBox(out.boxes, BOX_SIZE * out.count, below, row, column)) {
          out.links[out.count++] = below.first + row * below.columns + column;
        }
      }
    }
  }

  /** Writes the box of a block, and returns whether it has parts. */
  private writeBlockBox(out: Float64Array, at: number, level: Level, row: number, column: number): boolean {
    const { grid, spans } = this;
    const { shift } = level;
    const span = 2 * (level.first + row * level.columns + column);
    const high = at + HIGH;
    out[at] = (column << shift) * grid.columnWidth;
    out[high] = Math.min((column + 1) << shift, grid.columns) * grid.columnWidth;
    out[at + Y] = spans[span];
    out[high + Y] = spans[span + 1];
    out[at + Z] = (row << shift) * grid.rowWidth;
    out[high + Z] = Math.min((row + 1) << shift, grid.rows) * grid.rowWidth;
    return spans[span] <= spans[span + 1];
  }

  protected findParts(out: IdList, box: Float64Array): void {
    const { grid, levels } = this;
    const { rows, columns, columnWidth, rowWidth } = grid;
    const firstColumn = Math.min(Math.max(Math.floor(box[X] / columnWidth - SLACK), 0), columns) | 0;
    const lastColumn =
      Math.max(Math.min(Math.floor(box[HIGH + X] / columnWidth + SLACK), columns - 1), -1) | 0;
    const firstRow = Math.min(Math.max(Math.floor(box[Z] / rowWidth - SLACK), 0), rows) | 0;
    const lastRow = Math.max(Math.min(Math.floor(box[HIGH + Z] / rowWidth + SLACK), rows - 1), -1) | 0;
    if (firstColumn > lastColumn || firstRow > lastRow) return;

    // Start from blocks about as large as the box, so that a small one costs the same on any grid.
    const reach = Math.max(lastColumn - firstColumn, lastRow - firstRow);
    if (reach < FEW_CELLS) return this.findInCells(out, box, firstRow, lastRow, firstColumn, lastColumn);
    let depth = levels.length - 1;
    while (depth > 0 && reach > 2 << levels[depth].shift) depth--;
    const { shift } = levels[depth];
    for (let row = firstRow >> shift; row <= lastRow >> shift; row++) {
      for (let column = firstColumn >> shift; column <= lastColumn >> shift; column++) {
        this.findInBlock(out, box, depth, row, column);
      }
    }
  }

  private findInCells(
    out: IdList,
    box: Float64Array,
    firstRow: number,
    lastRow: number,
    firstColumn: number,
    lastColumn: number,
  ): void {
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        cellParts.count = 0;
        this.appendCell(cellParts, row, column);
        for (let i = 0; i < cellParts.count; i++) {
          if (overlaps(box, 0, cellParts.boxes, BOX_SIZE * i, 3)) pushId(out, ~cellParts.links[i]);
        }
      }
    }
  }

  private findInBlock(out: IdList, box: Float64Array, depth: number, row: number, column: number): void {
    const { levels } = this;
    const level = levels[depth];
    if (row >= level.rows || column >= level.columns) return;
    if (!this.writeBlockBox(blockBox, 0, level, row, column) || !overlaps(box, 0, blockBox, 0, 3)) return;
    if (depth + 1 < levels.length) {
      for (let quarter = 0; quarter < 4; quarter++) {
        this.findInBlock(out, box, depth + 1, 2 * row + (quarter >> 1), 2 * column + (quarter & 1));
      }
      return;
    }
    this.loadChildren(cellParts, level.first + row * level.columns + column);
    for (let i = 0; i < cellParts.count; i++) {
      if (overlaps(box, 0, cellParts.boxes, BOX_SIZE * i, 3)) pushId(out, ~cellParts.links[i]);
    }
  }
}
