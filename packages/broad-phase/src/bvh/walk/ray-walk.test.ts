import { describe, expect, it } from 'vitest';
import { withoutSimd } from '#test/broad-phase';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';

const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe.each(BOTH_DIMENSIONS)('the ray walk in $dimension dimensions', ({ dimension, broad }) => {
  const random = createRandom(1);
  const vector = (make) => range(dimension, make);
  /** Whole numbers make ties, and rays that lie in faces. */
  const whole = (reach) => Math.round(random.range(-reach, reach));
  const randomBox = (reach = 8) => {
    const low = vector(() => whole(reach));
    return [...low, ...low.map((x) => x + Math.abs(whole(3)))];
  };
  const bvhOf = (boxes) => {
    const bvh = new broad.Bvh();
    bvh.setAll(boxes.flat());
    return bvh;
  };
  const meets = (box, start, velocity) => {
    let [enter, exit] = [0, Infinity];
    for (let axis = 0; axis < dimension; axis++) {
      const gaps = [box[axis] - start[dimension + axis], box[dimension + axis] - start[axis]];
      if (velocity[axis] === 0) {
        if (gaps[0] > 0 || gaps[1] < 0) return false;
        continue;
      }
      const times = gaps.map((gap) => gap / velocity[axis]);
      enter = Math.max(enter, Math.min(...times));
      exit = Math.min(exit, Math.max(...times));
    }
    return enter <= exit;
  };
  const expected = (boxes, start, velocity) =>
    boxes.flatMap((box, id) => (box && meets(box, start, velocity) ? [id] : []));
  const visited = (bvh, start, velocity, visit = () => {}) => {
    const ids = [];
    bvh.castBox(start, velocity, (id, ray) => void (ids.push(id), visit(ray)));
    return ids;
  };
  const sorted = (ids) => ids.sort((a, b) => a - b);

  it.each([1e-42, 1, 1e25])('visits in one order with SIMD and without, at speeds of %d', (speed) => {
    const bvh = bvhOf(range(400, () => randomBox()));
    const casts = range(200, () => [randomBox(), vector(() => whole(2) * speed)]);
    const shorten = (ray) => (ray.maxTime = Math.min(0.98 * ray.maxTime, 9 / speed));
    const castAll = () => casts.map(([start, velocity]) => visited(bvh, start, velocity, shorten));
    const orders = castAll();
    expect(orders.flat().length).toBeGreaterThan(1000);
    expect(orders).toEqual(withoutSimd(castAll));
  });

  it('sees each change to the tree', () => {
    const boxes = range(150, () => randomBox());
    const bvh = bvhOf(boxes);
    let found = 0;
    for (let round = 0; round < 300; round++) {
      const id = Math.floor(random.range(0, boxes.length));
      boxes[id] = round % 3 === 0 ? undefined : randomBox();
      if (boxes[id]) bvh.set(id, boxes[id]);
      else if (bvh.has(id)) bvh.delete(id);
      for (let i = 0; i < 3; i++) {
        const [start, velocity] = [randomBox(), vector(() => whole(2))];
        const ids = sorted(visited(bvh, start, velocity));
        expect(ids).toEqual(expected(boxes, start, velocity));
        found += ids.length;
      }
    }
    expect(found).toBeGreaterThan(1000);
  });

  it('finishes while its visitor casts deeper than the kernel nests, at trees that fill its cache', () => {
    const velocity = vector(() => 1);
    const start = range(2 * dimension, (i) => (i < dimension ? -50 : -46));
    const castFrom = (depth) => {
      const boxes = [range(2 * dimension, () => 0), ...range(3000, () => randomBox(40))];
      const bvh = bvhOf(boxes);
      for (let i = 0; i < 60; i++) visited(bvh, start, velocity, (ray) => ray.stop());
      let isFirst = depth < 6;
      const ids = visited(bvh, start, velocity, () => {
        if (isFirst) castFrom(depth + 1);
        isFirst = false;
      });
      expect(sorted(ids)).toEqual(expected(boxes, start, velocity));
    };
    castFrom(0);
    expect.assertions(7);
  });
});
