/**
 * The interfaces and result records through which 2D shapes, broad phases and narrow phases compose.
 *
 * @module
 */
export { CaromError, createAabb, createPose } from '@carom/math/2d';
export type {
  Aabb,
  CaromErrorCode,
  PointLayout,
  Points,
  Pose,
  ReadonlyAabb,
  ReadonlyPose,
  ReadonlyVector,
  WritableNumbers,
} from '@carom/math/2d';
export * from '../api/index.js';
export { createContact, createHit, createManifold, createManifoldList, createPart } from './api/records.js';
export type * from './api/types.js';
