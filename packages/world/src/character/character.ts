import type { Dimension, Pose, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core';
import { checkKeys, invalid } from '@carom/math/internal';
import { rangesEqual } from '../arrays.js';
import type { Bodies } from '../bodies/bodies.js';
import { type CharacterDefinition, type MoveOptions, NO_OPTIONS } from '../options.js';
import { isTransferred, type Move, type MoveContact, newMove, NO_BODY } from '../records.js';
import type { WorldBase } from '../world.js';
import { beginMove, checkWorld, type Controller, endMove } from './controller.js';
import { Drop } from './drop.js';
import { findPassenger, isWaiting, type Passenger, type Passengers, passengersOf } from './passengers.js';
import { Refit } from './refit.js';
import { Ride, type SavedRide } from './ride.js';
import { Sides } from './sides.js';
import { copy } from './vectors.js';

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

/** A character as it was at one moment, for its `restore`. */
export interface CharacterSnapshot {
  /** Where the character was. */
  readonly position: readonly number[];
}

interface SavedCharacter<D extends Dimension> {
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly shape: Shape<D>;
  readonly ride: SavedRide;
  readonly sides: Float64Array;
  readonly drop: Pick<Drop, 'ledge' | 'until'>;
  readonly scrapes: readonly MoveContact[];
}

const NO_SCRAPES: readonly MoveContact[] = [];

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
  private readonly drop = new Drop();
  private readonly refit = new Refit<D>();
  private readonly bodies: Bodies<D>;
  private readonly passengers: Passengers;
  private readonly passenger: Passenger;
  /** What it met as it was carried ahead of its move, for that move to report. */
  private scrapes = NO_SCRAPES;
  private readonly snapshots = new WeakMap<CharacterSnapshot, SavedCharacter<D>>();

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
      this.bodies = controller.sweeper.surroundings.bodies;
    } finally {
      endMove(world, controller);
    }
    if (body !== undefined) world.setShape(body, shape);
    this.body = body ?? NO_BODY;
    this.passengers = passengersOf(world);
    this.passenger = {
      body: this.body,
      carrier: NO_BODY,
      isBeingCarried: false,
      isDue: () => this.ride.hasMoved() && this.isBodyInPlace(),
      carry: () => this.carryAhead(),
    };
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
    const { world, result, ride, sides, drop } = this;
    // A body that is gone, or a world that is busy, throws here, before anything has changed.
    this.placeBody();
    if (ride.hasMoved()) this.carryFellows(translation, options);
    const controller = beginMove(world, options);
    try {
      const { surroundings, mover } = controller.sweeper;
      this.read(controller, result, this.currentShape, translation, options);
      surroundings.sides = sides;
      const isDropping = mover.dropsThrough;
      mover.dropsThrough ||= drop.goesOn(controller);
      for (let i = 0; i < this.scrapes.length; i++) controller.sweeper.addContact(this.scrapes[i]);
      ride.carry(controller);
      if (isDropping && ride.isGrounded && world.has(ride.body)) drop.start(controller, ride.body);
      controller.move(result);
      if (result.grounded || !mover.dropsThrough) drop.ledge = NO_BODY;
      surroundings.coverAround(0);
      sides.note(surroundings, mover);
      ride.note(controller);
      this.takePose(controller);
    } finally {
      endMove(world, controller);
    }
    this.scrapes = NO_SCRAPES;
    this.passengers.seat(this.passenger, ride.platform);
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
    this.drop.ledge = NO_BODY;
    this.scrapes = NO_SCRAPES;
    this.passengers.seat(this.passenger, NO_BODY);
  }

  /** Copies all that it carries from one move to the next, for `restore`. Take one with each of its world's. */
  snapshot(): CharacterSnapshot {
    const { position, rotation } = this.pose;
    const snapshot = { position: [...position] };
    this.snapshots.set(snapshot, {
      position: position.slice(),
      rotation: rotation.slice(),
      shape: this.currentShape,
      ride: this.ride.save(),
      sides: this.sides.save(),
      drop: { ledge: this.drop.ledge, until: this.drop.until },
      scrapes: this.scrapes,
    });
    return snapshot;
  }

  /**
   * Puts it back as it was at one of its snapshots, which stays valid. With its world restored too, before or after,
   * the same moves then give the same results to the bit.
   */
  restore(snapshot: CharacterSnapshot): void {
    const { world, body } = this;
    const saved = this.snapshots.get(snapshot);
    if (saved === undefined) throw invalid('snapshot', "what this character's snapshot() returned", snapshot);
    if (body !== NO_BODY && world.has(body)) {
      world.setShape(body, saved.shape);
      world.setPose(body, saved);
    }
    this.pose.position.set(saved.position);
    this.pose.rotation.set(saved.rotation);
    this.currentShape = saved.shape;
    this.ride.restore(saved.ride);
    this.sides.restore(saved.sides);
    Object.assign(this.drop, saved.drop);
    this.scrapes = saved.scrapes;
    this.passengers.seat(this.passenger, this.ride.platform);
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
      this.read(controller, trial, this.currentShape, trial.position, NO_OPTIONS);
      this.refit.measure(controller);
      this.read(controller, trial, shape, trial.position, NO_OPTIONS);
      if (!this.refit.fit(controller)) return false;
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

  /** If it shares its platform, or is stood on, has all of them carried now. */
  private carryFellows(translation: ReadonlyVector, options: MoveOptions): void {
    const { world, passengers, passenger, ride } = this;
    const fellows = passengers.on(ride.body).length - (passenger.carrier === NO_BODY ? 0 : 1);
    if (fellows + passengers.on(this.body).length === 0) return;
    // Bad arguments must throw before anyone has moved.
    const controller = beginMove(world, options);
    try {
      this.read(controller, this.trial, this.currentShape, translation, options);
    } finally {
      endMove(world, controller);
    }
    passengers.carryAll(ride.body);
  }

  private carryAhead(): Passenger | undefined {
    const { world, trial, ride, passengers } = this;
    const { contacts } = trial.contacts;
    const controller = beginMove(world, NO_OPTIONS);
    const { surroundings, state } = controller.sweeper;
    try {
      this.read(controller, trial, this.currentShape, trial.position, NO_OPTIONS);
      surroundings.sides = this.sides;
      surroundings.passengers = passengers.on(this.body);
      ride.carry(controller);
    } finally {
      endMove(world, controller);
    }
    for (let i = 0; i < state.contactCount; i++) {
      const ahead = findPassenger(passengers.on(ride.body), contacts[i].body);
      if (ahead !== undefined && isWaiting(ahead)) return ahead;
    }
    world.setPose(this.body, controller.pose);
    this.takePose(controller);
    this.scrapes = state.contactCount === 0 ? NO_SCRAPES : contacts.splice(0, state.contactCount);
    ride.catchUp();
    return undefined;
  }

  /** A body that is gone, or has been put elsewhere, may no longer be this character's. */
  private isBodyInPlace(): boolean {
    const { bodies, pose } = this;
    const slot = bodies.findSlot(this.body);
    const at = slot * bodies.space.poseSize;
    return slot >= 0 && rangesEqual(bodies.poses, at, pose.position, 0, pose.position.length);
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
