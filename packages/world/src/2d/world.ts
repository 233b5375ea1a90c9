import { SpatialHash } from '@carom/broad-phase/2d';
import { createManifoldList, createPose } from '@carom/core/2d';
import { writeManifold } from '@carom/core/internal/2d';
import { createPairFrame, space as transforms } from '@carom/core/kit/2d';
import { angleToCosSin, MAX_COORDINATE } from '@carom/math/internal';
import { COS, POSE_SIZE, readPose, readVector, SIN } from '@carom/math/internal/2d';
import { builtInPhases, createDispatcher } from '@carom/queries/internal/2d';
import { newBodyContact, newBodyHit, newMove } from '../records.js';
import { newBodyHitList } from '../scene-queries/hit-list.js';
import type { Space } from '../space.js';
import { WorldBase } from '../world.js';
import type * as options from '../options.js';
import type * as records from '../records.js';

/**
 * How a 2D world finds its contacts.
 *
 * @example
 * ```ts
 * import { Bvh } from '@carom/broad-phase/2d';
 * import { circle } from '@carom/shapes/2d';
 * import { createPose, World } from '@carom/world/2d';
 *
 * const world = new World({ broadPhase: new Bvh(), maxDistance: 0.5 });
 * world.add({ shape: circle({ radius: 1 }) });
 * world.add({ shape: circle({ radius: 1 }), pose: createPose([2.25, 0]) });
 * console.log(world.update()[0].distance); // 0.25
 * ```
 */
export interface WorldOptions extends options.WorldOptions<2> {}

/** A 2D body to add. The world copies the record and its pose, and shares its shape. */
export interface BodyDefinition<Data = unknown> extends options.BodyDefinition<Data, 2> {}

/** A contact between two 2D bodies. Its normal points from body `a` toward body `b`. */
export interface BodyContact extends records.BodyContact<2> {}

/**
 * The manifolds of a whole 2D world, in flat arrays.
 *
 * @example
 * ```ts
 * import { box } from '@carom/shapes/2d';
 * import { createPose, World } from '@carom/world/2d';
 *
 * const world = new World();
 * world.add({ shape: box({ halfExtents: [10, 1] }), static: true });
 * world.add({ shape: box({ halfExtents: [1, 1] }), pose: createPose([0, 1.75]) });
 *
 * const { count, bodies, starts, distances } = world.updateManifolds();
 * for (let i = 0; i < count; i++) {
 *   const depths = distances.subarray(starts[i], starts[i + 1]);
 *   console.log(bodies[2 * i], bodies[2 * i + 1], depths.join()); // 0 1 -0.25,-0.25
 * }
 * ```
 */
export interface ManifoldBatch extends records.ManifoldBatch<2> {}

/** Where a 2D ray or moving shape first meets a body. */
export interface BodyHit extends records.BodyHit<2> {}

/** A hit for each body that a 2D cast meets, by time and then id. */
export interface BodyHitList extends records.BodyHitList<2> {}

/** Where 2D `moveAndSlide` left a shape, and what it met. */
export interface Move extends records.Move<2> {}

const PACKED_SIZE = 3;

const flatPose = new Float64Array(POSE_SIZE);

const space: Space<2> = {
  dimension: 2,
  poseSize: POSE_SIZE,
  packedFields: ['x', 'y', 'angle'],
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
    for (let at = 0; at < count * PACKED_SIZE; at++) {
      if (!(Math.abs(packed[at]) <= MAX_COORDINATE)) return Math.floor(at / PACKED_SIZE);
    }
    return -1;
  },

  unpackPoses(out, packed, count) {
    for (let from = 0, at = 0; from < count * PACKED_SIZE; from += PACKED_SIZE, at += POSE_SIZE) {
      out[at] = packed[from];
      out[at + 1] = packed[from + 1];
      out[at + COS] = packed[from + 2];
      angleToCosSin(out, at + COS);
    }
  },

  loadPose({ position, rotation }, poses, at) {
    position[0] = poses[at];
    position[1] = poses[at + 1];
    rotation[0] = poses[at + COS];
    rotation[1] = poses[at + SIN];
  },

  toLocal(out, pose, direction) {
    readPose(flatPose, 0, pose, 'pose');
    transforms.unrotate(out, flatPose, direction);
  },
};

/**
 * A set of 2D bodies that finds their contacts, reports which began and ended, and answers scene queries.
 * A call with an unknown id throws.
 *
 * @typeParam Data - The type of the `data` that its bodies carry.
 * @example
 * ```ts
 * import { box, circle } from '@carom/shapes/2d';
 * import { createPose, World } from '@carom/world/2d';
 *
 * const world = new World<string>();
 * world.add({ shape: box({ halfExtents: [100, 10] }), static: true, data: 'floor' });
 * const ball = world.add({ shape: circle({ radius: 8 }), data: 'ball' });
 *
 * world.setPose(ball, createPose([0, 16]));
 * for (const { a, b, distance } of world.update()) {
 *   console.log(world.getData(a), world.getData(b), distance); // floor ball -2
 * }
 * ```
 */
export class World<Data = unknown> extends WorldBase<Data, 2> {
  /** Makes an empty world. There is nothing to free. */
  constructor(options?: WorldOptions) {
    super(space, options);
  }
}

/**
 * Makes a record for a 2D world's `nearest` to fill. Make one and reuse it.
 *
 * @example
 * ```ts
 * import { circle } from '@carom/shapes/2d';
 * import { createBodyContact, createPose, World } from '@carom/world/2d';
 *
 * const world = new World();
 * const tree = world.add({ shape: circle({ radius: 1 }), pose: createPose([5, 0]) });
 *
 * const found = createBodyContact();
 * if (world.nearest(found, [0, 0], { maxDistance: 10 })) console.log(found.b === tree, found.distance); // true 4
 * ```
 */
export function createBodyContact(): BodyContact {
  return newBodyContact(2);
}

/**
 * Makes a record for a 2D world's `castRay` and `castShape` to fill.
 *
 * @example
 * ```ts
 * import { circle } from '@carom/shapes/2d';
 * import { createBodyHit, createPose, World } from '@carom/world/2d';
 *
 * const world = new World();
 * const target = world.add({ shape: circle({ radius: 1 }), pose: createPose([5, 0]) });
 *
 * const hit = createBodyHit();
 * if (world.castRay(hit, [0, 0], [1, 0])) console.log(hit.body === target, hit.time); // true 4
 * ```
 */
export function createBodyHit(): BodyHit {
  return newBodyHit(2);
}

/**
 * Makes a list for a 2D world's `castRayAll` and `castShapeAll` to fill.
 *
 * @example
 * ```ts
 * import { circle } from '@carom/shapes/2d';
 * import { createBodyHitList, createPose, World } from '@carom/world/2d';
 *
 * const world = new World();
 * for (const x of [9, 5]) world.add({ shape: circle({ radius: 1 }), pose: createPose([x, 0]) });
 *
 * const hits = createBodyHitList();
 * world.castRayAll(hits, [0, 0], [1, 0]);
 * console.log(hits.count, [...hits].map(({ time }) => time).join()); // 2 4,8
 * ```
 */
export function createBodyHitList(): BodyHitList {
  return newBodyHitList(2);
}

/** Makes a record for 2D `moveAndSlide` to fill. */
export function createMove(): Move {
  return newMove(2);
}
