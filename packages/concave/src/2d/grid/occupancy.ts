// Which cells of a grid are filled, as a sparse bit tree: a block has a bit for each of its 4 × 4 cells, and a block
// of the next level has one for each of 4 × 4 blocks that holds anything. It takes a little over a bit a cell.

/** A block is `1 << BLOCK_SHIFT` children a side. */
export const BLOCK_SHIFT = 2;
export const BLOCK_SIDE = 4;

/** Lines are counted in groups of `1 << GROUP_SHIFT` too, so that a search passes empty ones quickly. */
const GROUP_SHIFT = 6;
const GROUP_SIZE = 64;

/** One level of the tree: blocks of `1 << shift` cells a side, row by row. */
export interface Level {
  readonly shift: number;
  readonly columns: number;
  readonly rows: number;
  /** The number of its first block. */
  readonly first: number;
}

/** A child's bit in its block's mask. */
export function bitOf(column: number, row: number): number {
  return 1 << (((row & 3) << BLOCK_SHIFT) | (column & 3));
}

/** The masks of a block's first column, and of its first row. */
export const FIRST_COLUMN = 0x1111;
export const FIRST_ROW = 0xf;

/** A bit for each of a block's four lines, of which the first is `start`, that lies from one line to another. */
function linesWithin(start: number, first: number, last: number, bitsEach: number): number {
  return (
    (1 << (bitsEach * Math.min(last + 1 - start, BLOCK_SIDE))) -
    (1 << (bitsEach * Math.max(first - start, 0)))
  );
}

/** How many cells are filled in each column, or in each row; and the first and last that have any. */
class Lines {
  first: number;
  last = -1;
  private readonly counts: Int32Array;
  private readonly groups: Int32Array;

  constructor(count: number) {
    this.first = count;
    this.counts = new Int32Array(count);
    this.groups = new Int32Array((count >> GROUP_SHIFT) + 1);
  }

  add(line: number): void {
    this.counts[line]++;
    this.groups[line >> GROUP_SHIFT]++;
    if (line < this.first) this.first = line;
    if (line > this.last) this.last = line;
  }

  remove(line: number): void {
    this.groups[line >> GROUP_SHIFT]--;
    if (--this.counts[line] > 0) return;
    if (this.first === this.last) {
      this.first = this.counts.length;
      this.last = -1;
    } else if (line === this.first) this.first = this.findFilled(line, 1);
    else if (line === this.last) this.last = this.findFilled(line, -1);
  }

  private findFilled(from: number, step: number): number {
    let line = from;
    while (this.counts[line] === 0) {
      if (this.groups[line >> GROUP_SHIFT] > 0) line += step;
      else line = step > 0 ? (line | (GROUP_SIZE - 1)) + 1 : (line & -GROUP_SIZE) - 1;
    }
    return line;
  }
}

export class Occupancy {
  /** From the root, which is block 0, down to the blocks of cells. */
  readonly levels: Level[] = [];
  readonly leaves: Level;
  readonly masks: Uint16Array;
  readonly columns: Lines;
  readonly rows: Lines;

  constructor(columns: number, rows: number) {
    let shift = BLOCK_SHIFT;
    while (Math.max(columns, rows) > 1 << shift) shift += BLOCK_SHIFT;
    let first = 0;
    for (; shift > 0; shift -= BLOCK_SHIFT) {
      const level = { shift, columns: ((columns - 1) >> shift) + 1, rows: ((rows - 1) >> shift) + 1, first };
      this.levels.push(level);
      first += level.columns * level.rows;
    }
    this.leaves = this.levels[this.levels.length - 1];
    this.masks = new Uint16Array(first);
    this.columns = new Lines(columns);
    this.rows = new Lines(rows);
  }

  has(column: number, row: number): boolean {
    return (this.masks[blockOf(this.leaves, column, row)] & bitOf(column, row)) !== 0;
  }

  /** Whether every cell is filled in a range: the first column and row, then the last. It may reach past the grid. */
  hasAll(range: Int32Array): boolean {
    const { masks, leaves, columns, rows } = this;
    if (range[0] < columns.first || range[1] < rows.first) return false;
    if (range[2] > columns.last || range[3] > rows.last) return false;
    for (let row = range[1] & -BLOCK_SIDE; row <= range[3]; row += BLOCK_SIDE) {
      const ofRows = linesWithin(row, range[1], range[3], BLOCK_SIDE);
      for (let column = range[0] & -BLOCK_SIDE; column <= range[2]; column += BLOCK_SIDE) {
        const wanted = ofRows & (FIRST_COLUMN * linesWithin(column, range[0], range[2], 1));
        if ((masks[blockOf(leaves, column, row)] & wanted) !== wanted) return false;
      }
    }
    return true;
  }

  /** Whether anything lies in the blocks of `1 << shift` cells a side that meet a range. */
  hasAnyBlock(range: Int32Array, shift: number): boolean {
    const { masks, levels } = this;
    const { first, columns } = levels[levels.length - (shift >> 1)];
    for (let row = range[1] >> shift; row <= range[3] >> shift; row++) {
      for (let column = range[0] >> shift; column <= range[2] >> shift; column++) {
        if (masks[first + row * columns + column] !== 0) return true;
      }
    }
    return false;
  }

  /** Fills an empty cell, or empties a filled one. */
  toggle(column: number, row: number): void {
    const { levels, masks } = this;
    if (this.has(column, row)) {
      this.columns.remove(column);
      this.rows.remove(row);
    } else {
      this.columns.add(column);
      this.rows.add(row);
    }
    for (let depth = levels.length - 1; depth >= 0; depth--) {
      const shift = levels[depth].shift - BLOCK_SHIFT;
      const bit = bitOf(column >> shift, row >> shift);
      // A block that holds anything else is as filled as it was.
      if (((masks[blockOf(levels[depth], column, row)] ^= bit) & ~bit) !== 0) return;
    }
  }

  depthOf(block: number): number {
    let depth = this.levels.length - 1;
    while (this.levels[depth].first > block) depth--;
    return depth;
  }
}

/** The block of a level that holds a cell. */
export function blockOf({ first, shift, columns }: Level, column: number, row: number): number {
  return first + (row >> shift) * columns + (column >> shift);
}
