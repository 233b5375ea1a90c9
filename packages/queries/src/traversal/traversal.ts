/**
 * Best-first branch and bound over the bounding volume hierarchies of a pair (as in Larsen et al. 1999, "Fast
 * Proximity Queries with Swept Sphere Volumes"). Every query on a composite is a loop over this one traversal.
 */
import type { CompositeShape, Dimension, PartNodes } from '@carom/core';
import { copyRange, createIdList, doubled, MAX_CHILDREN } from '@carom/core/internal';
import { SlotHeap } from '@carom/core/kit/common';
import { length } from '@carom/math/internal';
import { Pair, type PosedShape } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import type { Space } from '../pair/space.js';
import { BoxBounds } from './box-bounds.js';

const GUEST = 0;
const ANCHOR = 1;
const ROOT = 0;
const ONLY_PART = ~0;

/** A larger front is not kept: the way down to it is little beside the work within it. */
const MAX_FRONT = 256;

/** A front serves for translations of up to this share of the guest's extent. */
const HORIZON = 1 / 4;

/**
 * Walks the pairs of parts whose bound is at most `limit`, the most promising first. Lower `limit` as answers
 * come in. It serves a shape against a tree, a tree against a tree, and composites that have no tree.
 */
export class Traversal<D extends Dimension> {
  limit = Infinity;
  readonly pair: Pair<D>;
  readonly bounds: BoxBounds<D>;

  /** The pair of nodes at hand: the guest's link and box, then the anchor's. */
  private readonly entry: Entry;
  private front: Front | undefined = undefined;
  private isRecording = false;
  private parentBound = Infinity;
  private readonly frontier: Frontier;
  private readonly children: PartNodes;
  private readonly times = new Float64Array(MAX_CHILDREN);
  private readonly parts = createIdList();
  private readonly box: Float64Array;
  private readonly dimension: D;

  constructor(space: Space<D>, phases: Phases<D>) {
    const { dimension } = space;
    this.pair = new Pair(space, phases);
    this.dimension = dimension;
    this.bounds = new BoxBounds(this.pair);
    this.entry = { bound: Infinity, links: new Int32Array(2), boxes: this.bounds.boxes };
    this.frontier = new Frontier(this.entry);
    this.box = new Float64Array(2 * dimension);
    this.children = {
      count: 0,
      links: new Int32Array(MAX_CHILDREN),
      boxes: new Float64Array(2 * dimension * MAX_CHILDREN),
    };
  }

  /** Has the next search by distance keep its front, for `resume`. */
  record(): void {
    this.front ??= new Front(this.entry);
    this.front.count = 0;
    this.front.horizon =
      this.pair.anchor.composite === undefined ? -Infinity : HORIZON * this.pair.guest.extent;
    this.isRecording = true;
  }

  /** Drops the front, as a new pair must. */
  forget(): void {
    if (this.front !== undefined) this.front.horizon = -Infinity;
    this.isRecording = false;
  }

  /**
   * Starts a search by distance, with A moved by a translation since the recorded one. It starts from where that
   * one ended if it can, which spares the way down the trees (front tracking; Klosowski et al. 1998).
   */
  resume(translation: Float64Array): void {
    const { front, frontier } = this;
    const reach = this.limit + length(translation);
    if (front === undefined || !(reach < front.horizon)) return this.start();
    frontier.clear();
    this.bounds.load();
    for (let i = 0; i < front.count; i++) {
      if (front.bounds[i] > reach) continue;
      front.load(i);
      this.offer();
    }
  }

  /** Starts a search by distance or, given a sweep's margin, by time. Set `limit` first. */
  start(sweep?: { readonly margin: number }): void {
    const { entry, frontier } = this;
    const { guest, anchor } = this.pair;
    frontier.clear();
    this.setNode(GUEST, guest.composite ? ROOT : ONLY_PART, guest.box, 0);
    this.setNode(ANCHOR, anchor.composite ? ROOT : ONLY_PART, anchor.box, 0);
    if (anchor.composite === undefined) {
      // Two plain shapes are the narrow phase's to judge, and the anchor may be a half-space, which has no box.
      entry.bound = -Infinity;
      frontier.push();
    } else {
      this.bounds.load(sweep);
      this.parentBound = 0;
      this.offer();
    }
  }

