import { Bvh } from '@carom/broad-phase';
import { createPose } from '@carom/math';
import { sphere } from '@carom/shapes';
import { describe, expect, it } from 'vitest';
import { createBodyHit, World } from './3d/index.js';

describe("a world's options", () => {
  it('ignores the ids of an iterator each time that it is used', () => {
    const world = new World();
    for (const x of [3, 6]) world.add({ shape: sphere({ radius: 1 }), pose: createPose([x, 0, 0]) });
    const options = { ignore: new Map([[0, 'wall']]).keys() };
    const hit = createBodyHit();
    for (let turn = 0; turn < 2; turn++) {
      expect(world.castRay(hit, [0, 0, 0], [1, 0, 0], options) && hit.body).toBe(1);
    }
  });

  it("refuses another world's broad phase, even while it is empty", () => {
    const broadPhase = new Bvh();
    expect(() => new World({ broadPhase, maxDistance: -1 })).toThrow(/maxDistance/);
    expect(new World({ broadPhase }).size).toBe(0);
    expect(() => new World({ broadPhase })).toThrow(/belongs to another world/);
  });
});
