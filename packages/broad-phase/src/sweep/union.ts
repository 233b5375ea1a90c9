// The moving and the static boxes as one set, so that one sweep finds the pairs of both. That spares a query for each
// box, and the filing of every moving box in a grid.
import type { Dimension, PairList } from '@carom/core';
import { copyFront, createPairList, withRoom } from '@carom/core/internal';
import { overlaps } from '@carom/math/internal';
import { checkPairCount, PAIR_BYTES, reservePairs } from '../proxies/pair-list.js';
import type { ProxySet } from '../proxies/proxy-set.js';
import { SharedMemory } from '../shared-memory.js';
import { sweepPairs, type Swept } from './sweep-and-prune.js';

/** With more pairs than this for each moving box that are refused, or are of two static boxes, queries are quicker. */
const REFUSALS_PER_BOX = 8;

let boxes = new Float64Array(0);
/** The pairs with a static box. They are listed last, so that their order is the same however they are batched. */
let mixed = createPairList();

const memory = /* @__PURE__ */ new SharedMemory(() => {
  boxes = new Float64Array(0);
  mixed = createPairList();
});

/** Its slots are those of the moving boxes, and then those of the static ones. */
export class Union implements Swept {
  readonly dimension: Dimension;
  private readonly moving: ProxySet;
  private readonly statics: ProxySet;

  constructor(moving: ProxySet, statics: ProxySet) {
    this.dimension = moving.dimension;
    this.moving = moving;
    this.statics = statics;
  }

  get boxes(): Float64Array {
    return boxes;
  }

  get count(): number {
    return this.moving.count + this.statics.count;
  }

  get refusalsLeft(): number {
    return this.moving.refusalsLeft;
  }

  /** Appends the ids of every pair that has a moving box. Returns false, with the work half done, if it is wasteful. */
  findPairs(out: PairList): boolean {
    const { moving, statics } = this;
    const size = 2 * this.dimension;
    boxes = withRoom(boxes, size * this.count);
    copyFront(boxes, 0, moving.boxes, size * moving.count);
    copyFront(boxes, size * moving.count, statics.boxes, size * statics.count);
    mixed.count = 0;
    moving.refusalsLeft = REFUSALS_PER_BOX * moving.count;
    const isDone = sweepPairs(out, this) && moving.refusalsLeft >= 0;
    memory.use(8 * size * this.count + PAIR_BYTES * mixed.count);
    if (!isDone) return false;
    copyFront(reservePairs(out, mixed.count), 2 * out.count, mixed.ids, 2 * mixed.count);
    out.count += mixed.count;
    checkPairCount(out);
    return true;
  }

  addOwnPair(out: PairList, a: number, b: number): void {
    const { moving, statics } = this;
    const { count } = moving;
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    if (high < count) moving.addOwnPair(out, a, b);
    else if (low < count) moving.addPair(mixed, low, statics, high - count);
    else moving.refusalsLeft--;
  }

  addCandidates(out: PairList, slots: Int32Array, first: number, count: number): void {
    const { moving, dimension } = this;
    const firstStatic = moving.count;
    let kept = first;
    for (let at = first; at < first + 2 * count; at += 2) {
      const a = slots[at];
      const given = slots[at + 1];
      const b = given < 0 ? ~given : given;
      if (a < firstStatic && b < firstStatic) {
        slots[kept++] = a;
        slots[kept++] = given;
      } else if (overlaps(boxes, 2 * dimension * a, boxes, 2 * dimension * b, dimension)) {
        this.addOwnPair(out, a, b);
      }
    }
    moving.addCandidates(out, slots, first, (kept - first) >> 1);
  }
}
