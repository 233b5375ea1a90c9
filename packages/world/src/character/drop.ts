import type { Dimension } from '@carom/core';
import { subtract } from '@carom/math/internal';
import { NO_BODY } from '../records.js';
import type { Controller } from './controller.js';
import type { Mover } from './mover.js';
import { dot, normalize, reject } from './vectors.js';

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
    const { mover } = controller.sweeper;
    this.until = this.heightOf(controller) - DROP_SKINS * mover.skin - heelHeight(mover);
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

/** How high a round foot faces within 45° of down. Until that is through, the next tile's corner could hold it up. */
function heelHeight<D extends Dimension>({ up, posed, footDepth }: Mover<D>): number {
  const [direction, point] = [up.slice(), up.slice()];
  let height = 0;
  for (let side = 0; side < 2 * up.length; side++) {
    direction.fill(0)[side >> 1] = side & 1 ? -1 : 1;
    reject(direction, direction, up);
    if (!normalize(direction, direction)) continue;
    subtract(direction, direction, up);
    normalize(direction, direction);
    posed.farthest(point, direction);
    height = Math.max(height, footDepth + dot(point, up).value);
  }
  return height;
}
