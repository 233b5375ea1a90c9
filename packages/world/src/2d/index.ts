/**
 * A 2D collision world: bodies, contacts, events, scene queries, manifolds for a solver, and characters.
 *
 * @module
 */
export { CaromError, createAabb, createIdList, createManifoldList, createPose } from '@carom/core/2d';
export type {
  Aabb,
  BoxOptions,
  BroadPhase,
  CaromErrorCode,
  CastOptions,
  Contact,
  Hit,
  IdList,
  Manifold,
  ManifoldList,
  ManifoldPoint,
  MaskOptions,
  NarrowPhase,
  PairList,
  Pose,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core/2d';
export type {
  BodyOptions,
  BodySettings,
  Ignored,
  MoveOptions,
  SceneCastOptions,
  SceneOptions,
  SceneRayOptions,
  SceneReachOptions,
} from '../options.js';
export type { WorldBase, WorldSnapshot } from '../world.js';
export type { CharacterBase, CharacterSnapshot } from '../character/character.js';
export type { MoveContact, MoveContactList } from '../records.js';
export { Character, type CharacterDefinition } from './character.js';
export { moveAndSlide } from './move-and-slide.js';
export { createBodyContact, createBodyHit, createBodyHitList, createMove, World } from './world.js';
export type {
  BodyContact,
  BodyDefinition,
  BodyHit,
  BodyHitList,
  ManifoldBatch,
  Move,
  WorldOptions,
} from './world.js';
