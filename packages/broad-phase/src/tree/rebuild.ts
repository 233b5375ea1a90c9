import { EMPTY_LANE, LANES } from '../build-layout.js';
import { buildTree } from '../build.js';
import { AxisSummary, measureAxis } from '../sample.js';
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

function linkBySurfaceArea(nodes: Nodes, { boxes, count }: Layer): void {
  buildTree(nodes, boxes, count, nodes.origin);
  const { links, order, stride, linkRow } = nodes;
  for (let node = 0; node < nodes.nodeCount * stride; node += stride) {
    for (let lane = node; lane < node + LANES; lane++) {
      const link = links[lane + linkRow];
      if (link !== EMPTY_LANE) nodes.attach(lane, link < 0 ? ~order[~link] : link * stride);
    }
  }
}
