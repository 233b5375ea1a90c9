import type { Dimension, IdList } from '@carom/core';
import { NO_PART, pushId } from '@carom/core/kit/common';
import { type BodyContact, NO_BODY } from '../records.js';

/** What keeps the vectors of some records. */
export interface Lender {
  /** A record adds its index here when its vectors are first read after `takeBack`. */
  readonly lent: IdList;
  readonly dimension: Dimension;
  /** Copies a record's normal, `pointA` or `pointB`, by that order. */
  loadVector(out: Float64Array, index: number, which: number): void;
}

/**
 * A contact that `update` returns. Its vectors are getters, for two reasons. Their arrays are most of its memory, and
 * are made only if they are read. And the world learns which the caller may have changed, as by flipping a normal, so
 * it need rewrite no others. Every field is its own and enumerable, so it copies as a plain record does.
 */
export class ContactRecord<D extends Dimension> implements BodyContact<D> {
  a = NO_BODY;
  b = NO_BODY;
  distance = Infinity;
  partA = NO_PART;
  partB = NO_PART;
  converged = true;
  declare normal: Float64Array;
  declare pointA: Float64Array;
  declare pointB: Float64Array;
  #isLent = false;
  #normal: Float64Array | undefined = undefined;
  #pointA: Float64Array | undefined = undefined;
  #pointB: Float64Array | undefined = undefined;
  readonly #lender: Lender;
  readonly #index: number;

  /** Records that share their getters share a hidden class. */
  static readonly #getters: PropertyDescriptorMap = {
    normal: {
      enumerable: true,
      get(this: ContactRecord<Dimension>) {
        return (this.#normal = this.lend(this.#normal, 0));
      },
    },
    pointA: {
      enumerable: true,
      get(this: ContactRecord<Dimension>) {
        return (this.#pointA = this.lend(this.#pointA, 1));
      },
    },
    pointB: {
      enumerable: true,
      get(this: ContactRecord<Dimension>) {
        return (this.#pointB = this.lend(this.#pointB, 2));
      },
    },
  };

  constructor(lender: Lender, index: number) {
    this.#lender = lender;
    this.#index = index;
    Object.defineProperties(this, ContactRecord.#getters);
  }

  /** Returns a vector's array. Each has a buffer of its own, and one that was transferred away is made anew. */
  private lend(vector: Float64Array | undefined, which: number): Float64Array {
    const lender = this.#lender;
    if (!this.#isLent) pushId(lender.lent, this.#index);
    this.#isLent = true;
    if (vector !== undefined && vector.length > 0) return vector;
    const made = new Float64Array(lender.dimension);
    lender.loadVector(made, this.#index, which);
    return made;
  }

  /** Rewrites the vectors that have been made. */
  takeBack(): void {
    const lender = this.#lender;
    this.#isLent = false;
    if (this.#normal !== undefined) lender.loadVector(this.#normal, this.#index, 0);
    if (this.#pointA !== undefined) lender.loadVector(this.#pointA, this.#index, 1);
    if (this.#pointB !== undefined) lender.loadVector(this.#pointB, this.#index, 2);
  }

  /** Has Node's console show the vectors, and not their getters. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { ...this };
  }
}
