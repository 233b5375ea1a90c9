import { createRandom } from '#test/random';
import { expect, it } from 'vitest';
import { boundsOf, TriangleBoxes } from './build.js';
import { readMesh } from './data.js';

it('boxes each triangle to within rounding, and never cuts one, however its coordinates differ in size', () => {
  const random = createRandom(1);
  const count = 5000;
  const positions = new Float64Array(9 * count).map(() => random.gauss() * 10 ** random.range(-20, 20));
  const boxes = new Float64Array(6 * count);
  new TriangleBoxes(readMesh({ positions }), new Float64Array(3)).writeBoxes(
    boxes,
    new Uint32Array(count).map((_, i) => i),
  );
  for (let triangle = 0; triangle < count; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const values = [0, 3, 6].map((at) => positions[9 * triangle + at + axis]);
      const margins = [
        Math.min(...values) - boxes[6 * triangle + axis],
        boxes[6 * triangle + 3 + axis] - Math.max(...values),
      ];
      const most = 16 * Number.EPSILON * Math.max(...values.map(Math.abs));
      if (!margins.every((margin) => margin >= 0 && margin <= most))
        expect.fail(`${values} has margins ${margins}`);
    }
  }
});

it('leaves unused vertices out of the bounds', () => {
  const data = readMesh({ positions: [9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 2, -3], indices: [1, 2, 3] });
  expect(Array.from(boundsOf(data))).toEqual([0, 0, -3, 1, 2, 0]);
});
