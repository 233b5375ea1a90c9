/**
 * The interfaces and result records through which 3D shapes, broad phases and narrow phases compose.
 *
 * @module
 */
export { CaromError, createAabb, createPose } from '@carom/math';
export type {
  Aabb,
  CaromErrorCode,
  Dimension,
  PointLayout,
  Points,
  Pose,
  ReadonlyAabb,
  ReadonlyPose,
  ReadonlyVector,
  WritableNumbers,
} from '@carom/math';
export * from '../api/index.js';
export { createContact, createHit, createManifold, createManifoldList, createPart } from './api/records.js';
export type * from './api/types.js';
