import {
  type CompositeShape,
  createIdList,
  type Dimension,
  MAX_CHILDREN,
  type PartNodes,
} from '@carom/core/internal';
import { BoxBounds } from './box-bounds.js';
import { doubled, SlotHeap } from './heap.js';
import type { Operand } from './operand.js';
import type { Pair } from './pair.js';

const NONE = -1;
const ROOT = 0;
const ONLY_PART = ~0;
const INITIAL_SLOTS = 64;

/** Past this many waiting pairs the search goes depth first, so that its memory stays bounded. */
const MAX_WAITING = 1 << 14;

/**
 * Walks the pairs of parts whose bound is at most `limit`, the most promising first. Lower `limit` as answers
 * come in. It serves a shape against a tree, a tree against a tree, and composites that have no tree.
 *
 * Each descent follows the best child down to a part and leaves its siblings in a heap, so that a first answer
 * comes early and prunes the rest.
 */
export class Search<D extends Dimension> {
  limit = Infinity;

  readonly bounds: BoxBounds<D>;

  /** A slot holds a pair of nodes: the guest's link and box, then the anchor's. */
  private links = new Int32Array(2 * INITIAL_SLOTS);
  private boxes: Float64Array;
  private slotCount = 0;
  /** Free slots, and those that wait outside the heap, are each chained through this. */
  private chain = new Int32Array(INITIAL_SLOTS);
  private firstFree = NONE;
  private firstStacked = NONE;
  private readonly heap = new SlotHeap(INITIAL_SLOTS);
  private bestChild = NONE;

  private readonly children: PartNodes;
  private readonly parts = createIdList();
  private readonly box: Float64Array;
  private readonly pair: Pair<D>;
  private readonly dimension: D;

  constructor(pair: Pair<D>, dimension: D) {
    this.pair = pair;
    this.dimension = dimension;
    this.bounds = new BoxBounds(pair, dimension);
    this.boxes = new Float64Array(4 * dimension * INITIAL_SLOTS);
    this.box = new Float64Array(2 * dimension);
    this.children = {
      count: 0,
      links: new Int32Array(MAX_CHILDREN),
      boxes: new Float64Array(2 * dimension * MAX_CHILDREN),
    };
  }

  /** Starts a search by distance or, given a sweep's margin, by time. Set `limit` first. */
  start(sweep?: { readonly margin: number }): void {
    const { guest, anchor } = this.pair;

    this.slotCount = this.heap.size = 0;
    this.firstFree = this.firstStacked = this.bestChild = NONE;
    const slot = this.allocate();
    this.write(2 * slot, guest.composite ? ROOT : ONLY_PART, guest.box, 0);
    this.write(2 * slot + 1, anchor.composite ? ROOT : ONLY_PART, anchor.box, 0);
    // Two plain shapes are the narrow phase's to judge, and the anchor may be a half-space, which has no box.
    if (anchor.composite === undefined) {
      this.bestChild = slot;
      return;
    }
    this.bounds.load(sweep);
    this.enqueue(slot);
  }

  /** Selects the next parts in the pair, and says whether there were any. */
  next(): boolean {
    const { guest, anchor } = this.pair;
    for (let slot = this.dequeue(); slot !== NONE; slot = this.dequeue()) {
      const guestLink = this.links[2 * slot];
      const anchorLink = this.links[2 * slot + 1];
      if (guestLink < 0 && anchorLink < 0) {
        guest.select(~guestLink);
        anchor.select(~anchorLink);

        this.free(slot);
        return true;
      }
      this.open(slot, guestLink < 0 || (anchorLink >= 0 && this.isAnchorLarger(slot)) ? anchor : guest);
      this.free(slot);
    }
    return false;
  }

  private isAnchorLarger(slot: number): boolean {
    const { dimension, boxes } = this;
    const at = 4 * dimension * slot + dimension;
    let excess = 0;
    for (let i = at; i < at + dimension; i++) excess += boxes[i + 2 * dimension] - boxes[i];
    return excess >= 0;
  }

  /** Pairs each child of one side's node with the other side's node. */
  private open(slot: number, side: Operand<D>): void {
    const { children, parts, box, dimension } = this;
    const composite = side.composite as CompositeShape<D>;
    const opened = 2 * slot + (side.isAnchor ? 1 : 0);
    if (composite.loadChildren !== undefined) {
      composite.loadChildren(children, this.links[opened]);
      for (let i = 0; i < children.count; i++) {
        this.addChild(opened, children.links[i], children.boxes, 2 * dimension * i);
      }
      return;
    }
    this.bounds.reach(box, side, this.boxes, 4 * dimension * slot, this.limit);
    composite.queryParts(parts, box);
    for (let i = 0; i < parts.count; i++) {
      side.select(parts.ids[i]);
      side.part.shape.bounds(box, side.part.pose);
      this.addChild(opened, ~parts.ids[i], box, 0);
    }
  }

  private addChild(opened: number, link: number, corners: Float64Array, at: number): void {
    const slot = this.allocate();
    const { links, boxes } = this;
    const size = 2 * this.dimension;
    const node = 2 * slot + (opened & 1);
    links[node ^ 1] = links[opened ^ 1];
    for (let i = 0; i < size; i++) boxes[(node ^ 1) * size + i] = boxes[(opened ^ 1) * size + i];
    this.write(node, link, corners, at);
    this.enqueue(slot);
  }

  private write(node: number, link: number, corners: Float64Array, at: number): void {
    const { dimension, boxes } = this;
    this.links[node] = link;
    for (let axis = 0; axis < dimension; axis++) {
      const low = corners[at + axis];
      const high = corners[at + dimension + axis];
      boxes[2 * dimension * node + axis] = 0.5 * (low + high);
      boxes[2 * dimension * node + dimension + axis] = 0.5 * (high - low);
    }
  }

  private enqueue(slot: number): void {
    const { bounds, heap, bestChild } = this;
    bounds.measure(this.boxes, 4 * this.dimension * slot);
    if (bounds.bound > this.limit || bounds.bound === Infinity) return this.free(slot);
    heap.keys[slot] = bounds.bound;
    const isBest = bestChild === NONE || bounds.bound < heap.keys[bestChild];
    const waiting = isBest ? bestChild : slot;
    if (isBest) this.bestChild = slot;
    if (waiting === NONE) return;
    if (heap.size < MAX_WAITING) return heap.push(waiting);
    this.chain[waiting] = this.firstStacked;
    this.firstStacked = waiting;
  }

  private dequeue(): number {
    const { heap } = this;
    let slot = this.bestChild;
    this.bestChild = NONE;
    if (slot !== NONE) return slot;
    while (this.firstStacked !== NONE) {
      slot = this.firstStacked;
      this.firstStacked = this.chain[slot];
      if (heap.keys[slot] <= this.limit) return slot;
      this.free(slot);
    }
    if (heap.size === 0) return NONE;
    slot = heap.pop();
    return heap.keys[slot] <= this.limit ? slot : NONE;
  }

  private allocate(): number {
    const slot = this.firstFree;
    if (slot !== NONE) {
      this.firstFree = this.chain[slot];
      return slot;
    }
    if (this.slotCount === this.chain.length) {
      this.links = doubled(this.links);
      this.boxes = doubled(this.boxes);
      this.chain = doubled(this.chain);
      this.heap.keys = doubled(this.heap.keys);
    }
    return this.slotCount++;
  }

  private free(slot: number): void {
    this.chain[slot] = this.firstFree;
    this.firstFree = slot;
  }
}
