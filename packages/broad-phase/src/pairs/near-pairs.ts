import type { PairList } from '@carom/core';
import { withRoom } from '@carom/core/internal';
import { meet } from '@carom/math/internal';
import type { IdMarks } from '../proxies/change-sets.js';
import { copyBox } from '../proxies/copy-box.js';
import { NO_SLOT } from '../proxies/id-table.js';
import { checkPairCount, reservePairs } from '../proxies/pair-list.js';
import { writePair } from '../proxies/proxies.js';
import type { ProxySet } from '../proxies/proxy-set.js';

/** An entry is the slot of a box with a fat AABB, then another box: its slot, its kind and its id. */
const SLOT = 0;
const OTHER = 1;
const KIND = 2;
const OTHER_ID = 3;
const ENTRY_SIZE = 4;

/** An entry and its copy of a box. */
export const NEAR_PAIR_BYTES = 64;

const FAT = 0;
const RESTING = 1;
const STATIC = 2;

/**
 * The pairs that pass their filters, and might overlap while every box keeps to its fat AABB. A box without one cannot change unnoticed, so each
 * entry has a copy of it, which spares a read from far off in memory.
 */
export class NearPairs {
  count = 0;
  private readonly moving: ProxySet;
  private readonly statics: ProxySet;
  private entries = new Int32Array(0);
  private copies = new Float64Array(0);

  constructor(moving: ProxySet, statics: ProxySet) {
    this.moving = moving;
    this.statics = statics;
  }

  get capacity(): number {
    return this.entries.length >> 2;
  }

  clear(): void {
    this.count = 0;
  }

  addFat(slot: number, other: number): void {
    this.add(slot, this.moving, other, FAT);
  }

  /** The other box is static or at rest. */
  addStill(slot: number, proxies: ProxySet, other: number): void {
    this.add(slot, proxies, other, proxies === this.statics ? STATIC : RESTING);
  }

  /** Drops each entry with a box that has gone, or is among its proxy set's changes. Such a static box is `disturbed`. */
  dropChanged(disturbed: IdMarks): void {
    const { moving, statics, entries, copies } = this;
    const { dimension } = moving;
    for (let i = this.count - 1, at = i * ENTRY_SIZE; i >= 0; i--, at -= ENTRY_SIZE) {
      const id = entries[at + OTHER_ID];
      const isOtherSame =
        entries[at + KIND] === STATIC
          ? !disturbed.mayHave(id) || isUnchanged(statics, statics.table.slotOf(id))
          : isUnchanged(moving, entries[at + OTHER]);
      if (isOtherSame && isUnchanged(moving, entries[at + SLOT])) continue;
      const last = --this.count;
      for (let word = 0; word < ENTRY_SIZE; word++) entries[at + word] = entries[last * ENTRY_SIZE + word];
      copyBox(copies, 2 * dimension * i, copies, 2 * dimension * last, dimension);
    }
  }

  /** Appends the ids of the pairs that do overlap. */
  writeOverlapping(out: PairList): void {
    const { moving, entries, copies, count } = this;
    const { boxes, dimension } = moving;
    const { ids } = moving.table;
    const size = 2 * dimension;
    let length = 2 * out.count;
    const pairs = reservePairs(out, count);
    for (let i = 0, at = 0; i < count; i++, at += ENTRY_SIZE) {
      const slot = entries[at + SLOT];
      const other = entries[at + OTHER];
      // Every pair is written, and kept only if it meets, so that there is no branch to mispredict.
      const isLive = entries[at + KIND] === FAT;
      writePair(pairs, length, ids[slot], isLive ? ids[other] : entries[at + OTHER_ID]);
      length += 2 * meet(boxes, size * slot, isLive ? boxes : copies, size * (isLive ? other : i), dimension);
    }
    out.count = length >> 1;
    checkPairCount(out);
  }

  private add(slot: number, proxies: ProxySet, other: number, kind: number): void {
    const { dimension } = proxies;
    const at = this.count * ENTRY_SIZE;
    if (at + ENTRY_SIZE > this.entries.length) {
      this.entries = withRoom(this.entries, 2 * (at + ENTRY_SIZE));
      this.copies = withRoom(this.copies, 2 * dimension * this.capacity);
    }
    const { entries } = this;
    entries[at + SLOT] = slot;
    entries[at + OTHER] = other;
    entries[at + KIND] = kind;
    entries[at + OTHER_ID] = proxies.table.ids[other];
    copyBox(this.copies, 2 * dimension * this.count++, proxies.boxes, 2 * dimension * other, dimension);
  }
}

function isUnchanged({ table, changed }: ProxySet, slot: number): boolean {
  return slot !== NO_SLOT && slot < table.count && !changed.has(slot);
}
