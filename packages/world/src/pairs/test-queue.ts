import type { Dimension } from '@carom/core';
import { withRoom } from '@carom/core/internal';
import type { Bodies } from '../bodies/bodies.js';
import { KIND_SHIFT } from '../bodies/body-table.js';
import { KIND_COUNT } from '../bodies/shape-traits.js';

/** A test is a row, the slots of its two bodies, and the kind of its pair, which then gives way to its outcome. */
export const ROW = 0;
export const SLOT_A = 1;
export const SLOT_B = 2;
const KIND = 3;
export const OUTCOME = 3;
export const TEST_SIZE = 4;

/** Fewer tests than this gain nothing by being sorted. */
const MIN_SORTED = 64;

const starts = new Int32Array(KIND_COUNT * KIND_COUNT + 1);

/** The pairs that a frame must test. */
export class TestQueue<D extends Dimension> {
  count = 0;
  entries = new Int32Array(0);
  private spare = new Int32Array(0);
  private readonly bodies: Bodies<D>;

  constructor(bodies: Bodies<D>) {
    this.bodies = bodies;
  }

  push(row: number, slotA: number, slotB: number): void {
    const { flags } = this.bodies;
    const at = TEST_SIZE * this.count++;
    if (at + TEST_SIZE > this.entries.length) this.entries = withRoom(this.entries, at + TEST_SIZE);
    const { entries } = this;
    entries[at + ROW] = row;
    entries[at + SLOT_A] = slotA;
    entries[at + SLOT_B] = slotB;
    entries[at + KIND] = (flags[slotA] >> KIND_SHIFT) * KIND_COUNT + (flags[slotB] >> KIND_SHIFT);
  }

  /** A counting sort. Pairs of one kind run the same code and take the same branches, so they go faster together. */
  sortByKind(): void {
    if (this.count < MIN_SORTED) return;
    const { entries } = this;
    const end = TEST_SIZE * this.count;
    const sorted = withRoom(this.spare, end);
    starts.fill(0);
    for (let at = 0; at < end; at += TEST_SIZE) starts[entries[at + KIND] + 1] += TEST_SIZE;
    for (let kind = 1; kind < starts.length; kind++) starts[kind] += starts[kind - 1];
    for (let at = 0; at < end; at += TEST_SIZE) {
      const to = starts[entries[at + KIND]];
      starts[entries[at + KIND]] = to + TEST_SIZE;
      sorted[to + ROW] = entries[at + ROW];
      sorted[to + SLOT_A] = entries[at + SLOT_A];
      sorted[to + SLOT_B] = entries[at + SLOT_B];
    }
    this.entries = sorted;
    this.spare = entries;
  }
}
