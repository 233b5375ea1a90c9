/**
 * What `update` returns. A contact is kept as numbers, and the caller sees it through a record.
 * After a few changes only their records are rewritten. After many, all are dealt out again in order, so that a loop
 * over them runs straight through memory.
 */
import type { Contact, Dimension } from '@carom/core';
import { copyRange, copyVector, createIdList, withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import type { PairTable } from '../pairs/pair-table.js';
import type { BodyContact } from '../records.js';
import { ContactRecord, type Lender } from './contact-record.js';

// A contact's numbers. The vectors are its normal and its two points.
const DISTANCE = 0;
const PART_A = 1;
const PART_B = 2;
const CONVERGED = 3;
const VECTORS = 4;

/** Marks the place of a row whose contact is staged. */
const REPLACED = -1;

/** More new contacts than this fraction of all are many. */
const BULK_FRACTION = 0.25;

export class Contacts<D extends Dimension> implements Lender {
  readonly dimension: D;
  /** The records whose vectors the caller has read, and so may have changed. */
  readonly lent = createIdList();
  /** How many numbers a contact has. */
  private readonly size: number;
  /** A contact for each record that has been dealt, in no order, and where each row's starts. */
  private numbers = new Float64Array(0);
  private places = new Int32Array(0);
  /** The contacts of the update under way, which may yet throw, and their rows. */
  private staged = new Float64Array(0);
  private readonly stagedRows = createIdList();
  private readonly table: PairTable;
  private readonly records: ContactRecord<D>[] = [];
  /** The row of each record that has been dealt, and the record of each row, which holds only where they agree. */
  private readonly dealt = createIdList();
  private recordOf = new Int32Array(0);
  /**
   * Array `i` serves lengths of `i` bits. An engine frees an array's storage when its length falls below
   * half of that, so a single array would make garbage as the number of contacts swings.
   */
  private readonly lists: BodyContact<D>[][] = [];
  private listedVersion = -1;

  constructor(dimension: D, table: PairTable) {
    this.dimension = dimension;
    this.size = VECTORS + 3 * dimension;
    this.table = table;
  }

  begin(): void {
    this.stagedRows.count = 0;
    this.reserve();
  }

  /** Takes a row's new contact, and returns whether it is at a distance of 0 or less. */
  stage(row: number, contact: Contact<D>): boolean {
    const { size, stagedRows, dimension } = this;
    const at = size * stagedRows.count;
    if (at + size > this.staged.length) this.staged = withRoom(this.staged, at + size);
    const { staged } = this;
    pushId(stagedRows, row);
    staged[at + DISTANCE] = contact.distance;
    staged[at + PART_A] = contact.partA;
    staged[at + PART_B] = contact.partB;
    staged[at + CONVERGED] = contact.converged ? 1 : 0;
    copyVector(staged, at + VECTORS, contact.normal, 0, dimension);
    copyVector(staged, at + VECTORS + dimension, contact.pointA, 0, dimension);
    copyVector(staged, at + VECTORS + 2 * dimension, contact.pointB, 0, dimension);
    return contact.distance <= 0;
  }

  /** Makes the staged contacts those of their rows, once the table is up to date. */
  commit(): void {
    const { stagedRows, dealt } = this;
    const total = this.table.sorted.count;
    // A record whose pair has left stays dealt, until there are too many such.
    if (stagedRows.count > BULK_FRACTION * total || dealt.count > 2 * total) this.commitMany();
    else this.commitFew();
  }

  /** Returns the records in order, in an array that a later call reuses. */
  list(): readonly BodyContact<D>[] {
    const { lists, records, recordOf, table } = this;
    const { ids: rows, count } = table.sorted;
    const bits = 32 - Math.clz32(count);
    const list = (lists[bits] ??= new Array<BodyContact<D>>((1 << bits) - 1));
    if (this.listedVersion === table.version && list.length === count) return list;
    this.listedVersion = table.version;
    list.length = count;
    for (let i = 0; i < count; i++) list[i] = records[recordOf[rows[i]]];
    return list;
  }

  loadVector(out: Float64Array, index: number, which: number): void {
    const { dimension } = this;
    const from = this.places[this.dealt.ids[index]] + VECTORS + which * dimension;
    copyVector(out, 0, this.numbers, from, dimension);
  }

  /** Copies the contacts in order, which is how the table saves their rows. */
  save(): Float64Array {
    const { size, numbers, places } = this;
    const { ids: rows, count } = this.table.sorted;
    const saved = new Float64Array(count * size);
    for (let i = 0; i < count; i++) copyRange(saved, i * size, numbers, places[rows[i]], size);
    return saved;
  }

  /** The table must have been restored. */
  restore(saved: Float64Array): void {
    this.reserve();
    this.numbers = withRoom(this.numbers, saved.length);
    this.numbers.set(saved);
    for (let row = 0; row < this.table.sorted.count; row++) this.places[row] = row * this.size;
    this.dealAll();
  }

  private reserve(): void {
    const capacity = this.table.states.length;
    this.recordOf = withRoom(this.recordOf, capacity);
    this.places = withRoom(this.places, capacity);
  }

  /** The staged contacts stay where they are, and the others join them. */
  private commitMany(): void {
    const { numbers, size, places, stagedRows } = this;
    const { ids: rows, count } = this.table.sorted;
    const staged = withRoom(this.staged, count * size);
    let end = stagedRows.count * size;
    if (stagedRows.count < count) {
      for (let i = 0; i < stagedRows.count; i++) places[stagedRows.ids[i]] = REPLACED;
      for (let i = 0; i < count; i++) {
        if (places[rows[i]] === REPLACED) continue;
        copyRange(staged, end, numbers, places[rows[i]], size);
        places[rows[i]] = end;
        end += size;
      }
    }
    for (let i = 0; i < stagedRows.count; i++) places[stagedRows.ids[i]] = i * size;
    this.numbers = staged;
    this.staged = numbers;
    this.dealAll();
  }

  private commitFew(): void {
    const { staged, size, places, lent, dealt } = this;
    const { ids: rows, count } = this.stagedRows;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      let index = this.recordOf[row];
      if (index >= dealt.count || dealt.ids[index] !== row) {
        index = this.deal(row);
        places[row] = index * size;
        this.numbers = withRoom(this.numbers, places[row] + size);
      }
      copyRange(this.numbers, places[row], staged, i * size, size);
      this.rewrite(index);
    }
    for (let i = 0; i < lent.count; i++) this.rewrite(lent.ids[i]);
    lent.count = 0;
  }

  private dealAll(): void {
    const { ids: rows, count } = this.table.sorted;
    this.dealt.count = this.lent.count = 0;
    this.listedVersion = -1;
    for (let i = 0; i < count; i++) this.rewrite(this.deal(rows[i]));
  }

  /** Gives a row the next record, and returns its index. */
  private deal(row: number): number {
    const { records, dealt } = this;
    const index = dealt.count;
    pushId(dealt, row);
    this.recordOf[row] = index;
    if (index === records.length) records.push(new ContactRecord(this, index));
    return index;
  }

  private rewrite(index: number): void {
    const { numbers } = this;
    const { ids } = this.table;
    const record = this.records[index];
    const row = this.dealt.ids[index];
    const at = this.places[row];
    record.a = ids[2 * row];
    record.b = ids[2 * row + 1];
    record.distance = numbers[at + DISTANCE];
    record.partA = numbers[at + PART_A] | 0;
    record.partB = numbers[at + PART_B] | 0;
    record.converged = numbers[at + CONVERGED] === 1;
    record.takeBack();
  }
}
