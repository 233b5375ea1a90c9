import { describe, expect, it } from 'vitest';
import { bare, boxMesh, compositeMakers, floorsOf, partsOf } from '#test/composites';
import { expectClose, expectError } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomBody, randomPose } from '#test/shapes';
import { add, dot, rotate, scale, sub, toWorld } from '#test/vectors';

describe.each(BOTH_DIMENSIONS)('all the hits of a ray in $dimension dimensions', (api) => {
  const { dimension, core, shapes, concave, queries } = api;
  const v = (x, y, z = 0) => (dimension === 3 ? [x, y, z] : [x, y]);
  const home = core.createPose();
  const list = queries.createHitList();
  const hit = core.createHit();
  const cast = (...args) => (queries.castRayAll(list, ...args), [...list]);
  const timesOf = (hits) => hits.map(({ time }) => time);
  const inPoses = (check) => {
    const random = createRandom(1);
    for (let i = 0; i < 10; i++) check(i === 0 ? home : randomPose(random, dimension, 10), i);
  };

  it('enters and leaves every convex shape where single rays do', () => {
    const random = createRandom(2);
    let count = 0;
    for (let i = 0; i < 200; i++) {
      const { shape, pose } = randomBody(random, dimension, 0.3);
      const origin = scale(random.direction(dimension), 9);
      const direction = sub(random.vector(dimension, -0.3, 0.3), origin);
      const hits = cast(origin, direction, shape, pose);
      expect(hits.length > 0).toBe(queries.castRay(hit, origin, direction, shape, pose));
      if (hits.length === 0) continue;
      expectClose([hits[0].time, +hits[0].backFace], [hit.time, +hit.backFace], 1e-6);
      queries.castRay(hit, add(origin, scale(direction, 2)), scale(direction, -1), shape, pose);
      expectClose(hits.at(-1).time, 2 - hit.time, 1e-6);
      count++;
    }
    expect(count).toBeGreaterThan(50);
  });

  it.each(Object.entries(compositeMakers(api)))('finds the union of the parts of a %s', (name, make) => {
    const random = createRandom(3);
    const shape = make(random);
    const pose = randomPose(random, dimension, 1);
    const parts = partsOf(core, shape, pose);
    let count = 0;
    for (let i = 0; i < 12; i++) {
      const origin = scale(random.direction(dimension), 20);
      const part = random.pick(parts);
      const box = part.shape.bounds(core.createAabb(), part.pose);
      // A little aside, since only rounding says whether a ray aimed at a point hits it.
      const direction = sub(
        origin.map((_, axis) => random.range(box[axis] - 1e-3, box[dimension + axis] + 1e-3)),
        origin,
      );
      const far = add(origin, scale(direction, 3));
      const chords = parts
        .filter((part) => queries.castRay(hit, origin, direction, part.shape, part.pose))
        .map((part) => [
          (queries.castRay(hit, origin, direction, part.shape, part.pose), hit.time),
          (queries.castRay(hit, far, scale(direction, -1), part.shape, part.pose), 3 - hit.time),
        ]);
      const expected = chords
        .flat()
        .filter((time) =>
          [-1e-7, 1e-7].some((step) => !chords.some(([from, to]) => from < time + step && time + step < to)),
        )
        .sort((a, b) => a - b)
        .filter((time, at, all) => at === 0 || time - all[at - 1] > 1e-8);
      const hits = cast(origin, direction, i & 1 ? bare(shape) : shape, pose);
      expect(hits).toHaveLength(expected.length);
      expectClose(timesOf(hits), expected, 1e-7);
      for (const { normal } of hits) expect(dot(normal, direction)).toBeLessThan(0);
      if (queries.castRay(hit, origin, direction, i & 2 ? bare(shape) : shape, pose)) {
        // The round of a joint belongs to both of its segments.
        expect(Math.abs(hit.part - hits[0].part)).toBeLessThanOrEqual(name === 'thickChain' ? 1 : 0);
        expect(hit.backFace).toBe(hits[0].backFace);
      }
      count += hits.length;
    }
    expect(count).toBeGreaterThan(4);
  });

  const floors = Object.entries(floorsOf(api)).filter(([name]) => !name.includes('InnerWalls'));
  it.each(floors)('meets the top of %s once at a shared vertex', (_, floor) => {
    inPoses((pose) => {
      for (const slant of [v(0, -1, 0), v(1, -1, 1), v(-2, -1, 0.5)]) {
        const origin = toWorld(pose, sub(v(4, 1, 4), slant));
        const hits = cast(origin, rotate(pose.rotation, slant), floor, pose, { maxTime: 1.25 });
        expect(hits).toHaveLength(1);
        expectClose([hits[0].time, ...hits[0].normal], [1, ...rotate(pose.rotation, v(0, 1))], 1e-9);
      }
    });
  });

  // Two rows of four tiles, from (0, 0) to (4, 2), and one more past a gap.
  const tile = shapes.box({ halfExtents: v(0.5, 0.5, 5) });
  const centers = [...[0, 1, 2, 3].flatMap((x) => [v(x + 0.5, 0.5), v(x + 0.5, 1.5)]), v(5.5, 0.5)];
  const slab = concave.compound({
    children: centers.map((at) => ({ shape: tile, pose: core.createPose(at) })),
  });

  it.each([
    ['across cuts', v(-1, 0.5), Infinity, [1, 5, 6, 7]],
    ['along a cut', v(-1, 1), Infinity, [1, 5, 6, 7]],
    ['from a cut', v(1, 0.5), Infinity, [3, 4, 5]],
    ['that ends on a cut', v(-1, 0.5), 3, [1]],
  ])('a ray %s hits only the real surface', (_, origin, maxTime, times) => {
    inPoses((pose, i) => {
      const ray = [toWorld(pose, origin), rotate(pose.rotation, v(1, 0)), i & 1 ? bare(slab) : slab, pose];
      const hits = cast(...ray, { maxTime });
      const isInside = origin[0] > 0;
      expect(hits.map(({ backFace }) => backFace)).toEqual(times.map((_, at) => at % 2 === +!isInside));
      expectClose(timesOf(hits), times, 1e-9);
      expect(hits[0].startedInside).toBe(isInside);
    });
  });

  it('crosses a half-space once, either way', () => {
    const ground = shapes.halfSpace({ normal: v(0, 1) });
    expect(cast(v(0, 2), v(1, -1), ground, home)).toMatchObject([{ time: 2, backFace: false, part: -1 }]);
    expect(cast(v(0, -2), v(1, 1), ground, home)).toMatchObject([
      { time: 2, backFace: true, startedInside: true },
    ]);
    expect(cast(v(0, -2), v(1, 0), ground, home)).toEqual([]);
  });

  it('sets backFace on a single ray that leaves or comes from behind, and clears it for a shape', () => {
    const sheet =
      dimension === 3
        ? concave.triangleMesh({ positions: [-9, 1, -9, 0, 1, 9, 9, 1, -9] })
        : concave.chain({ points: [9, 1, -9, 1] });
    const egg = (shapes.ellipsoid ?? shapes.ellipse)({ radii: v(2, 1, 1) });
    const plainEgg = { ...egg, support: egg.support, bounds: egg.bounds, clipLine: undefined };
    for (const shape of [
      tile,
      egg,
      plainEgg,
      slab,
      sheet,
      bare(sheet),
      partsOf(core, sheet, home)[0].shape,
    ]) {
      queries.castRay(hit, v(0.2, 0.2), v(0, 1), shape, home, { solid: false });
      expect(hit.backFace).toBe(true);
      queries.castShape(hit, tile, core.createPose(v(0, 9)), v(0, -9), shape, home);
      expect(hit.backFace).toBe(false);
      hit.backFace = true;
      queries.castRay(hit, v(0.2, 9), v(0, -1), shape, home);
      expect(hit.backFace).toBe(false);
    }
  });

  it.runIf(dimension === 3)('passes the buried faces of a solid mesh, however it is wound', () => {
    const positions = [...boxMesh([1, 1, 1]), ...boxMesh([1, 0.5, 0.5], [1.5, 0, 0])];
    const solid = concave.triangleMesh({ positions, solid: true });
    inPoses((pose) => {
      const ray = [toWorld(pose, [-2, 0, 0]), rotate(pose.rotation, [1, 0, 0])];
      const hits = cast(...ray, solid, pose);
      expect(hits.map(({ backFace }) => backFace)).toEqual([false, true]);
      expectClose(timesOf(hits), [1, 4.5], 1e-9);
      expect(cast(...ray, concave.triangleMesh({ positions }), pose)).toHaveLength(4);
    });
  });

  it('refuses a list of the other dimension', () => {
    const other = BOTH_DIMENSIONS.find((candidate) => candidate !== api).queries.createHitList();
    expectError(() => queries.castRayAll(other, v(0, 0), v(1, 0), tile, home), 'DIMENSION_MISMATCH');
  });
});
