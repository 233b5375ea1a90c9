import { expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { roundBoxes } from './rounding.js';

const random = createRandom(20);

function rounded(boxes: Float64Array) {
  const out = new Float32Array(boxes.length);
  roundBoxes(out, boxes, 2);
  return out;
}

it('never reverses the order of two numbers on an axis', () => {
  const extremes = [0, 5e-324, 1e-310, 1e300, Number.MAX_VALUE, Infinity];
  for (let round = 0; round < 100; round++) {
    const crowds = Array.from({ length: 1 + random.int(8) }, () => [
      10 ** random.range(-320, 308),
      10 ** random.range(-17, 1),
    ]);
    const boxes = new Float64Array(4 * random.pick([1, 2, 20, 600])).map(() => {
      const [center, spread] = random.pick(crowds);
      const size = random.int(10) ? center * (1 + spread * random.next()) : random.pick(extremes);
      return random.pick([-1, 1]) * size;
    });
    const images = rounded(boxes);
    for (const axis of [0, 1]) {
      const order = [...boxes.keys()]
        .filter((i) => i % 2 === axis)
        .sort((i, j) => +(boxes[i] > boxes[j]) - +(boxes[i] < boxes[j]));
      expect(order.every((i, k) => images[i] >= images[order[Math.max(k - 1, 0)]])).toBe(true);
    }
  }
});

it.each([
  ['far from the origin', 1, (x) => x + 1e13],
  ['tiny', 1, (x) => x * 1e-310],
  ['huge', 1, (x) => x * 1e290],
  ['in two crowds far apart', 2, (x, crowd) => x + 1e13 * crowd],
  ['in fifty crowds far apart', 50, (x, crowd) => x + 1e11 * crowd],
])('keeps the corners of each box apart when boxes are %s', (_, crowds, move) => {
  const boxes = Array.from({ length: 5000 }, (_, i) => {
    const [x, y] = random.vector(2, 0, 100);
    return [x, y, x + 1, y + 1].map((value) => move(value, Math.floor((i * crowds) / 5000)));
  });
  const images = rounded(Float64Array.from(boxes.flat()));
  expect(images.every((low, i) => i % 4 > 1 || low < images[i + 2])).toBe(true);
});
