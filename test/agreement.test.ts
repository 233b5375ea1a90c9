import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { gapAlong } from '#test/oracle';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { FLAT_TYPES, randomBody } from '#test/shapes';

describe.each(BOTH_DIMENSIONS)(
  'SAT and GJK/EPA in $dimension dimensions',
  ({ dimension, core, sat, gjk }) => {
    it('agree on distance, normal and verdict, even when they share one cache', () => {
      const random = createRandom(dimension);
      const out = core.createContact();
      const cache = core.createPairCache();
      let overlaps = 0;
      for (let i = 0; i < 3000; i++) {
        const [a, b] = [0, 1].map(() => randomBody(random, dimension, 0.8, FLAT_TYPES[dimension]));
        const pair = [a.shape, a.pose, b.shape, b.pose];
        const distance = gjk.distance(out, ...pair);
        if (distance < 0) overlaps++;
        for (const phase of [sat, gjk]) {
          expect(phase.contact(out, ...pair, { maxDistance: Infinity, cache })).toBe(true);
          expectClose(out.distance, distance, 1e-9);
          expectClose(gapAlong(a, b, out.normal), distance, 1e-6);
          expect(phase.intersects(...pair, { maxDistance: 0.1, cache })).toBe(distance <= 0.1);
        }
      }
      expect(overlaps).toBeGreaterThan(500);
      expect(overlaps).toBeLessThan(2500);
    });
  },
);
