// The tables of the spatial hash: a level for each class of size, and in each a hash chain for each cell.
import type { Dimension, IdList } from '@carom/core';
import { withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { clearBox, growBox } from '@carom/math/internal';
import { powerOfTwoAbove } from '../counts.js';
import { NO_SLOT } from '../proxies/id-table.js';
import type { DrawVisitor, ProxySet } from '../proxies/proxy-set.js';

/** Scrambles a cell's coordinates, but keeps runs of eight along x together, and so in one cache line. */
export function cellKey(x: number, y: number, z: number): number {
  const mixed = (Math.imul(x >> 3, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35)) | 0;
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 4) ^ (x & 7);
}

/** Allows for the rounding in a box's measured size. */
const REACH_SLACK = 1 + 2 * Number.EPSILON;

/** The boxes of one class of size. Each is filed once, in the cell that holds its lowest corner. */
export class Level {
  count = 0;
  /** The side of a cell, and one over it. The level for boxes that fit no cell has a side of Infinity. */
  cellSize = Infinity;
  inverse = 0.5;
  /** The longest side of any box since the level was reset, and a box around them all. */
  reach = 0.5;
  readonly bounds = new Float64Array(6);
  /** The first slot of each hash chain. Only the first `mask + 1` are in use. */
  heads = new Int32Array(0);
  mask = 0;
  private readonly dimension: Dimension;

  constructor(dimension: Dimension) {
    this.dimension = dimension;
  }

  reset(): void {
    this.count = 0;
    this.reach = 0;
    clearBox(this.bounds, this.dimension);
    this.resetChains(1);
  }

  /** Leaves this many empty chains, which is a power of two. */
  resetChains(count: number): void {
    if (count > this.heads.length) this.heads = new Int32Array(count);
    this.heads.fill(NO_SLOT, 0, count);
    this.mask = count - 1;
  }

  /**
   * Writes the first and last cell, on each axis, in which a box that meets the one at `boxes[at]` could be filed.
   * Returns false if there is none.
   */
  cover(cells: Float64Array, boxes: Float64Array, at: number): boolean {
    const { dimension, bounds, inverse } = this;
    const reach = this.reach * REACH_SLACK;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      if (boxes[at + low] > bounds[high] || boxes[at + high] < bounds[low]) return false;
      const first = boxes[at + low] - reach;
      const last = boxes[at + high];
      cells[low] = Math.floor((first > bounds[low] ? first : bounds[low]) * inverse);
      cells[high] = Math.floor((last < bounds[high] ? last : bounds[high]) * inverse);
    }
    return true;
  }

  /** How many cells a range holds, or `count + 1` if that is less or the level has no cells. */
  countCells(cells: Float64Array): number {
    const { dimension, count } = this;
    let product = 1;
    for (let axis = 0; axis < dimension; axis++) product *= cells[dimension + axis] - cells[axis] + 1;
    return product <= count && this.inverse > 0 ? product | 0 : count + 1;
  }
}

/** Each level's cells are this much wider than the last one's. */
const LEVEL_RATIO = 4;

/** The level for boxes that are infinite, or too large or far for all the others. */
const LAST_LEVEL = 24;

/** Up to 2⁵⁰ cells from the origin, cell coordinates count exactly. */
const MAX_CELL = 0x4000000000000;

/** What `levelOf` holds for a slot that is in no level. Otherwise it holds the level's number plus one. */
const UNFILED = 0;

/** Files each box of a proxy set in a hashed cell, at the finest level that it fits. */
export class Cells {
  readonly proxies: ProxySet;
  /** The side of the finest cells. It may change only while nothing is filed. */
  cellSize = 0.5;
  /** The levels that have been used since the last `clear`, coarsest first, lie at the front. */
  readonly levels: Level[] = [];
  levelCount = 0;
  /** For each slot, the next in its hash chain. */
  next = new Int32Array(0);
  private previous = new Int32Array(0);
  private keys = new Int32Array(0);
  private levelOf = new Uint8Array(0);
  private readonly levelsByNumber: (Level | undefined)[] = new Array<undefined>(LAST_LEVEL + 1).fill(
    undefined,
  );
  /** A bit for each level in use, and a bound on the slots that are filed. */
  private usedLevels = 0;
  private slotBound = 0;

