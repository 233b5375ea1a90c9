import {
  type Contact,
  createPairList,
  type Dimension,
  PAIR_CACHE_SIZE,
  pushPair,
} from '@carom/core/internal';
import { copyRange } from './arrays.js';
import type { BodyContact } from './records.js';
import { sortRows } from './sort.js';

/** What was found for a pair: the number of its contact's row, or one of these. */
const APART = -1;
const SENSED = -2;

/** A contact has a row of numbers: its distance, then its normal and its two points. */
const DISTANCE = 0;
const VECTORS = 1;

/** It also has a row of integers. */
const PART_A = 0;
const PART_B = 1;
const CONVERGED = 2;
const LABELS_SIZE = 3;

/** A constant of this module, so that V8 folds it. */
const CACHE_SIZE = PAIR_CACHE_SIZE;

/** The tables are the bulk of a world's memory, so they keep little to spare. */
function roomFor(count: number): number {
  return count + (count >> 4) + 16;
}

/** What one update found: its candidate pairs, sorted, each with a cache and an outcome. */
export class PairTable<D extends Dimension> {
  readonly pairs = createPairList();
  /** The pairs at a distance of 0 or less, sorted. */
  readonly touching = createPairList();
  caches = new Float64Array(0);
  outcomes = new Int32Array(0);
  contactCount = 0;
  private rows = new Float64Array(0);
  private labels = new Int32Array(0);
  /** The caches' memory, which is idle while the pairs are sorted. */
  private spareIds = new Uint32Array(0);
  private readonly dimension: D;
  private readonly rowSize: number;

  constructor(dimension: D) {
    this.dimension = dimension;
    this.rowSize = VECTORS + 3 * dimension;
  }

  /** Sorts the candidates that have been put in `pairs`, and empties the table. Their ids are left to be read. */
  start(): void {
    const { count, ids } = this.pairs;
    if (count > this.outcomes.length) {
      this.outcomes = new Int32Array(roomFor(count));
      this.caches = new Float64Array(this.outcomes.length * CACHE_SIZE);
      this.spareIds = new Uint32Array(this.caches.buffer);
    }
    sortRows(ids, count, 2, this.spareIds);
    this.pairs.count = 0;
    this.touching.count = 0;
    this.contactCount = 0;
  }

  /** Appends a pair, as apart, with the cache that it had as pair `known` of `last`, or none if that is -1. */
  append(a: number, b: number, last: PairTable<D>, known: number): number {
    const { pairs, caches } = this;
    const pair = pairs.count++;
    pairs.ids[2 * pair] = a;
    pairs.ids[2 * pair + 1] = b;
    this.outcomes[pair] = APART;
    const at = pair * CACHE_SIZE;
    const { caches: lastCaches } = last;
    if (known < 0) for (let i = 0; i < CACHE_SIZE; i++) caches[at + i] = 0;
    else for (let i = 0; i < CACHE_SIZE; i++) caches[at + i] = lastCaches[known * CACHE_SIZE + i];
    return pair;
  }

  /** Gives a pair the outcome that it had as pair `known` of `last`. */
  keepOutcome(pair: number, last: PairTable<D>, known: number): void {
    const outcome = last.outcomes[known];
    if (outcome === SENSED) this.setSensed(pair);
    if (outcome < 0) return;
    const row = this.addRow(pair);
    const at = row * this.rowSize;
    copyRange(this.rows, at, last.rows, outcome * this.rowSize, this.rowSize);
    for (let i = 0; i < LABELS_SIZE; i++)
      this.labels[row * LABELS_SIZE + i] = last.labels[outcome * LABELS_SIZE + i];
    if (this.rows[at + DISTANCE] <= 0) this.addTouching(pair);
  }

  setSensed(pair: number): void {
    this.outcomes[pair] = SENSED;
    this.addTouching(pair);
  }

  setContact(pair: number, contact: Contact<D>): void {
    const row = this.addRow(pair);
    const at = row * this.rowSize;
    const { rows, labels, dimension } = this;
    const { normal, pointA, pointB } = contact;
    rows[at + DISTANCE] = contact.distance;
    labels[row * LABELS_SIZE + PART_A] = contact.partA;
    labels[row * LABELS_SIZE + PART_B] = contact.partB;
    labels[row * LABELS_SIZE + CONVERGED] = contact.converged ? 1 : 0;
    for (let axis = 0, to = at + VECTORS; axis < dimension; axis++, to++) {
      rows[to] = normal[axis];
      rows[to + dimension] = pointA[axis];
      rows[to + 2 * dimension] = pointB[axis];
    }
    if (contact.distance <= 0) this.addTouching(pair);
  }

  /** Writes the contact of a pair that has one. Its vectors go straight to the array that `out` views. */
  getContact(out: BodyContact<D>, vectors: Float64Array, offset: number, pair: number): void {
    const { rows, labels } = this;
    const row = this.outcomes[pair];
    const at = row * this.rowSize;
    out.a = this.pairs.ids[2 * pair];
    out.b = this.pairs.ids[2 * pair + 1];
    out.distance = rows[at + DISTANCE];
    out.partA = labels[row * LABELS_SIZE + PART_A];
    out.partB = labels[row * LABELS_SIZE + PART_B];
    out.converged = labels[row * LABELS_SIZE + CONVERGED] === 1;
    copyRange(vectors, offset, rows, at + VECTORS, 3 * this.dimension);
  }

  private addRow(pair: number): number {
    const row = this.contactCount++;
    this.outcomes[pair] = row;
    if (row * LABELS_SIZE === this.labels.length) this.growRows(roomFor(row + 1));
    return row;
  }

  private growRows(count: number): void {
    const { rows, labels } = this;
    this.rows = new Float64Array(count * this.rowSize);
    this.labels = new Int32Array(count * LABELS_SIZE);
    this.rows.set(rows);
    this.labels.set(labels);
  }

  private addTouching(pair: number): void {
    pushPair(this.touching, this.pairs.ids[2 * pair], this.pairs.ids[2 * pair + 1]);
  }
}
