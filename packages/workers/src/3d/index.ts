/**
 * A pool of workers that builds meshes, casts rays and decomposes, so that the calling thread stays free.
 *
 * @module
 */
export { CaromError, createPose } from '@carom/concave';
export type {
  CaromErrorCode,
  CompositeShape,
  Pose,
  ReadonlyPose,
  Shape,
  TriangleMesh,
  TriangleMeshOptions,
} from '@carom/concave';
export type { DecomposeOptions } from '@carom/decompose';
export type { CallOptions, Signal } from './call-options.js';
export { createPool, type Pool, type PoolOptions, type PoolRaysOptions } from './pool.js';
