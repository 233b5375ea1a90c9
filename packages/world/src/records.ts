import type { Contact, Dimension, Hit, IdList } from '@carom/core';
import { createIdList } from '@carom/core/internal';
import { NO_PART } from '@carom/core/kit/common';
import { checkFractions, invalid } from '@carom/math/internal';

/** A contact between two bodies. Its normal points from body `a` toward body `b`. */
export interface BodyContact<D extends Dimension = 3> extends Contact<D> {
  /** The lower id of the two. From `nearest`, whose A is the point, it is -1. */
  a: number;
  /** The higher id of the two. From `nearest`, the body that was found. */
  b: number;
}

/**
 * The manifolds of a whole world, in flat arrays that may be longer than what they hold. A vector takes three numbers,
 * or two in 2D, and is in world space. For each point, `pointB - pointA = normal * distance`.
 *
 * @example
 * ```ts
 * import { box } from '@carom/shapes';
 * import { createPose, World } from '@carom/world';
 *
 * const world = new World();
 * world.add({ shape: box({ halfExtents: [10, 1, 10] }), static: true });
 * world.add({ shape: box({ halfExtents: [1, 1, 1] }), pose: createPose([0, 1.75, 0]) });
 *
 * const { count, bodies, starts, distances } = world.updateManifolds();
 * for (let i = 0; i < count; i++) {
 *   const depths = distances.subarray(starts[i], starts[i + 1]);
 *   console.log(bodies[2 * i], bodies[2 * i + 1], depths.join()); // 0 1 -0.25,-0.25,-0.25,-0.25
 * }
 * ```
 */
export interface ManifoldBatch<D extends Dimension = 3> {
  /** How many manifolds there are. They are sorted by their bodies, and a pair with a composite may have several. */
  readonly count: number;
  /** The two bodies of each manifold: `a0, b0, a1, b1, …` with `a < b`. */
  readonly bodies: Uint32Array;
  /** The unit normal of each manifold, from `a` toward `b`. */
  readonly normals: Float64Array;
  /** Manifold `i` has the points from `starts[i]` up to `starts[i + 1]`, so there are `starts[count]` in all. */
  readonly starts: Uint32Array;
  /** For each point, where it lies on `a`. */
  readonly pointsA: Float64Array;
  /** For each point, where it lies on `b`. */
  readonly pointsB: Float64Array;
  /** For each point, the gap along the normal: positive apart, negative in overlap. */
  readonly distances: Float64Array;
  /** For each point, the triangle or child of `a`; -1 if that is not a composite. */
  readonly partsA: Int32Array;
  /** For each point, the triangle or child of `b`; -1 if that is not a composite. */
  readonly partsB: Int32Array;
  /** For each point, a number that stays the same while the same features of its pair touch. */
  readonly ids: Uint32Array;
  /** For each point, its index in the last batch, or -1 if it is new. Carry impulses over by it. */
  readonly previous: Int32Array;
  /** Whether its vectors are 2D or 3D. */
  readonly dimension: D;
}

/** Where a ray or a moving shape first meets a body. */
export interface BodyHit<D extends Dimension = 3> extends Hit<D> {
  /** The id of the body that was hit. */
  body: number;
}

/** A hit for each body that a cast meets, by time and then id. Each cast overwrites the list and reuses its records. */
export interface BodyHitList<D extends Dimension = 3> extends Iterable<BodyHit<D>> {
  /** How many of `hits` are in use. */
  count: number;
  /** The hits. Those past `count` are spare. */
  hits: BodyHit<D>[];
}

/**
 * A surface that stopped, turned or pushed a character.
 *
 * @example
 * ```ts
 * import { box, sphere } from '@carom/shapes';
 * import { Character, createPose, World } from '@carom/world';
 *
 * const world = new World<string>();
 * world.add({ shape: box({ halfExtents: [1, 5, 5] }), pose: createPose([3, 0, 0]), data: 'wall' });
 * const hero = new Character(world, { shape: sphere({ radius: 0.5 }) });
 *
 * const { contacts } = hero.move([5, 0, 0]);
 * console.log(contacts.count); // 1
 * for (const { body, normal } of contacts) console.log(world.getData(body), normal[0]); // wall -1
 * ```
 */
