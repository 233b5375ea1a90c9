// The flat layout of a four-wide bounding volume hierarchy (BVH), which every builder writes and every walk reads.
import type { Dimension } from '@carom/core';

/** The children of a node. Each row of a node holds one number for each, so that SIMD can test all at once. */
export const LANES = 4;

/** The link of a lane with no child. Such lanes come last, and their boxes are inside out. */
export const EMPTY_LANE = 0;

/** The most levels of nodes in a built tree. */
export const MAX_DEPTH = 64;

/** The most levels that insertions may add to a built tree. */
export const MAX_ADDED_LEVELS = 24;

/** Room for the lanes that a depth-first walk has yet to visit. */
export const STACK_SIZE = LANES * (MAX_DEPTH + MAX_ADDED_LEVELS);

/**
 * A flat tree of boxes. A node is a row for each number of an AABB, a row of links and a row of counts. Node 0
 * is the root, and children come after their parents.
 */
export interface Tree {
  readonly dimension: Dimension;
  /** The most items in one leaf. */
  readonly leafSize: number;
  nodeCount: number;
  /** The nodes, as floats for their boxes, which are rounded outward. */
  bounds: Float32Array;
  /** The same words as integers. A link is a child node, or `~first` for a leaf that starts at `order[first]`. */
  links: Int32Array;
  /** The items, leaf by leaf, depth first. */
  order: Uint32Array;
}

/** A tree, or one like it whose bounds lie at the same places in an array of float64. */
export interface AnyTree extends Omit<Tree, 'bounds'> {
  bounds: Float32Array | Float64Array;
}

/** Where a node's links start. */
export function linkRow(dimension: Dimension): number {
  return 2 * dimension * LANES;
}

/** Where a node says how many items lie under each lane. */
export function countRow(dimension: Dimension): number {
  return linkRow(dimension) + LANES;
}

/** The words in a node. */
export function nodeStride(dimension: Dimension): number {
  return countRow(dimension) + LANES;
}

/** The origin of a tree whose bounds are in its boxes' own frame. */
export const NO_ORIGIN = /* @__PURE__ */ new Float64Array(3);

/** A tree to build into. It has no root until then. */
export function createTree(dimension: Dimension, leafSize: number): Tree {
  const bounds = new Float32Array(0);
  const links = new Int32Array(bounds.buffer);
  return { dimension, leafSize, nodeCount: 0, bounds, links, order: new Uint32Array(0) };
}

/** Gives a tree room for exactly this many nodes, keeping those that it has. */
export function resizeNodes(tree: AnyTree, capacity: number): void {
  const stride = nodeStride(tree.dimension);
  const links = new Int32Array(capacity * stride);
  links.set(tree.links.subarray(0, tree.nodeCount * stride));
  tree.links = links;
  tree.bounds = new Float32Array(links.buffer);
}

/** Empties the lane whose first word is `at`. */
export function clearLane({ bounds, links, dimension }: AnyTree, at: number): void {
  for (let axis = 0; axis < dimension; axis++) {
    bounds[at + axis * LANES] = Infinity;
    bounds[at + (dimension + axis) * LANES] = -Infinity;
  }
  links[at + linkRow(dimension)] = EMPTY_LANE;
  links[at + countRow(dimension)] = 0;
}

/** Gives a lane the box at `boxes[at]`, measured from `origin` and rounded outward. */
export function writeLane(
  { bounds, dimension }: AnyTree,
  lane: number,
  boxes: Float64Array,
  at: number,
  origin: Float64Array,
): void {
  for (let axis = 0; axis < dimension; axis++) {
    bounds[lane + axis * LANES] = roundDown(boxes[at + axis] - origin[axis]);
    bounds[lane + (dimension + axis) * LANES] = roundUp(boxes[at + dimension + axis] - origin[axis]);
  }
}

/** Fits a lane around the node whose first word is `node`, and says whether that changed it. */
export function fitLane({ bounds, dimension }: AnyTree, lane: number, node: number): boolean {
  const highs = dimension * LANES;
  let changes = 0;
  for (let row = 0; row < highs; row += LANES) {
    const low = node + row;
    const high = low + highs;
    // Picking by index takes no branch, where Math.min takes one that cannot be predicted.
    const lowA = low + +(bounds[low + 1] < bounds[low]);
    const lowB = low + 2 + +(bounds[low + 3] < bounds[low + 2]);
    const min = bounds[lowA + (lowB - lowA) * +(bounds[lowB] < bounds[lowA])];
    const highA = high + +(bounds[high + 1] > bounds[high]);
    const highB = high + 2 + +(bounds[high + 3] > bounds[high + 2]);
    const max = bounds[highA + (highB - highA) * +(bounds[highB] > bounds[highA])];
    changes |= +(bounds[lane + row] !== min) | +(bounds[lane + row + highs] !== max);
    bounds[lane + row] = min;
    bounds[lane + row + highs] = max;
  }
  return changes !== 0;
}

/** A little over 2⁻²⁴, the most by which rounding to float32 moves a number, relative to its size. */
const ROUNDING = 6e-8;

/** Just above the float32 denormals, which have fewer bits and are slow. */
const SMALLEST = 1e-37;

/** Well within float32, so that no bound overflows inward. */
export const LARGEST_BOUND = 2.5e37;

/** A number whose nearest float32 is below `x`, which must be within `LARGEST_BOUND`. */
export function nudgeDown(x: number): number {
  return x - (Math.abs(x) * ROUNDING + SMALLEST);
}

/** A number whose nearest float32 is above `x`, which must be within `LARGEST_BOUND`. */
export function nudgeUp(x: number): number {
  return x + (Math.abs(x) * ROUNDING + SMALLEST);
}

/** A float32 that is at most `x`, and at most 2.5e37. */
export function roundDown(x: number): number {
  return Math.fround(nudgeDown(x < LARGEST_BOUND ? x : LARGEST_BOUND));
}

/** A float32 that is at least `x`, and at least -2.5e37. */
export function roundUp(x: number): number {
  return Math.fround(nudgeUp(x > -LARGEST_BOUND ? x : -LARGEST_BOUND));
}
