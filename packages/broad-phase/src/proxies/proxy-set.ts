import type { Dimension, IdList, PairList } from '@carom/core';
import { withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { overlaps } from '@carom/math/internal';
import type { NearestSearch } from '../queries/nearest.js';
import type { Planes } from '../queries/planes.js';
import type { Ray } from '../queries/ray.js';
import { Backlog, type Follower } from './backlog.js';
import { type IdMarks, SlotSet } from './change-sets.js';
import { copyBox } from './copy-box.js';
import { IdTable, NO_SLOT } from './id-table.js';
import { checkPairCount, reservePairs } from './pair-list.js';
import { ALL_GROUPS, DEFAULT_GROUP, filtersPass, type Proxies, writePair } from './proxies.js';

/** Finds the boxes of one proxy set by place. Each method but `query` first takes in what has changed. */
export interface BoxIndex {
  /** Takes in what has changed, for `query`. */
  refresh(): void;
  /** Appends the slots of the boxes that meet the one at `boxes[at]`. It may be wrong about any changed since `refresh`. */
  query(out: IdList, boxes: Float64Array, at: number): void;
  /** Offers the ray each box that it could meet, once, and roughly from near to far. */
  castRay(ray: Ray): void;
  /** Gives the proxy set's `addPair` each overlapping pair, once. It stops if `refusalsLeft` falls below 0. */
  findPairs(out: PairList): void;
  /** Appends the pairs within its set and with `statics`, which is always the same set. Returns false if it gives up. */
  findPairsWith?(out: PairList, statics: ProxySet): boolean;
  /** Appends the slots of exactly the boxes that no plane cuts off. */
  queryPlanes(out: IdList, planes: Planes): void;
  /** Offers the search each box that could be among the nearest, once. */
  nearest(search: NearestSearch): void;
  /** Shows each cell or node, with its level. */
  draw(visit: DrawVisitor): void;
}

export type DrawVisitor = (aabb: Float64Array, level: number) => void;

/** Makes the index of a proxy set: a hashed grid or a tree. */
export type IndexFactory = (proxies: ProxySet) => BoxIndex;

/** So few boxes are quicker to test one by one than to look up. */
export const FEW_BOXES = 8;

/** The static proxies of a broad phase, or the others: packed in slots, with an index that catches up on demand. */
export class ProxySet implements Proxies {
  readonly dimension: Dimension;
  readonly table = new IdTable();
  boxes = new Float64Array(0);
  /** The slots that have changed since pairs were last found. */
  readonly changed = new SlotSet();
  readonly index: BoxIndex;
  /** How many slots it has room for. */
  capacity = 0;
  /** How many changes its followers have been told of. */
  changeCount = 0;
  /** Falls by one for each overlapping pair that the filters refuse. */
  refusalsLeft = Infinity;
  /** The slots that have changed since a follower last caught up. */
  private readonly stale = new SlotSet();
  private readonly backlogs: Backlog[] = [];
  /** Receives the ids that leave their slots. */
  private readonly disturbed: IdMarks | undefined;
  private readonly isStatic: boolean;
  /** Each slot's group and mask. They take no memory until some box has other than the defaults. */
  private hasFilters = false;
  private groups = new Int32Array(0);
  private masks = new Int32Array(0);

  constructor(dimension: Dimension, createIndex: IndexFactory, disturbed?: IdMarks, isStatic = false) {
    this.dimension = dimension;
    this.disturbed = disturbed;
    this.isStatic = isStatic;
    this.index = createIndex(this);
  }

  get count(): number {
    return this.table.count;
  }

  reserve(count: number): void {
    if (count <= this.capacity) return;
    this.boxes = withRoom(this.boxes, 2 * this.dimension * count);
    const capacity = (this.capacity = (this.boxes.length / (2 * this.dimension)) | 0);
    if (this.hasFilters) this.reserveFilters();
    this.table.reserve(capacity);
    this.changed.reserve(capacity);
    this.stale.reserve(capacity);
  }

  /** Gives a new id a slot, whose box is yet to be written. */
  add(id: number): number {
    this.reserve(this.count + 1);
    const slot = this.table.add(id);
    this.setFilter(slot, DEFAULT_GROUP, ALL_GROUPS);
    this.markChanged(slot);
    return slot;
  }

  /** Copies a box into a slot. A box that stays where it was costs no further work. */
  move(slot: number, source: Float64Array, from: number): void {
    const { boxes, dimension } = this;
    if (copyBox(boxes, 2 * dimension * slot, source, from, dimension)) this.markChanged(slot);
  }

  /**
   * Moves the boxes `first` to `end` of a batch that starts at box `base`, for as long as their ids are in this set.
   * Returns the box at which it stopped.
   */
  moveRun(
    batch: Float64Array,
    base: number,
    ids: ArrayLike<number> | undefined,
    first: number,
    end: number,
  ): number {
    const { boxes, dimension, table, changed, stale, count } = this;
    const known = table.ids;
    for (let i = first, slot = 0; i < end; i++, slot++) {
      const id = ids === undefined ? i : ids[i] | 0;
      // Boxes mostly come in the order in which they were added.
      if (slot >= count || known[slot] !== id) slot = table.slotOf(id);
      if (slot === NO_SLOT) return i;
      if (!copyBox(boxes, 2 * dimension * slot, batch, 2 * dimension * (i - base), dimension)) continue;
      changed.add(slot);
      stale.add(slot);
    }
    return end;
  }

  idOf(slot: number): number {
    return this.table.ids[slot];
  }

  groupOf(slot: number): number {
    return this.hasFilters ? this.groups[slot] : DEFAULT_GROUP;
  }

  maskOf(slot: number): number {
    return this.hasFilters ? this.masks[slot] : ALL_GROUPS;
  }

  setFilter(slot: number, group: number, mask: number): void {
    if (this.groupOf(slot) === group && this.maskOf(slot) === mask) return;
    if (!this.hasFilters) {
      this.hasFilters = true;
      this.reserveFilters();
      this.groups.fill(DEFAULT_GROUP);
      this.masks.fill(ALL_GROUPS);
    }
    this.groups[slot] = group;
    this.masks[slot] = mask;
    this.markChanged(slot);
  }

  /** Whether one of its boxes has the group and mask of one of `other`'s. */
  hasFilterOf(slot: number, other: ProxySet, otherSlot: number): boolean {
    return this.groupOf(slot) === other.groupOf(otherSlot) && this.maskOf(slot) === other.maskOf(otherSlot);
  }

  /** Removes a box. The last one takes its slot, and counts as changed there unless it is static. */
  remove(slot: number): void {
    const { boxes, dimension, backlogs } = this;
    const last = this.count - 1;
    this.disturbed?.add(this.table.ids[slot]);
    // What is remembered of a static box goes by its id, and of any other by its slot.
    if (!this.isStatic || this.changed.has(last)) {
      this.disturbed?.add(this.table.ids[last]);
      this.changed.add(slot);
    }
    this.table.remove(slot);
    copyBox(boxes, 2 * dimension * slot, boxes, 2 * dimension * last, dimension);
    if (this.hasFilters) {
      this.groups[slot] = this.groups[last];
      this.masks[slot] = this.masks[last];
    }
    if (this.stale.has(last)) this.stale.add(slot);
    for (let i = 0; i < backlogs.length; i++) backlogs[i].remove(slot, last);
  }

  clear(): void {
    for (let i = 0; i < this.backlogs.length; i++) this.backlogs[i].clear();
    this.table.clear();
    this.changed.clear();
    this.stale.clear();
    this.hasFilters = false;
  }

  /** Takes over the boxes of another set. It must have none of their ids. */
  addAll(other: ProxySet): void {
    this.reserve(this.count + other.count);
    for (let from = 0; from < other.count; from++) {
      const slot = this.add(other.idOf(from));
      this.move(slot, other.boxes, 2 * this.dimension * from);
      this.setFilter(slot, other.groupOf(from), other.maskOf(from));
    }
  }

  /** Starts to note changes for a follower, which takes them in at each `catchUp`. */
  follow(follower: Follower): Backlog {
    const backlog = new Backlog(follower);
    this.backlogs.push(backlog);
    return backlog;
  }

  catchUp(backlog: Backlog): void {
    const { stale, backlogs } = this;
    if (stale.count > 0) {
      for (let i = 0; i < backlogs.length; i++) backlogs[i].add(stale, this.capacity);
      this.changeCount += stale.count;
      stale.clear();
    }
    backlog.work(this.count);
  }

  /** The index, ready for `query`. */
  freshIndex(): BoxIndex {
    this.index.refresh();
    return this.index;
  }

  /** Appends the slots of the boxes that meet the one at `boxes[at]`. */
  query(out: IdList, boxes: Float64Array, at: number): void {
    const { count, dimension } = this;
    if (count > FEW_BOXES) return this.freshIndex().query(out, boxes, at);
    for (let slot = 0; slot < count; slot++) {
      if (overlaps(this.boxes, 2 * dimension * slot, boxes, at, dimension)) pushId(out, slot);
    }
  }

  /** Whether one of its boxes and one of `other`'s pass each other's filters. */
  mayPair(slot: number, other: ProxySet, otherSlot: number): boolean {
    if (!this.hasFilters && !other.hasFilters) return true;
    return filtersPass(
      this.groupOf(slot),
      this.maskOf(slot),
      other.groupOf(otherSlot),
      other.maskOf(otherSlot),
    );
  }

  /** Appends the ids of one of its boxes and one of `other`'s, if they pass each other's filters. */
  addPair(out: PairList, slot: number, other: ProxySet, otherSlot: number): void {
    if (!this.mayPair(slot, other, otherSlot)) {
      this.refusalsLeft--;
      return;
    }
    writePair(reservePairs(out, 1), 2 * out.count++, this.table.ids[slot], other.table.ids[otherSlot]);
    checkPairCount(out);
  }

  addOwnPair(out: PairList, slot: number, otherSlot: number): void {
    this.addPair(out, slot, this, otherSlot);
  }

  /**
   * Adds `count` pairs of its own slots, from `slots[first]` on. Where it is in doubt that the two boxes meet, the
   * second is given as `~slot`.
   */
  addCandidates(out: PairList, slots: Int32Array, first: number, count: number): void {
    const { boxes, dimension } = this;
    const { ids, isIdentity } = this.table;
    let length = 2 * out.count;
    const pairs = reservePairs(out, count);
    for (let at = first; at < first + 2 * count; at += 2) {
      const a = slots[at];
      let b = slots[at + 1];
      if (b < 0 && !overlaps(boxes, 2 * dimension * a, boxes, 2 * dimension * (b = ~b), dimension)) continue;
      if (!this.mayPair(a, this, b)) {
        this.refusalsLeft--;
        continue;
      }
      writePair(pairs, length, isIdentity ? a : ids[a], isIdentity ? b : ids[b]);
      length += 2;
    }
    out.count = length >> 1;
    checkPairCount(out);
  }

  private reserveFilters(): void {
    this.groups = withRoom(this.groups, this.capacity);
    this.masks = withRoom(this.masks, this.capacity);
  }

  private markChanged(slot: number): void {
    this.changed.add(slot);
    this.stale.add(slot);
  }
}
