import { WorldBase } from '../world.js';
import { space } from './space.js';
import type { WorldOptions } from './types.js';

/**
 * A set of 2D bodies that finds their contacts, reports which began and ended, and answers scene queries.
 *
 * @typeParam Data - The type of the `data` that its bodies carry.
 * @example
 * ```ts
 * import { box, circle } from '@carom/shapes/2d';
 * import { createPose, World } from '@carom/world/2d';
 *
 * const world = new World<string>();
 * world.add({ shape: box({ halfExtents: [100, 10] }), static: true, data: 'floor' });
 * const ball = world.add({ shape: circle({ radius: 8 }), data: 'ball' });
 *
 * world.setPose(ball, createPose([0, 16]));
 * for (const { a, b, distance } of world.update()) {
 *   console.log(world.getData(a), world.getData(b), distance); // floor ball -2
 * }
 * ```
 */
export class World<Data = unknown> extends WorldBase<Data, 2> {
  /** Makes an empty world. There is nothing to free. */
  constructor(options?: WorldOptions) {
    super(space, options);
  }
}
