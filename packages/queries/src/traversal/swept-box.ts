/**
 * When a box that moves in a straight line first meets others that share its axes: the slab test (Kay and Kajiya 1986,
 * "Ray Tracing Complex Scenes"), with the box's front in place of a ray's origin.
 */
import type { PartNodes } from '@carom/core';

export class SweptBox {
  /** Where it starts: its lowest corner, then its highest. */
  readonly box: Float64Array;
  private readonly velocity: Float64Array;

  constructor(velocity: Float64Array) {
    this.velocity = velocity;
    this.box = new Float64Array(2 * velocity.length);
  }

  /** Writes the time, from 0, at which it meets each child's box, or Infinity. */
  findTimes(out: Float64Array, { boxes, count }: PartNodes): void {
    const { box, velocity } = this;
    const dimension = velocity.length;
    // In 2D, z is y again.
    const z = dimension - 1;
    const inverseX = 1 / velocity[0];
    const inverseY = 1 / velocity[1];
    const inverseZ = 1 / velocity[z];
    // The sides by which it enters a box, and by which it leaves.
    const nearX = inverseX < 0 ? dimension : 0;
    const nearY = inverseY < 0 ? dimension + 1 : 1;
    const nearZ = inverseZ < 0 ? dimension + z : z;
    const farX = dimension - nearX;
    const farY = dimension + 2 - nearY;
    const farZ = dimension + 2 * z - nearZ;
    for (let i = 0, at = 0; i < count; i++, at += 2 * dimension) {
      const enterX = (boxes[at + nearX] - box[farX]) * inverseX;
      const enterY = (boxes[at + nearY] - box[farY]) * inverseY;
      const enterZ = (boxes[at + nearZ] - box[farZ]) * inverseZ;
      const exitX = (boxes[at + farX] - box[nearX]) * inverseX;
      const exitY = (boxes[at + farY] - box[nearY]) * inverseY;
      const exitZ = (boxes[at + farZ] - box[nearZ]) * inverseZ;
      // A box that slides along a face gives NaN, which none of these tests takes for a miss.
      let enter = enterX > 0 ? enterX : 0;
      if (enterY > enter) enter = enterY;
      if (enterZ > enter) enter = enterZ;
      out[i] = enter;
      if (+(enter > exitX) | +(enter > exitY) | +(enter > exitZ)) out[i] = Infinity;
    }
  }
}
