import { createHit, createPose } from '@carom/core';
import { sphere } from '@carom/shapes';
import { expect, test } from 'vitest';
import { compound, transformed, triangleMesh } from '../index.js';

test('a mesh beside a convex child casts its own rays, but for those that reach that child first', () => {
  const sheet = triangleMesh({ positions: [0, 0, 0, 0, 0, 9, 9, 0, 0] });
  const mixed = compound({
    children: [{ shape: sphere({ radius: 1 }), pose: createPose([2, 2, 2]) }, { shape: sheet }],
  });
  const doubled = transformed({ shape: mixed, matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1] });
  const shape = compound({ children: [{ shape: doubled }] });
  const cast = (x: number, y: number) => {
    const [hit, origin] = [createHit(), Float64Array.of(x, y, 4)];
    const ray = { origin, direction: Float64Array.of(0, -Math.sign(y), 0), maxTime: Infinity };
    return shape.castPlainRay!(hit, ray, origin) && [hit.time, hit.part, hit.backFace];
  };
  expect(cast(9, 10)).toEqual([10, 1, false]);
  expect(cast(4, -3)).toEqual([3, 1, true]);
  expect(cast(17, 10)).toBe(false);
  expect(cast(4, 10)).toBeUndefined();
});
