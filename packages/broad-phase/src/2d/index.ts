/**
 * Finds which of many 2D boxes overlap, lie in a region, are near a point or are met by a ray.
 *
 * @module
 */
export { CaromError, createAabb, createIdList, createPairList } from '@carom/core/2d';
export type {
  Aabb,
  BoxOptions,
  BoxRayOptions,
  BroadPhase,
  CaromErrorCode,
  IdList,
  MaskOptions,
  PairList,
  RayControl,
  RayVisitor,
  ReadonlyAabb,
  ReadonlyVector,
} from '@carom/core/2d';
export type { BasicBoxSet } from '../basic-box-set.js';
export type { BoxSet } from '../box-set.js';
export type { SpatialHashOptions } from '../grid/grid.js';
export type { NeighborOptions } from '../neighbors/read.js';
export { usesSimd } from '../sweep/simd.js';
export type { StaticRayOptions } from '../static-boxes.js';
export type { BvhBuild } from '../tree/rebuild.js';
export type { BvhOptions } from '../tree/tree.js';
export { Bvh } from './bvh.js';
export { neighborPairs } from './neighbor-pairs.js';
export { SpatialHash } from './spatial-hash.js';
export { StaticBvh } from './static-bvh.js';
