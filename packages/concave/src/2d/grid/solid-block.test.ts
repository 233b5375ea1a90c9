import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { createRandom } from '#test/random';
import { createContact, createPart } from '@carom/core/2d';
import { closestPoint } from '@carom/queries/2d';
import { createPose, pixelMask, transformed } from '../index.js';

const ORIGIN = createPose();
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);

describe('the solid block round a pixel', () => {
  it('holds the pixel and no empty one, and has an empty one beyond each side', () => {
    const random = createRandom(4);
    const part = createPart();
    for (let round = 0; round < 100; round++) {
      const [width, height, holes] = [1 + random.int(50), 1 + random.int(30), random.pick([0, 0.01, 0.2])];
      const data = range(0, width * height).map(() => Number(random.next() >= holes));
      const pixel = random.int(data.length);
      data[pixel] = 1;
      pixelMask({ data, width, height, threshold: 0 }).loadBlock!(part, pixel);
      const box = [...part.shape.bounds(new Float64Array(4), part.pose)];
      const pixelsIn = ([left, low, right, high]: number[]) =>
        range(low, high).flatMap((y) =>
          range(left, right).map((x) => (x >= 0 && x < width ? y * width + x : -1)),
        );
      const isSolid = (within: number[]) => pixelsIn(within).every((each) => data[each] === 1);
      expect(pixelsIn(box)).toContain(pixel);
      const wider = box.map((value, side) => box.with(side, value + (side < 2 ? -1 : 1)));
      expect([box, ...wider].map(isSolid)).toEqual([true, false, false, false, false]);
    }
  });

  it.each([1, -1])('gives the exact depth of a point far inside a sprite, scaled by %d across', (flip) => {
    const random = createRandom(5);
    const side = 300;
    const pixels = range(0, side * side).map((i) => [i % side, Math.floor(i / side)]);
    const data = pixels.map(([x, y]) => Number(Math.hypot(x - 150, y - 150) < 140));
    const mask = pixelMask({ data, width: side, height: side, threshold: 0 });
    const shape = flip > 0 ? mask : transformed({ shape: mask, matrix: [-1, 0, 0, 1, 0, 0] });
    const found = createContact();
    for (let i = 0; i < 5; i++) {
      const [x, y] = random.vector(2, 90, 210);
      const gap = (from: number, to: number) => Math.max(to - from, from - to - 1, 0);
      const depth = pixels.reduce(
        (least, [u, v], at) => (data[at] ? least : Math.min(least, Math.hypot(gap(x, u), gap(y, v)))),
        Infinity,
      );
      expectClose(closestPoint(found, [flip * x, y], shape, ORIGIN), -depth, 1e-6);
      expect(found.converged).toBe(true);
    }
  });
});
