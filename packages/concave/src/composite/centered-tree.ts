// A static BVH whose float32 boxes are measured from a point among its items, so that they stay tight however far
// the items lie from zero.
import { type BoxOf, buildStaticTree, createTree, queryLeaves, type Tree } from '@carom/broad-phase/internal';
import type { Dimension, IdList } from '@carom/core';
import { clearBox, growBox } from '@carom/math/internal';

export interface CenteredTree extends Tree {
  /** The point from which `bounds` are measured. */
  readonly origin: Float64Array;
}

/** The origin is chosen from about this many items, which spares a pass over them all. */
const SAMPLES = 16;

const moved = new Float64Array(6);

/** `leafSize` is the most items in a leaf, up to 16: more take less memory, and fewer less time. */
export function createCenteredTree(dimension: Dimension, leafSize: number): CenteredTree {
  return Object.assign(createTree(dimension, leafSize), { origin: new Float64Array(dimension) });
}

export function buildCenteredTree(tree: CenteredTree, count: number, boxOf: BoxOf): CenteredTree {
  centerAmong(tree, count, boxOf);
  buildStaticTree(tree, count, tree.origin.some(Boolean) ? (index) => fromOrigin(tree, boxOf(index)) : boxOf);
  return tree;
}

/** Chooses the origin of a tree that is about to be built over these items. */
export function centerAmong(tree: CenteredTree, count: number, boxOf: BoxOf): void {
  const { dimension } = tree;
  clearBox(moved, dimension);
  for (let i = 0; i < count; i += 1 + Math.floor(count / SAMPLES)) growBox(moved, boxOf(i), 0, dimension);
  centerOn(tree, moved);
}

/** Puts the origin in the middle of a box, on each axis where that is far from zero. The nodes must then be fitted. */
export function centerOn({ dimension, origin }: CenteredTree, box: Float64Array): void {
  for (let axis = 0; axis < dimension; axis++) {
    const low = box[axis];
    const high = box[dimension + axis];
    origin[axis] = low <= high && Math.abs(low + high) > 2 * (high - low) ? (low + high) / 2 : 0;
  }
}

/** Lists the items of every leaf whose rounded box meets `box`, which is more than those that do. */
export function queryCenteredTree(out: IdList, tree: CenteredTree, box: Float64Array): IdList {
  queryLeaves(out, tree, fromOrigin(tree, box));
  return out;
}

/** Returns a box as the tree measures it, in an array that the next call reuses. */
export function fromOrigin({ dimension, origin }: CenteredTree, box: Float64Array): Float64Array {
  for (let axis = 0; axis < dimension; axis++) {
    moved[axis] = box[axis] - origin[axis];
    moved[dimension + axis] = box[dimension + axis] - origin[axis];
  }
  return moved;
}
