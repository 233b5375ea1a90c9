import { SpatialHash } from '@carom/broad-phase';
import { createManifoldList, createPose } from '@carom/core';
import { writeManifold } from '@carom/core/internal/3d';
import { createPairFrame, space as transforms } from '@carom/core/kit';
import {
  isValidPose,
  POSE_SIZE,
  readPose,
  readTransform,
  readVector,
  TRANSFORM_SIZE,
} from '@carom/math/internal/3d';
import { builtInPhases, createDispatcher } from '@carom/queries/internal/3d';
import type { WorldOptions } from '../options.js';
import {
  type BodyContact,
  type BodyHit,
  type BodyHitList,
  type Move,
  newBodyContact,
  newBodyHit,
  newMove,
} from '../records.js';
import { newBodyHitList } from '../scene-queries/hit-list.js';
import type { Space } from '../space.js';
import { WorldBase } from '../world.js';

const transform = new Float64Array(TRANSFORM_SIZE);

const space: Space<3> = {
  dimension: 3,
  poseSize: POSE_SIZE,
  packedFields: ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'],
  builtInPhases,
  createPose,
  createPairFrame,
  createManifoldList,
  writeManifold,
  createBroadPhase: () => new SpatialHash(),
  createDispatcher,
  readVector,
  readPose,

  findInvalidPose(packed, count) {
    for (let i = 0; i < count; i++) if (!isValidPose(packed, i * POSE_SIZE)) return i;
    return -1;
  },

  loadPose({ position, rotation }, poses, at) {
    position[0] = poses[at];
    position[1] = poses[at + 1];
    position[2] = poses[at + 2];
    rotation[0] = poses[at + 3];
    rotation[1] = poses[at + 4];
    rotation[2] = poses[at + 5];
    rotation[3] = poses[at + 6];
  },

  toLocal(out, pose, direction) {
    readTransform(transform, pose, 'pose');
    transforms.unrotate(out, transform, direction);
  },
};

/**
 * A set of 3D bodies that finds their contacts, reports which began and ended, and answers scene queries.
 * A call with an unknown id throws.
 *
 * @typeParam Data - The type of the `data` that its bodies carry.
 * @example
 * ```ts
 * import { box, sphere } from '@carom/shapes';
 * import { createPose, World } from '@carom/world';
 *
 * const world = new World<string>();
 * world.add({ shape: box({ halfExtents: [10, 1, 10] }), static: true, data: 'floor' });
 * const ball = world.add({ shape: sphere({ radius: 0.5 }), data: 'ball' });
 *
 * world.setPose(ball, createPose([0, 1.25, 0]));
 * for (const { a, b, distance } of world.update()) {
 *   console.log(world.getData(a), world.getData(b), distance); // floor ball -0.25
 * }
 * ```
 */
export class World<Data = unknown> extends WorldBase<Data, 3> {
  /** Makes an empty world. There is nothing to free. */
  constructor(options?: WorldOptions) {
    super(space, options);
  }
}

/**
 * Makes a record for a 3D world's `nearest` to fill. Make one and reuse it.
 *
 * @example
 * ```ts
 * import { sphere } from '@carom/shapes';
 * import { createBodyContact, createPose, World } from '@carom/world';
 *
 * const world = new World();
 * const tree = world.add({ shape: sphere({ radius: 1 }), pose: createPose([5, 0, 0]) });
 *
 * const found = createBodyContact();
 * if (world.nearest(found, [0, 0, 0], { maxDistance: 10 })) console.log(found.b === tree, found.distance); // true 4
 * ```
 */
export function createBodyContact(): BodyContact {
  return newBodyContact(3);
}

/** Makes a record for a 3D world's `castRay` and `castShape` to fill. */
export function createBodyHit(): BodyHit {
  return newBodyHit(3);
}

/** Makes a list for a 3D world's `castRayAll` and `castShapeAll` to fill. */
export function createBodyHitList(): BodyHitList {
  return newBodyHitList(3);
}

/** Makes a record for 3D `moveAndSlide` to fill. */
export function createMove(): Move {
  return newMove(3);
}