export interface MoveContact {
  /** The id of the body. */
  body: number;
  /** The index of the part, if the body is a composite; otherwise -1. */
  part: number;
  /** Where the character met it, in world space. */
  point: Float64Array;
  /** Its unit normal there, in world space, facing the character. */
  normal: Float64Array;
}

/** The contacts of one move. Iterate it, or read the first `count`; the next move overwrites them. */
export interface MoveContactList extends Iterable<MoveContact> {
  /** How many contacts are in use. */
  count: number;
  /** The contacts, then spare records. */
  readonly contacts: MoveContact[];
}

/** Where `moveAndSlide` left a shape, and what it met. */
export interface Move<D extends Dimension = 3> {
  /** The new position of the shape's origin, in world space. */
  position: Float64Array;
  /** Whether it ended standing on something. */
  grounded: boolean;
  /** The unit normal of what it stands on, in world space; zero if it is not grounded. */
  groundNormal: Float64Array;
  /** The id of the body that it stands on; -1 if it is not grounded. */
  groundBody: number;
  /** Whether a contact is with a wall: neither ground to stand on nor a ceiling. When floating, all are. */
  onWall: boolean;
  /** Whether a contact is with a ceiling, which faces within 45° of straight down. */
  onCeiling: boolean;
  /** Each surface that stopped it, turned it or pushed it, in the order met. */
  contacts: MoveContactList;
  /** The ids of those surfaces' bodies, each once. */
  hits: IdList;
  /** True if it started in an overlap with no way out but through a surface: a crush. It has then not moved. */
  stuck: boolean;
  /**
   * Never set: it only stops the compiler from mixing 2D with 3D.
   *
   * @hidden
   */
  readonly dimension?: D;
}

export const NO_BODY = -1;

export function newBodyContact<D extends Dimension>(dimension: D): BodyContact<D> {
  return {
    a: NO_BODY,
    b: NO_BODY,
    distance: Infinity,
    normal: new Float64Array(dimension),
    pointA: new Float64Array(dimension),
    pointB: new Float64Array(dimension),
    partA: NO_PART,
    partB: NO_PART,
    converged: true,
  };
}

export function newBodyHit<D extends Dimension>(dimension: D): BodyHit<D> {
  return {
    body: NO_BODY,
    time: Infinity,
    point: new Float64Array(dimension),
    normal: new Float64Array(dimension),
    part: NO_PART,
    startedInside: false,
    backFace: false,
    converged: true,
  };
}

export function newMoveContact(dimension: number): MoveContact {
  const point = new Float64Array(dimension);
  return { body: NO_BODY, part: NO_PART, point, normal: new Float64Array(dimension) };
}

class MoveContacts implements MoveContactList {
  count = 0;
  readonly contacts: MoveContact[] = [];

  *[Symbol.iterator](): Iterator<MoveContact> {
    for (let i = 0; i < this.count; i++) yield this.contacts[i];
  }
}

export function newMove<D extends Dimension>(dimension: D): Move<D> {
  return {
    position: new Float64Array(dimension),
    grounded: false,
    groundNormal: new Float64Array(dimension),
    groundBody: NO_BODY,
    onWall: false,
    onCeiling: false,
    contacts: new MoveContacts(),
    hits: createIdList(),
    stuck: false,
  };
}

/** Whether any array of a move that has been filled was since transferred to another thread. */
export function isTransferred({ position, groundNormal, contacts }: Move<Dimension>): boolean {
  for (let i = 0; i < contacts.count; i++) {
    if (contacts.contacts[i].point.length === 0 || contacts.contacts[i].normal.length === 0) return true;
  }
  return position.length === 0 || groundNormal.length === 0;
}

/** Refuses an `out` that is no move of this dimension. */
export function checkMove<D extends Dimension>(out: Partial<Move<D>> | undefined, dimension: D): void {
  const length = out?.groundNormal?.length;
  const hasLists = out?.hits?.ids instanceof Uint32Array && Array.isArray(out.contacts?.contacts);
  if (length === dimension && out?.position?.length === length && hasLists) {
    checkFractions(out.position as Float64Array, 'out.position');
    return checkFractions(out.groundNormal as Float64Array, 'out.groundNormal');
  }
  const code = length === 5 - dimension ? 'DIMENSION_MISMATCH' : 'INVALID_ARGUMENT';
  throw invalid('out', `a record from the ${dimension}D createMove()`, out, code);
}
