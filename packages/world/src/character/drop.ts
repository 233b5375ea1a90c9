import type { Dimension } from '@carom/core';
import { NO_BODY } from '../records.js';
import type { Controller } from './controller.js';
import { dot } from './vectors.js';

/** A drop goes on until the feet are this many skins down, and so inside what they stood on. */
const DROP_SKINS = 2;

/**
 * Keeps a character dropping through a one-way ledge. One frame's fall may not get through the skin, and the ledge
 * would then catch it again. The ledge may be a lift, so heights are taken from that.
 */
export class Drop {
  ledge = NO_BODY;
  /** The height at which it is through. */
  until = Infinity;

  start<D extends Dimension>(controller: Controller<D>, ledge: number): void {
    this.ledge = ledge;
    this.until = this.heightOf(controller) - DROP_SKINS * controller.sweeper.mover.skin;
  }

  goesOn<D extends Dimension>(controller: Controller<D>): boolean {
    const { mover, surroundings } = controller.sweeper;
    if (this.ledge === NO_BODY || !surroundings.bodies.has(this.ledge)) return false;
    return this.heightOf(controller) > this.until && dot(controller.desired, mover.up).value < 0;
  }

  private heightOf<D extends Dimension>({ sweeper }: Controller<D>): number {
    const { state, mover, surroundings } = sweeper;
    const { bodies } = surroundings;
    const at = bodies.slotOf(this.ledge) * bodies.space.poseSize;
    let height = 0;
    for (let axis = 0; axis < mover.up.length; axis++)
      height += (state.position[axis] - bodies.poses[at + axis]) * mover.up[axis];
    return height;
  }
}