  /** Selects the next parts in the pair, and says whether there were any. */
  next(): boolean {
    const { guest, anchor } = this.pair;
    const { links } = this.entry;
    while (this.frontier.pop(this)) {
      if (links[GUEST] < 0 && links[ANCHOR] < 0) {
        if (this.isRecording) this.front?.add();
        guest.select(~links[GUEST]);
        anchor.select(~links[ANCHOR]);
        return true;
      }
      this.open(links[GUEST] < 0 || (links[ANCHOR] >= 0 && this.isAnchorLarger()) ? anchor : guest);
    }
    while (this.isRecording && this.frontier.pop(EVERYTHING)) this.front?.add();
    this.isRecording = false;
    return false;
  }

  /** Notes a gap that the selected parts have at least, so that `resume` may pass them over. */
  noteGap(known: { readonly gap: number }): void {
    const { front } = this;
    if (this.isRecording && front !== undefined && this.entry.bound < front.horizon) {
      front.bounds[front.count - 1] = known.gap;
    }
  }

  private isAnchorLarger(): boolean {
    const { dimension } = this;
    const { boxes } = this.entry;
    let excess = 0;
    for (let i = dimension; i < 2 * dimension; i++) excess += boxes[2 * dimension + i] - boxes[i];
    return excess >= 0;
  }

  /** Pairs each child of one side's node with the other side's node. */
  private open(side: PosedShape<D>): void {
    const { children, parts, box, dimension } = this;
    const composite = side.composite as CompositeShape<D>;
    this.parentBound = this.entry.bound;
    const which = side.isAnchor ? ANCHOR : GUEST;
    if (composite.loadChildren !== undefined) {
      if (this.entry.links[which] === ROOT && composite.loadAround !== undefined) {
        this.bounds.reach(box, side, AT_START);
        composite.loadAround(children, box);
      } else composite.loadChildren(children, this.entry.links[which]);
      if (side.isAnchor && this.bounds.isStraight) return this.offerAlongSweep();
      for (let i = 0; i < children.count; i++) {
        this.setNode(which, children.links[i], children.boxes, 2 * dimension * i);
        this.offer();
      }
      return;
    }
    // What lies out of reach is never listed, so there is no front.
    this.forget();
    this.bounds.reach(box, side, this);
    composite.queryParts(parts, box);
    for (let i = 0; i < parts.count; i++) {
      side.select(parts.ids[i]);
      side.part.shape.bounds(box, side.part.pose);
      this.setNode(which, ~parts.ids[i], box, 0);
      this.offer();
    }
  }

  /** Most children lie off a sweep's path, and one cheap test of them all shows which. */
  private offerAlongSweep(): void {
    const { bounds, children, times, dimension } = this;
    bounds.boundChildren(times, children);
    for (let i = 0; i < children.count; i++) {
      if (times[i] > this.limit || times[i] === Infinity) continue;
      this.setNode(ANCHOR, children.links[i], children.boxes, 2 * dimension * i);
      this.entry.bound = times[i];
      if (bounds.isLoose) this.offer();
      else this.frontier.push();
    }
  }

  private setNode(which: number, link: number, corners: Float64Array, at: number): void {
    const { dimension } = this;
    const { links, boxes } = this.entry;
    links[which] = link;
    for (let axis = 0; axis < dimension; axis++) {
      const low = corners[at + axis];
      const high = corners[at + dimension + axis];
      boxes[2 * dimension * which + axis] = 0.5 * (low + high);
      boxes[2 * dimension * which + dimension + axis] = 0.5 * (high - low);
    }
  }

  private offer(): void {
    const { bounds } = this;
    bounds.bound = this.parentBound;
    bounds.measure(this);
    this.entry.bound = bounds.bound;
    if (bounds.bound <= this.limit && bounds.bound < Infinity) this.frontier.push();
    else if (this.isRecording) this.front?.add();
  }
}

const AT_START = { limit: 0 };
const EVERYTHING = { limit: Infinity };

