/**
 * Builds a large 3D BVH by the surface area heuristic, in steps that can run apart.
 *
 * 1. A sample of the items is split as a build would split them, which gives cuts that divide space into buckets.
 * 2. Each item is sorted into the bucket that holds its centre.
 * 3. Each bucket gets a tree of its own, in scratch that fits the processor's cache.
 * 4. A small tree over the buckets' boxes joins them.
 *
 * Steps 2 and 3 may be shared among threads in any way. A bucket lists its items in their own order, so the tree
 * comes out the same to the byte.
 */
import type { Scratch } from '../../kernels.js';
import {
  countRow,
  createTree,
  EMPTY_LANE,
  fitLane,
  LANES,
  linkRow,
  NO_ORIGIN,
  nodeStride,
  type Tree,
} from '../layout.js';
import { HALVING_DEPTH } from './builder.js';
import {
  CENTERS,
  countOf,
  fitWhole,
  HIGH,
  loadFiniteItems,
  loadItem,
  LOW,
  RANGE_SIZE,
  scratchForOnce,
  split,
  WHOLE,
} from './ranges.js';
import { buildWhole } from './sah.js';

/** What a tree is built over. */
export interface Items {
  readonly count: number;
  /** Packs into `out` the boxes of these items, which lie within `LARGEST_BOUND` of the tree's origin. */
  writeBoxes(out: Float64Array, ids: Uint32Array): void;
}

/** A binary tree of planes, with buckets for leaves. A link is a cut, or `~bucket`. */
export interface Cuts {
  readonly root: number;
  /** For each cut, its axis and the doubled centre at which its upper side starts. */
  readonly axes: Uint8Array;
  readonly planes: Float64Array;
  /** For each cut, the links of its lower and upper side. */
  readonly links: Int32Array;
  /** For each bucket, the box that its items must stay in. One more bucket takes those that do not. */
  readonly reaches: Float64Array;
}

/** One item in this many is a sample. */
const SAMPLE_STEP = 64;

/** Up to this many items, or 8 MB of scratch, are left as one bucket: sorting them would cost more than it saves. */
export const MAX_UNCUT = 1 << 18;

/** Samples are cut until a bucket has about this many items at most. */
const BUCKET_SIZE = 1 << 15;

/** This bounds the steps to an item's bucket, and keeps the number of buckets within 16 bits. */
const MAX_CUT_DEPTH = 32;

/**
 * An item may stick out of its bucket's samples by this fraction of their width. The sample misses a few large or
 * distant items, such as the walls around a statue, and each would swell the box of a bucket.
 */
const REACH = 0.5;

/** The joining tree halves its ranges from half this depth on, which leaves room for 4⁸ buckets. */
const MAX_TOP_DEPTH = 16;

/** Boxes are asked for this many at a time. */
const BATCH = 256;

/** 2³² over the golden ratio. Its multiples follow no period that the items might have. */
const GOLDEN = 0x9e3779b9;

const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);

const boxes = new Float64Array(6 * BATCH);

/** Takes all the steps on this thread. */
export function buildInBuckets(tree: Tree, items: Items): void {
  const { count } = items;
  const buckets = count > MAX_UNCUT ? sortIntoBuckets(items, planCuts(items), 0, count) : [idsFrom(0, count)];
  joinBuckets(
    tree,
    buckets.map((ids) => buildBucket(items, ids, tree.leafSize)),
  );
}

