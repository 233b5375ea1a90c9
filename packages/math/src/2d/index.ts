/**
 * Poses, bounding boxes and engine interop in 2D.
 *
 * @module
 */
export { CaromError, type CaromErrorCode } from '../error.js';
export type {
  Aabb,
  MatrixOptions,
  PointLayout,
  Points,
  ReadonlyAabb,
  ReadonlyVector,
  WritableNumbers,
} from '../types.js';
export { aabbContainsPoint, aabbFromPoints, aabbOverlaps, createAabb } from './aabb.js';
export { createPose, getAngle, poseFromMat3, poseFromObjects, setAngle } from './pose/pose.js';
export type { Pose, ReadonlyPose } from './types.js';
