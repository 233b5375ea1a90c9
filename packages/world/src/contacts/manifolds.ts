/**
 * What `updateManifolds` returns. Each batch is written beside the last one: the pairs that were tested give their new
 * manifolds, whose points are matched with the old by id, and the others repeat theirs.
 */
import type { Dimension, Manifold, ManifoldList } from '@carom/core';
import { createIdList, withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { copyVector } from '../arrays.js';
import { HAS_HISTORY, isSamePair, type PairTable, precedes } from '../pairs/pair-table.js';
import { Batch } from './manifold-batch.js';

const NO_POINT = -1;

// A staged pair is its number of manifolds, and then each: its number of points, its normal, and each point.
const POINT_COUNT = 0;
const NORMAL = 1;
const MANIFOLD_SIZE = 4;

const DISTANCE = 0;
const ID = 1;
const PART_A = 2;
const PART_B = 3;
const POINTS = 4;

export class Manifolds<D extends Dimension> {
  batch: Batch<D>;
  private spare: Batch<D>;
  /** The manifolds of the update under way, which may yet throw, and for each pair its row and where it starts. */
  private staged = new Float64Array(0);
  private stagedEnd = 0;
  private readonly stagedPairs = createIdList();
  /** During `commit`, where each row's first staged manifold starts, which is never 0. Otherwise 0. */
  private stagedAt = new Int32Array(0);
  private readonly table: PairTable;
  private readonly dimension: D;
  private readonly pointSize: number;

  constructor(dimension: D, table: PairTable) {
    this.batch = new Batch(dimension);
    this.spare = new Batch(dimension);
    this.table = table;
    this.dimension = dimension;
    this.pointSize = POINTS + 2 * dimension;
  }

  /** Replaces batches that the caller has transferred away. Returns whether the last update's was one. */
  replaceTransferred(): boolean {
    if (this.spare.isTransferred) this.spare = new Batch(this.dimension);
    if (!this.batch.isTransferred) return false;
    this.batch = new Batch(this.dimension);
    return true;
  }

  begin(): void {
    this.stagedEnd = this.stagedPairs.count = 0;
  }

  /** Puts an empty batch in place of the last, which the caller may still be reading. */
  forget(): void {
    if (this.batch.count === 0) return;
    [this.batch, this.spare] = [this.spare, this.batch];
    this.batch.count = 0;
  }

  /** Returns whether any point is at a distance of 0 or less. */
  stage(row: number, { manifolds, count }: ManifoldList<D>): boolean {
    const room = this.stagedEnd + 1 + count * (MANIFOLD_SIZE + 4 * this.pointSize);
    if (room > this.staged.length) this.staged = withRoom(this.staged, room);
    this.staged[this.stagedEnd++] = count;
    pushId(this.stagedPairs, row);
    pushId(this.stagedPairs, this.stagedEnd);
    let touches = false;
    for (let i = 0; i < count; i++) if (this.stageManifold(manifolds[i])) touches = true;
    return touches;
  }

  /** Writes the next batch, once the table is up to date. */
  commit(): void {
    const { batch: last, spare: next, stagedPairs, table } = this;
    const { ids, states, sorted } = table;
    const stagedAt = (this.stagedAt = withRoom(this.stagedAt, states.length));
    for (let i = 0; i < stagedPairs.count; i += 2) stagedAt[stagedPairs.ids[i]] = stagedPairs.ids[i + 1];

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
  }

  private stageManifold(manifold: Manifold<D>): boolean {
    const { staged, dimension, pointSize } = this;
    let at = this.stagedEnd;
    let touches = false;
    staged[at + POINT_COUNT] = manifold.count;
    copyVector(staged, at + NORMAL, manifold.normal, 0, dimension);
    at += MANIFOLD_SIZE;
    for (let i = 0; i < manifold.count; i++, at += pointSize) {
      const point = manifold.points[i];
      if (point.distance <= 0) touches = true;
      staged[at + DISTANCE] = point.distance;
      staged[at + ID] = point.id;
      staged[at + PART_A] = point.partA;
      staged[at + PART_B] = point.partB;
      copyVector(staged, at + POINTS, point.pointA, 0, dimension);
      copyVector(staged, at + POINTS + dimension, point.pointB, 0, dimension);
    }
    this.stagedEnd = at;
    return touches;
  }

  /** Appends a row's staged manifolds, the first of which starts `at`. */
  private unstage(out: Batch<D>, row: number, at: number): void {
    const { staged, dimension, pointSize } = this;
    for (let left = staged[at - 1] | 0; left > 0; left--) {
      const count = staged[at + POINT_COUNT] | 0;
      const first = out.open(this.table.ids, 2 * row, staged, at + NORMAL, count);
      const { distances, ids, partsA, partsB, pointsA, pointsB } = out;
      at += MANIFOLD_SIZE;
      for (let point = first; point < first + count; point++, at += pointSize) {
        distances[point] = staged[at + DISTANCE];
        ids[point] = staged[at + ID];
        partsA[point] = staged[at + PART_A];
        partsB[point] = staged[at + PART_B];
        copyVector(pointsA, point * dimension, staged, at + POINTS, dimension);
        copyVector(pointsB, point * dimension, staged, at + POINTS + dimension, dimension);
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
