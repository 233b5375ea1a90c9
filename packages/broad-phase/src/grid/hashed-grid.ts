/**
 * A hierarchical spatial hash (Mirtich 1996, "Impulse-based Dynamic Simulation of Rigid Body Systems").
 *
 * Each box is filed once, by its lowest corner, in the finest grid whose cells are as large as it is, and cells are
 * hashed so that space needs no bounds. A query looks at each level in turn. To find all pairs from nothing, it
 * leaves the grid aside for sweep and prune.
 *
 * A grid cannot skip empty space, so a tree is built beside it when a ray, a frustum or a search for the nearest boxes
 * first needs one. The tree also takes over where the grid or the sweep tests far more boxes than it finds, as among
 * long rods.
 */
import type { IdList, PairList } from '@carom/core';
import { checkKeys, checkNumber, invalid, overlaps } from '@carom/math/internal';
import { DynamicTree } from '../bvh/dynamic/dynamic-tree.js';
import type { Backlog, Follower } from '../proxies/backlog.js';
import type { SlotSet } from '../proxies/change-sets.js';
import type { BoxIndex, DrawVisitor, IndexFactory, ProxySet } from '../proxies/proxy-set.js';
import type { ProxyStore } from '../proxies/proxy-store.js';
import { Waste } from '../proxies/waste.js';
import type { NearestSearch } from '../queries/nearest.js';
import type { Planes } from '../queries/planes.js';
import type { Ray } from '../queries/ray.js';
import { sweepPairs } from '../sweep/sweep-and-prune.js';
import { Union } from '../sweep/union.js';
import { chooseCellSize, MIN_CELL_SIZE } from './cell-size.js';
import { Cells, drawCells, type Gather, type Level } from './cells.js';

/**
 * Options for a new `SpatialHash`.
 *
 * @example
 * ```ts
 * import { SpatialHash } from '@carom/broad-phase';
 *
 * const grid = new SpatialHash({ cellSize: 1.2 }); // for boxes of about one unit
 * ```
 */
export interface SpatialHashOptions {
  /**
   * The side of the finest cells, in world units. A little more than most boxes' longest side is best. Left out,
   * it is chosen from the boxes, and follows them as they change. It affects speed, never results.
   */
  readonly cellSize?: number | undefined;
}

/** The grid is laid afresh after this many changes for each box, which keeps its cost small. */
const CHANGES_PER_REFILE = 8;

/** Each box that a query finds excuses this many tests. Looking in a cell, or at a box in it, counts as half a test. */
const TESTS_PER_FIND = 8;

/** The first and last cell to look in, on each axis. */
const range = new Float64Array(6);

/** Checks the options of a `SpatialHash`, and returns what makes its grids. */
export function gridFactory(gather: Gather, options: SpatialHashOptions | undefined): IndexFactory {
  if (options !== undefined) checkKeys(options, ['cellSize'], 'options');
  const cellSize = options?.cellSize;
  if (cellSize !== undefined && checkNumber(cellSize, 'options.cellSize') < MIN_CELL_SIZE) {
    throw invalid('options.cellSize', `at least ${MIN_CELL_SIZE}, or left out`, cellSize);
  }
  return (proxies) => new HashedGrid(proxies, gather, cellSize);
}

/** The index of a `SpatialHash`. Each dimension brings its own unrolled `gather`. */
class HashedGrid implements BoxIndex, Follower {
  private readonly cells: Cells;
  private readonly gather: Gather;
  private readonly proxies: ProxySet;
  private readonly isSizeFixed: boolean;
  private readonly backlog: Backlog;
  private readonly tree: DynamicTree;
  private readonly gridWaste: Waste;
  private readonly sweepWaste: Waste;
  private readonly unionWaste: Waste;
  private union: Union | undefined = undefined;
  /** Whether the last `refresh` was of the tree, and not of the grid. */
  private queriesTree = false;
  /** How many boxes there were when all were last filed, and how many changes have come since. */
  private filedCount = 0;
  private changes = 0;

