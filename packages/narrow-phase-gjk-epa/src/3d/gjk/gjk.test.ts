import { cone, cylinder, hull } from '@carom/shapes';
import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { createRandom } from '#test/random';
import { randomBody } from '#test/shapes';
import { turn } from '#test/vectors';
import { createContact, createPairCache, createPose, distance, intersects } from '../index.js';

const found = createContact();

describe('a cache', () => {
  it('brings slowly moving hulls down to at most three iterations', () => {
    const random = createRandom(7);
    const shape = hull({ points: Array.from({ length: 64 }, () => random.direction(3)) });
    let iterations = 0;
    const supportVertex = (direction, hint) => (iterations++, shape.supportVertex!(direction, hint));
    const counted = { ...shape, supportVertex };
    const [cold, warm] = [undefined, createPairCache()].map((cache) => {
      iterations = 0;
      for (let frame = 0; frame < 500; frame++) {
        const angle = frame / 100;
        const pose = createPose([2.2 * Math.cos(angle), 2.2 * Math.sin(angle), 0], turn([1, 2, 3], angle));
        distance(found, counted, createPose(), shape, pose, { cache });
      }
      return iterations / 500;
    });
    expect(warm).toBeLessThan(Math.min(3, cold / 2));
  });

  it('spares a third of the iterations between curves that move slowly', () => {
    const size = { radius: 0.5, halfHeight: 0.5 };
    const [can, hat] = [cylinder(size), cone(size)];
    let iterations = 0;
    const counted = { ...can, support: (out, direction) => (iterations++, can.support(out, direction)) };
    const [cold, warm] = [undefined, createPairCache()].map((cache) => {
      iterations = 0;
      const distances = Array.from({ length: 500 }, (_, frame) => {
        const angle = frame / 100;
        const pose = createPose([1.5 * Math.cos(angle), 1.5 * Math.sin(angle), 0.2], turn([1, 2, 3], angle));
        return distance(found, counted, createPose(), hat, pose, { cache });
      });
      return { iterations, distances };
    });
    expect(warm.iterations).toBeLessThan((2 / 3) * cold.iterations);
    expectClose(warm.distances, cold.distances, 1e-6);
  });

  it('never changes the answer, whatever it holds', () => {
    const random = createRandom(8);
    const junk = [0, 1, 2, 3, 4, -1, 0.7, 2 ** 26 + 1, 2 ** 27, 1e300, -1e300, Infinity, NaN, 1e-320];
    const cache = { data: new Float64Array(24), offset: 8 };
    for (let i = 0; i < 800; i++) {
      const [a, b] = [randomBody(random, 3), randomBody(random, 3)];
      const pair = [a.shape, a.pose, b.shape, b.pose];
      const spoil = () => {
        for (let k = 0; k < 8; k++) if (random.next() < 0.3) cache.data[8 + k] = random.pick(junk);
      };
      const expected = distance(found, ...pair);
      spoil();
      expectClose(
        distance(found, ...pair, { cache }),
        expected,
        a.shape.polytope && b.shape.polytope ? 1e-12 : 1e-6,
      );
      spoil();
      expect(intersects(...pair, { cache })).toBe(expected <= 0);
    }
    expect([...cache.data.subarray(0, 8), ...cache.data.subarray(16)]).toEqual(new Array(16).fill(0));
  });
});
