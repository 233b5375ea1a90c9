/**
 * Finds which of many 3D boxes overlap, lie in a region, are near a point or are met by a ray.
 *
 * @module
 */
export { CaromError, createAabb, createIdList, createPairList } from '@carom/core';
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
} from '@carom/core';
export type { BoxSet } from '../box-set.js';
export type { BvhBuild, BvhOptions } from '../bvh/options.js';
export type { StaticRayOptions } from '../bvh/static/static-boxes.js';
export type { SpatialHashOptions } from '../grid/hashed-grid.js';
export type { NeighborOptions } from '../neighbors/neighbors.js';
export { usesSimd } from '../sweep/sweep-and-prune.js';
export { Bvh, StaticBvh } from './bvh.js';
export { neighborPairs } from './neighbor-pairs.js';
export { SpatialHash } from './spatial-hash.js';