/** Step 1, for more than `MAX_UNCUT` items. */
export function planCuts(items: Items): Cuts {
  const axes: number[] = [];
  const planes: number[] = [];
  const links: number[] = [];
  const reaches: number[] = [];
  const samples = new Uint32Array(Math.floor(items.count / SAMPLE_STEP)).map(
    (_, i) => i * SAMPLE_STEP + Math.floor(((Math.imul(i, GOLDEN) >>> 0) / 0x100000000) * SAMPLE_STEP),
  );
  const space = loadItems(items, samples);
  const { floats, ints } = space;

  /** A split keeps its lower side in `range`, and puts the upper in the place that belongs to this depth. */
  function cut(range: number, depth: number): number {
    const upper = WHOLE + (depth + 1) * RANGE_SIZE;
    const isLarge = countOf(ints, range) * SAMPLE_STEP > BUCKET_SIZE && depth < MAX_CUT_DEPTH;
    if (!isLarge || !split(space, range, upper, 3)) return ~(reaches.push(...reachOf(floats, range)) / 6 - 1);
    const lastBelow = floats.subarray(range + CENTERS + HIGH);
    const firstAbove = floats.subarray(upper + CENTERS + LOW);
    const axis = [0, 1, 2].findIndex((axis) => lastBelow[axis] < firstAbove[axis]);
    const index = axes.push(axis) - 1;
    planes.push((lastBelow[axis] + firstAbove[axis]) / 2);
    links[2 * index] = cut(range, depth + 1);
    links[2 * index + 1] = cut(upper, depth + 1);
    return index;
  }

  fitWhole(space, samples.length, 3);
  const root = cut(WHOLE, 0);
  return {
    root,
    axes: Uint8Array.from(axes),
    planes: Float64Array.from(planes),
    links: Int32Array.from(links),
    reaches: Float64Array.from(reaches),
  };
}

function reachOf(floats: Float32Array, range: number): number[] {
  const low = Array.from(floats.subarray(range + LOW, range + LOW + 3));
  const high = Array.from(floats.subarray(range + HIGH, range + HIGH + 3));
  const margin = REACH * Math.max(...high.map((bound, axis) => bound - low[axis]));
  return [...low.map((bound) => bound - margin), ...high.map((bound) => bound + margin)];
}

/** Step 2, for the items from `start` up to `end`. Returns those of each bucket, as views of one buffer. */
export function sortIntoBuckets(items: Items, cuts: Cuts, start: number, end: number): Uint32Array[] {
  const ids = idsFrom(start, end);
  const bucketOf = new Uint16Array(ids.length);
  const sizes = new Uint32Array(cuts.reaches.length / 6 + 1);
  for (let first = 0; first < ids.length; first += BATCH) {
    items.writeBoxes(boxes, ids.subarray(first, first + BATCH));
    findBuckets(bucketOf.subarray(first, first + BATCH), sizes, cuts);
  }
  let total = 0;
  const places = sizes.map((size) => (total += size) - size);
  const buckets = Array.from(places, (place, bucket) => ids.subarray(place, place + sizes[bucket]));
  for (let i = 0; i < ids.length; i++) ids[places[bucketOf[i]]++] = start + i;
  return buckets;
}

/** Writes the bucket of each box of the batch, and counts it. */
function findBuckets(
  out: Uint16Array,
  sizes: Uint32Array,
  { root, axes, planes, links, reaches }: Cuts,
): void {
  for (let i = 0, at = 0; i < out.length; i++, at += 6) {
    let link = root;
    while (link >= 0) {
      const low = at + axes[link];
      // Items in turn mostly lie together, so this branch is predicted, and the next step need not wait for it.
      link = boxes[low] + boxes[low + 3] > planes[link] ? links[2 * link + 1] : links[2 * link];
    }
    const reach = 6 * ~link;
    const isWithin =
      boxes[at] >= reaches[reach] &&
      boxes[at + 1] >= reaches[reach + 1] &&
      boxes[at + 2] >= reaches[reach + 2] &&
      boxes[at + 3] <= reaches[reach + 3] &&
      boxes[at + 4] <= reaches[reach + 4] &&
      boxes[at + 5] <= reaches[reach + 5];
    sizes[(out[i] = isWithin ? ~link : sizes.length - 1)]++;
  }
}

/** Step 3. The tree's `order` holds the items' own numbers. */
export function buildBucket(items: Items, ids: Uint32Array, leafSize: number): Tree {
  const tree = createTree(3, leafSize);
  if (ids.length === 0) return tree;
  buildWhole(tree, loadItems(items, ids), ids.length, HALVING_DEPTH - MAX_TOP_DEPTH);
  return tree;
}

