import type { Dimension } from '@carom/core';
import { subtract } from '@carom/math/internal';
import { NO_BODY } from '../records.js';
import type { Slider } from './slider.js';
import { Stepper } from './stepper.js';
import { BAND, type Sweeper } from './sweeper.js';
import { by, copy, dot, length, reject, scale } from './vectors.js';

/** A long walk is cut into at most this many strides, so that it can follow the ground. */
const MAX_STRIDES = 64;
/** The shortest stride worth taking, as a fraction of the shape's size. */
const MIN_STRIDE = 1 / 32;
/** The longest stride that may meet steps, in the same terms. Each step takes one of a slide's turns. */
const MAX_CLIMBING_STRIDE = 1 / 2;
/** How many strides and falls one move may take. What is then left of it is dropped. */
const MAX_LEGS = 2 * MAX_STRIDES;
/** A motion that leaves the ground at less than this sine was meant to follow it, in float32. */
const MIN_JUMP = 1e-6;

/** Moves a shape under gravity: through the air until it lands, then over the ground in strides. */
export class Walker<D extends Dimension> {
  private readonly sweeper: Sweeper<D>;
  private readonly slider: Slider<D>;
  private readonly stepper: Stepper<D>;
  /** The level part of the move, how far it asks to fall, and the fraction of both that one stride takes. */
  private readonly level: Float64Array;
  private fall = Infinity;
  private fraction = Infinity;
  private readonly motion: Float64Array;
  /** Where the stride began. */
  private readonly start: Float64Array;

  constructor(sweeper: Sweeper<D>, slider: Slider<D>) {
    const dimension = sweeper.mover.up.length;
    this.sweeper = sweeper;
    this.slider = slider;
    this.stepper = new Stepper(sweeper);
    this.level = new Float64Array(dimension);
    this.motion = new Float64Array(dimension);
    this.start = new Float64Array(dimension);
  }

  move(desired: Float64Array): void {
    const { slider } = this;
    slider.feelGround();
    if (!this.leavesGround(desired)) return this.walk(desired);
    slider.slide(desired);
    if (slider.feelGround() && this.leavesGround(desired)) this.sweeper.state.ground.body = NO_BODY;
  }

  private leavesGround(desired: Float64Array): boolean {
    const { mover, state } = this.sweeper;
    if (dot(desired, mover.up).value <= 0) return false;
    const least = MIN_JUMP * length(desired).value;
    return (
      dot(desired, mover.up).value > least &&
      (!state.isGrounded || dot(desired, state.ground.normal).value > least)
    );
  }

  private walk(desired: Float64Array): void {
    const { slider, level } = this;
    const { mover, state } = this.sweeper;
    reject(level, desired, mover.up);
    this.fall = Math.max(0, -dot(desired, mover.up).value);
    this.fraction = 1 / this.countStrides();

    for (let unspent = 1, legs = 0; unspent > 0 && legs < MAX_LEGS; legs++) {
      if (state.isGrounded) {
        if (unspent < this.fraction * (1 + BAND)) this.fraction = unspent;
        unspent -= this.fraction;
        this.stride();
        if (unspent > 0 && this.isAtRest()) break;
      } else {
        for (let axis = 0; axis < level.length; axis++)
          this.motion[axis] = (level[axis] - mover.up[axis] * this.fall) * unspent;
        unspent = slider.land(this.motion) ? unspent * slider.unspent : 0;
      }
    }
    if (!state.isGrounded) slider.feelGround();
  }

  /** A stride is short enough to meet few steps, and to find the ground again on the steepest slope. */
  private countStrides(): number {
    const { stepHeight, snapDistance, slope, size } = this.sweeper.mover;
    const distance = length(this.level).value;
    const forClimbing = stepHeight > 0 ? distance / Math.min(stepHeight, MAX_CLIMBING_STRIDE * size) : 0;
    const forSnapping = snapDistance > 0 ? (distance * slope[1]) / (snapDistance * slope[0]) : 0;
    const count = Math.ceil(Math.min(Math.max(forClimbing, forSnapping), distance / (MIN_STRIDE * size)));
    return Math.min(MAX_STRIDES, Math.max(1, count)) | 0;
  }

  private stride(): void {
    const { sweeper, slider, stepper, motion } = this;
    const { mover, state } = sweeper;
    copy(this.start, state.position);
    if (this.fall > 0) sweeper.addContact(state.ground);
    stepper.base = state.groundHeight;
    scale(motion, this.level, by(this.fraction));
    slider.begin(motion);
    while (slider.advance()) {
      if (mover.stepHeight === 0 || mover.isWalkable(sweeper.hit.normal) || !stepper.climb(slider))
        slider.turn();
    }
    this.keepToGround();
  }

  /** Comes back down by as much as it has climbed, and a snap; or, if there is no ground, by its fall. */
  private keepToGround(): void {
    const { slider, motion } = this;
    const { mover, state } = this.sweeper;
    const fall = this.fall * this.fraction;
    subtract(motion, state.position, this.start);
    const climbed = Math.max(0, dot(motion, mover.up).value);
    scale(motion, mover.up, by(-climbed - mover.skin - Math.max(mover.snapDistance, fall)));
    if (slider.settle(motion)) return;
    scale(motion, mover.up, by(-fall));
    slider.land(motion);
  }

  private isAtRest(): boolean {
    const { mover, state } = this.sweeper;
    subtract(this.motion, state.position, this.start);
    return state.isGrounded && length(this.motion).value <= BAND * mover.skin;
  }
}
