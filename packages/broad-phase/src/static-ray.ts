import { countRow, EMPTY_LANE, LANES, linkRow, nodeStride, STACK_SIZE, type Tree } from './build-layout.js';
import { Ray, TIME_SLACK } from './ray.js';

const laneBox = new Float64Array(6);

/** One cast through a tree of fixed boxes, nearer lanes first. */
export class StaticRay extends Ray {
  /** The lanes yet to visit, by the offset of their first word, and when the ray enters each. */
  private readonly lanes = new Int32Array(STACK_SIZE);
  private readonly entries = new Float64Array(STACK_SIZE);

  cast(tree: Tree, boxes: Float64Array): void {
    const { dimension, links, order } = tree;
    let top = this.pushLanes(tree, 0, 0);
    while (top > 0) {
      const lane = this.lanes[--top];
      if (this.entries[top] > this.maxTime * TIME_SLACK) continue;
      const link = links[lane + linkRow(dimension)];
      if (link > EMPTY_LANE) top = this.pushLanes(tree, link, top);
      else {
        for (let i = ~link, end = i + links[lane + countRow(dimension)]; i < end; i++) {
          if (this.meets(boxes, 2 * dimension * order[i])) this.report(order[i]);
        }
      }
    }
  }

  /** Pushes the lanes of a node that the ray meets, the nearest last, and returns the new top of the stack. */
  private pushLanes({ dimension, bounds, links }: Tree, node: number, bottom: number): number {
    const { lanes, entries } = this;
    const first = node * nodeStride(dimension);
    let top = bottom;
    for (let lane = first; lane < first + LANES && links[lane + linkRow(dimension)] !== EMPTY_LANE; lane++) {
      for (let row = 0; row < 2 * dimension; row++) laneBox[row] = bounds[lane + row * LANES];
      if (!this.meets(laneBox, 0)) continue;
      let at = top++;
      for (; at > bottom && entries[at - 1] < this.entry; at--) {
        entries[at] = entries[at - 1];
        lanes[at] = lanes[at - 1];
      }
      entries[at] = this.entry;
      lanes[at] = lane;
    }
    return top;
  }
}
