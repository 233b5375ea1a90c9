import type { RayControl, RayVisitor } from '@carom/core/internal';
import { countRow, EMPTY_LANE, LANES, linkRow, nodeStride, STACK_SIZE, type Tree } from './build-layout.js';

/** One cast through a tree of fixed boxes, nearer lanes first. */
export class StaticRay implements RayControl {
  maxTime = Infinity;
  readonly origin = new Float64Array(3);
  readonly direction = new Float64Array(3);
  private isStopped = false;
  /** The lanes yet to visit, by the offset of their first word, and when the ray enters each. */
  private readonly lanes = new Int32Array(STACK_SIZE);
  private readonly entries = new Float64Array(STACK_SIZE + 1);
  private top = 0;
  private readonly laneBox = new Float64Array(6);

  stop(): void {
    this.isStopped = true;
  }

  cast(tree: Tree, boxes: Float64Array, visit: RayVisitor): void {
    const { dimension, links, order } = tree;
    this.isStopped = false;
    this.top = 0;
    this.pushLanes(tree, 0);
    while (this.top > 0 && !this.isStopped) {
      const lane = this.lanes[--this.top];
      if (this.entries[this.top] > this.maxTime) continue;
      const link = links[lane + linkRow(dimension)];
      if (link > EMPTY_LANE) this.pushLanes(tree, link);
      else {
        const end = ~link + links[lane + countRow(dimension)];
        for (let i = ~link; i < end && !this.isStopped; i++) {
          if (this.meets(boxes, 2 * dimension * order[i], dimension)) visit(order[i], this);
        }
      }
    }
  }

  /** Pushes the lanes of a node that the ray meets, the nearest on top. */
  private pushLanes({ dimension, bounds, links }: Tree, node: number): void {
    const { lanes, entries, laneBox } = this;
    const bottom = this.top;
    const first = node * nodeStride(dimension);
    for (let lane = first; lane < first + LANES && links[lane + linkRow(dimension)] !== EMPTY_LANE; lane++) {
      for (let row = 0; row < 2 * dimension; row++) laneBox[row] = bounds[lane + row * LANES];
      if (!this.meets(laneBox, 0, dimension)) continue;
      const entry = entries[this.top];
      let at = this.top++;
      for (; at > bottom && entries[at - 1] < entry; at--) {
        entries[at] = entries[at - 1];
        lanes[at] = lanes[at - 1];
      }
      entries[at] = entry;
      lanes[at] = lane;
    }
  }

  /** Whether the ray meets a box in time. If so, the time is left just above the stack. */
  private meets(boxes: Float64Array, at: number, dimension: number): boolean {
    let enter = 0;
    let exit = this.maxTime;
    for (let axis = 0; axis < dimension; axis++) {
      const low = boxes[at + axis] - this.origin[axis];
      const high = boxes[at + dimension + axis] - this.origin[axis];
      const speed = this.direction[axis];
      if (speed !== 0) {
        // Dividing, not scaling by a reciprocal, keeps a ray that exactly grazes a corner a hit.
        enter = Math.max(enter, (speed > 0 ? low : high) / speed);
        exit = Math.min(exit, (speed > 0 ? high : low) / speed);
      } else if (low > 0 || high < 0) return false;
    }
    this.entries[this.top] = enter;
    return enter <= exit;
  }
}
