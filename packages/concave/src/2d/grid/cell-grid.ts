/**
 * A 2D composite whose parts lie in the cells of a grid: a tile map or a pixel mask.
 *
 * A small box reads its cells by index, and most rays are a `GridRay`. For all else, the blocks of the `Occupancy` are its tree, which a query walks
 * from where it lies, outward: first its own block, then what lies beyond each side of that. What is beyond a side is
 * the block's siblings there, and what is beyond that side of its parent. So a cast steps from block to block, takes
 * longer steps over empty ground, and costs the same on a grid of any size.
 */
import type { Hit, IdList, LocalRay, PartNodes } from '@carom/core';
import { createPart, type Part } from '@carom/core/2d';
import { MAX_CHILDREN } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { checkLimit, invalid } from '@carom/math/internal';
import { createScratchPolygon, setPolygon } from '@carom/shapes/internal/2d';
import { Composite, EDITS, scratchParts } from '../../composite/composite.js';
import { SPACE } from '../composite/space.js';
import { GridRay, type RayGrid } from './grid-ray.js';
import { bitOf, BLOCK_SHIFT, BLOCK_SIDE, blockOf, FIRST_COLUMN, FIRST_ROW, Occupancy } from './occupancy.js';
import { type Cells, fullPiece, inGrid, type Piece } from './piece.js';
import { findSolidBlock } from './solid-block.js';

/** Parts and nodes are numbered with 32-bit integers. */
const MAX_INDICES = 2_000_000_000;

/** A side is an index into a box: least x, least y, greatest x, greatest y. */
const SIDES = 4;
const ALL_CHILDREN = 0xffff;

/** A box is widened by this much of a cell, which covers the rounding of its quotients. */
const SLACK = 1e-6;
/** Up to this many cells, a box is quicker answered by reading them than by the tree. */
const FEW_CELLS = 64;

/** The first column and row, then the last, of the cells that a box may meet. */
const range = new Int32Array(4);
/** The column and row of a part. */
const place = new Int32Array(2);
const pieceBox = new Float64Array(4);
const corners = new Float64Array(8);
const scratchBlock = /* @__PURE__ */ scratchParts(() => createScratchPolygon(4));
const gridRay = /* @__PURE__ */ new GridRay();

