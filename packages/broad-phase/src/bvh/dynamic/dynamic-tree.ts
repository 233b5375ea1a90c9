/**
 * A dynamic AABB tree: a BVH that follows its boxes as they come, move and go.
 *
 * When few have moved, each leaf that has left its margin is removed and inserted again. When many have, the tree is
 * refitted around them. Both wear it down, so it samples what its own queries cost, and is built again once that
 * has grown. Its bounds are float32, unless the same samples show that rounding has run the boxes together.
 */
import type { IdList, PairList } from '@carom/core';
import { createIdList } from '@carom/core/internal';
import type { Backlog, Follower } from '../../proxies/backlog.js';
import type { SlotSet } from '../../proxies/change-sets.js';
import type { BoxIndex, DrawVisitor, IndexFactory, ProxySet } from '../../proxies/proxy-set.js';
import type { NearestSearch } from '../../queries/nearest.js';
import type { Planes } from '../../queries/planes.js';
import type { Ray } from '../../queries/ray.js';
import { AxisSummary, measureAxis, sampledItem } from '../../sample.js';
import type { Builder } from '../build/builder.js';
import { buildByMortonCode } from '../build/morton.js';
import { buildBySurfaceArea } from '../build/sah.js';
import { LANES, MAX_ADDED_LEVELS } from '../layout.js';
import { type BvhBuild, type BvhOptions, readBuild } from '../options.js';
import { type Leaves, RayWalker } from '../walk/ray-walk.js';
import { insertLeaf, removeLeaf } from './edit.js';
import { nodeOf, Nodes, NOWHERE, ROOT } from './nodes.js';
import { findTreePairs } from './pairs.js';
import { MIN_PREFETCHED_LEAVES, prefetchLeaves } from './prefetch.js';
import { drawNodes, queryBox, queryPlanes, searchNearest, visited } from './queries.js';

const BUILDERS: Record<BvhBuild, Builder> = { sah: buildBySurfaceArea, morton: buildByMortonCode };

/** Changes to more than this fraction of the boxes are quicker to take in all at once than leaf by leaf. */
const BULK_FRACTION = 0.25;

/** A leaf that moves on its own gets this margin, relative to its size, so that small steps leave the tree as it is. */
const MARGIN = 0.25;

/** A leaf that has moved by more than this many of its node's sizes is inserted again, not refitted. */
const JUMP = 2;

/** The tree is built again once queries cost this many times what they did when it was new. */
const MAX_DECAY = 1.3;

/** The cost is measured with this many queries, or until they have found this many boxes. */
const PROBES = 64;
const MAX_PROBE_HITS = 1024;

/** A hit excuses this fraction of the work that a query does anyway, so that crowding is not taken for decay. */
const HIT_WEIGHT = 1 / 8;

/** Rounding may let a probe reach as many leaves in vain as can meet at a corner. */
const MAX_NEAR_MISSES = 8;

/** How many leaves a refit fetches ahead. */
const PREFETCH_RUN = 128;

const box = new Float64Array(6);
const summary = new AxisSummary();
const hits = createIdList();

/** Checks the options of a `Bvh`, and returns what makes its trees. */
export function treeFactory(options: BvhOptions | undefined): IndexFactory {
  const method = readBuild(options);
  return (proxies) => new DynamicTree(proxies, method);
}

/** The index of a `Bvh`. */
export class DynamicTree implements BoxIndex, Follower, Leaves<Ray> {
  readonly nodes: Nodes;
  readonly proxies: ProxySet;
  private readonly method: BvhBuild;
  private readonly backlog: Backlog;
  private readonly rays: RayWalker<Ray>;
  /** What queries cost, now and when the tree was new, and how many leaves have moved since that was measured. */
  private cost = 0.5;
  private builtCost = 0.5;
  private unmeasured = 0;
  /** Whether those queries reached many leaves whose boxes they missed. */
  private isBlurred = false;

  constructor(proxies: ProxySet, method: BvhBuild) {
    this.proxies = proxies;
    this.method = method;
    this.nodes = new Nodes(proxies.dimension);
    this.rays = new RayWalker(this, this.nodes, this.nodes.origin, 1);
    this.backlog = proxies.follow(this);
  }