  constructor(proxies: ProxySet, gather: Gather, cellSize: number | undefined) {
    this.proxies = proxies;
    this.gather = gather;
    this.cells = new Cells(proxies);
    this.cells.cellSize = cellSize ?? 1;
    this.isSizeFixed = cellSize !== undefined;
    this.backlog = proxies.follow(this);
    this.tree = new DynamicTree(proxies, 'sah');
    this.gridWaste = new Waste(proxies);
    this.sweepWaste = new Waste(proxies);
    this.unionWaste = new Waste(proxies);
  }

  /** The grid, brought up to date. */
  freshCells(): Cells {
    this.proxies.catchUp(this.backlog);
    return this.cells;
  }

  refresh(): void {
    this.queriesTree = this.gridWaste.isTooHigh;
    if (this.queriesTree) this.tree.refresh();
    else this.freshCells();
  }

  update(stale: SlotSet): void {
    const { cells, filedCount } = this;
    const { count } = this.proxies;
    this.changes += stale.count;
    if (count > 2 * filedCount || 4 * count < filedCount || this.changes > CHANGES_PER_REFILE * count + 64) {
      return this.refile();
    }
    cells.reserve();
    for (let i = 0; i < stale.count; i++) if (stale.slots[i] < count) cells.file(stale.slots[i]);
  }

  remove(slot: number): void {
    this.cells.remove(slot);
  }

  rename(from: number, to: number): void {
    this.cells.rename(from, to);
  }

  clear(): void {
    this.cells.clear();
    this.filedCount = 0;
  }

  query(out: IdList, boxes: Float64Array, at: number): void {
    if (this.queriesTree) return this.tree.query(out, boxes, at);
    const { cells, gridWaste } = this;
    const first = out.count;
    let tests = 0;
    for (let i = 0; i < cells.levelCount; i++) {
      const level = cells.levels[i];
      if (!level.cover(range, boxes, at)) continue;
      const cellCount = level.countCells(range);
      tests += cellCount;
      if (cellCount <= level.count) tests += this.gather(out, cells, level, range, boxes, at);
      else this.scan(out, level, boxes, at);
    }
    gridWaste.add((tests >> 1) - TESTS_PER_FIND * (out.count - first));
    if (gridWaste.isTooHigh) this.refresh();
  }

  castRay(ray: Ray): void {
    this.tree.castRay(ray);
  }

  queryPlanes(out: IdList, planes: Planes): void {
    this.tree.queryPlanes(out, planes);
  }

  nearest(search: NearestSearch): void {
    this.tree.nearest(search);
  }

  draw(visit: DrawVisitor): void {
    drawCells(this.freshCells(), visit);
  }

  findPairs(out: PairList): void {
    if (!this.sweepWaste.isTooHigh) {
      if (sweepPairs(out, this.proxies)) return;
      this.sweepWaste.giveUp();
    }
    this.tree.findPairs(out);
  }

  findPairsWith(out: PairList, statics: ProxySet): boolean {
    if (this.unionWaste.isTooHigh) return false;
    if ((this.union ??= new Union(this.proxies, statics)).findPairs(out)) return true;
    this.unionWaste.giveUp();
    return false;
  }

  /** Files every box again, which refreshes the cell size and tightens what the levels know of their boxes. */
  private refile(): void {
    const { cells } = this;
    const { count } = this.proxies;
    cells.clear();
    cells.reserve();
    if (!this.isSizeFixed && count > 0) chooseCellSize(cells);
    for (let slot = 0; slot < count; slot++) cells.file(slot);
    this.filedCount = count;
    this.changes = 0;
  }

  /** Tests every box of a level, for when it has fewer boxes than the query has cells. */
  private scan(out: IdList, level: Level, query: Float64Array, at: number): void {
    const { boxes, dimension } = this.proxies;
    let kept = out.count;
    this.cells.list(out, level);
    const { ids, count } = out;
    for (let i = kept; i < count; i++) {
      if (overlaps(boxes, 2 * dimension * ids[i], query, at, dimension)) ids[kept++] = ids[i];
    }
    out.count = kept;
  }
}

/** The side of the finest cells for the moving boxes or, if there are none, for the static ones. */
export function cellSizeOf({ moving, statics }: ProxyStore): number {
  return ((moving.count > 0 ? moving : statics).index as HashedGrid).freshCells().cellSize;
}
