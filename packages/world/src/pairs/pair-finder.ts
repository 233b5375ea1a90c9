/**
 * Holds what the broad phase finds against the pair table, and so learns which pairs are new, which have gone and
 * which must be tested again. While few bodies have changed, it asks only about those.
 */
import type { BroadPhase, Dimension } from '@carom/core';
import { createIdList, createPairList, withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { CaromError } from '@carom/math/internal';
import type { Bodies } from '../bodies/bodies.js';
import { ADDED, CHANGED } from '../bodies/body-table.js';
import { PADDING } from '../bodies/shape-traits.js';
import { NONE } from './chains.js';
import { IN_REACH, LIVE, type PairTable } from './pair-table.js';
import { sortRows } from './radix-sort.js';
import { TestQueue } from './test-queue.js';

export type PairFilter = (a: number, b: number) => boolean;

/** The most pairs in a world. At this many, their contacts still fit the heap that engines give by default. */
const MAX_WORLD_PAIRS = 4_000_000;

/** Once more than this fraction of the bodies has changed, it is quicker to go over every pair. */
const BULK_FRACTION = 0.25;

export class PairFinder<D extends Dimension> {
  readonly tests: TestQueue<D>;
  /** The rows whose pairs have gone. They are still in the table. */
  readonly gone = createIdList();
  /** What the broad phase found, which were `foundCount` pairs, and then those of them that are new. */
  readonly pairs = createPairList();
  foundCount = 0;
  private readonly added = createIdList();
  private readonly changed = createIdList();
  private readonly rows = createIdList();
  private spare = new Uint32Array(0);
  /** The stamp of the rows whose pairs the broad phase has found in this frame. The next marks those visited. */
  private stamp = 0;
  private readonly bodies: Bodies<D>;
  private readonly table: PairTable;
  private readonly filter: PairFilter | undefined;
  private readonly culls: boolean;

  constructor(bodies: Bodies<D>, table: PairTable, filter: PairFilter | undefined, culls: boolean) {
    this.bodies = bodies;
    this.table = table;
    this.filter = filter;
    this.culls = culls;
    this.tests = new TestQueue(bodies);
  }

  /** Fills `tests` and `gone`, and gives each new pair a row. If it throws, the table is as it was. */
  find(testsAll: boolean): void {
    const { bodies, filter, pairs, changed } = this;
    const { broadPhase } = bodies;
    const needsAll = testsAll || filter !== undefined;
    this.tests.count = this.added.count = this.foundCount = this.gone.count = 0;
    if (!needsAll && bodies.changeCount === 0) return;

    this.stamp = (this.stamp + 2) | 0;
    if (!needsAll && bodies.changeCount <= BULK_FRACTION * bodies.size && listsSomePairs(broadPhase)) {
      bodies.listChanged(changed);
      broadPhase.pairsOf(pairs, changed);
      this.foundCount = pairs.count;
      this.matchRows();
      this.visitChanged();
    } else {
      broadPhase.pairs(pairs);
      this.foundCount = pairs.count;
      if (filter !== undefined) this.applyFilter(filter);
      this.matchRows();
      this.visitAll(testsAll);
    }
    this.addRows();
    this.tests.sortByKind();
  }

  /** Takes the new pairs out of the table again. */
  undo(): void {
    for (let i = 0; i < this.added.count; i++) this.table.remove(this.added.ids[i]);
  }

  /** The pairs are sorted first, so that a filter with a memory is asked in one order whatever came before. */
  private applyFilter(filter: PairFilter): void {
    const { ids, count } = this.pairs;
    this.sortPairs();
    let kept = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      if (!filter(ids[at], ids[at + 1])) continue;
      ids[kept++] = ids[at];
      ids[kept++] = ids[at + 1];
    }
    this.pairs.count = kept >> 1;
  }

  /** Drops the pairs whose bounding balls are out of reach. It has no branch on them, so their reads overlap. */
  private dropDistant(): void {
    const { bodies } = this;
    const { poses, radii } = bodies;
    const { poseSize, dimension } = bodies.space;
    const { ids, count } = this.pairs;
    const gap = PADDING * bodies.maxDistance;
    let kept = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      const slotA = bodies.knownSlotOf((ids[kept] = ids[at]));
      const slotB = bodies.knownSlotOf((ids[kept + 1] = ids[at + 1]));
      const x = poses[slotB * poseSize] - poses[slotA * poseSize];
      const y = poses[slotB * poseSize + 1] - poses[slotA * poseSize + 1];
      const z = dimension === 3 ? poses[slotB * poseSize + 2] - poses[slotA * poseSize + 2] : 0;
      const reach = radii[slotA] + radii[slotB] + gap;
      kept += 2 * +(x * x + y * y + z * z <= reach * reach);
    }
    this.pairs.count = kept >> 1;
  }

  /** Stamps the rows of the pairs that the table has, and leaves only the new ones in `pairs`. */
  private matchRows(): void {
    if (this.culls) this.dropDistant();
    const { bodies, table, stamp } = this;
    const { flags, hasNewBodies } = bodies;
    const { ids, count } = this.pairs;
    let kept = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      // A body added under an old id is not the body that left.
      const isNew =
        hasNewBodies && (flags[bodies.knownSlotOf(ids[at])] | flags[bodies.knownSlotOf(ids[at + 1])]) & ADDED;
      const row = isNew ? NONE : table.find(ids, at);
      if (row !== NONE) table.stamps[row] = stamp;
      else {
        ids[kept++] = ids[at];
        ids[kept++] = ids[at + 1];
      }
    }
    this.pairs.count = kept >> 1;
  }

  /** The pairs in reach go in the order in which they are reported, so their results are read as they were written. */
  private visitAll(testsAll: boolean): void {
    const { sorted, states, end } = this.table;
    for (let i = 0; i < sorted.count; i++) this.visit(sorted.ids[i] | 0, testsAll);
    for (let row = 0; row < end; row++)
      if ((states[row] & (LIVE | IN_REACH)) === LIVE) this.visit(row, testsAll);
  }

  private visitChanged(): void {
    const { changed, rows } = this;
    const { stamps } = this.table;
    const visited = (this.stamp + 1) | 0;
    rows.count = 0;
    for (let i = 0; i < changed.count; i++) this.table.listRows(rows, changed.ids[i]);
    for (let i = 0; i < rows.count; i++) {
      const row = rows.ids[i];
      if (stamps[row] !== visited) this.visit(row, false);
      stamps[row] = visited;
    }
  }

  /** Lists a row as gone if the broad phase did not find its pair, or else its test if it needs one. */
  private visit(row: number, testsAll: boolean): void {
    const { bodies } = this;
    const { ids, stamps } = this.table;
    if (stamps[row] !== this.stamp) {
      pushId(this.gone, row);
      return;
    }
    const slotA = bodies.knownSlotOf(ids[2 * row]);
    const slotB = bodies.knownSlotOf(ids[2 * row + 1]);
    if (testsAll || (bodies.flags[slotA] | bodies.flags[slotB]) & CHANGED) this.tests.push(row, slotA, slotB);
  }

  /** New pairs are sorted, so that the rows of a world at rest lie in the order in which they are reported. */
  private addRows(): void {
    const { bodies, table } = this;
    const { ids, count } = this.pairs;
    const total = table.count - this.gone.count + count;
    if (total > MAX_WORLD_PAIRS) throw tooManyPairs(total);
    this.sortPairs();
    table.reserve(table.count + count);
    for (let at = 0; at < 2 * count; at += 2) {
      const row = table.add(ids, at);
      pushId(this.added, row);
      this.tests.push(row, bodies.knownSlotOf(ids[at]), bodies.knownSlotOf(ids[at + 1]));
    }
  }

  private sortPairs(): void {
    const { ids, count } = this.pairs;
    sortRows(ids, count, 2, (this.spare = withRoom(this.spare, 2 * count)));
  }
}

/** Whether `pairsOf` may stand in for `pairs`. A subclass that overrides `pairs` alone expects it to be called. */
function listsSomePairs<D extends Dimension>(
  broadPhase: BroadPhase<D>,
): broadPhase is BroadPhase<D> & Required<Pick<BroadPhase<D>, 'pairsOf'>> {
  if (broadPhase.pairsOf === undefined) return false;
  let owner: object = broadPhase;
  while (!Object.hasOwn(owner, 'pairsOf')) {
    if (Object.hasOwn(owner, 'pairs')) return false;
    owner = Object.getPrototypeOf(owner) as object;
  }
  return true;
}

function tooManyPairs(count: number): CaromError {
  return new CaromError(
    'LIMIT_EXCEEDED',
    `${count} pairs of bodies lie close together, and a world takes at most ${MAX_WORLD_PAIRS}. ` +
      'Give each body a pose, or keep crowds from pairing with static, group and mask.',
  );
}
