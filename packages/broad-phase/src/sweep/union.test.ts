import { withoutSimd } from '#test/broad-phase';
import { createRandom } from '#test/random';
import { describe, expect, test } from 'vitest';
import * as broad2d from '../2d/index.js';
import * as broad3d from '../3d/index.js';

describe.each([
  [3, broad3d],
  [2, broad2d],
])(
  'moving and static boxes swept together in %i dimensions',
  (dimension, { SpatialHash, createPairList }) => {
    const SCENES = {
      'a few floors, one without end': { statics: 6, size: (i) => (i === 0 ? Infinity : 20) },
      'as many static boxes as moving ones': { statics: 500, size: () => 1 },
      'static boxes that overlap too much to be swept': { statics: 300, size: () => 15 },
    };

    function play({ statics, size }) {
      const random = createRandom(statics);
      const place = (side) => {
        // Whole numbers make many boxes touch exactly, which float32 leaves in doubt.
        const low = Array.from({ length: dimension }, () => random.int(dimension === 3 ? 16 : 48));
        return [...low, ...low.map((x) => x + side)];
      };
      const hash = new SpatialHash();
      const bodies = Array.from({ length: 500 + statics }, (_, i) => ({
        id: (i * 7919) % 10007,
        box: place(i < statics ? size(i) : 1),
        options: { static: i < statics, mask: random.next() < 0.1 ? 2 : 1 },
      }));
      return [0, 1].map(() => {
        for (const body of bodies.slice(statics)) body.box = place(1);
        for (const { id, box, options } of bodies) hash.set(id, box, options);
        return { bodies: structuredClone(bodies), pairs: [...hash.pairs(createPairList())].map(String) };
      });
    }

    function allPairs(bodies) {
      const meet = (a, b) =>
        a.every((x, k) => (k < dimension ? x <= b[k + dimension] : x >= b[k - dimension]));
      const open = bodies.filter(({ options }) => options.mask === 1);
      return open.flatMap((a) =>
        open
          .filter((b) => a.id < b.id && !(a.options.static && b.options.static) && meet(a.box, b.box))
          .map((b) => `${a.id},${b.id}`),
      );
    }

    test.each(Object.keys(SCENES))('equal brute force, in one order with or without SIMD, for %s', (name) => {
      const frames = play(SCENES[name]);
      for (const { bodies, pairs } of frames) {
        expect(pairs.length).toBeGreaterThan(100);
        expect([...pairs].sort()).toEqual(allPairs(bodies).sort());
      }
      withoutSimd(() =>
        expect(play(SCENES[name]).map(({ pairs }) => pairs)).toEqual(frames.map(({ pairs }) => pairs)),
      );
    });
  },
);
