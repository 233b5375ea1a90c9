/** Numbers each distinct triple of 32-bit integers, from 0 in the order in which they are first seen. */
export class TripleTable {
  size = 0;
  /** The triples, by number. */
  readonly triples: Int32Array;
  /** Open addressing: a triple's number plus one, or 0 for a free slot. */
  private readonly slots: Int32Array;

  /** `capacity` is the most distinct triples that it will be given. */
  constructor(capacity: number) {
    this.triples = new Int32Array(3 * capacity);
    this.slots = new Int32Array(1 << (32 - Math.clz32(capacity + (capacity >> 1) + 1)));
  }

  /** The number of a triple, which is added if it is new. */
  add(a: number, b: number, c: number): number {
    const slot = this.slotOf(a, b, c);
    if (this.slots[slot] === 0) {
      this.triples[3 * this.size] = a;
      this.triples[3 * this.size + 1] = b;
      this.triples[3 * this.size + 2] = c;
      this.slots[slot] = ++this.size;
    }
    return this.slots[slot] - 1;
  }

  /** The number of a triple, or -1 if it has none. */
  find(a: number, b: number, c: number): number {
    return this.slots[this.slotOf(a, b, c)] - 1;
  }

  private slotOf(a: number, b: number, c: number): number {
    const { slots, triples } = this;
    for (let slot = mix(mix(mix(a) + b) + c); ; slot++) {
      slot &= slots.length - 1;
      const at = 3 * (slots[slot] - 1);
      if (at < 0 || (triples[at] === a && triples[at + 1] === b && triples[at + 2] === c)) return slot;
    }
  }
}

/**
 * Spreads every bit of a 32-bit integer over the others, and is one to one. The checksum of a serialized mesh is
 * made with it, so it can never change.
 */
export function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0x9e3779b1);
  return spread ^ (spread >>> 15);
}
