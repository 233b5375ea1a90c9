// Shared by Carom's own packages, which release together. Not part of the public API.
export { addNode } from './bvh/build/builder.js';
export {
  buildBucket,
  buildInBuckets,
  type Cuts,
  type Items,
  joinBuckets,
  MAX_UNCUT,
  planCuts,
  sortIntoBuckets,
} from './bvh/build/buckets.js';
export { type BoxOf, buildStaticTree, buildSubtree } from './bvh/build/sah.js';
export {
  clearLane,
  countRow,
  createTree,
  EMPTY_LANE,
  fitLane,
  LANES,
  linkRow,
  MAX_DEPTH,
  nodeStride,
  resizeNodes,
  roundDown,
  roundUp,
  type Tree,
  writeLane,
} from './bvh/layout.js';
export { OrderedStack } from './bvh/ordered-stack.js';
export { queryLeaves } from './bvh/static/query-leaves.js';
export { RayWalker } from './bvh/walk/ray-walk.js';
export { accumulate } from './counts.js';
export { IdTable, NO_SLOT } from './proxies/id-table.js';
export { checkBoxes } from './proxies/input.js';
export { checkPairCount, reservePairs, trimPairs } from './proxies/pair-list.js';
