import type { ReadonlyPose } from '@carom/math';
import { quat } from 'gl-matrix';
import { seededRandom } from '../random.js';

const VOLUME_PER_BODY = 4.5;
const MAX_SPEED = 0.05;
const MAX_SPIN = 0.02;

/** Bodies that drift, spin and bounce off the walls of a cube. They pass through one another. */
export class Swarm {
  /** Seven numbers a body, as `World.setPoses` takes them. */
  readonly poses: Float64Array;
  private readonly side: number;
  private readonly motions: { velocity: number[]; spin: quat; rotation: Float64Array }[];

  constructor(count: number) {
    const random = seededRandom(1);
    const within = (limit: number, length: number): number[] =>
      Array.from({ length }, () => (2 * random() - 1) * limit);
    this.side = Math.cbrt(count * VOLUME_PER_BODY);
    this.poses = new Float64Array(7 * count);
    this.motions = Array.from({ length: count }, (_, id) => {
      this.poses.set([...within(this.side / 2, 3), ...within(1, 4)], 7 * id);
      const spin = Float64Array.of(...within(MAX_SPIN, 3), 1);
      const rotation = this.poses.subarray(7 * id + 3, 7 * id + 7);
      return { velocity: within(MAX_SPEED, 3), spin: quat.normalize(spin, spin), rotation };
    });
  }

  poseOf(id: number): ReadonlyPose {
    return { position: this.poses.subarray(7 * id, 7 * id + 3), rotation: this.motions[id].rotation };
  }

  step(): void {
    this.motions.forEach(({ velocity, spin, rotation }, id) => {
      for (let axis = 0; axis < 3; axis++) {
        this.poses[7 * id + axis] += velocity[axis];
        if (Math.abs(this.poses[7 * id + axis]) > this.side / 2) velocity[axis] *= -1;
      }
      quat.multiply(rotation, spin, rotation);
    });
  }
}
