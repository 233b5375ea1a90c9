/**
 * A kinematic character controller. As in Box2D's mover and Jolt's CharacterVirtual, it gathers what is near once,
 * and then works on those surfaces' planes. The sliding is collide and slide (Fauerby 2003, "Improved Collision
 * Detection and Response").
 *
 * 1. Gather: `Surroundings` lists each convex `Surface` near the move.
 * 2. Free: `Depenetration` pushes the shape out of overlaps, and regains its skin.
 * 3. Move: `Walker` cuts the translation into falls, strides and steps, and `Slider` carries out each. `Sweeper`
 *    finds the next surface, and `Deflector` solves the motion against all that it touches. A floating shape goes
 *    straight to `Slider`.
 * 4. Report.
 */
import type { Dimension, Pose, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core';
import { isConvex, pushId } from '@carom/core/kit/common';
import { invalid } from '@carom/math/internal';
import type { MoveOptions } from '../options.js';
import { checkMove, type Move, NO_BODY } from '../records.js';
import type { SceneQuery } from '../scene-queries/scene-query.js';
import type { WorldBase } from '../world.js';
import { Depenetration } from './depenetration.js';
import { Mover, SLOPE_TOLERANCE } from './mover.js';
import { NOBODY } from './passengers.js';
import { Slider } from './slider.js';
import { CharacterState } from './state.js';
import { Surroundings } from './surroundings.js';
import { Sweeper } from './sweeper.js';
import { Walker } from './walker.js';
import { add, copy, dot } from './vectors.js';

/** A ceiling faces within 45° of straight down. */
const CEILING_COSINE = SLOPE_TOLERANCE - Math.SQRT1_2;
/** Ground is felt a skin beyond the skin. */
const OPEN_SKINS = 3;

export class Controller<D extends Dimension> {
  /** Where the shape has got to, and the translation that it was asked for. */
  readonly pose: Pose<D>;
  readonly desired: Float64Array;
  readonly sweeper: Sweeper<D>;
  readonly depenetration: Depenetration<D>;
  readonly slider: Slider<D>;
  private readonly walker: Walker<D>;
  private readonly query: SceneQuery<D>;

  constructor(query: SceneQuery<D>) {
    const { pose } = query;
    const mover = new Mover(query.space, query.dispatcher);
    const surroundings = new Surroundings(mover, query.selection, pose.position);
    this.query = query;
    this.pose = pose;
    this.desired = query.vector;
    this.sweeper = new Sweeper(mover, surroundings, new CharacterState(pose.position));
    this.depenetration = new Depenetration(this.sweeper);
    this.slider = new Slider(this.sweeper);
    this.walker = new Walker(this.sweeper, this.slider);
  }

  /** Checks and takes the arguments of a move. */
  read(
    out: Move<D>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: unknown,
    options: MoveOptions,
  ): void {
    const { query, sweeper, desired } = this;
    const { mover, state, surroundings } = sweeper;
    checkMove(out, query.space.dimension);
    query.place(shape, pose);
    if (!isConvex(shape)) throw invalid('shape', 'convex, such as a capsule or a box', shape.type);
    query.space.readVector(desired, 0, translation, 'translation');
    query.selection.choose(options.mask, options.ignore);
    mover.read(shape, this.pose, desired, options);
    sweeper.contacts = out.contacts;
    sweeper.passesOverlaps = false;
    state.contactCount = 0;
    state.ground.body = surroundings.ownBody = surroundings.carrier = NO_BODY;
    surroundings.passengers = NOBODY;
    surroundings.sides = undefined;
  }

  move(out: Move<D>): void {
    const { sweeper, desired } = this;
    sweeper.surroundings.start(desired);
    out.stuck = false;
    if (this.isInTheOpen()) add(sweeper.state.position, sweeper.state.position, desired);
    else if (!this.depenetration.resolve(desired)) out.stuck = true;
    else if (sweeper.mover.floating) this.slider.slide(desired);
    else this.walker.move(desired);
    this.report(out);
  }

  /** Whether nothing is near enough to the whole move to stop it, or to be felt as ground. */
  private isInTheOpen(): boolean {
    const { surroundings, mover } = this.sweeper;
    surroundings.reach = OPEN_SKINS * mover.skin;
    return (
      surroundings.listNear(this.desired) === 0 && surroundings.isGathered && !this.depenetration.isEnclosed()
    );
  }

  private report(out: Move<D>): void {
    const { state } = this.sweeper;
    const { groundNormal } = out;
    copy(out.position, state.position);
    out.grounded = state.isGrounded;
    out.groundBody = state.ground.body;
    for (let axis = 0; axis < groundNormal.length; axis++)
      groundNormal[axis] = out.grounded ? state.ground.normal[axis] : 0;
    out.contacts.count = state.contactCount;
    this.sumUpContacts(out);
  }

  private sumUpContacts(out: Move<D>): void {
    const { mover } = this.sweeper;
    const { hits, contacts } = out;
    out.onWall = out.onCeiling = false;
    hits.count = 0;
    for (let i = 0; i < contacts.count; i++) {
      const { body, normal } = contacts.contacts[i];
      if (!mover.floating && dot(normal, mover.up).value <= CEILING_COSINE) out.onCeiling = true;
      else if (!mover.isWalkable(normal)) out.onWall = true;
      let listed = 0;
      while (listed < hits.count && hits.ids[listed] !== body) listed++;
      if (listed === hits.count) pushId(hits, body);
    }
  }
}

/** One for each of a world's levels of query scratch. The world itself knows nothing of characters. */
const controllers = new WeakMap<object, unknown>();

/** Refuses what is no world of this dimension. */
export function checkWorld<D extends Dimension>(world: WorldBase<unknown, D>, dimension: D): void {
  if (typeof world?.beginQuery !== 'function') throw invalid('world', 'a World', world);
  if (world.dimension === dimension) return;
  const expected = `${dimension} (import both from /2d, or neither)`;
  throw invalid('world.dimension', expected, world.dimension, 'DIMENSION_MISMATCH');
}

/** Locks the world against changes until `endMove`, and returns a controller that no move under way is using. */
export function beginMove<D extends Dimension>(
  world: WorldBase<unknown, D>,
  options: MoveOptions,
): Controller<D> {
  const query = world.beginQuery(options);
  let controller = controllers.get(query) as Controller<D> | undefined;
  if (controller === undefined) controllers.set(query, (controller = new Controller(query)));
  return controller;
}

export function endMove<D extends Dimension>(world: WorldBase<unknown, D>, controller: Controller<D>): void {
  controller.sweeper.surroundings.release();
  world.endQuery();
}

/** What `moveAndSlide` does in both dimensions. */
export function moveShape<D extends Dimension>(
  dimension: D,
  out: Move<D>,
  world: WorldBase<unknown, D>,
  shape: Shape<D>,
  pose: ReadonlyPose<D>,
  translation: ReadonlyVector,
  options: MoveOptions,
): Move<D> {
  checkWorld(world, dimension);
  const controller = beginMove(world, options);
  try {
    controller.read(out, shape, pose, translation, options);
    controller.move(out);
    return out;
  } finally {
    endMove(world, controller);
  }
}