/** Step 4. Fills an empty tree, and leaves it no spare room. */
export function joinBuckets(
  tree: Tree,
  buckets: readonly Tree[],
  allocate = (bytes: number): ArrayBufferLike => new ArrayBuffer(bytes),
): void {
  const subtrees = buckets.filter(({ nodeCount }) => nodeCount > 0);
  const top = subtrees.length > 1 ? buildTop(subtrees) : createTree(3, 1);
  const nodes = subtrees.reduce((sum, { nodeCount }) => sum + nodeCount, top.nodeCount);
  const links = (tree.links = new Int32Array(allocate(4 * STRIDE * nodes)));
  tree.bounds = new Float32Array(links.buffer);
  tree.order = new Uint32Array(allocate(4 * subtrees.reduce((sum, { order }) => sum + order.length, 0)));
  let placed = 0;

  /** Copies a node of the top and all below it, depth first. */
  function appendTop(node: number): void {
    const nodeAt = tree.nodeCount++ * STRIDE;
    links.set(top.links.subarray(node * STRIDE, (node + 1) * STRIDE), nodeAt);
    for (let at = nodeAt; at < nodeAt + LANES && links[at + LINKS] !== EMPTY_LANE; at++) {
      const [link, child, first] = [links[at + LINKS], tree.nodeCount, placed];
      if (link > 0) appendTop(link);
      else placed = appendSubtree(tree, subtrees[top.order[~link]], placed);
      links[at + LINKS] = child;
      links[at + COUNTS] = placed - first;
      fitLane(tree, at, child * STRIDE);
    }
  }

  if (subtrees.length > 1) appendTop(0);
  else appendSubtree(tree, subtrees[0], 0);
}

function buildTop(subtrees: readonly Tree[]): Tree {
  const space = scratchForOnce(subtrees.length);
  subtrees.forEach(({ bounds }, index) => {
    for (let row = 0; row < 6; row++) {
      const lanes = bounds.subarray(row * LANES, (row + 1) * LANES);
      boxes[row] = row < 3 ? Math.min(...lanes) : Math.max(...lanes);
    }
    loadItem(space, index, boxes, 0, NO_ORIGIN, 3);
  });
  const top = createTree(3, 1);
  buildWhole(top, space, subtrees.length, MAX_TOP_DEPTH / 2);
  return top;
}

/** Copies a subtree after a tree's last node, and its items from `first` on. Returns where they end. */
function appendSubtree(tree: Tree, subtree: Tree, first: number): number {
  const { links, nodeCount: root } = tree;
  links.set(subtree.links.subarray(0, subtree.nodeCount * STRIDE), root * STRIDE);
  tree.order.set(subtree.order, first);
  tree.nodeCount += subtree.nodeCount;
  if (root > 0) shiftLinks(tree, root, first);
  return first + subtree.order.length;
}

/** Mends the links of the nodes from `root` on, which were built to start at node 0 and item 0. */
function shiftLinks({ links, nodeCount }: Tree, root: number, first: number): void {
  for (let row = root * STRIDE + LINKS, end = nodeCount * STRIDE; row < end; row += STRIDE) {
    // A leaf's link counts down from -1. Multiplying takes no branch, which could not be predicted.
    for (let at = row; at < row + LANES; at++)
      links[at] += root * +(links[at] > 0) - first * +(links[at] < 0);
  }
}

function loadItems(items: Items, ids: Uint32Array): Scratch {
  const space = scratchForOnce(ids.length);
  for (let first = 0; first < ids.length; first += BATCH) {
    const batch = ids.subarray(first, first + BATCH);
    items.writeBoxes(boxes, batch);
    loadFiniteItems(space, first, boxes, batch);
  }
  return space;
}

function idsFrom(start: number, end: number): Uint32Array {
  const ids = new Uint32Array(end - start);
  for (let i = 0; i < ids.length; i++) ids[i] = start + i;
  return ids;
}
