/**
 * How a binary tree lies on the GPU: n leaves in Morton order, and n - 1 branches, of which the first is the root.
 *
 * Bounds are integers that are ordered as the float32 numbers they stand for. WGSL may flush subnormals to zero and
 * assume that nothing is infinite ("Differences from IEEE-754" in its specification), so no float decides an overlap.
 */
import type { Gpu } from '../device/gpu.js';

/** The words of a node. */
export const LOW = 0;
export const LINK = 3;
export const HIGH = 4;
export const NODE_WORDS = 8;
export const NODE_BYTES = 4 * NODE_WORDS;

/** Marks the number of a node as that of a leaf. */
export const LEAF = 0x80000000;

export const NODES = /* wgsl */ `
  const LEAF = ${LEAF}u;
  // Where a walk goes after the last leaf.
  const END = 0xffffffffu;

  struct Box {
    low: vec3i,
    high: vec3i,
  }

  struct Node {
    low: vec3i,
    // The id of a leaf's box, or a branch's left child. The right child is the left one's rope.
    link: u32,
    high: vec3i,
    // The node that follows this one's subtree, depth first.
    rope: u32,
  }
`;

/** Reads the float32 boxes at binding 1. A 2D box gets a z of 0. */
export const BOXES = /* wgsl */ `
  ${NODES}
  @group(0) @binding(1) var<storage> boxes: array<u32>;

  fn readBox(id: u32) -> Box {
    var box: Box;
    for (var axis = 0u; axis < job.dimension; axis++) {
      box.low[axis] = toOrdered(boxes[2 * id * job.dimension + axis]);
      box.high[axis] = toOrdered(boxes[(2 * id + 1) * job.dimension + axis]);
    }
    return box;
  }

  // Both zeros become 0.
  fn toOrdered(bits: u32) -> i32 {
    let magnitude = i32(bits & 0x7fffffff);
    return select(magnitude, -magnitude, bits > 0x7fffffff);
  }
`;

/** The bits of the float32 that a bound stands for. */
export function fromOrdered(bound: number): number {
  return bound >> 31 ? -bound | (1 << 31) : bound;
}

export interface Nodes {
  readonly leaves: GPUBuffer;
  readonly branches: GPUBuffer;
  /** Branch `i` holds the leaves from `i` to `ends[i]`, which may lie on either side of it. */
  readonly ends: GPUBuffer;
}

export function nodesOf(gpu: Gpu, count: number): Nodes {
  return {
    leaves: gpu.buffer('leaves', count * NODE_BYTES),
    branches: gpu.buffer('branches', count * NODE_BYTES),
    ends: gpu.buffer('ends', count * 4),
  };
}