/** The entries that a search did not open, of those whose bound is below the horizon. */
class Front {
  count = 0;
  horizon = -Infinity;
  readonly bounds = new Float64Array(MAX_FRONT);
  private readonly links = new Int32Array(2 * MAX_FRONT);
  private readonly boxes: Float64Array;
  private readonly entry: Entry;

  constructor(entry: Entry) {
    this.entry = entry;
    this.boxes = new Float64Array(entry.boxes.length * MAX_FRONT);
  }

  add(): void {
    const { bound, links, boxes } = this.entry;
    if (this.count === MAX_FRONT) this.horizon = Math.min(this.horizon, bound);
    if (bound >= this.horizon) return;
    const index = this.count++;
    this.bounds[index] = bound;
    this.links[2 * index] = links[0];
    this.links[2 * index + 1] = links[1];
    copyRange(this.boxes, index * boxes.length, boxes, 0, boxes.length);
  }

  load(index: number): void {
    const { links, boxes } = this.entry;
    links[0] = this.links[2 * index];
    links[1] = this.links[2 * index + 1];
    copyRange(boxes, 0, this.boxes, index * boxes.length, boxes.length);
  }
}

const NONE = -1;
const INITIAL_SLOTS = 64;

/** Past this many waiting entries, new ones are taken last in, first out, so that memory stays bounded. */
const MAX_WAITING = 1 << 14;

/** What a frontier stores: a key, two links and some numbers. `push` and `pop` copy them from and to this. */
interface Entry {
  bound: number;
  readonly links: Int32Array;
  readonly boxes: Float64Array;
}

/**
 * The entries that a search has yet to open. `pop` gives the best of those pushed since the last `pop` or, if
 * there were none, the best of all. So each descent runs on to a leaf, and an early answer prunes the rest.
 */
class Frontier {
  private links = new Int32Array(2 * INITIAL_SLOTS);
  private boxes: Float64Array;
  private slotCount = 0;
  /** Free slots, and those that wait outside the heap, are each chained through this. */
  private chain = new Int32Array(INITIAL_SLOTS);
  private firstFree = NONE;
  private firstStacked = NONE;
  private bestChild = NONE;
  private readonly heap = new SlotHeap(INITIAL_SLOTS);
  private readonly entry: Entry;

  constructor(entry: Entry) {
    this.entry = entry;
    this.boxes = new Float64Array(entry.boxes.length * INITIAL_SLOTS);
  }

  clear(): void {
    this.slotCount = this.heap.size = 0;
    this.firstFree = this.firstStacked = this.bestChild = NONE;
  }

  push(): void {
    const slot = this.allocate();
    const { heap, bestChild, boxes: stored } = this;
    const { bound, links, boxes } = this.entry;
    heap.keys[slot] = bound;
    this.links[2 * slot] = links[0];
    this.links[2 * slot + 1] = links[1];
    for (let i = 0, at = slot * boxes.length; i < boxes.length; i++) stored[at + i] = boxes[i];

    const isBest = bestChild === NONE || bound < heap.keys[bestChild];
    const waiting = isBest ? bestChild : slot;
    if (isBest) this.bestChild = slot;
    if (waiting === NONE) return;
    if (heap.size < MAX_WAITING) return heap.push(waiting);
    this.chain[waiting] = this.firstStacked;
    this.firstStacked = waiting;
  }

  /** Takes the next entry whose bound is within the limit, and says whether there was one. */
  pop({ limit }: { readonly limit: number }): boolean {
    const { heap, boxes: stored } = this;
    const { links, boxes } = this.entry;
    let slot = this.bestChild;
    this.bestChild = NONE;
    while (slot === NONE && this.firstStacked !== NONE) {
      const stacked = this.firstStacked;
      this.firstStacked = this.chain[stacked];
      if (heap.keys[stacked] <= limit) slot = stacked;
      else this.free(stacked);
    }
    if (slot === NONE && heap.size > 0) slot = heap.pop();
    if (slot === NONE) return false;
    if (heap.keys[slot] > limit) {
      heap.push(slot);
      return false;
    }

    this.entry.bound = heap.keys[slot];
    links[0] = this.links[2 * slot];
    links[1] = this.links[2 * slot + 1];
    for (let i = 0, at = slot * boxes.length; i < boxes.length; i++) boxes[i] = stored[at + i];
    this.free(slot);
    return true;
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
