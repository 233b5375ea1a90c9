/**
 * Contacts, distances, ray casts, sweeps and clash checks between any two 2D shapes, convex or not.
 *
 * @module
 */
export {
  CaromError,
  createContact,
  createHit,
  createManifoldList,
  createPairCache,
  createPairList,
  createPose,
} from '@carom/core/2d';
export type {
  CaromErrorCode,
  CastOptions,
  Contact,
  ContactOptions,
  DistanceOptions,
  Hit,
  Manifold,
  ManifoldList,
  ManifoldPoint,
  NarrowPhase,
  PairCache,
  PairList,
  Pose,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core/2d';
export type { RaysOptions, Separation } from '../api.js';
export * from './clash.js';
export * from './queries.js';
