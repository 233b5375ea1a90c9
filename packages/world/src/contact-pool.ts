import type { Dimension } from '@carom/core/internal';
import type { PairTable } from './pair-table.js';
import { type BodyContact, newBodyContact } from './records.js';

/** The vectors of this many records share one array, which halves their size. */
const BLOCK_BITS = 4;
const BLOCK_SIZE = 1 << BLOCK_BITS;

/** The records and arrays that `update` returns, which it reuses. */
export class ContactPool<D extends Dimension> {
  private readonly records: BodyContact<D>[] = [];
  private readonly blocks: Float64Array[] = [];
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
    const { records, blocks } = this;
    const size = 3 * this.dimension;
    const { outcomes, pairs } = table;
    const list = this.listOfLength(table.contactCount);
    for (let pair = 0; pair < pairs.count; pair++) {
      const row = outcomes[pair];
      if (row < 0) continue;
      table.getContact(records[row], blocks[row >> BLOCK_BITS], size * (row & (BLOCK_SIZE - 1)), pair);
      list[row] = records[row];
    }
    return list;
  }

  /** Makes a few records to spare, so that a count that wavers soon stops outgrowing them. */
  private grow(count: number): void {
    const { records, dimension } = this;
    while (records.length < count + (count >> 5)) {
      const block = new Float64Array(BLOCK_SIZE * 3 * dimension);
      this.blocks.push(block);
      for (let i = 0; i < BLOCK_SIZE; i++) records.push(newBodyContact(dimension, block, i * 3 * dimension));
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