  constructor(proxies: ProxySet) {
    this.proxies = proxies;
  }

  clear(): void {
    this.levelOf.fill(UNFILED, 0, this.slotBound);
    this.levelCount = this.usedLevels = this.slotBound = 0;
  }

  /** Makes room for all the proxy set's slots. */
  reserve(): void {
    const { count } = this.proxies;
    this.next = withRoom(this.next, count);
    this.previous = withRoom(this.previous, count);
    this.keys = withRoom(this.keys, count);
    this.levelOf = withRoom(this.levelOf, count);
    this.slotBound = Math.max(this.slotBound, count);
  }

  /** Files a box where it now lies. */
  file(slot: number): void {
    const { boxes, dimension } = this.proxies;
    const at = 2 * dimension * slot;
    let extent = 0;
    let distance = 0;
    for (let low = at; low < at + dimension; low++) {
      extent = Math.max(extent, boxes[low + dimension] - boxes[low]);
      distance = Math.max(distance, Math.abs(boxes[low]));
    }
    const needed = Math.max(extent, distance / MAX_CELL);
    let number = 0;
    for (let side = this.cellSize; number < LAST_LEVEL && !(needed <= side); side *= LEVEL_RATIO) number++;

    const level = this.useLevel(number);
    if (extent > level.reach) level.reach = extent;
    growBox(level.bounds, boxes, at, dimension);
    const x = Math.floor(boxes[at] * level.inverse) | 0;
    const y = Math.floor(boxes[at + 1] * level.inverse) | 0;
    const key = cellKey(x, y, dimension === 3 ? Math.floor(boxes[at + 2] * level.inverse) | 0 : 0);
    if (this.levelOf[slot] === number + 1 && this.keys[slot] === key) return;

    this.remove(slot);
    if (level.count > level.mask) this.growChains(level);
    level.count++;
    this.levelOf[slot] = number + 1;
    this.keys[slot] = key;
    this.link(level, slot);
  }

  remove(slot: number): void {
    if (slot >= this.slotBound || this.levelOf[slot] === UNFILED) return;
    const level = this.levelsByNumber[this.levelOf[slot] - 1] as Level;
    const before = this.previous[slot];
    const after = this.next[slot];
    if (before === NO_SLOT) level.heads[this.keys[slot] & level.mask] = after;
    else this.next[before] = after;
    if (after !== NO_SLOT) this.previous[after] = before;
    level.count--;
    this.levelOf[slot] = UNFILED;
  }

  rename(from: number, to: number): void {
    if (from >= this.slotBound || this.levelOf[from] === UNFILED) return;
    const { next, previous, keys, levelOf } = this;
    const level = this.levelsByNumber[levelOf[from] - 1] as Level;
    const before = (previous[to] = previous[from]);
    const after = (next[to] = next[from]);
    keys[to] = keys[from];
    levelOf[to] = levelOf[from];
    levelOf[from] = UNFILED;
    if (before === NO_SLOT) level.heads[keys[to] & level.mask] = to;
    else next[before] = to;
    if (after !== NO_SLOT) previous[after] = to;
  }

  /** Appends every slot of a level. */
  list(out: IdList, level: Level): void {
    const { levelOf, next } = this;
    const { count } = this.proxies;
    if (4 * level.count > count) {
      // Slots in their own order are kinder to the cache than chains are.
      const wanted = this.numberOf(level) + 1;
      for (let slot = 0; slot < count; slot++) if (levelOf[slot] === wanted) pushId(out, slot);
      return;
    }
    for (let chain = 0; chain <= level.mask; chain++) {
      for (let slot = level.heads[chain]; slot !== NO_SLOT; slot = next[slot]) pushId(out, slot);
    }
  }

