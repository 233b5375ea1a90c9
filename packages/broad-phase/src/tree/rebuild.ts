import { EMPTY_LANE, LANES, roundDown, roundUp } from '../build-layout.js';
import { buildTree } from '../build.js';
import { AxisSummary, measureAxis } from '../sample.js';
import { reserveScratch } from '../pair-kernels.js';
import type { Layer } from '../store/layer.js';
import { linkByMortonCode } from './morton.js';
import type { Nodes } from './nodes.js';

/** How a `Bvh` is built: by the surface area heuristic, or in the order of Morton codes. */
export type BvhBuild = 'sah' | 'morton';

const summary = new AxisSummary();

/** Builds a tree over all the boxes of a layer, of which there is at least one. */
export function rebuild(nodes: Nodes, layer: Layer, method: BvhBuild): void {
  const { boxes, count, dimension } = layer;
  nodes.clear();
  nodes.reserveSlots(count);
  nodes.leafCount = count;
  for (let axis = 0; axis < dimension; axis++) {
    measureAxis(summary, boxes, count, dimension, axis);
    nodes.origin[axis] = summary.middle;
  }
  if (method === 'sah') linkBySurfaceArea(nodes, layer);
  else linkByMortonCode(nodes, layer);
  nodes.fitAll(boxes);
}

function linkBySurfaceArea(nodes: Nodes, { boxes, count, dimension }: Layer): void {
  const { origin, stride, linkRow } = nodes;
  const { floats } = reserveScratch(2 * dimension * count);
  for (let at = 0; at < 2 * dimension * count; at += 2 * dimension) {
    for (let axis = 0; axis < dimension; axis++) {
      floats[at + axis] = roundDown(boxes[at + axis] - origin[axis]);
      floats[at + dimension + axis] = roundUp(boxes[at + dimension + axis] - origin[axis]);
    }
  }
  buildTree(nodes, floats, count);

  const { links, order } = nodes;
  for (let node = 0; node < nodes.nodeCount * stride; node += stride) {
    for (let lane = node; lane < node + LANES; lane++) {
      const link = links[lane + linkRow];
      if (link !== EMPTY_LANE) nodes.attach(lane, link < 0 ? ~order[~link] : link * stride);
    }
  }
}
