/**
 * Exact 3D contacts and manifolds for boxes, hulls, spheres and capsules, by separating axes and closed
 * forms.
 *
 * @module
 */
export { CaromError, createContact, createManifold, createPairCache, createPose } from '@carom/core';
export type {
  CaromErrorCode,
  Contact,
  ContactOptions,
  Manifold,
  ManifoldPoint,
  NarrowPhase,
  PairCache,
  Pose,
  ReadonlyPose,
  Shape,
} from '@carom/core';
export { contact, intersects, manifold, sat, supports } from './phase.js';
