import type { Dimension, Pose, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import { type CharacterDefinition, type MoveOptions, NO_OPTIONS } from '../options.js';
import { isTransferred, type Move, newMove, NO_BODY } from '../records.js';
import type { WorldBase } from '../world.js';
import { beginMove, checkWorld, type Controller, endMove } from './controller.js';
import { Ride } from './ride.js';
import { Sides } from './sides.js';
import { addScaled, by, copy, dot } from './vectors.js';

/** A drop goes on until the feet are this many skins down, and so inside what they stood on. */
const DROP_SKINS = 2;

const KEYS = [
  'shape',
  'pose',
  'body',
  'up',
  'skin',
  'maxSlope',
  'stepHeight',
  'snapDistance',
  'floating',
  'dropThrough',
  'mask',
  'ignore',
] as const;

type Options = { -readonly [Key in keyof MoveOptions]-?: MoveOptions[Key] | undefined };

/**
 * What the 2D and the 3D `Character` share: all but the number of axes.
 *
 * @hidden
 */
export abstract class CharacterBase<D extends Dimension> {
  /** Where it is. Its moves update this record. */
  readonly pose: Pose<D>;
  private currentShape: Shape<D>;
  private readonly world: WorldBase<unknown, D>;
  private readonly body: number;
  /** Its own options, and those of the call under way. */
  private readonly defaults: MoveOptions;
  private readonly options = mergeOptions({}, NO_OPTIONS, NO_OPTIONS);
  private result: Move<D>;
  /** Takes the contacts of what is no move. */
  private readonly trial: Move<D>;
  private readonly ride: Ride<D>;
  private readonly sides = new Sides<D>();
  /** The height along `up` until which it goes on dropping through what is one-way. */
  private dropsUntil = Infinity;

  /** @internal */
  protected constructor(
    dimension: D,
    pose: Pose<D>,
    world: WorldBase<unknown, D>,
    record: CharacterDefinition<D>,
  ) {
    checkWorld(world, dimension);
    checkKeys(record, KEYS, 'character');
    const { shape, pose: start = pose, body } = record;
    this.world = world;
    this.pose = pose;
    this.currentShape = shape;
    this.result = newMove(dimension);
    this.trial = newMove(dimension);
    const controller = beginMove(world, record);
    try {
      controller.read(this.trial, shape, start, this.trial.position, record);
      this.takePose(controller);
      const up = controller.sweeper.mover.up.slice();
      this.defaults = { ...mergeOptions({}, record, NO_OPTIONS), up };
      this.ride = new Ride(controller);
    } finally {
      endMove(world, controller);
    }
    if (body !== undefined) world.setShape(body, shape);
    this.body = body ?? NO_BODY;
    this.placeBody();
  }

  /** Its shape, which `setShape` changes. */
  get shape(): Shape<D> {
    return this.currentShape;
  }

  /**
   * Rides what it stood on, gives way to what has moved into it, and then moves as `moveAndSlide` does. Call it once
   * a frame, after moving the platforms, even if the translation is zero.
   *
   * @param translation - The desired motion, in world space, gravity included.
   * @param options - For this move only, in place of its own.
   * @returns A record of its own, which is valid until its next move.
   */
  move(translation: ReadonlyVector, options: MoveOptions = NO_OPTIONS): Move<D> {
    if (isTransferred(this.result)) this.result = newMove(this.currentShape.dimension);
    const { world, result, ride, sides } = this;
    // A body that is gone, or a world that is busy, throws here, before anything has changed.
    this.placeBody();
    const controller = beginMove(world, options);
    try {
      const { surroundings, mover } = controller.sweeper;
      this.read(controller, result, this.currentShape, translation, options);
      surroundings.sides = sides;
      const isDropping = mover.dropsThrough;
      mover.dropsThrough ||= this.isStillDropping(controller);
      ride.carry(controller);
      if (isDropping && ride.isGrounded) this.startDrop(controller);
      controller.move(result);
      if (result.grounded || !mover.dropsThrough) this.dropsUntil = Infinity;
      surroundings.coverAround(0);
      sides.note(surroundings, mover);
      ride.note(controller);
      this.takePose(controller);
    } finally {
      endMove(world, controller);
    }
    this.placeBody();
    return result;
  }

  /** Puts it somewhere else, whatever is in the way, and has it forget what it stood on. The pose is copied. */
  setPose(pose: ReadonlyPose<D>): void {
    const { world, trial } = this;
    const controller = beginMove(world, NO_OPTIONS);
    try {
      controller.read(trial, this.currentShape, pose, trial.position, this.defaults);
    } finally {
      endMove(world, controller);
    }
    if (this.body !== NO_BODY) world.setPose(this.body, controller.pose);
    this.takePose(controller);
    this.ride.leave();
    this.sides.clear();
    this.dropsUntil = Infinity;
  }

  /**
   * Gives it another convex shape, such as to crouch or stand, with its feet where they are.
   *
   * @returns False, with nothing changed, if there is no room for that shape.
   */
  setShape(shape: Shape<D>): boolean {
    const { world, trial } = this;
    const controller = beginMove(world, NO_OPTIONS);
    try {
      const { sweeper, depenetration } = controller;
      const { mover, state, surroundings } = sweeper;
      this.read(controller, trial, this.currentShape, trial.position, NO_OPTIONS);
      const { footDepth } = mover;
      this.read(controller, trial, shape, trial.position, NO_OPTIONS);
      addScaled(state.position, state.position, mover.up, by(mover.footDepth - footDepth));
      surroundings.start(trial.position);
      if (!depenetration.fits()) return false;
    } finally {
      endMove(world, controller);
    }
    if (this.body !== NO_BODY) world.setShape(this.body, shape);
    this.currentShape = shape;
    this.takePose(controller);
    this.placeBody();
    return true;
  }

  private read(
    controller: Controller<D>,
    out: Move<D>,
    shape: Shape<D>,
    translation: ReadonlyVector,
    options: MoveOptions,
  ): void {
    controller.read(out, shape, this.pose, translation, mergeOptions(this.options, options, this.defaults));
    controller.sweeper.surroundings.ownBody = this.body;
  }

  /** One frame's fall may not get through the skin, and the ledge would then catch it again. */
  private startDrop({ sweeper: { state, mover } }: Controller<D>): void {
    this.dropsUntil = dot(state.position, mover.up).value - DROP_SKINS * mover.skin;
  }

  private isStillDropping({ sweeper: { state, mover }, desired }: Controller<D>): boolean {
    return dot(state.position, mover.up).value > this.dropsUntil && dot(desired, mover.up).value < 0;
  }

  private takePose({ pose }: Controller<D>): void {
    copy(this.pose.position, pose.position);
    this.pose.rotation.set(pose.rotation);
  }

  private placeBody(): void {
    if (this.body !== NO_BODY) this.world.setPose(this.body, this.pose);
  }
}

/** Fills `out` with the options that are given, and the defaults for the rest. */
function mergeOptions(out: Partial<Options>, given: MoveOptions, defaults: MoveOptions): MoveOptions {
  const { up = defaults.up, skin = defaults.skin, maxSlope = defaults.maxSlope } = given;
  const { stepHeight = defaults.stepHeight, snapDistance = defaults.snapDistance } = given;
  const { floating = defaults.floating, dropThrough = defaults.dropThrough } = given;
  const { mask = defaults.mask, ignore = defaults.ignore } = given;
  out.up = up;
  out.skin = skin;
  out.maxSlope = maxSlope;
  out.stepHeight = stepHeight;
  out.snapDistance = snapDistance;
  out.floating = floating;
  out.dropThrough = dropThrough;
  out.mask = mask;
  out.ignore = ignore;
  return out;
}
