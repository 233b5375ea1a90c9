import { kernelWorkspace } from './build-kernel.js';
import {
  clearLane,
  countRow,
  LANES,
  linkRow,
  nodeStride,
  resizeNodes,
  roundDown,
  roundUp,
  type Tree,
} from './build-layout.js';
import { ScalarWorkspace } from './build-split.js';
import {
  BOX_SIZE,
  END,
  FIRST_ITEM,
  FIRST_LANE,
  HIGH,
  INDEX,
  LOW,
  RANGE_SIZE,
  SIZE,
  START,
  WHOLE,
  type Workspace,
} from './build-workspace.js';

/** A tree this deep is lopsided, so from here on the fullest range is split first, not the largest. */
const LOPSIDED_DEPTH = 16;

/** From here on ranges are halved as they lie. The levels left below `MAX_DEPTH` hold 4¹⁶ items that way. */
const HALVING_DEPTH = 48;

/** A bound beyond this is built as twice this, which keeps centres and sizes finite, and stored as infinite. */
const LARGEST = 2.5e37;

/** A scalar workspace is kept as long as its tree, so that rebuilding makes no garbage. */
const scalarWorkspaces = new WeakMap<Tree, ScalarWorkspace>();

const NO_ORIGIN = /* @__PURE__ */ new Float64Array(3);

/**
 * Builds a tree over the first `count` packed boxes by the binned surface area heuristic, reusing its buffers.
 * Boxes may be infinite. Its bounds are measured from `origin`.
 */
export function buildTree(tree: Tree, boxes: Float64Array, count: number, origin: Float64Array): void {
  const { dimension } = tree;
  const space = prepare(tree, count, false);
  for (let index = 0; index < count; index++)
    loadItem(space, index, boxes, 2 * dimension * index, origin, dimension);
  buildWhole(tree, space, count);
}

/** Gives the AABB of an item, in an array that it may reuse. It must not build a tree or find pairs. */
export type BoxOf = (index: number) => Float64Array;

/** Builds a tree that will never be rebuilt, and so keeps no spare room. It asks for each box once. */
export function buildFixedTree(tree: Tree, count: number, boxOf: BoxOf): Tree {
  const space = prepare(tree, count, true);
  for (let index = 0; index < count; index++)
    loadItem(space, index, boxOf(index), 0, NO_ORIGIN, tree.dimension);
  buildWhole(tree, space, count);
  resizeNodes(tree, tree.nodeCount);
  scalarWorkspaces.delete(tree);
  return tree;
}

/** Empties a tree, and returns a workspace in which to build it over this many items. */
function prepare(tree: Tree, count: number, isOnce: boolean): Workspace {
  if (tree.order.length < count) tree.order = new Uint32Array(Math.max(count, 2 * tree.order.length));
  tree.nodeCount = 0;
  return kernelWorkspace(count, isOnce) ?? scalarWorkspace(tree);
}

function scalarWorkspace(tree: Tree): ScalarWorkspace {
  let space = scalarWorkspaces.get(tree);
  if (space === undefined || space.ints.length < FIRST_ITEM + tree.order.length * BOX_SIZE) {
    space = new ScalarWorkspace(tree.order.length);
    scalarWorkspaces.set(tree, space);
  }
  return space;
}

function loadItem(
  { floats, ints }: Workspace,
  index: number,
  boxes: Float64Array,
  at: number,
  origin: Float64Array,
  dimension: number,
): void {
  const item = FIRST_ITEM + index * BOX_SIZE;
  ints[item + INDEX] = index;
  floats[item + LOW + 2] = floats[item + HIGH + 2] = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const low = boxes[at + axis] - origin[axis];
    const high = boxes[at + dimension + axis] - origin[axis];
    floats[item + LOW + axis] = low > -LARGEST ? roundDown(low) : -2 * LARGEST;
    floats[item + HIGH + axis] = high < LARGEST ? roundUp(high) : 2 * LARGEST;
  }
}

