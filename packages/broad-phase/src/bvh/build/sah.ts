/**
 * Builds a BVH top down by the surface area heuristic (SAH). Three splits of a range of boxes, as ranges.ts makes
 * them, give a node its four lanes.
 */
import { type Scratch, treeScratch } from '../../kernels.js';
import {
  clearLane,
  countRow,
  LANES,
  LARGEST_BOUND,
  linkRow,
  NO_ORIGIN,
  nodeStride,
  resizeNodes,
  type AnyTree,
  type Tree,
} from '../layout.js';
import { addNode, HALVING_DEPTH, startTree } from './builder.js';
import {
  BOX_SIZE,
  countOf,
  END,
  FIRST_ITEM,
  FIRST_LANE,
  fit,
  fitWhole,
  HIGH,
  INDEX,
  loadItem,
  LOW,
  RANGE_SIZE,
  scratchForOnce,
  SIZE,
  split,
  START,
  WHOLE,
} from './ranges.js';

/** A tree this deep is lopsided, so from here on the fullest range is split first, not the largest. */
const LOPSIDED_DEPTH = 16;

/** A `Builder`. */
export function buildBySurfaceArea(
  tree: AnyTree,
  boxes: Float64Array,
  count: number,
  origin: Float64Array,
): void {
  const { dimension } = tree;
  const space = treeScratch(FIRST_ITEM + count * BOX_SIZE);
  for (let index = 0; index < count; index++)
    loadItem(space, index, boxes, 2 * dimension * index, origin, dimension);
  buildWhole(tree, space, count);
}

/** Gives the AABB of an item, in an array that it may reuse. It must not build a tree or find pairs. */
export type BoxOf = (index: number) => Float64Array;

/** Builds a tree that will never be rebuilt, and so keeps no spare room. It asks for each box once. */
export function buildStaticTree(tree: Tree, count: number, boxOf: BoxOf): Tree {
  const space = scratchForOnce(count);
  for (let index = 0; index < count; index++)
    loadItem(space, index, boxOf(index), 0, NO_ORIGIN, tree.dimension);
  buildWhole(tree, space, count);
  resizeNodes(tree, tree.nodeCount);
  return tree;
}

/** Builds, in a tree's own buffers, what will hang `depth` levels down in another, and keeps that within `MAX_DEPTH`. */
export function buildSubtree(tree: Tree, count: number, boxOf: BoxOf, depth: number): void {
  const space = treeScratch(FIRST_ITEM + count * BOX_SIZE);
  for (let index = 0; index < count; index++)
    loadItem(space, index, boxOf(index), 0, NO_ORIGIN, tree.dimension);
  buildWhole(tree, space, count, HALVING_DEPTH - depth);
}

/** Builds the root over all the items in scratch memory. From `halvingDepth` on, ranges are halved as they lie. */
export function buildWhole(tree: AnyTree, space: Scratch, count: number, halvingDepth = HALVING_DEPTH): void {
  startTree(tree, count);
  fitWhole(space, count, tree.dimension);
  buildNode(tree, space, WHOLE, 0, 0, halvingDepth);
}

/** Builds the node over a range, and all below it. Returns its number. */
function buildNode(
  tree: AnyTree,
  space: Scratch,
  range: number,
  first: number,
  depth: number,
  halvingDepth: number,
): number {
  const { dimension } = tree;
  const { ints } = space;
  const node = addNode(tree);
  const nodeAt = node * nodeStride(dimension);
  const linksAt = linkRow(dimension);
  const countsAt = countRow(dimension);
  const lanes = FIRST_LANE + depth * LANES * RANGE_SIZE;
  for (let word = 0; word < RANGE_SIZE; word++) ints[lanes + word] = ints[range + word];
  const laneCount = divide(tree, space, lanes, depth, depth >= halvingDepth);

  for (let lane = 0, childFirst = first; lane < LANES; lane++) {
    const at = nodeAt + lane;
    if (lane >= laneCount) {
      clearLane(tree, at);
      continue;
    }
    const child = lanes + lane * RANGE_SIZE;
    const count = countOf(ints, child);
    writeBox(tree, at, space.floats, child);
    const link =
      count <= tree.leafSize
        ? buildLeaf(tree, ints, child, childFirst)
        : buildNode(tree, space, child, childFirst, depth + 1, halvingDepth);
    tree.links[at + linksAt] = link;
    tree.links[at + countsAt] = count;
    childFirst += count;
  }
  return node;
}

function buildLeaf({ order }: AnyTree, ints: Int32Array, range: number, first: number): number {
  for (let item = ints[range + START], at = first; item < ints[range + END]; item += BOX_SIZE) {
    order[at++] = ints[item + INDEX];
  }
  return ~first;
}

/** Splits the range at `lanes` into up to four, side by side, and returns how many. */
function divide(
  { dimension, leafSize }: AnyTree,
  space: Scratch,
  lanes: number,
  depth: number,
  isHalving: boolean,
): number {
  const { ints } = space;
  const total = countOf(ints, lanes);
  const laneCount = Math.min(total, LANES);
  // Where all may fit in leaves, splitting the fullest makes it likeliest that they do.
  const isBySize = depth < LOPSIDED_DEPTH && total > LANES * leafSize;
  for (let used = 1; used < laneCount; used++) {
    const range = nextToSplit(space, lanes, used, isBySize ? leafSize : 0);
    const other = lanes + used * RANGE_SIZE;
    // Items that each get a lane of their own need no sorting.
    if (total > LANES && !isHalving && split(space, range, other, dimension)) continue;
    ints[other + END] = ints[range + END];
    ints[other + START] = ints[range + END] = ints[range + START] + (countOf(ints, range) >> 1) * BOX_SIZE;
    fit(space, range, dimension);
    fit(space, other, dimension);
  }
  return laneCount;
}

/** The largest range with more than `leafSize` items or, if that is 0, the fullest. */
function nextToSplit({ floats, ints }: Scratch, lanes: number, used: number, leafSize: number): number {
  let best = lanes;
  let bestScore = -1;
  for (let range = lanes; range < lanes + used * RANGE_SIZE; range += RANGE_SIZE) {
    const count = countOf(ints, range);
    const score = leafSize === 0 ? count : floats[range + SIZE];
    if (count > leafSize && score > bestScore) {
      best = range;
      bestScore = score;
    }
  }
  return best;
}

/** Writes a lane's box, making infinite again what was clamped. */
function writeBox({ bounds, dimension }: AnyTree, at: number, floats: Float32Array, range: number): void {
  for (let axis = 0; axis < dimension; axis++) {
    const low = floats[range + LOW + axis];
    const high = floats[range + HIGH + axis];
    bounds[at + axis * LANES] = low;
    bounds[at + (dimension + axis) * LANES] = high;
    // V8 would box the other arm of a conditional that gives Infinity.
    if (low <= -LARGEST_BOUND) bounds[at + axis * LANES] = -Infinity;
    if (high >= LARGEST_BOUND) bounds[at + (dimension + axis) * LANES] = Infinity;
  }
}
