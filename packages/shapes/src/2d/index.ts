/**
 * Convex 2D shapes, convex hulls, and bounding volumes fitted to points.
 *
 * @module
 */
export { CaromError, createAabb, createPose } from '@carom/core/2d';
export type {
  Aabb,
  CaromErrorCode,
  ConvexShape,
  HalfSpace,
  PointLayout,
  Points,
  Pose,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core/2d';
export { centroid } from './centroid.js';
export { type Fit, fitBox, fitCapsule, fitCircle } from './fit/fit.js';
export { shapeFromJSON } from './json.js';
export * from './primitives/primitives.js';
export { convex, rounded, transformed } from './wrappers/wrappers.js';
