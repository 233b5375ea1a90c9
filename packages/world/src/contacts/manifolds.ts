/**
 * What `updateManifolds` returns. Each batch is written beside the last one: the pairs that were tested give their new
 * manifolds, whose points are matched with the old by id, and the others repeat theirs.
 */
import type { Contact, Dimension, ManifoldList, PairFrame, Shape } from '@carom/core';
import {
  copyVector,
  PACKED_COUNT,
  PACKED_DISTANCE,
  PACKED_HEAD_SIZE,
  PACKED_ID,
  PACKED_NORMAL,
  PACKED_ON_A,
  PACKED_PART_A,
  PACKED_PART_B,
  packManifold,
  withRoom,
} from '@carom/core/internal';
import { HAS_HISTORY, isSamePair, type PairTable, precedes } from '../pairs/pair-table.js';
import type { Space } from '../space.js';
import { Batch } from './manifold-batch.js';

const NO_POINT = -1;

/** The most points in a manifold. */
const MAX_POINTS = 4;

export class Manifolds<D extends Dimension> {
  batch: Batch<D>;
  private spare: Batch<D>;
  /** The manifolds of the update under way, which may yet throw, all packed. Each pair's follow their count. */
  private staged = new Float64Array(0);
  private stagedEnd = 0;
  /** Where each row's first staged manifold starts, or 0 if it has none. */
  private stagedAt = new Int32Array(0);
  private readonly table: PairTable;
  private readonly space: Space<D>;
  private readonly dimension: D;
  private readonly pointSize: number;

  constructor(space: Space<D>, table: PairTable) {
    const { dimension } = space;
    this.batch = new Batch(dimension);
    this.spare = new Batch(dimension);
    this.table = table;
    this.space = space;
    this.dimension = dimension;
    this.pointSize = PACKED_ON_A + 2 * dimension;
  }

  /** Replaces batches that the caller has transferred away. Returns whether the last update's was one. */
  replaceTransferred(): boolean {
    if (this.spare.isTransferred) this.spare = new Batch(this.dimension);
    if (!this.batch.isTransferred) return false;
    this.batch = new Batch(this.dimension);
    return true;
  }

  begin(): void {
    // An update that threw has left its manifolds staged.
    if (this.stagedEnd > 0) this.stagedAt.fill(0);
    this.stagedEnd = 0;
    this.stagedAt = withRoom(this.stagedAt, this.table.states.length);
  }

  /** Puts an empty batch in place of the last, which the caller may still be reading. */
  forget(): void {
    if (this.batch.count === 0) return;
    [this.batch, this.spare] = [this.spare, this.batch];
    this.batch.count = 0;
  }

  /** Takes the manifolds that a query gave a row. Returns whether any point is at a distance of 0 or less. */
  stage(row: number, { manifolds, count }: ManifoldList<D>): boolean {
    this.open(row, count);
    let touches = false;
    for (let i = 0; i < count; i++) {
      const manifold = manifolds[i];
      this.stagedEnd = packManifold(this.staged, this.stagedEnd, manifold, this.dimension);
      for (let j = 0; j < manifold.count; j++) touches ||= manifold.points[j].distance <= 0;
    }
    return touches;
  }

  /** Builds a row's manifold in place, from its contact in A's frame. */
  stageContact(row: number, contact: Contact<D>, a: Shape<D>, b: Shape<D>, frame: PairFrame<D>): void {
    const at = this.open(row, 1);
    this.stagedEnd = this.space.writeManifold(this.staged, at, contact, a, b, frame);
  }

  /** Writes the next batch, once the table is up to date. */
  commit(): void {
    const { batch: last, spare: next, stagedAt } = this;
    const { ids, states, sorted } = this.table;
    next.count = 0;
    // The last batch's manifolds from `kept` up to `end` are repeated, and wait to be copied as one run.
    let kept = 0;
    let end = 0;
    for (let i = 0; i < sorted.count; i++) {
      const row = sorted.ids[i];
      const at = stagedAt[row];
      let start = end;
      while (start < last.count && precedes(last.bodies, 2 * start, ids, 2 * row)) start++;
      if (at !== 0 || start !== end) {
        if (kept < end) next.append(last, kept, end);
        kept = end = start;
      }
      while (end < last.count && isSamePair(last.bodies, 2 * end, ids, 2 * row)) end++;
      if (at === 0) continue;

      const first = next.starts[next.count];
      this.unstage(next, row, at);
      matchPoints(
        next,
        first,
        last,
        last.starts[start],
        last.starts[states[row] & HAS_HISTORY ? end : start],
      );
      states[row] |= HAS_HISTORY;
      stagedAt[row] = 0;
      kept = end;
    }
    next.append(last, kept, end);
    this.batch = next;
    this.spare = last;
    this.stagedEnd = 0;
  }

  /** Starts on a row's manifolds, makes room for them, and returns where the first is to be packed. */
  private open(row: number, count: number): number {
    const at = this.stagedEnd + 1;
    const room = at + count * (PACKED_HEAD_SIZE + MAX_POINTS * this.pointSize);
    if (room > this.staged.length) this.staged = withRoom(this.staged, room);
    this.staged[at - 1] = count;
    this.stagedAt[row] = this.stagedEnd = at;
    return at;
  }

  /** Appends a row's staged manifolds, the first of which starts `at`. */
  private unstage(out: Batch<D>, row: number, at: number): void {
    const { staged, dimension, pointSize } = this;
    for (let left = staged[at - 1] | 0; left > 0; left--) {
      const count = staged[at + PACKED_COUNT] | 0;
      const first = out.open(this.table.ids, 2 * row, staged, at + PACKED_NORMAL, count);
      const { distances, ids, partsA, partsB, pointsA, pointsB } = out;
      at += PACKED_HEAD_SIZE;
      for (let point = first; point < first + count; point++, at += pointSize) {
        distances[point] = staged[at + PACKED_DISTANCE];
        ids[point] = staged[at + PACKED_ID];
        partsA[point] = staged[at + PACKED_PART_A];
        partsB[point] = staged[at + PACKED_PART_B];
        copyVector(pointsA, point * dimension, staged, at + PACKED_ON_A, dimension);
        copyVector(pointsB, point * dimension, staged, at + PACKED_ON_A + dimension, dimension);
      }
    }
  }
}

/**
 * Sets `previous` for the points of `next` from `first` on, to those of `last` from `start` up to `end`. Points tend to
 * keep their order, so each search goes on from where the one before it ended.
 */
function matchPoints(
  next: Batch<Dimension>,
  first: number,
  last: Batch<Dimension>,
  start: number,
  end: number,
): void {
  const { ids, previous } = next;
  const { ids: oldIds } = last;
  for (let point = first, after = next.starts[next.count] | 0, old = start; point < after; point++) {
    let match = NO_POINT;
    for (let tries = end - start; tries > 0 && match === NO_POINT; tries--) {
      if (oldIds[old] === ids[point]) match = old;
      old = old + 1 < end ? old + 1 : start;
    }
    previous[point] = match;
  }
}
