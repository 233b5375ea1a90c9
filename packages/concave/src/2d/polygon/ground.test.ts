import { expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { box } from '@carom/shapes/2d';
import { Character, World } from '@carom/world/2d';
import { chain, createPose, region } from '../index.js';

it.each(
  Object.entries({
    'a thick chain': chain({ points: Array.from({ length: 30 }, (_, i) => [0.3 * i, 0.5]), radius: 0.5 }),
    'a region': region({
      rings: [
        [0, 0, 5, -1, 5, 1, 0, 1],
        [3, -1, 8, 0, 8, 1, 3, 1],
      ],
      fillRule: 'nonzero',
    }),
  }),
)('a character walks over the joints of %s without catching', (_, shape) => {
  const world = new World();
  world.add({ shape, static: true });
  const hero = new Character(world, {
    shape: box({ halfExtents: [0.3, 0.5] }),
    pose: createPose([1, 1.6]),
    skin: 0.01,
    stepHeight: 0,
  });
  for (let step = 0; step < 30; step++) expect(hero.move([0.2, -0.2]).grounded).toBe(true);
  expectClose(hero.pose.position, [7, 1.51], 1e-6);
});
