import { box, capsule, type ConvexShape, hull, sphere } from '@carom/shapes';
import type { BodyContact } from '@carom/world';
import type { ReadonlyPose } from '@carom/core';
import { quat } from 'gl-matrix';

const GEM = [0, 1, 2, 3, 4].flatMap((i) => {
  const [x, z] = [Math.cos(0.4 * Math.PI * i), Math.sin(0.4 * Math.PI * i)];
  return [0.62 * x, 0.15, 0.62 * z, 0.35 * x, 0.45, 0.35 * z];
});

/** Shapes that both narrow phases take. Body `id` has shape `id % SHAPES.length`. */
export const SHAPES: ConvexShape[] = [
  sphere({ radius: 0.5 }),
  box({ halfExtents: [0.5, 0.35, 0.42] }),
  capsule({ radius: 0.3, halfHeight: 0.38 }),
  hull({ points: [...GEM, 0, -0.6, 0] }),
];

const VOLUME_PER_BODY = 13;
const MAX_SPEED = 1.6;

const within = (limit: number): number => (2 * Math.random() - 1) * limit;

/** No body reaches farther than this from its position. */
const REACH = 0.75;

/** Bodies that drift, spin, and bounce off the walls of a cube and off one another. */
export class Bodies {
  /** How far each wall lies from the origin. */
  readonly wall: number;
  /** Seven numbers a body, as `World.setPoses` takes them. */
  readonly packedPoses: Float64Array;
  /** Views of the same numbers. */
  readonly poses: ReadonlyPose[];
  private readonly velocities: Float64Array;
  private readonly spins: Float64Array;

  constructor(count: number) {
    const halfSide = Math.cbrt(count * VOLUME_PER_BODY) / 2;
    const packed = (this.packedPoses = new Float64Array(7 * count));
    this.wall = halfSide + REACH;
    this.poses = Array.from({ length: count }, (_, id) => {
      const rotation = quat.normalize([], [1, 1, 1, 1].map(within));
      packed.set([...[halfSide, halfSide, halfSide].map(within), ...rotation], 7 * id);
      return {
        position: packed.subarray(7 * id, 7 * id + 3),
        rotation: packed.subarray(7 * id + 3, 7 * id + 7),
      };
    });
    this.velocities = new Float64Array(3 * count).map(() => within(MAX_SPEED));
    this.spins = new Float64Array(3 * count).map(() => within(0.6));
  }

  move(seconds: number): void {
    const { packedPoses, velocities } = this;
    const limit = this.wall - REACH;
    this.drift(packedPoses, seconds);
    for (let id = 0; id < this.poses.length; id++) {
      for (let axis = 0; axis < 3; axis++) {
        const x = packedPoses[7 * id + axis];
        if (Math.abs(x) <= limit) continue;
        packedPoses[7 * id + axis] = Math.sign(x) * limit;
        velocities[3 * id + axis] = -Math.sign(x) * Math.abs(velocities[3 * id + axis]);
      }
    }
  }

  /** The packed poses of a moment ago, had nothing been in the way. */
  posesAgo(seconds: number): Float64Array {
    return this.drift(this.packedPoses.slice(), -seconds);
  }

  /** Trades speed along each contact's normal. It does so gradually, so that a touch lasts long enough to see. */
  bounce(contacts: readonly BodyContact[], seconds: number): void {
    const { velocities } = this;
    for (const { a, b, normal } of contacts) {
      let closing = 0;
      for (let axis = 0; axis < 3; axis++)
        closing += (velocities[3 * a + axis] - velocities[3 * b + axis]) * normal[axis];
      const push = Math.min(Math.max(closing + MAX_SPEED, 0) / 2, 6 * seconds);
      for (let axis = 0; axis < 3; axis++) {
        velocities[3 * a + axis] -= push * normal[axis];
        velocities[3 * b + axis] += push * normal[axis];
      }
    }
  }

  private drift(poses: Float64Array, seconds: number): Float64Array {
    const { velocities, spins } = this;
    const turn = Float64Array.of(0, 0, 0, 1);
    const rotation = new Float64Array(4);
    for (let id = 0; id < this.poses.length; id++) {
      for (let axis = 0; axis < 3; axis++) {
        poses[7 * id + axis] += velocities[3 * id + axis] * seconds;
        turn[axis] = spins[3 * id + axis] * seconds;
      }
      for (let i = 0; i < 4; i++) rotation[i] = poses[7 * id + 3 + i];
      quat.normalize(rotation, quat.multiply(rotation, turn, rotation));
      poses.set(rotation, 7 * id + 3);
    }
    return poses;
  }
}