/** Builds the root over all the items of a workspace. */
function buildWhole(tree: Tree, space: Workspace, count: number): void {
  space.ints[WHOLE + START] = FIRST_ITEM;
  space.ints[WHOLE + END] = FIRST_ITEM + count * BOX_SIZE;
  space.fit(WHOLE, tree.dimension);
  buildNode(tree, space, WHOLE, 0, 0);
}

/** Builds the node over a range, and all below it. Returns its number. */
function buildNode(tree: Tree, space: Workspace, range: number, first: number, depth: number): number {
  const { dimension } = tree;
  const { ints } = space;
  const node = addNode(tree);
  const nodeAt = node * nodeStride(dimension);
  const linksAt = linkRow(dimension);
  const countsAt = countRow(dimension);
  const lanes = FIRST_LANE + depth * LANES * RANGE_SIZE;
  for (let word = 0; word < RANGE_SIZE; word++) ints[lanes + word] = ints[range + word];
  const laneCount = divide(tree, space, lanes, depth);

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
        : buildNode(tree, space, child, childFirst, depth + 1);
    tree.links[at + linksAt] = link;
    tree.links[at + countsAt] = count;
    childFirst += count;
  }
  return node;
}

function buildLeaf({ order }: Tree, ints: Int32Array, range: number, first: number): number {
  for (let item = ints[range + START], at = first; item < ints[range + END]; item += BOX_SIZE) {
    order[at++] = ints[item + INDEX];
  }
  return ~first;
}

/** Splits the range at `lanes` into up to four, side by side, and returns how many. */
function divide({ dimension, leafSize }: Tree, space: Workspace, lanes: number, depth: number): number {
  const { ints } = space;
  const total = countOf(ints, lanes);
  const laneCount = Math.min(total, LANES);
  // Where all may fit in leaves, splitting the fullest makes it likeliest that they do.
  const isBySize = depth < LOPSIDED_DEPTH && total > LANES * leafSize;
  for (let used = 1; used < laneCount; used++) {
    const range = nextToSplit(space, lanes, used, isBySize ? leafSize : 0);
    const other = lanes + used * RANGE_SIZE;
    // Items that each get a lane of their own need no sorting.
    if (total > LANES && depth < HALVING_DEPTH && space.split(range, other, dimension)) continue;
    ints[other + END] = ints[range + END];
    ints[other + START] = ints[range + END] = ints[range + START] + (countOf(ints, range) >> 1) * BOX_SIZE;
    space.fit(range, dimension);
    space.fit(other, dimension);
  }
  return laneCount;
}

/** The largest range with more than `leafSize` items or, if that is 0, the fullest. */
function nextToSplit({ floats, ints }: Workspace, lanes: number, used: number, leafSize: number): number {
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

function countOf(ints: Int32Array, range: number): number {
  return ((ints[range + END] - ints[range + START]) / BOX_SIZE) | 0;
}

function addNode(tree: Tree): number {
  if (tree.nodeCount * nodeStride(tree.dimension) === tree.links.length) {
    // Most trees need fewer than this, so one allocation is usually enough.
    const expected = Math.floor(tree.order.length / (tree.leafSize + 1));
    resizeNodes(tree, Math.max(expected, tree.nodeCount + (tree.nodeCount >> 3)) + 1);
  }
  return tree.nodeCount++;
}

/** Writes a lane's box, making infinite again what was clamped. */
function writeBox({ bounds, dimension }: Tree, at: number, floats: Float32Array, range: number): void {
  for (let axis = 0; axis < dimension; axis++) {
    const low = floats[range + LOW + axis];
    const high = floats[range + HIGH + axis];
    bounds[at + axis * LANES] = low;
    bounds[at + (dimension + axis) * LANES] = high;
    // V8 would box the other arm of a conditional that gives Infinity.
    if (low <= -LARGEST) bounds[at + axis * LANES] = -Infinity;
    if (high >= LARGEST) bounds[at + (dimension + axis) * LANES] = Infinity;
  }
}
