/**
 * Copies a binary tree from the GPU into the four-wide layout that the CPU's queries walk. A node takes a branch's two
 * children, and opens the largest of its lanes until it has four. Every bound is the GPU's own.
 */
import {
  addNode,
  clearLane,
  countRow,
  LANES,
  linkRow,
  MAX_DEPTH,
  nodeStride,
  resizeNodes,
  type Tree,
} from '@carom/broad-phase/internal';
import { fromOrdered, HIGH, LEAF, LINK, LOW, NODE_WORDS } from '../lbvh/layout.js';

const STRIDE = /* @__PURE__ */ nodeStride(3);
const LINKS = /* @__PURE__ */ linkRow(3);
const COUNTS = /* @__PURE__ */ countRow(3);

/** A lane in the making: the leaf at which its range starts, and its binary node. */
const START = 0;
const NUMBER = 1;
const LANE_SIZE = 2;

/** The lanes of the node at each depth, and then where the last ends. A radix tree has no more levels than key bits. */
const lanes = new Int32Array(MAX_DEPTH * (LANES + 1) * LANE_SIZE);

const box = new Float32Array(6);
const boxBits = new Int32Array(box.buffer);

/** Fills an empty tree from the words of `count` leaves and their branches. */
export function widen(tree: Tree, count: number, leaves: Uint32Array, branches: Uint32Array): void {
  const sizeOf = (lane: number): number => lanes[lane + LANE_SIZE + START] - lanes[lane + START];

  function loadBox(lane: number): void {
    const isLeaf = sizeOf(lane) === 1;
    const nodes = isLeaf ? leaves : branches;
    const at = NODE_WORDS * lanes[lane + NUMBER];
    for (let axis = 0; axis < 3; axis++) {
      boxBits[axis] = fromOrdered(nodes[at + LOW + axis]);
      boxBits[3 + axis] = fromOrdered(nodes[at + HIGH + axis]);
    }
  }

  /** The lane of most area among those too full to be a leaf, or -1. */
  function findLargest(first: number, end: number): number {
    let largest = -1;
    for (let lane = first, most = -1; lane < end; lane += LANE_SIZE) {
      if (sizeOf(lane) <= tree.leafSize) continue;
      loadBox(lane);
      const x = box[3] - box[0];
      const y = box[4] - box[1];
      const area = x * y + (x + y) * (box[5] - box[2]);
      if (area <= most) continue;
      most = area;
      largest = lane;
    }
    return largest;
  }

  /** Opens lanes until the node is full, and returns where they end. Children are numbered by the leaves at a split. */
  function openLanes(first: number): number {
    let end = first + LANE_SIZE;
    for (; end < first + LANES * LANE_SIZE; end += LANE_SIZE) {
      const lane = findLargest(first, end);
      if (lane < 0) break;
      const left = branches[NODE_WORDS * lanes[lane + NUMBER] + LINK] & ~LEAF;
      for (let at = end + START; at >= lane + LANE_SIZE; at--) lanes[at + LANE_SIZE] = lanes[at];
      lanes[lane + NUMBER] = left;
      lanes[lane + LANE_SIZE + START] = lanes[lane + LANE_SIZE + NUMBER] = left + 1;
    }
    return end;
  }

  /** Adds the node for a binary one that holds this range of leaves, and all below it, depth first. */
  function addSubtree(number: number, start: number, size: number, depth: number): number {
    const first = depth * (LANES + 1) * LANE_SIZE;
    lanes[first + START] = start;
    lanes[first + NUMBER] = number;
    lanes[first + LANE_SIZE + START] = start + size;
    const end = openLanes(first);
    const node = addNode(tree);
    for (let lane = first, at = node * STRIDE; at < node * STRIDE + LANES; lane += LANE_SIZE, at++) {
      if (lane >= end) {
        clearLane(tree, at);
        continue;
      }
      loadBox(lane);
      for (let row = 0; row < 6; row++) tree.bounds[at + row * LANES] = box[row];
      const link =
        sizeOf(lane) > tree.leafSize
          ? addSubtree(lanes[lane + NUMBER], lanes[lane + START], sizeOf(lane), depth + 1)
          : ~lanes[lane + START];
      tree.links[at + LINKS] = link;
      tree.links[at + COUNTS] = sizeOf(lane);
    }
    return node;
  }

  tree.order = new Uint32Array(count);
  for (let leaf = 0; leaf < count; leaf++) tree.order[leaf] = leaves[NODE_WORDS * leaf + LINK];
  addSubtree(0, 0, count, 0);
  resizeNodes(tree, tree.nodeCount);
}
