/**
 * The pairs that may touch, kept from frame to frame. Each has a row for as long as it lasts, which can be found
 * from its two ids or from either one, so that a frame need visit only the pairs of the bodies that changed.
 */
import type { IdList, PairList } from '@carom/core';
import { copyRange, createIdList, withRoom } from '@carom/core/internal';
import { PAIR_CACHE_SIZE, pushId } from '@carom/core/kit/common';
import { roomFor } from '../arrays.js';
import { Chains, NONE } from './chains.js';

// A row's state. First what its last test found: whether it has a contact, and whether its distance is 0 or less.
export const APART = 0;
export const IN_REACH = 1;
export const TOUCHING = 2;
/** Its points in the last batch of manifolds, if any, are of these very bodies and shapes. */
export const HAS_HISTORY = 4;
export const LIVE = 8;

/** A copy of every row, with no gaps. Those in reach come first, in order. */
export interface SavedPairs {
  readonly ids: Uint32Array;
  readonly states: Uint8Array;
  readonly caches: Float64Array;
}

export class PairTable {
  /** How many rows are live. All lie below `end`. */
  count = 0;
  end = 0;
  /** For each row: its two ids, the lower first; its state; its narrow phase's cache; and a stamp for the frame. */
  ids = new Uint32Array(0);
  states = new Uint8Array(0);
  caches = new Float64Array(0);
  stamps = new Int32Array(0);
  /** The rows that are in reach, sorted by their ids. */
  readonly sorted = createIdList();
  /** Rises whenever `sorted` changes. */
  version = 0;
  private readonly freeRows = createIdList();
  private byPair = new Chains(0, 0);
  /** Its items are places in `ids`, two to a row. */
  private byBody = new Chains(0, 0);

  /** Returns the row of the pair at `pairs[at]`, or `NONE`. */
  find(pairs: Uint32Array, at: number): number {
    const { ids, byPair } = this;
    let row = byPair.first(keyOf(pairs, at));
    while (row !== NONE && !isSamePair(ids, 2 * row, pairs, at)) row = byPair.next[row];
    return row;
  }

  /** Appends the rows of one body's pairs. */
  listRows(out: IdList, id: number): void {
    const { ids, byBody } = this;
    for (let at = byBody.first(id | 0); at !== NONE; at = byBody.next[at]) {
      if (ids[at] === id) pushId(out, at >> 1);
    }
  }

  /** Makes room for this many live rows. */
  reserve(count: number): void {
    if (count <= this.states.length) return;
    this.states = withRoom(this.states, roomFor(count));
    const capacity = this.states.length;
    this.ids = withRoom(this.ids, 2 * capacity);
    this.caches = withRoom(this.caches, PAIR_CACHE_SIZE * capacity);
    this.stamps = withRoom(this.stamps, capacity);
    this.byPair = new Chains(capacity, capacity);
    this.byBody = new Chains(2 * capacity, capacity);
    for (let row = 0; row < this.end; row++) if (this.states[row] & LIVE) this.link(row);
  }

  /** Gives the pair at `pairs[at]` a row, for which there must be room. */
  add(pairs: Uint32Array, at: number): number {
    const { freeRows, ids, caches } = this;
    const row = freeRows.count > 0 ? freeRows.ids[--freeRows.count] | 0 : this.end++;
    ids[2 * row] = pairs[at];
    ids[2 * row + 1] = pairs[at + 1];
    for (let i = 0; i < PAIR_CACHE_SIZE; i++) caches[row * PAIR_CACHE_SIZE + i] = 0;
    this.states[row] = LIVE;
    this.count++;
    this.link(row);
    return row;
  }

  remove(row: number): void {
    const { ids, byBody } = this;
    this.byPair.unlink(row, keyOf(ids, 2 * row));
    byBody.unlink(2 * row, ids[2 * row] | 0);
    byBody.unlink(2 * row + 1, ids[2 * row + 1] | 0);
    this.states[row] = 0;
    this.count--;
    pushId(this.freeRows, row);
  }

