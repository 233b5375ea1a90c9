import { toGeometry, triangleMesh } from '@carom/concave';
import { createAabb, createIdList, createPose } from '@carom/core';
import { box, capsule, cone } from '@carom/shapes';
import { World } from '@carom/world';
import { expect, it } from 'vitest';
import { Statue } from './statue.js';

const AVATAR = capsule({ radius: 0.3, halfHeight: 0.5 });
const [UPRIGHT, TURNED] = [
  [0, 0, 0, 1],
  [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
];

it.each([
  ['a cube', box({ halfExtents: [1.8, 1.8, 1.8] }), UPRIGHT],
  ['a slab', box({ halfExtents: [1.8, 0.1, 1.8] }), UPRIGHT],
  ['a slab on its edge', box({ halfExtents: [1.8, 0.1, 1.8] }), TURNED],
  ['a cone on its side', cone({ radius: 1, halfHeight: 1.8 }), TURNED],
])('stands %s on the floor, and finds a way out from wherever it is in the way', (_, solid, rotation) => {
  const world = new World();
  const statue = new Statue(world);
  statue.stand(triangleMesh(toGeometry(solid)), rotation);
  expect(solid.bounds(createAabb(), statue.pose)[1]).toBeCloseTo(0, 1);

  const filled = new World();
  filled.add({ shape: solid, pose: statue.pose });
  const isInside = (position) =>
    [...filled.overlaps(createIdList(), AVATAR, createPose(position))].length > 0;
  const steps = Array.from({ length: 16 }, (_, i) => i / 2);
  const spots = steps.flatMap((x) => steps.flatMap((z) => [0.8, 2.5].map((y) => [x, y, z])));
  expect(spots.filter(isInside).length).toBeGreaterThan(10);
  expect(spots.map((spot) => statue.wayOut(AVATAR, spot) ?? spot).filter(isInside)).toEqual([]);
  expect(statue.wayOut(AVATAR, [0, 0.8, 3])).toBeUndefined();
});
