/**
 * A 3D collision world: bodies, contacts, events, scene queries, manifolds for a solver, and characters.
 *
 * @module
 */
export { CaromError, createAabb, createIdList, createManifoldList, createPose } from '@carom/core';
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
} from '@carom/core';
export type {
  BodyDefinition,
  BodyOptions,
  BodySettings,
  CharacterDefinition,
  Ignored,
  MoveOptions,
  SceneCastOptions,
  SceneOptions,
  SceneRayOptions,
  SceneReachOptions,
  WorldOptions,
} from '../options.js';
export type { BodyContact, BodyHit, BodyHitList, ManifoldBatch, Move } from '../records.js';
export type { WorldBase, WorldSnapshot } from '../world.js';
export type { CharacterBase, CharacterSnapshot } from '../character/character.js';
export type { MoveContact, MoveContactList } from '../records.js';
export { Character } from './character.js';
export { moveAndSlide } from './move-and-slide.js';
export { createBodyContact, createBodyHit, createBodyHitList, createMove, World } from './world.js';
