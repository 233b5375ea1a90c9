import { WorldBase } from '../world.js';
import { space } from './space.js';
import type { WorldOptions } from './types.js';

/**
 * A set of 3D bodies that finds their contacts, reports which began and ended, and answers scene queries.
 *
 * @typeParam Data - The type of the `data` that its bodies carry.
 * @example
 * ```ts
 * import { box, sphere } from '@carom/shapes';
 * import { createPose, World } from '@carom/world';
 *
 * const world = new World<string>();
 * world.add({ shape: box({ halfExtents: [10, 1, 10] }), static: true, data: 'floor' });
 * const ball = world.add({ shape: sphere({ radius: 0.5 }), data: 'ball' });
 *
 * world.setPose(ball, createPose([0, 1.25, 0]));
 * for (const { a, b, distance } of world.update()) {
 *   console.log(world.getData(a), world.getData(b), distance); // floor ball -0.25
 * }
 * ```
 */
export class World<Data = unknown> extends WorldBase<Data, 3> {
  /** Makes an empty world. There is nothing to free. */
  constructor(options?: WorldOptions) {
    super(space, options);
  }
}
