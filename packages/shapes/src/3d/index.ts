/**
 * Convex 3D shapes, convex hulls, and bounding volumes fitted to points.
 *
 * @module
 */
export { CaromError, createAabb, createPose } from '@carom/core';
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
} from '@carom/core';
export { cone, cylinder, ellipsoid } from './primitives/curved.js';
export { centroid } from './centroid.js';
export { type Fit, fitBox, fitCapsule, fitSphere } from './fit/fit.js';
export { hull } from './hull/hull.js';
export { shapeFromJSON } from './json.js';
export { box, capsule, halfSpace, point, segment, sphere } from './primitives/primitives.js';
export { triangle } from './primitives/triangle.js';
export { convex, rounded, transformed } from './wrappers/wrappers.js';
