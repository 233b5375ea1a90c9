/**
 * The interfaces and result records through which 2D shapes, broad phases and narrow phases compose.
 *
 * @module
 */
export { CaromError, createAabb, createPose } from '@carom/math/2d';
export type {
  Aabb,
  CaromErrorCode,
  Points,
  Pose,
  ReadonlyAabb,
  ReadonlyPose,
  ReadonlyVector,
  WritableNumbers,
} from '@carom/math/2d';
export type { BoxOptions, BoxRayOptions, MaskOptions, RayControl, RayVisitor } from '../broad-phase.js';
export { createPairCache, type PairCache } from '../cache.js';
export { createIdList, createPairList, type IdList, type PairList } from '../lists.js';
export type { CastOptions, ContactOptions, DistanceOptions, RayOptions } from '../narrow-phase.js';
export type { ManifoldPoint } from '../results.js';
export type { Chord, Face, LocalRay, PartNodes } from '../shape.js';
export { createContact, createHit, createManifold, createManifoldList, createPart } from './records.js';
export type * from './types.js';