/** The siblings beyond a side of a block. Those at a corner go with the sides across x. */
function siblingsBeyond(side: number, column: number, row: number): number {
  const columnsBefore = (1 << (column & 3)) - 1;
  const ownColumn = FIRST_COLUMN << (column & 3);
  const own = bitOf(column, row);
  if (side === 0) return FIRST_COLUMN * columnsBefore;
  if (side === 2) return ALL_CHILDREN & ~(FIRST_COLUMN * columnsBefore) & ~ownColumn;
  return ownColumn & (side === 1 ? own - 1 : -2 * own);
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * A cell's first piece is part `row * columns + column`, and each further piece is a whole grid's count later. Nodes
 * are the blocks, then what is beyond each side of each block, and then, for each part, its cell's pieces from it on.
 */
export abstract class CellGrid extends Composite<2> implements RayGrid {
  version = 0;
  readonly clock = EDITS;
  readonly childOf: ((part: number) => number) | undefined;
  readonly cellSize: number;
  readonly cells: Cells;
  private readonly cellCount: number;
  readonly occupancy: Occupancy;
  /** Whether every cell is full or empty. */
  private readonly isPlain: boolean;
  protected readonly full: readonly Piece[];
  /** A box, in a cell's own frame, that holds the cell and any piece. */
  readonly reach: Float64Array;

  /** `fillings` are all that `piecesAt` may give, but for a full cell. */
  constructor(cells: Cells, fillings: readonly (readonly Piece[])[] = []) {
    const { columns, rows, cellWidth, cellHeight } = cells;
    const cellCount = columns * rows;
    const mostPieces = fillings.reduce((most, { length }) => Math.max(most, length), 1);
    checkLimit(cellCount * mostPieces, MAX_INDICES, 'cells times the convex pieces of the most complex');
    super(SPACE, cellCount * mostPieces);
    this.cellSize = Math.min(cellWidth, cellHeight);
    this.cells = cells;
    this.cellCount = cellCount;
    this.occupancy = new Occupancy(columns, rows);
    this.full = [fullPiece(cells, createPart())];
    this.isPlain = fillings.every(({ length }) => length === 0);
    this.childOf = mostPieces > 1 ? (part) => part % cellCount : undefined;
    this.reach = Float64Array.of(0, 0, cellWidth, cellHeight).map((own, side) =>
      fillings.flat().reduce((far, { box }) => (side < 2 ? Math.min : Math.max)(far, box[side]), own),
    );
  }

  /** What fills a cell that is not empty. */
  abstract piecesAt(cell: number): readonly Piece[];

  /** A subclass's constructor ends by calling this. */
  protected fill(isFilled: (cell: number) => boolean): void {
    const { columns, rows } = this.cells;
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (isFilled(cell++)) this.occupancy.toggle(column, row);
      }
    }
    this.fitBounds();
  }

  protected isFilled(column: number, row: number): boolean {
    return this.occupancy.has(column, row);
  }

  /** Follows an edit to a cell. */
  protected setFilled(column: number, row: number, isFilled: boolean): void {
    if (isFilled !== this.occupancy.has(column, row)) {
      this.occupancy.toggle(column, row);
      this.fitBounds();
    }
    this.version++;
    EDITS.version++;
  }

  /** Returns a cell's index, or throws an error that calls the arguments by these names. */
  protected checkCell(column: number, row: number, columnName: string, rowName: string): number {
    const { columns, rows } = this.cells;
    if (!(Number.isInteger(column) && column >= 0 && column < columns))
      throw invalid(columnName, `an integer from 0 to ${columns - 1}`, column);
    if (!(Number.isInteger(row) && row >= 0 && row < rows))
      throw invalid(rowName, `an integer from 0 to ${rows - 1}`, row);
    return row * columns + column;
  }

  loadBox(out: Float64Array, index: number): boolean {
    const piece = this.findPiece(index);
    this.writeBox(out, 0, piece.box, place[0], place[1], place[0], place[1]);
    return piece.isBox;
  }

  loadBlock(out: Part, index: number): void {
    if (!this.isPlain) return this.writePart(out, index);
    const { box } = this.findPiece(index);
    findSolidBlock(range, this.occupancy, place[0], place[1]);
    this.writeBox(pieceBox, 0, box, range[0], range[1], range[2], range[3]);
    corners[0] = corners[6] = pieceBox[0];
    corners[1] = corners[3] = pieceBox[1];
    corners[2] = corners[4] = pieceBox[2];
    corners[5] = corners[7] = pieceBox[3];
    setPolygon(scratchBlock(out), corners, 0);
  }

  castPlainRay(out: Omit<Hit, 'dimension'>, ray: LocalRay, worldOrigin: Float64Array): boolean | undefined {
    out.backFace = false;
    return gridRay.cast(out, ray, worldOrigin, this);
  }

  protected writePart(out: Part, index: number): void {
    this.findPiece(index).load(out, this.cells, place[0], place[1]);
  }

  protected findParts(out: IdList, box: Float64Array): void {
    this.findRange(box);
    const firstColumn = range[0];
    const lastColumn = range[2];
    const lastRow = range[3];
    if (firstColumn > lastColumn || range[1] > lastRow) return;
    if ((lastColumn - firstColumn + 1) * (lastRow - range[1] + 1) > FEW_CELLS)
      return this.findInBlock(out, box, 0, 0, 0);
    const { masks, leaves } = this.occupancy;
    for (let row = range[1]; row <= lastRow; row++) {
      const start = leaves.first + (row >> BLOCK_SHIFT) * leaves.columns;
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (masks[start + (column >> BLOCK_SHIFT)] & bitOf(column, row))
          this.findInCell(out, box, column, row);
      }
    }
  }

  get nodeCount(): number {
    return this.firstPieceNode + (this.childOf === undefined ? 0 : this.partCount);
  }

  loadChildren(out: PartNodes, node: number): void {
    const { occupancy, firstPieceNode } = this;
    const { levels, masks } = occupancy;
    if (!(Number.isInteger(node) && node >= 0 && node < this.nodeCount)) {
      throw invalid('node', '0, or a link from an earlier call', node);
    }
    out.count = 0;
    if (node >= firstPieceNode) return this.appendPieces(out, node - firstPieceNode);
    const block = node < masks.length ? node : ((node - masks.length) / SIDES) | 0;
    const depth = occupancy.depthOf(block);
    const { first, columns } = levels[depth];
    const row = ((block - first) / columns) | 0;
    const column = block - first - row * columns;
    if (node === block) return this.appendChildren(out, depth, column, row, ALL_CHILDREN);
    if (depth === 0) return;
    const side = (node - masks.length) % SIDES;
    const parentColumn = column >> BLOCK_SHIFT;
    const parentRow = row >> BLOCK_SHIFT;
    this.appendChildren(out, depth - 1, parentColumn, parentRow, siblingsBeyond(side, column, row));
    this.appendBeyond(out, depth - 1, parentColumn, parentRow, side);
  }

  loadAround(out: PartNodes, box: Float64Array): void {
    const { levels, masks } = this.occupancy;
    const { columns, rows } = this.cells;
    this.findRange(box);
    const width = Math.max(range[2] - range[0], range[3] - range[1]);
    let depth = levels.length - 1;
    while (depth > 0 && width > 1 << levels[depth].shift) depth--;
    if (depth === 0) return this.loadChildren(out, 0);
    const level = levels[depth];
    const column = Math.min(Math.max((range[0] + range[2]) >> 1, 0), columns - 1) >> level.shift;
    const row = Math.min(Math.max((range[1] + range[3]) >> 1, 0), rows - 1) >> level.shift;
    out.count = 0;
    if (masks[level.first + row * level.columns + column] !== 0) this.appendBlock(out, depth, column, row);
    for (let side = 0; side < SIDES; side++) this.appendBeyond(out, depth, column, row, side);
  }

  private get firstPieceNode(): number {
    return (1 + SIDES) * this.occupancy.masks.length;
  }

  private fitBounds(): void {
    const { columns, rows } = this.occupancy;
    if (columns.last < 0) this.localBounds.fill(0);
    else this.writeBox(this.localBounds, 0, this.reach, columns.first, rows.first, columns.last, rows.last);
  }

  /** Writes the box that holds a box of a cell's own frame, in each of some cells. */
  private writeBox(
    out: Float64Array,
    at: number,
    box: Float64Array,
    firstColumn: number,
    firstRow: number,
    lastColumn: number,
    lastRow: number,
  ): void {
    const { cellWidth, cellHeight } = this.cells;
    out[at] = inGrid(box[0], firstColumn, cellWidth);
    out[at + 1] = inGrid(box[1], firstRow, cellHeight);
    out[at + 2] = inGrid(box[2], lastColumn, cellWidth);
    out[at + 3] = inGrid(box[3], lastRow, cellHeight);
  }

  /** Returns a part's piece, and sets `place`. */
  private findPiece(index: number): Piece {
    const { cells, cellCount } = this;
    const piece = index < cellCount ? 0 : (index / cellCount) | 0;
    const cell = index - piece * cellCount;
    const row = (place[1] = (cell / cells.columns) | 0);
    place[0] = cell - row * cells.columns;
    return this.isPlain ? this.full[0] : (this.piecesAt(cell)[piece] ?? this.full[0]);
  }

  /** The quotients may be a little off, so each errs outward and is then checked against its cell's own side. */
  private findRange(box: Float64Array): void {
    const { reach, cells } = this;
    for (let low = 0, high = 2; low < 2; low++, high++) {
      const size = low === 0 ? cells.cellWidth : cells.cellHeight;
      const count = low === 0 ? cells.columns : cells.rows;
      const from = (box[low] - reach[high]) / size + (1 - SLACK);
      const to = (box[high] - reach[low]) / size + SLACK;
      const first = from < 0 ? 0 : from < count ? from | 0 : count;
      const last = to < 0 ? -1 : to < count ? to | 0 : count - 1;
      range[low] = inGrid(reach[high], first, size) < box[low] ? first + 1 : first;
      range[high] = inGrid(reach[low], last, size) > box[high] ? last - 1 : last;
    }
  }

  /** Here `column` and `row` are those of the block's first cell. */
  private findInBlock(out: IdList, box: Float64Array, depth: number, column: number, row: number): void {
    const { levels, masks } = this.occupancy;
    const side = 1 << (levels[depth].shift - BLOCK_SHIFT);
    for (let bits = masks[blockOf(levels[depth], column, row)]; bits !== 0; bits &= bits - 1) {
      const child = lowestBit(bits);
      const x = column + (child & 3) * side;
      const y = row + (child >> BLOCK_SHIFT) * side;
      if (x > range[2] || y > range[3] || x + side <= range[0] || y + side <= range[1]) continue;
      if (side === 1) this.findInCell(out, box, x, y);
      else this.findInBlock(out, box, depth + 1, x, y);
    }
  }

  private findInCell(out: IdList, box: Float64Array, column: number, row: number): void {
    const cell = row * this.cells.columns + column;
    if (this.isPlain) return pushId(out, cell);
    const pieces = this.piecesAt(cell);
    for (let i = 0; i < pieces.length; i++) {
      this.writeBox(pieceBox, 0, pieces[i].box, column, row, column, row);
      if (pieceBox[0] <= box[2] && pieceBox[1] <= box[3] && pieceBox[2] >= box[0] && pieceBox[3] >= box[1])
        pushId(out, cell + i * this.cellCount);
    }
  }

  /** Appends those of a block's children that are in a mask. */
  private appendChildren(out: PartNodes, depth: number, column: number, row: number, mask: number): void {
    const { levels, masks } = this.occupancy;
    const { first, columns, shift } = levels[depth];
    for (let bits = masks[first + row * columns + column] & mask; bits !== 0; bits &= bits - 1) {
      const child = lowestBit(bits);
      const x = column * BLOCK_SIDE + (child & 3);
      const y = row * BLOCK_SIDE + (child >> BLOCK_SHIFT);
      if (shift === BLOCK_SHIFT) this.appendCell(out, x, y);
      else this.appendBlock(out, depth + 1, x, y);
    }
  }

  /** A block's box is that of its children that hold anything. */
  private appendBlock(out: PartNodes, depth: number, column: number, row: number): void {
    const { occupancy } = this;
    const level = occupancy.levels[depth];
    const block = level.first + row * level.columns + column;
    const mask = occupancy.masks[block];
    const filledColumns = (mask | (mask >> 4) | (mask >> 8) | (mask >> 12)) & FIRST_ROW;
    const shift = level.shift - BLOCK_SHIFT;
    const x = column * BLOCK_SIDE;
    const y = row * BLOCK_SIDE;
    this.writeBox(
      out.boxes,
      4 * out.count,
      this.reach,
      Math.max((x + lowestBit(filledColumns)) << shift, occupancy.columns.first),
      Math.max((y + (lowestBit(mask) >> BLOCK_SHIFT)) << shift, occupancy.rows.first),
      Math.min(((x + 32 - Math.clz32(filledColumns)) << shift) - 1, occupancy.columns.last),
      Math.min(((y + 1 + ((31 - Math.clz32(mask)) >> BLOCK_SHIFT)) << shift) - 1, occupancy.rows.last),
    );
    out.links[out.count++] = block;
  }

  private appendBeyond(out: PartNodes, depth: number, column: number, row: number, side: number): void {
    const { levels, masks, columns, rows } = this.occupancy;
    const level = levels[depth];
    const { shift } = level;
    const firstColumn = side === 2 ? Math.max((column + 1) << shift, columns.first) : columns.first;
    const firstRow = side === 3 ? Math.max((row + 1) << shift, rows.first) : rows.first;
    const lastColumn = side === 0 ? Math.min((column << shift) - 1, columns.last) : columns.last;
    const lastRow = side === 1 ? Math.min((row << shift) - 1, rows.last) : rows.last;
    if (firstColumn > lastColumn || firstRow > lastRow) return;
    this.writeBox(out.boxes, 4 * out.count, this.reach, firstColumn, firstRow, lastColumn, lastRow);
    out.links[out.count++] = masks.length + SIDES * (level.first + row * level.columns + column) + side;
  }

  private appendCell(out: PartNodes, column: number, row: number): void {
    const cell = row * this.cells.columns + column;
    const pieces = this.piecesAt(cell);
    const isOne = pieces.length === 1;
    this.writeBox(out.boxes, 4 * out.count, isOne ? pieces[0].box : this.reach, column, row, column, row);
    out.links[out.count++] = isOne ? ~cell : this.firstPieceNode + cell;
  }

  /** Lists a cell's pieces from a part on. If they are too many, the last child stands for the rest. */
  private appendPieces(out: PartNodes, from: number): void {
    const { cellCount } = this;
    const cell = from % cellCount;
    const column = cell % this.cells.columns;
    const row = (cell - column) / this.cells.columns;
    const pieces = this.piecesAt(cell);
    for (let i = (from - cell) / cellCount; i < pieces.length && out.count < MAX_CHILDREN; i++) {
      const isRest = out.count === MAX_CHILDREN - 1;
      const part = cell + i * cellCount;
      this.writeBox(out.boxes, 4 * out.count, isRest ? this.reach : pieces[i].box, column, row, column, row);
      out.links[out.count++] = isRest ? this.firstPieceNode + part : ~part;
    }
  }
}
