// An `out` array gets a right answer, or is refused as too narrow or too short for it.
import { describe, expect, it } from 'vitest';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomBody } from '#test/shapes';
import { add } from '#test/vectors';

describe.each(BOTH_DIMENSIONS)('out arrays in $dimension dimensions', (carom) => {
  const { dimension, math, shapes, concave, queries, world } = carom;
  const vector = (...values) => values.slice(0, dimension);
  const at = (...position) => math.createPose(vector(...position));
  const cube = shapes.box({ halfExtents: vector(1, 1, 1) });
  const row = concave.compound({
    children: Array.from({ length: 200 }, (_, i) => ({ shape: cube, pose: at(2 * i + 0.1, 0, 0) })),
  });
  const bounded = [cube, row, concave.compound({ children: [{ shape: row }] })];
  const scene = new world.World();
  scene.add({ shape: cube });
  const ray = [...vector(398, 5, 0), ...vector(0, -1, 0)];

  it.each([Int32Array, Uint8Array, BigInt64Array])('refuses lengths into a %o', (Kind) => {
    const [point, box] = [new Kind(dimension), new Kind(2 * dimension)];
    for (const call of [
      () => queries.separate(point, cube, at(1.5, 0, 0), cube, at(0, 0, 0)),
      () => queries.castRays(point, ray, cube, at(0, 0, 0)),
      () => shapes.centroid(point, cube),
      () => cube.support(point, vector(1, 1, 1)),
      () => math.aabbFromPoints(box, vector(0.5, 0, 0)),
      () => scene.getBounds(box, 0),
      () => scene.getPose({ ...at(0, 0, 0), position: point }, 0),
      () =>
        world.moveAndSlide(
          { ...world.createMove(), position: point },
          scene,
          cube,
          at(5, 0, 0),
          vector(1, 0, 0),
        ),
      ...[...bounded, shapes.halfSpace({ normal: vector(0, 1, 0) })].map(
        (shape) => () => shape.bounds(box, at(0, 0, 0)),
      ),
    ]) {
      expect(call).toThrow(new RegExp(`to hold fractions, but it is ${Kind.name}`));
    }
  });

  it('refuses parts into an array that would wrap a miss or an index', () => {
    const cast = (outParts) => (queries.castRays([0], ray, row, at(0, 0, 0), { outParts }), outParts[0]);
    for (const Kind of [Uint32Array, Int8Array]) expect(() => cast(new Kind(1))).toThrow(/hold -1 to 199/);
    expect(() => cast([])).toThrow(/at least 1/);
    for (const parts of [new Int16Array(1), new Float32Array(1), [0]]) expect(cast(parts)).toBe(199);
  });

  it('rounds a float32 box outward, by one step at most', () => {
    const random = createRandom(3);
    for (let i = 0; i < 60; i++) {
      const [shape, { pose }] = [bounded[i % 3], randomBody(random, dimension)];
      const exact = shape.bounds(math.createAabb(), pose);
      shape.bounds(new Float32Array(2 * dimension), pose).forEach((bound, side) => {
        const growth = (side < dimension ? -1 : 1) * (bound - exact[side]);
        expect(growth).toBeGreaterThanOrEqual(0);
        expect(growth).toBeLessThanOrEqual(2 ** -23 * Math.abs(bound));
      });
    }
  });

  it.each([
    [Float64Array, 0],
    [Float32Array, 0],
    [Float32Array, 1000],
  ])('separates into float32, with positions in a %o at %d', (Kind, away) => {
    const random = createRandom(5);
    const corner = concave.compound({
      children: [at(-1.5, 0, 0), at(0, -1.5, 0)].map((pose) => ({ shape: cube, pose })),
    });
    const [push, exact] = [new Float32Array(dimension), new Float64Array(dimension)];
    let separated = 0;
    for (let i = 0; i < 200; i++) {
      const [a, b] = [randomBody(random, dimension), randomBody(random, dimension)];
      const shape = i % 4 === 0 ? corner : b.shape;
      const [poseA, poseB] = [a, b].map(({ pose: { position, rotation } }) => ({
        position: Kind.from(position, (x) => x / 3 + away),
        rotation,
      }));
      if (queries.separate(push, a.shape, poseA, shape, poseB) !== 'separated') continue;
      separated++;
      queries.separate(exact, a.shape, poseA, shape, poseB);
      push.forEach((x, axis) => expect(Math.abs(x - exact[axis])).toBeLessThan(1e-5 * (1 + away)));
      const moved = { ...poseA, position: Kind.from(add(poseA.position, push)) };
      expect(queries.intersects(a.shape, moved, shape, poseB)).toBe(false);
    }
    expect(separated).toBeGreaterThan(100);
  });
});
