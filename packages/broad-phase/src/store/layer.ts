import { type Dimension, type IdList, type PairList, pushId, reserveIds } from '@carom/core/internal';
import { withRoom } from '../arrays.js';
import { overlaps } from '../boxes.js';
import type { BoxIndex } from './box-index.js';
import { IdTable } from './id-table.js';
import { SlotSet } from './slot-set.js';

export const DEFAULT_GROUP = 1;
export const ALL_GROUPS = -1;

/** So few boxes are quicker to test one by one than to look up. */
const FEW_BOXES = 8;

/** The static boxes of a broad phase, or the others: packed in slots, with an index that catches up on demand. */
export class Layer {
  readonly dimension: Dimension;
  readonly table = new IdTable();
  boxes = new Float64Array(0);
  groups = new Int32Array(0);
  masks = new Int32Array(0);
  /** The slots that have changed since pairs were last found, and those that had changed the time before. */
  changed = new SlotSet();
  changedBefore = new SlotSet();
  /** Whether a box has left since pairs were last found. */
  hasLostBoxes = false;
  readonly index: BoxIndex;
  /** The slots that have changed since the index was last used. */
  private readonly stale = new SlotSet();
  private capacity = 0;
  private hasFilters = false;

  constructor(dimension: Dimension, createIndex: (layer: Layer) => BoxIndex) {
    this.dimension = dimension;
    this.index = createIndex(this);
  }

  get count(): number {
    return this.table.count;
  }

  reserve(count: number): void {
    if (count <= this.capacity) return;
    this.groups = withRoom(this.groups, count);
    const capacity = (this.capacity = this.groups.length);
    this.masks = withRoom(this.masks, capacity);
    this.boxes = withRoom(this.boxes, 2 * this.dimension * capacity);
    this.table.reserve(capacity);
    this.changed.reserve(capacity);
    this.changedBefore.reserve(capacity);
    this.stale.reserve(capacity);
  }

  /** Gives a new id a slot, whose box is yet to be written. */
  add(id: number): number {
    this.reserve(this.count + 1);
    const slot = this.table.add(id);
    this.groups[slot] = DEFAULT_GROUP;
    this.masks[slot] = ALL_GROUPS;
    this.markMoved(slot);
    return slot;
  }

  /** Copies a box into a slot. A box that stays where it was costs no further work. */
  move(slot: number, source: Float64Array, from: number): void {
    const { boxes } = this;
    const size = 2 * this.dimension;
    const at = slot * size;
    let i = 0;
    while (i < size && boxes[at + i] === source[from + i]) i++;
    if (i === size) return;
    for (; i < size; i++) boxes[at + i] = source[from + i];
    this.markMoved(slot);
  }

  setFilter(slot: number, group: number, mask: number): void {
    if (this.groups[slot] === group && this.masks[slot] === mask) return;
    this.groups[slot] = group;
    this.masks[slot] = mask;
    this.hasFilters = true;
    this.changed.add(slot);
  }

  /** Removes a box. The last one takes its slot, and counts as new there. */
  remove(slot: number): void {
    const last = this.count - 1;
    this.index.remove(slot);
    this.table.remove(slot);
    this.hasLostBoxes = true;
    if (slot === last) return;
    this.index.remove(last);
    this.move(slot, this.boxes, 2 * this.dimension * last);
    this.setFilter(slot, this.groups[last], this.masks[last]);
    this.markMoved(slot);
  }

  clear(): void {
    this.index.clear();
    this.table.clear();
    this.changed.clear();
    this.stale.clear();
    this.hasLostBoxes = true;
    this.hasFilters = false;
  }

  /** The index, brought up to date. */
  freshIndex(): BoxIndex {
    if (this.stale.count > 0) {
      this.index.update(this.stale);
      this.stale.clear();
    }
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

  /** Appends the ids of one of its boxes and one of `other`'s, if they pass each other's filters. */
  addPair(out: PairList, slot: number, other: Layer, otherSlot: number): void {
    if (this.hasFilters || other.hasFilters) {
      if ((this.groups[slot] & other.masks[otherSlot]) === 0) return;
      if ((other.groups[otherSlot] & this.masks[slot]) === 0) return;
    }
    const a = this.table.ids[slot];
    const b = other.table.ids[otherSlot];
    const at = 2 * out.count++;
    const ids = reserveIds(out, at + 2);
    // Which id is lower is a coin toss, so a branch here would often be mispredicted.
    const isSwapped = +(a >>> 0 > b >>> 0);
    ids[at + isSwapped] = a;
    ids[at + 1 - isSwapped] = b;
  }

  /** Starts a new round of changes, once pairs have been found. */
  settle(): void {
    const spare = this.changedBefore;
    spare.clear();
    this.changedBefore = this.changed;
    this.changed = spare;
    this.hasLostBoxes = false;
  }

  private markMoved(slot: number): void {
    this.changed.add(slot);
    this.stale.add(slot);
  }
}