  refresh(): void {
    this.proxies.catchUp(this.backlog);
  }

  update(stale: SlotSet): void {
    const { count } = this.proxies;
    if (count === 0) return;
    this.rays.outdate();
    const isBulk = stale.count > count * BULK_FRACTION;
    if (this.nodes.leafCount === 0 || (isBulk && this.method === 'morton')) return this.rebuild();
    this.nodes.reserveSlots(count);
    if (isBulk) this.refit(stale);
    else this.reinsertEscaped(stale);
    if (!this.insertMissing(stale) || this.hasDecayed()) this.rebuild();
  }

  remove(slot: number): void {
    const { nodes } = this;
    this.rays.outdate();
    if (slot < nodes.lanes.length && nodes.lanes[slot] !== NOWHERE) removeLeaf(nodes, slot);
  }

  rename(from: number, to: number): void {
    const { lanes } = this.nodes;
    if (from >= lanes.length || lanes[from] === NOWHERE) return;
    this.rays.outdate();
    this.nodes.attach(lanes[from], ~to);
    lanes[from] = NOWHERE;
  }

  clear(): void {
    this.nodes.clear();
  }

  query(out: IdList, boxes: Float64Array, at: number): void {
    if (this.proxies.count > 0) queryBox(out, this.nodes, this.proxies.boxes, boxes, at);
  }

  queryPlanes(out: IdList, planes: Planes): void {
    this.refresh();
    if (this.proxies.count > 0) queryPlanes(out, this.nodes, this.proxies.boxes, planes, ROOT);
  }

  nearest(search: NearestSearch): void {
    this.refresh();
    if (this.proxies.count > 0) searchNearest(search, this.nodes, this.proxies);
  }

  castRay(ray: Ray): void {
    this.refresh();
    if (this.proxies.count > 0) this.rays.walk(ray);
  }

  offerLeaf(ray: Ray, slot: number): void {
    ray.offer(this.proxies, slot);
  }

  findPairs(out: PairList): void {
    this.refresh();
    findTreePairs(out, this.nodes, this.proxies);
  }

  draw(visit: DrawVisitor): void {
    this.refresh();
    if (this.proxies.count > 0) drawNodes(this.nodes, visit);
  }

  /** Builds the tree over all the boxes, of which there is at least one. */
  rebuild(): void {
    this.build(BUILDERS[this.method]);
    this.measure();
    if (this.isBlurred) {
      // Of the two builders, only this one tells boxes apart in float64.
      this.build(buildByMortonCode);
      this.nodes.makeExact(this.proxies.boxes);
      this.measure();
    }
    this.builtCost = this.cost;
  }

  private build(builder: Builder): void {
    const { nodes } = this;
    const { boxes, count, dimension } = this.proxies;
    this.rays.outdate();
    nodes.clear();
    for (let axis = 0; axis < dimension; axis++) {
      measureAxis(summary, boxes, count, dimension, axis);
      nodes.origin[axis] = summary.middle;
    }
    builder(nodes, boxes, count, nodes.origin);
    nodes.adopt(count);
  }

  /** Fits the tree around its boxes where they now lie, leaving out those that have jumped. */
  private refit(stale: SlotSet): void {
    const { nodes } = this;
    const { boxes, count, dimension } = this.proxies;
    for (let i = 0; i < stale.count && !this.isMostlyMissing(); i++) {
      if (i % PREFETCH_RUN === 0 && count >= MIN_PREFETCHED_LEAVES) {
        prefetchLeaves(nodes, stale.slots, i, Math.min(PREFETCH_RUN, stale.count - i));
      }
      const slot = stale.slots[i];
      if (slot >= count || nodes.lanes[slot] === NOWHERE) continue;
      if (this.hasJumped(slot)) removeLeaf(nodes, slot);
      else nodes.writeBox(nodes.lanes[slot], boxes, 2 * dimension * slot);
    }
    nodes.fitDescendants(ROOT);
    this.unmeasured += stale.count;
  }

  /** Whether so many leaves are missing that building again is quicker than inserting them. */
  private isMostlyMissing(): boolean {
    const { count } = this.proxies;
    return count - this.nodes.leafCount > count * BULK_FRACTION;
  }