  /** How many levels finer than this one there could be. */
  numberOf(level: Level): number {
    return this.levelsByNumber.indexOf(level);
  }

  private useLevel(number: number): Level {
    const level = (this.levelsByNumber[number] ??= new Level(this.proxies.dimension));
    if ((this.usedLevels & (1 << number)) === 0) this.openLevel(level, number);
    return level;
  }

  private openLevel(level: Level, number: number): void {
    const { levels } = this;
    level.reset();
    level.cellSize = number === LAST_LEVEL ? Infinity : this.cellSize;
    for (let i = 0; i < number; i++) level.cellSize *= LEVEL_RATIO;
    level.inverse = 1 / level.cellSize;
    this.usedLevels |= 1 << number;
    let place = this.levelCount++;
    levels[place] = level;
    for (; place > 0 && levels[place - 1].cellSize < level.cellSize; place--)
      levels[place] = levels[place - 1];
    levels[place] = level;
  }

  private link(level: Level, slot: number): void {
    const chain = this.keys[slot] & level.mask;
    const after = level.heads[chain];
    level.heads[chain] = slot;
    this.previous[slot] = NO_SLOT;
    this.next[slot] = after;
    if (after !== NO_SLOT) this.previous[after] = slot;
  }

  private growChains(level: Level): void {
    const { next } = this;
    // String every slot on one chain, then deal them out again.
    let all = NO_SLOT;
    for (let chain = 0; chain <= level.mask; chain++) {
      for (let slot = level.heads[chain], after; slot !== NO_SLOT; slot = after) {
        after = next[slot];
        next[slot] = all;
        all = slot;
      }
    }
    // Eightfold growth spares most of this work, and no level needs more chains than the proxy set has boxes.
    level.resetChains(
      powerOfTwoAbove(Math.max(level.count + 1, Math.min(8 * level.count, this.proxies.count))),
    );
    for (let slot = all, after; slot !== NO_SLOT; slot = after) {
      after = next[slot];
      this.link(level, slot);
    }
  }
}

/**
 * Appends the slots that are filed in a range of a level's cells, and whose boxes meet the one at `boxes[at]`.
 *
 * @returns How many boxes it tested.
 */
export type Gather = (
  out: IdList,
  cells: Cells,
  level: Level,
  range: Float64Array,
  boxes: Float64Array,
  at: number,
) => number;

/** Shows each cell in which a box is filed, once. */
export function drawCells(cells: Cells, visit: DrawVisitor): void {
  const { boxes, dimension } = cells.proxies;
  const aabb = new Float64Array(2 * dimension);
  for (let i = 0; i < cells.levelCount; i++) {
    const level = cells.levels[i];
    if (level.cellSize === Infinity) continue;
    const number = cells.numberOf(level);
    for (let chain = 0; chain <= level.mask; chain++) {
      for (let slot = level.heads[chain]; slot !== NO_SLOT; slot = cells.next[slot]) {
        if (!isLastInCell(cells, level, slot)) continue;
        for (let axis = 0; axis < dimension; axis++) {
          const cell = Math.floor(boxes[2 * dimension * slot + axis] * level.inverse);
          aabb[axis] = cell * level.cellSize;
          aabb[dimension + axis] = (cell + 1) * level.cellSize;
        }
        visit(aabb, number);
      }
    }
  }
}

function isLastInCell({ proxies, next }: Cells, { inverse }: Level, slot: number): boolean {
  const { boxes, dimension } = proxies;
  for (let other = next[slot]; other !== NO_SLOT; other = next[other]) {
    let isSame = true;
    for (let axis = 0; isSame && axis < dimension; axis++) {
      const cell = Math.floor(boxes[2 * dimension * slot + axis] * inverse);
      isSame = cell === Math.floor(boxes[2 * dimension * other + axis] * inverse);
    }
    if (isSame) return false;
  }
  return true;
}
