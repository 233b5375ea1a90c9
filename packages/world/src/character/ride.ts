/**
 * Carries a character with the body that it stands on. The point under it keeps its place on that body, and the
 * character turns as far as the body has turned about `up`. It never tilts.
 */
import type { Dimension, Pose } from '@carom/core';
import { normalizeRotation, subtract } from '@carom/math/internal';
import { Transform } from '@carom/queries/internal';
import { rangesEqual } from '../arrays.js';
import type { Bodies } from '../bodies/bodies.js';
import { STATIC } from '../bodies/body-table.js';
import { NO_BODY } from '../records.js';
import type { Controller } from './controller.js';
import { isUnturned } from './upright.js';
import { add, copy, dot } from './vectors.js';

/** Ground higher up the shape than this is a neighbour that it is wedged against, and which must not pass through it. */
const UNDERFOOT = 1 / 3;

export interface SavedRide {
  readonly body: number;
  readonly serial: number;
  readonly isOnPlatform: boolean;
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly point: Float64Array;
}

export class Ride<D extends Dimension> {
  /** What it stood on when its last move ended, where that lay, and the point of contact. */
  body = NO_BODY;
  private serial = Infinity;
  private isOnPlatform = false;
  private readonly pose: Pose<D>;
  private readonly point: Float64Array;

  private readonly bodies: Bodies<D>;
  private readonly newPose: Pose<D>;
  private readonly newPoint: Float64Array;
  private readonly transform: Transform<D>;
  private readonly motion: Float64Array;
  private readonly arm: Float64Array;
  private readonly turn: Pose<D>;

  constructor({ sweeper }: Controller<D>) {
    const { space } = sweeper.mover.dispatcher;
    this.pose = space.createPart().pose;
    this.newPose = space.createPart().pose;
    this.turn = space.createPart().pose;
    this.transform = new Transform(space);
    this.point = new Float64Array(space.dimension);
    this.bodies = sweeper.surroundings.bodies;
    this.newPoint = new Float64Array(space.dimension);
    this.motion = new Float64Array(space.dimension);
    this.arm = new Float64Array(space.dimension);
  }

  get isGrounded(): boolean {
    return this.body !== NO_BODY;
  }

  /** Its ground, unless that is static or beside it. */
  get platform(): number {
    return this.isOnPlatform ? this.body : NO_BODY;
  }

  save(): SavedRide {
    const { body, serial, isOnPlatform, pose, point } = this;
    const [position, rotation] = [pose.position.slice(), pose.rotation.slice()];
    return { body, serial, isOnPlatform, position, rotation, point: point.slice() };
  }

  restore(saved: SavedRide): void {
    this.body = saved.body;
    this.serial = saved.serial;
    this.isOnPlatform = saved.isOnPlatform;
    this.pose.position.set(saved.position);
    this.pose.rotation.set(saved.rotation);
    this.point.set(saved.point);
  }

  leave(): void {
    this.body = NO_BODY;
  }

  /** Notes the ground that a move has ended on, if any. */
  note({ sweeper }: Controller<D>): void {
    const { ground } = sweeper.state;
    const { bodies } = this;
    this.body = ground.body;
    if (!this.isGrounded) return;
    const slot = bodies.slotOf(ground.body);
    this.serial = bodies.serialAt(slot);
    const { up, footDepth, height } = sweeper.mover;
    subtract(this.arm, ground.point, sweeper.state.position);
    const isUnderfoot = dot(this.arm, up).value + footDepth <= UNDERFOOT * height;
    this.isOnPlatform = isUnderfoot && !(bodies.flags[slot] & STATIC);
    bodies.load(this.pose, slot);
    copy(this.point, ground.point);
  }

  /** Slides the bare shape along with its ground. What has moved into it is left to push it afterward. */
  carry(controller: Controller<D>): void {
    const { sweeper, slider } = controller;
    const { surroundings, state, mover } = sweeper;
    if (!this.hasMoved()) return;
    this.findTurn(controller);
    this.findMotion(state.position);
    surroundings.carrier = this.body;
    surroundings.start(this.motion);
    state.clearance = mover.leastClearance;
    sweeper.passesOverlaps = true;
    const { floating } = mover;
    mover.floating = true;
    slider.slide(this.motion);
    mover.floating = floating;
    sweeper.passesOverlaps = false;
    if (!isUnturned(this.turn)) this.turnIfRoom(controller);
    surroundings.carrier = NO_BODY;
  }

  /** Takes the last `carry` as made, so that the next starts from there. */
  catchUp(): void {
    this.pose.position.set(this.newPose.position);
    this.pose.rotation.set(this.newPose.rotation);
    copy(this.point, this.newPoint);
  }

  /** Whether it has ground that has moved since it was last carried. */
  hasMoved(): boolean {
    const { pose, newPose, bodies } = this;
    const slot = this.isGrounded ? bodies.findSlot(this.body) : -1;
    if (slot < 0 || bodies.serialAt(slot) !== this.serial) return false;
    bodies.load(newPose, slot);
    return (
      !rangesEqual(pose.position, 0, newPose.position, 0, pose.position.length) ||
      !rangesEqual(pose.rotation, 0, newPose.rotation, 0, pose.rotation.length)
    );
  }

  /** The twist of the ground's rotation about `up`. In 2D every rotation is a tilt. */
  private findTurn({ sweeper }: Controller<D>): void {
    const { up, dispatcher } = sweeper.mover;
    const { rotation } = this.turn;
    if (up.length === 2) return;
    for (let i = 0; i < 4; i++) rotation[i] = i < 3 ? -this.pose.rotation[i] : this.pose.rotation[i];
    dispatcher.space.multiplyRotations(rotation, this.newPose.rotation, rotation);
    const twist = dot(up, rotation).value;
    for (let axis = 0; axis < 3; axis++) rotation[axis] = up[axis] * twist;
    if (twist === 0) rotation[3] = 1;
    normalizeRotation(rotation, 0, 4);
  }

  private findMotion(position: Float64Array): void {
    const { pose, newPose, turn, transform, motion, arm, point } = this;
    transform.place(pose, pose.position);
    transform.pointIn(motion, point);
    transform.place(newPose, newPose.position);
    transform.pointOut(this.newPoint, motion);
    subtract(arm, position, point);
    transform.place(turn, turn.position);
    transform.directionOut(arm, arm);
    add(motion, this.newPoint, arm);
    subtract(motion, motion, position);
  }

  private turnIfRoom({ sweeper, depenetration, pose, desired }: Controller<D>): void {
    const { mover, surroundings } = sweeper;
    const { rotation } = this.turn;
    mover.dispatcher.space.multiplyRotations(rotation, rotation, pose.rotation);
    normalizeRotation(rotation, 0, rotation.length);
    mover.place(mover.shape, rotation);
    surroundings.start(desired);
    if (depenetration.isInside()) mover.place(mover.shape, pose.rotation);
    else pose.rotation.set(rotation);
  }
}