  private hasJumped(slot: number): boolean {
    const { bounds, links, lanes, parentWord, origin, dimension } = this.nodes;
    const { boxes } = this.proxies;
    const lane = lanes[slot];
    let step = 0;
    for (let axis = 0; axis < dimension; axis++) {
      step += Math.abs(boxes[2 * dimension * slot + axis] - origin[axis] - bounds[lane + axis * LANES]);
    }
    // The leaf's own size settles it for most, and is already in the cache.
    if (!(step > bounds[lane + dimension * LANES] - bounds[lane]) || nodeOf(lane) === ROOT) return false;
    const parent = links[nodeOf(lane) + parentWord];
    for (let axis = 0; axis < dimension; axis++) {
      step -= JUMP * (bounds[parent + (dimension + axis) * LANES] - bounds[parent + axis * LANES]);
    }
    return step > 0;
  }

  /** Inserts again, with a margin, each leaf whose box has left it or has shrunk to a small part of it. */
  private reinsertEscaped(stale: SlotSet): void {
    const { nodes } = this;
    const { boxes, count, dimension } = this.proxies;
    for (let i = 0; i < stale.count; i++) {
      const slot = stale.slots[i];
      if (slot >= count || nodes.lanes[slot] === NOWHERE) continue;
      nodes.readBox(box, nodes.lanes[slot]);
      let isHeld = true;
      let spare = 0;
      for (let low = 0, high = dimension, at = 2 * dimension * slot; low < dimension; low++, high++) {
        isHeld &&= box[low] < boxes[at + low] && boxes[at + high] < box[high];
        spare += box[high] - box[low] - (1 + 4 * MARGIN) * (boxes[at + high] - boxes[at + low]);
      }
      if (isHeld && !(spare > 0)) continue;
      removeLeaf(nodes, slot);
      this.insert(slot, true);
    }
  }

  /** Returns false if the tree had better be built again. */
  private insertMissing(stale: SlotSet): boolean {
    const { nodes } = this;
    const { count } = this.proxies;
    if (this.isMostlyMissing()) return false;
    for (let i = 0; i < stale.count && nodes.leafCount < count; i++) {
      const slot = stale.slots[i];
      if (slot < count && nodes.lanes[slot] === NOWHERE) this.insert(slot, false);
    }
    return nodes.leafCount === count;
  }

  /** Inserts a leaf, unless the tree has grown as deep as it may. */
  private insert(slot: number, hasMargin: boolean): void {
    if (this.nodes.addedLevels === MAX_ADDED_LEVELS) return;
    const { boxes, dimension } = this.proxies;
    const at = 2 * dimension * slot;
    // The shortest side sets the margin, so that a floor does not grow thick.
    let side = hasMargin ? Infinity : 0;
    for (let low = at; low < at + dimension; low++)
      side = Math.min(side, boxes[low + dimension] - boxes[low]);
    const margin = side < Infinity ? MARGIN * side : 0;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      box[low] = boxes[at + low] - margin;
      box[high] = boxes[at + high] + margin;
    }
    insertLeaf(this.nodes, slot, box);
    this.unmeasured++;
  }

  private hasDecayed(): boolean {
    if (this.unmeasured < 4 * PROBES + (this.proxies.count >> 4)) return false;
    this.measure();
    return this.cost > MAX_DECAY * this.builtCost;
  }

  /** Counts the nodes that queries at some of the boxes open. Unlike a sum of areas, no huge or far box can sway it. */
  private measure(): void {
    const { boxes, count, dimension } = this.proxies;
    const size = Math.min(count, PROBES);
    let opened = 0;
    let reached = 0;
    let probes = 0;
    for (hits.count = 0; probes < size && hits.count < MAX_PROBE_HITS; probes++) {
      const at = 2 * dimension * sampledItem(probes, size, count);
      for (let axis = 0; axis < dimension; axis++) box[axis] = box[dimension + axis] = boxes[at + axis];
      queryBox(hits, this.nodes, boxes, box, 0);
      opened += visited.nodes;
      reached += visited.leaves;
    }
    this.cost = opened / (probes + HIT_WEIGHT * hits.count);
    this.isBlurred = reached > MAX_NEAR_MISSES * probes + 2 * hits.count;
    this.unmeasured = 0;
  }
}
