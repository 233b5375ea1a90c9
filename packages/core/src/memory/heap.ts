import { doubled } from './arrays.js';

/** A binary heap of slot numbers, which gives the slot with the lowest key first. */
export class SlotHeap {
  /** How many slots it holds. Set it to 0 to empty the heap. */
  size = 0;
  /** Each slot's key. The owner writes it before `push`, and grows the array with its other slots. */
  keys: Float64Array;
  private slots = new Int32Array(64);

  /** Makes an empty heap, with keys for this many slots. */
  constructor(slotCount: number) {
    this.keys = new Float64Array(slotCount);
  }

  /** The slot with the lowest key. The heap must not be empty. */
  get first(): number {
    return this.slots[0];
  }

  /** Adds a slot whose key is written. */
  push(slot: number): void {
    if (this.size === this.slots.length) this.slots = doubled(this.slots);
    const { keys, slots } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[slots[parent]] <= keys[slot]) break;
      slots[at] = slots[parent];
      at = parent;
    }
    slots[at] = slot;
  }

  /** Removes and returns the slot with the lowest key. The heap must not be empty. */
  pop(): number {
    const { keys, slots } = this;
    const lowest = slots[0];
    const size = --this.size;
    const last = slots[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[slots[child + 1]] < keys[slots[child]]) child++;
      if (keys[last] <= keys[slots[child]]) break;
      slots[at] = slots[child];
      at = child;
    }
    slots[at] = last;
    return lowest;
  }
}
