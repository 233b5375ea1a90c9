import type { PairList } from '@carom/core';
import { createPairList, reserveIds, withRoom } from '@carom/core/internal';
import { sortRows } from '../pairs/radix-sort.js';

/** The pairs that have come to some state, and those that have left it. */
export class Transitions {
  readonly began = createPairList();
  readonly ended = createPairList();
  private spare = new Uint32Array(0);

  clear(): void {
    this.began.count = this.ended.count = 0;
  }

  /** Notes the pair at `pairs[at]` if it was in the state and is no more, or the reverse. */
  note(pairs: Uint32Array, at: number, was: number, is: number): void {
    if (was === is) return;
    const list = is ? this.began : this.ended;
    const to = 2 * list.count++;
    const ids = reserveIds(list, to + 2);
    ids[to] = pairs[at];
    ids[to + 1] = pairs[at + 1];
  }

  sort(): void {
    const { began, ended } = this;
    this.spare = withRoom(this.spare, 2 * Math.max(began.count, ended.count));
    sortRows(began.ids, began.count, 2, this.spare);
    sortRows(ended.ids, ended.count, 2, this.spare);
  }
}

/** The ids of `began`, of `ended`, and of the pairs that are to end at the next update. */
export type SavedEvents = readonly Uint32Array[];

/** The pairs that began and ended touching at the last update. */
export class Events {
  readonly began = createPairList();
  readonly ended = createPairList();
  /** What the next update will report. */
  pending = new Transitions();

  /** How many pairs the lists hold, and how many they have room for. */
  get count(): number {
    return this.began.count + this.ended.count + this.pending.ended.count;
  }

  get capacity(): number {
    const { began, ended, pending } = this;
    return (began.ids.length + ended.ids.length + pending.began.ids.length + pending.ended.ids.length) / 2;
  }

  publish(): void {
    const { pending } = this;
    pending.sort();
    takeOver(this.began, pending.began);
    takeOver(this.ended, pending.ended);
  }

  save(): SavedEvents {
    return this.savedLists().map(({ ids, count }) =>
      // The caller may have transferred a list's array away.
      ids.length > 0 ? ids.slice(0, 2 * count) : new Uint32Array(0),
    );
  }

  restore(saved: SavedEvents): void {
    this.pending = new Transitions();
    this.savedLists().forEach((list, i) => {
      list.ids = saved[i].slice();
      list.count = saved[i].length / 2;
    });
  }

  private savedLists(): PairList[] {
    return [this.began, this.ended, this.pending.ended];
  }
}

/** Moves the pairs of `source` to `list`, by swapping their arrays. */
function takeOver(list: PairList, source: PairList): void {
  const { ids } = list;
  list.ids = source.ids;
  list.count = source.count;
  source.ids = ids;
  source.count = 0;
}
