// What the broad phase's tests need to know of its inside.
import type { Dimension } from '@carom/core';
import { vi } from 'vitest';
import type { BoxSet } from '../../packages/broad-phase/src/box-set.js';
import type { DynamicTree } from '../../packages/broad-phase/src/bvh/dynamic/dynamic-tree.js';
import { type Nodes, ROOT } from '../../packages/broad-phase/src/bvh/dynamic/nodes.js';
import { drawNodes } from '../../packages/broad-phase/src/bvh/dynamic/queries.js';
import { EMPTY_LANE, LANES, MAX_ADDED_LEVELS, MAX_DEPTH } from '../../packages/broad-phase/src/bvh/layout.js';
import * as treeCache from '../../packages/broad-phase/src/bvh/walk/tree-cache.js';
import * as kernels from '../../packages/broad-phase/src/kernels.js';

/** Runs some work with modules of kernels that do not compile, as where WebAssembly is forbidden. */
export function withoutSimd<T>(work: () => T): T {
  const spies = (['sweepScratch', 'treeScratch'] as const).map((name) =>
    vi.spyOn(kernels, name).mockImplementation(kernels.scratchFor<never>('')),
  );
  const walks = vi.spyOn(treeCache, 'cacheOf').mockReturnValue(undefined);
  try {
    return work();
  } finally {
    for (const spy of [...spies, walks]) spy.mockRestore();
  }
}

/** The tree over a Bvh's boxes that are not static, as it stands: it may not have seen the latest moves. */
function movingTree(bvh: BoxSet<Dimension>): DynamicTree {
  return bvh.store.moving.index as DynamicTree;
}

/** Builds the tree over the boxes that are not static, by the Bvh's own method. There must be some. */
export function rebuildBvh(bvh: BoxSet<Dimension>): void {
  movingTree(bvh).refresh();
  movingTree(bvh).rebuild();
}

/** Fits that tree to where its boxes now lie, however poor it becomes. None may have been added since it was built. */
export function refitBvh(bvh: BoxSet<Dimension>): void {
  const { nodes, proxies } = movingTree(bvh);
  for (let slot = 0; slot < proxies.count; slot++)
    nodes.writeBox(nodes.lanes[slot], proxies.boxes, 2 * bvh.dimension * slot);
  nodes.fitDescendants(ROOT);
}

/** The areas of all that tree's nodes over the area of its root: how many nodes a line through the root opens. */
export function sahCost(bvh: BoxSet<Dimension>): number {
  let total = 0;
  let root = 0;
  drawNodes(movingTree(bvh).nodes, (aabb, depth) => {
    const x = aabb[bvh.dimension] - aabb[0];
    const y = aabb[bvh.dimension + 1] - aabb[1];
    const area = bvh.dimension === 2 ? x + y : x * y + (x + y) * (aabb[5] - aabb[2]);
    total += area;
    if (depth === 0) root = area;
  });
  return total / root;
}

/** Brings both trees of a Bvh up to date, and lists every rule that they break. */
export function validateBvh(bvh: BoxSet<Dimension>): string[] {
  const faults: string[] = [];
  for (const proxies of [bvh.store.statics, bvh.store.moving]) {
    const tree = proxies.freshIndex() as DynamicTree;
    const leaves = proxies.count === 0 ? 0 : validateNode(faults, tree, ROOT, 1);
    if (leaves !== proxies.count || leaves !== tree.nodes.leafCount)
      faults.push(`${leaves} leaves for ${proxies.count} boxes`);
  }
  return faults;
}

/** Returns how many leaves lie below a node. */
function validateNode(faults: string[], tree: DynamicTree, node: number, height: number): number {
  const { nodes } = tree;
  const { links, dimension } = nodes;
  const box = new Float64Array(2 * dimension);
  let leaves = 0;
  let children = 0;
  for (let lane = node; lane < node + LANES; lane++) {
    const link = links[lane + nodes.linkRow];
    if (link === EMPTY_LANE) continue;
    children++;
    if ((link < 0 ? nodes.lanes[~link] : links[link + nodes.parentWord]) !== lane) {
      faults.push(`the child of lane ${lane} does not link back`);
    }
    if (link > 0) {
      leaves += validateNode(faults, tree, link, height + 1);
      if (!isTight(nodes, lane, link)) faults.push(`lane ${lane} does not fit its node`);
      continue;
    }
    leaves++;
    nodes.readBox(box, lane);
    const held = tree.proxies.boxes.subarray(2 * dimension * ~link);
    if (!box.every((bound, i) => (i < dimension ? bound <= held[i] : bound >= held[i]))) {
      faults.push(`lane ${lane} does not hold its box`);
    }
  }
  if (children < 2 && node !== ROOT) faults.push(`node ${node} has ${children} children`);
  if (height > MAX_DEPTH + MAX_ADDED_LEVELS) faults.push(`node ${node} lies too deep`);
  return leaves;
}

function isTight({ bounds, dimension }: Nodes, lane: number, node: number): boolean {
  for (let row = 0; row < 2 * dimension; row++) {
    const values = bounds.subarray(node + row * LANES, node + (row + 1) * LANES);
    if (bounds[lane + row * LANES] !== (row < dimension ? Math.min(...values) : Math.max(...values)))
      return false;
  }
  return true;
}