  clear(): void {
    this.count = this.end = this.freeRows.count = this.sorted.count = 0;
    this.version++;
    this.byPair.clear();
    this.byBody.clear();
  }

  /** Takes pairs out of `sorted`, and merges others in. Both lists are sorted. What lies between moves in blocks. */
  resort(leaving: PairList, joining: PairList): void {
    if (leaving.count + joining.count === 0) return;
    const { sorted } = this;
    const rows = (sorted.ids = withRoom(sorted.ids, sorted.count + joining.count));
    let gap = leaving.count > 0 ? this.search(leaving.ids, 0, 0, sorted.count) : 0;
    for (let gone = 1; gone <= leaving.count; gone++) {
      const next =
        gone < leaving.count ? this.search(leaving.ids, 2 * gone, gap + 1, sorted.count) : sorted.count;
      rows.copyWithin(gap + 1 - gone, gap + 1, next);
      gap = next;
    }
    sorted.count -= leaving.count;

    for (let i = joining.count - 1, end = sorted.count; i >= 0; i--) {
      const place = this.search(joining.ids, 2 * i, 0, end);
      if (place < end) rows.copyWithin(place + i + 1, place, end);
      rows[place + i] = this.find(joining.ids, 2 * i);
      end = place;
    }
    sorted.count += joining.count;
    this.version++;
  }

  save(): SavedPairs {
    const { count, sorted, states } = this;
    const saved = {
      ids: new Uint32Array(2 * count),
      states: new Uint8Array(count),
      caches: new Float64Array(PAIR_CACHE_SIZE * count),
    };
    for (let i = 0; i < sorted.count; i++) copyRow(saved, i, this, sorted.ids[i]);
    for (let row = 0, to = sorted.count; row < this.end; row++) {
      if ((states[row] & (LIVE | IN_REACH)) === LIVE) copyRow(saved, to++, this, row);
    }
    return saved;
  }

  restore({ ids, states, caches }: SavedPairs): void {
    this.clear();
    this.reserve(states.length);
    this.ids.set(ids);
    this.states.set(states);
    this.caches.set(caches);
    this.count = this.end = states.length;
    for (let row = 0; row < states.length; row++) {
      this.link(row);
      if (states[row] & IN_REACH) pushId(this.sorted, row);
    }
  }

  /** The first place in `sorted`, from `low` up to `high`, whose pair does not precede the one at `pairs[at]`. */
  private search(pairs: Uint32Array, at: number, low: number, high: number): number {
    const rows = this.sorted.ids;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (precedes(this.ids, 2 * rows[middle], pairs, at)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private link(row: number): void {
    const { ids, byBody } = this;
    this.byPair.link(row, keyOf(ids, 2 * row));
    byBody.link(2 * row, ids[2 * row] | 0);
    byBody.link(2 * row + 1, ids[2 * row + 1] | 0);
  }
}

/** Whether the pair at `first[i]` sorts before the one at `second[j]`. */
export function precedes(first: Uint32Array, i: number, second: Uint32Array, j: number): boolean {
  return first[i] < second[j] || (first[i] === second[j] && first[i + 1] < second[j + 1]);
}

export function isSamePair(first: Uint32Array, i: number, second: Uint32Array, j: number): boolean {
  return first[i] === second[j] && first[i + 1] === second[j + 1];
}

function keyOf(pairs: Uint32Array, at: number): number {
  return Math.imul(pairs[at], 0x85ebca6b) ^ pairs[at + 1];
}

function copyRow(out: SavedPairs, to: number, source: SavedPairs, row: number): void {
  out.ids[2 * to] = source.ids[2 * row];
  out.ids[2 * to + 1] = source.ids[2 * row + 1];
  out.states[to] = source.states[row];
  copyRange(out.caches, to * PAIR_CACHE_SIZE, source.caches, row * PAIR_CACHE_SIZE, PAIR_CACHE_SIZE);
}
