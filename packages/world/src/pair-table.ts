import { withRoom } from '@carom/broad-phase/internal';
import {
  type Contact,
  createPairList,
  type Dimension,
  PAIR_CACHE_SIZE,
  pushPair,
} from '@carom/core/internal';
import { copyRange } from './arrays.js';
import type { BodyContact } from './records.js';

/** What was found for a pair: the number of its contact's row, or one of these. */
const APART = -1;
const SENSED = -2;

/** A contact's row: these fields, then its normal and its two points. */
const DISTANCE = 0;
const PART_A = 1;
const PART_B = 2;
const CONVERGED = 3;
const VECTORS = 4;

/** A constant of this module, so that V8 folds it. */
const CACHE_SIZE = PAIR_CACHE_SIZE;

/** What one update found: its candidate pairs, sorted, each with a cache and an outcome. */
export class PairTable<D extends Dimension> {
  readonly pairs = createPairList();
  /** The pairs at a distance of 0 or less, sorted. */
  readonly touching = createPairList();
  caches = new Float64Array(0);
  outcomes = new Int32Array(0);
  contactCount = 0;
  private rows = new Float64Array(0);
  private readonly dimension: D;
  private readonly rowSize: number;

  constructor(dimension: D) {
    this.dimension = dimension;
    this.rowSize = VECTORS + 3 * dimension;
  }

  /** Empties the table and makes room for `count` pairs. The ids in `pairs` are left to be read. */
  reset(count: number): void {
    this.caches = withRoom(this.caches, count * CACHE_SIZE);
    this.outcomes = withRoom(this.outcomes, count);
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
    const at = this.addRow(pair);
    copyRange(this.rows, at, last.rows, outcome * this.rowSize, this.rowSize);
    if (this.rows[at + DISTANCE] <= 0) this.addTouching(pair);
  }

  setSensed(pair: number): void {
    this.outcomes[pair] = SENSED;
    this.addTouching(pair);
  }

  setContact(pair: number, contact: Contact<D>): void {
    const at = this.addRow(pair);
    const { rows, dimension } = this;
    const { normal, pointA, pointB } = contact;
    rows[at + DISTANCE] = contact.distance;
    rows[at + PART_A] = contact.partA;
    rows[at + PART_B] = contact.partB;
    rows[at + CONVERGED] = contact.converged ? 1 : 0;
    for (let axis = 0, to = at + VECTORS; axis < dimension; axis++, to++) {
      rows[to] = normal[axis];
      rows[to + dimension] = pointA[axis];
      rows[to + 2 * dimension] = pointB[axis];
    }
    if (contact.distance <= 0) this.addTouching(pair);
  }

  /** Writes the contact of a pair that has one. Its vectors go straight to the array that `out` views. */
  getContact(out: BodyContact<D>, vectors: Float64Array, offset: number, pair: number): void {
    const { rows } = this;
    const at = this.outcomes[pair] * this.rowSize;
    out.a = this.pairs.ids[2 * pair];
    out.b = this.pairs.ids[2 * pair + 1];
    out.distance = rows[at + DISTANCE];
    out.partA = rows[at + PART_A] | 0;
    out.partB = rows[at + PART_B] | 0;
    out.converged = rows[at + CONVERGED] === 1;
    copyRange(vectors, offset, rows, at + VECTORS, 3 * this.dimension);
  }

  private addRow(pair: number): number {
    const row = this.contactCount++;
    this.outcomes[pair] = row;
    const at = row * this.rowSize;
    if (at + this.rowSize > this.rows.length) this.rows = withRoom(this.rows, at + this.rowSize);
    return at;
  }

  private addTouching(pair: number): void {
    pushPair(this.touching, this.pairs.ids[2 * pair], this.pairs.ids[2 * pair + 1]);
  }
}
