/**
 * Carries a character with the body that it stands on. The point under it keeps its place on that body, and the
 * character turns as far as the body has turned about `up`. It never tilts.
 */
import type { Dimension, Pose } from '@carom/core';
import { normalizeRotation, subtract } from '@carom/math/internal';
import { Transform } from '@carom/queries/internal';
import { rangesEqual } from '../arrays.js';
import { NO_BODY } from '../records.js';
import type { Controller } from './controller.js';
import { isUnturned } from './upright.js';
import { add, copy, dot } from './vectors.js';

export class Ride<D extends Dimension> {
  /** What it stood on when its last move ended, where that lay, and the point of contact. */
  private body = NO_BODY;
  private serial = Infinity;
  private readonly pose: Pose<D>;
  private readonly point: Float64Array;

  private readonly newPose: Pose<D>;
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
    this.motion = new Float64Array(space.dimension);
    this.arm = new Float64Array(space.dimension);
  }

  get isGrounded(): boolean {
    return this.body !== NO_BODY;
  }

  leave(): void {
    this.body = NO_BODY;
  }

  /** Notes the ground that a move has ended on, if any. */
  note({ sweeper }: Controller<D>): void {
    const { ground } = sweeper.state;
    const { bodies } = sweeper.surroundings;
    this.body = ground.body;
    if (!this.isGrounded) return;
    const slot = bodies.slotOf(ground.body);
    this.serial = bodies.serialAt(slot);
    bodies.load(this.pose, slot);
    copy(this.point, ground.point);
  }

  /** Slides the bare shape along with its ground. What has moved into it is left to push it afterward. */
  carry(controller: Controller<D>): void {
    const { sweeper, slider } = controller;
    const { surroundings, state, mover } = sweeper;
    if (!this.hasMoved(controller)) return;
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

  private hasMoved({ sweeper }: Controller<D>): boolean {
    const { pose, newPose } = this;
    const { bodies } = sweeper.surroundings;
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
    transform.pointOut(motion, motion);
    subtract(arm, position, point);
    transform.place(turn, turn.position);
    transform.directionOut(arm, arm);
    add(motion, motion, arm);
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
