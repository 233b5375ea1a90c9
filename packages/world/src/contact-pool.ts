import type { Dimension } from '@carom/core/internal';
import type { PairTable } from './pair-table.js';
import { type BodyContact, newBodyContact } from './records.js';

/** The records and arrays that `update` returns, which it reuses. */
export class ContactPool<D extends Dimension> {
  private readonly records: BodyContact<D>[] = [];
  /**
   * Array `i` serves lengths of `i` bits. An engine frees an array's storage when its length falls below
   * half of that, so a single array would make garbage as the number of contacts swings.
   */
  private readonly lists: BodyContact<D>[][] = [[]];
  private readonly dimension: D;

  constructor(dimension: D) {
    this.dimension = dimension;
  }

  /** Lists the table's contacts, overwriting those listed before. */
  publish(table: PairTable<D>): readonly BodyContact<D>[] {
    if (table.contactCount > this.records.length) this.grow(table.contactCount);
    const { records } = this;
    const { outcomes, pairs } = table;
    const list = this.listOfLength(table.contactCount);
    for (let pair = 0; pair < pairs.count; pair++) {
      const row = outcomes[pair];
      if (row < 0) continue;
      table.getContact(records[row], pair);
      list[row] = records[row];
    }
    return list;
  }

  /** New records share one buffer, which halves their size. */
  private grow(count: number): void {
    const size = 3 * this.dimension;
    const vectors = new Float64Array(size * (count + (count >> 4) + 1 - this.records.length));
    for (let at = 0; at < vectors.length; at += size) {
      this.records.push(newBodyContact(this.dimension, vectors, at));
    }
  }

  private listOfLength(length: number): BodyContact<D>[] {
    const { lists } = this;
    const bits = 32 - Math.clz32(length);
    while (lists.length <= bits) lists.push(new Array<BodyContact<D>>(1 << lists.length));
    lists[bits].length = length;
    return lists[bits];
  }
}
