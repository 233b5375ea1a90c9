import { describe, expect, it } from 'vitest';
import { bare, boxMesh, composePoses, compositeMakers, floorsOf, partsOf } from '#test/composites';
import { expectClose, expectError } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomBody, randomPose } from '#test/shapes';
import { add, length, scale, sub } from '#test/vectors';

describe.each(BOTH_DIMENSIONS)('clash tools in $dimension dimensions', (api) => {
  const { dimension, core, shapes, concave, queries } = api;
  const v = (x, y, z = 0) => (dimension === 3 ? [x, y, z] : [x, y]);
  const at = (...xyz) => core.createPose(v(...xyz));
  const home = at(0, 0);
  const cube = (half) => shapes.box({ halfExtents: v(half, half, half) });
  const ball = (radius) => (shapes.sphere ?? shapes.circle)({ radius });
  const egg = (k) => (shapes.ellipsoid ?? shapes.ellipse)({ radii: v(2 * k, k, 0.7 * k) });
  const group = (...children) =>
    concave.compound({ children: children.map(([shape, pose]) => ({ shape, pose })) });
  const cells = (...steps) =>
    steps.flatMap((x) => steps.flatMap((y) => (dimension === 2 ? [[x, y]] : steps.map((z) => [x, y, z]))));
  const bricks = (centers, half) => group(...centers.map((center) => [cube(half), at(...center)]));
  const sheet = (points) =>
    dimension === 3 ? concave.triangleMesh({ positions: points }) : concave.chain({ points });
  const solid = (positions) => concave.triangleMesh({ positions, solid: true });
  const makers = Object.entries(compositeMakers(api)).filter(([name]) => !['bunny', 'teapot'].includes(name));
  const selfPairs = (shape) => [...queries.selfIntersections(core.createPairList(), shape)];
  const sorted = (pairs) => pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  /** Answers for two shapes as they are, and moved together to other places. */
  const inPoses = (query, a, b, poseB) => {
    const random = createRandom(1);
    return [home, ...[1, 10, 1000].map((far) => randomPose(random, dimension, far))].map((pose) =>
      query(a, pose, b, composePoses(pose, poseB)),
    );
  };

  /** The cube from -1 to 1, made in each way that there is. */
  const cubes = {
    box: cube(1),
    bricks: bricks(cells(-0.5, 0.5), 0.5),
    bareBricks: bare(bricks(cells(-0.5, 0.5), 0.5)),
    overlappingBricks: bricks(cells(-0.3, 0.3), 0.7),
    ...(dimension === 3 && { solid: solid(boxMesh([1, 1, 1])) }),
  };

  it('names the children of a nested compound, and sees one surface', () => {
    const inner = cubes.solid ?? concave.tileMap({ tiles: [1, 1, 1, 1], columns: 2, tileSize: 1 });
    const shift = dimension === 3 ? 0 : -1;
    const nest = group([cubes.bricks, home], [inner, at(1.5 + shift, shift)], [cube(1), at(9, 0)]);
    expect(selfPairs(nest)).toEqual([[0, 1]]);
    expect([...queries.touchingParts(core.createPairList(), cube(0.5), at(0.75, 1), nest, home)]).toEqual([
      [0, 0],
      [0, 1],
    ]);
    const hits = queries.createHitList();
    queries.castRayAll(hits, v(-2, 0), v(1, 0), nest, home);
    expect([...hits].map(({ time, part, backFace }) => [time, part, backFace])).toEqual([
      [1, 0, false],
      [4.5, 1, true],
      [10, 2, false],
      [12, 2, true],
    ]);
    const beam = shapes.box({ halfExtents: v(1.75, 1, 1) });
    expect([0.75, 0.76].map((x) => queries.contains(nest, home, beam, at(x, 0)))).toEqual([true, false]);
    expect(queries.crossings(nest, home, cube(0.4), at(0.75, 0))).toHaveLength(0);
  });

  it('takes a mirrored and stretched composite', () => {
    const matrix =
      dimension === 3 ? [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] : [-2, 0, 0, 0, 1, 0, 0, 0, 1];
    const shape = concave.transformed({ shape: cubes.solid ?? cubes.bricks, matrix });
    const hits = queries.createHitList();
    queries.castRayAll(hits, v(-3, 0), v(1, 0), shape, home);
    expect([...hits].map(({ time, backFace }) => [time, backFace])).toEqual([
      [1, false],
      [5, true],
    ]);
    expect([1, 1.01].map((x) => queries.contains(shape, home, ball(1), at(x, 0)))).toEqual([true, false]);
    expect(selfPairs(shape)).toEqual([]);

    const points = dimension === 3 ? [-9, 1, -9, 0, 1, 9, 9, 1, -9] : [9, 1, -9, 1];
    const roof = concave.transformed({ shape: sheet(points), matrix });
    const hit = core.createHit();
    queries.castRay(hit, v(0, 0), v(0, 1), roof, home);
    queries.castRayAll(hits, v(0, 0), v(0, 1), roof, home);
    expect([hit.backFace, hits.hits[0].backFace]).toEqual([true, true]);
  });

  describe('touchingParts', () => {
    it.each(makers)('agrees with every pair of parts of a %s', (_, make) => {
      const random = createRandom(2);
      const [a, b] = [make(random), make(random)];
      // A grid lies to one side of its origin, so a wide turn could swing it clear.
      const rotation = dimension === 3 ? [...random.vector(3, -0.3, 0.3), 1] : [1, random.range(-0.6, 0.6)];
      const pose = { position: v(0.1, 0.1, 0.1), rotation };
      const partsB = partsOf(core, b, pose);
      const options = { maxDistance: 0.4 };
      const expected = partsOf(core, a, home).flatMap((p) =>
        partsB
          .filter((q) => queries.intersects(p.shape, p.pose, q.shape, q.pose, options))
          .map((q) => [p.index, q.index]),
      );
      expect(expected.length).toBeGreaterThan(0);
      for (const first of [a, bare(a)]) {
        expect([...queries.touchingParts(core.createPairList(), first, home, b, pose, options)]).toEqual(
          sorted(expected),
        );
      }
    });

    it('calls a plain shape part 0, and asks the chosen phases', () => {
      const ground = shapes.halfSpace({ normal: v(0, 1) });
      const stack = group([egg(1), at(0, 5)], [egg(1), home]);
      const args = [core.createPairList(), stack, home, ground, home];
      expect([...queries.touchingParts(...args)]).toEqual([[1, 0]]);
      const { touchingParts } = queries.createQueries({ narrowPhases: [api.sat.sat] });
      expectError(() => touchingParts(args[0], stack, home, cube(1), home), 'UNSUPPORTED_PAIR');
    });
  });

  describe('selfIntersections', () => {
    it.each(Object.entries(floorsOf(api)).filter(([name]) => !name.includes('InnerWalls')))(
      'finds none in a floor of %s',
      (_, floor) => {
        expect(selfPairs(floor)).toEqual([]);
      },
    );

    it.runIf(dimension === 3)('judges a child that is a solid mesh by how deep another goes into it', () => {
      const { solid: block } = cubes;
      const assembly = group(
        [block, home],
        [cube(1), at(-0.5, 2)], // flush on 0
        [block, at(2, 0.3, 0.2)], // flush beside 0
        [ball(0.2), at(0.1, 0.1)], // wholly within 0
        [block, at(3.99, 0.3, 0.2)], // sunk into 2, with four faces in its planes
        [sheet([0, -1, 0, 0.5, -1, 0, 0, -1, 0.5]), home], // flat against 0
      );
      const matrix = [-2, 0, 0, 0, 0.3, 1, 0, 0, 0, 0, 0.5, 0, 7, 0, 0, 1];
      for (const shape of [assembly, concave.transformed({ shape: assembly, matrix })]) {
        expect(selfPairs(shape)).toEqual([
          [0, 3],
          [2, 4],
        ]);
      }
    });

    it.runIf(dimension === 3)('takes a pin that only rounding wedges in a cavity as flush', () => {
      const housing = solid([...boxMesh([2, 2, 2]), ...boxMesh([1, 1, 1])]);
      const fit = (half) => selfPairs(group([housing, home], [solid(boxMesh([half, 0.5, 1])), home]));
      expect([1, 1 + 1e-7, 1.001].map(fit)).toEqual([[], [], [[0, 1]]]);
      expect(selfPairs(group([housing, home], [housing, home]))).toEqual([[0, 1]]);
    });

    it('agrees with every pair of loose parts', () => {
      const random = createRandom(3);
      const soup = sheet(random.vector(180, -1, 1));
      for (const shape of [soup, compositeMakers(api).compound(random)]) {
        const parts = partsOf(core, shape, home);
        const gap = shape.type === 'chain' ? 1 : 0;
        const expected = parts.flatMap((p) =>
          parts
            .filter((q) => q.index > p.index + gap && queries.intersects(p.shape, p.pose, q.shape, q.pose))
            .map((q) => [p.index, q.index]),
        );
        expect(expected.length).toBeGreaterThan(0);
        expect(selfPairs(shape)).toEqual(sorted(expected));
      }
    });

    it('counts neighbours only if they fold through each other', () => {
      const floor = [0, 0, 0, 4, 0, 0, 0, 4, 0];
      const folds =
        dimension === 2
          ? [[0, 0, 4, 0, 1, 0]]
          : [
              [...floor, 0, 0, 0, 4, 0, 0, 1, 1, 0],
              [...floor, 0, 0, 0, 1, 1, 1, 1, 1, -1],
            ];
      for (const points of folds) expect(selfPairs(sheet(points))).toEqual([[0, 1]]);
      const crease = dimension === 2 ? [0, 0, 4, 0, 1, 0.01] : [...floor, 0, 0, 0, 4, 0, 0, 1, 1, 0.01];
      expect(selfPairs(sheet(crease))).toEqual([]);
    });
  });

  describe('crossings', () => {
    /** How many points there are in 2D, and the length of the segments in 3D. */
    const measure = (...args) => {
      const found = queries.crossings(...args);
      if (dimension === 2) return found.length / 2;
      let total = 0;
      for (let i = 0; i < found.length; i += 6)
        total += length(sub(found.slice(i, i + 3), found.slice(i + 3, i + 6)));
      return total;
    };

    it.each(Object.entries(cubes))('finds each stretch of the real surface of %s once', (_, shape) => {
      const cases = [
        [cube(1), at(1, 1, 1), 6],
        [cubes.bricks, at(1.25, 1.25, 1.25), 4.5],
        [shapes.halfSpace({ normal: v(0, 1) }), home, 8],
        [cube(0.25), at(0, 1.25), 2],
      ];
      for (const [other, pose, total] of cases) {
        const swapped = (a, poseA, b, poseB) => measure(b, poseB, a, poseA);
        for (const query of [measure, swapped]) {
          expectClose(inPoses(query, shape, other, pose), Array(4).fill(dimension === 2 ? 2 : total), 1e-6);
        }
      }
      expect(queries.crossings(shape, home, cube(0.5), home)).toHaveLength(0);
    });

    it.each(Object.entries(cubes))('gives the same for %s as for a box, on both surfaces', (_, shape) => {
      const random = createRandom(4);
      const contact = core.createContact();
      for (let i = 0; i < 3; i++) {
        const pose = randomPose(random, dimension, 0.5);
        const found = queries.crossings(shape, home, shape, pose);
        expect(found.length).toBeGreaterThan(0);
        expectClose(measure(shape, home, shape, pose), measure(cube(1), home, cube(1), pose), 1e-4);
        for (let j = 0; j < found.length; j += dimension) {
          const point = found.slice(j, j + dimension);
          expectClose(
            [home, pose].map((place) => queries.closestPoint(contact, point, cube(1), place)),
            [0, 0],
            1e-4,
          );
        }
      }
    });

    it('refuses what is curved', () => {
      expectError(() => queries.crossings(cube(1), home, ball(1), home), 'UNSUPPORTED_PAIR', /curved/);
    });
  });

  describe('contains', () => {
    const expectFit = (a, b, pose, isHeld) =>
      expect(inPoses(queries.contains, a, b, pose)).toEqual(Array(4).fill(isHeld));

    it.each(Object.entries(cubes))('%s holds what lies within the bounds of the cube', (_, shape) => {
      const random = createRandom(5);
      const verdicts = Array.from({ length: 150 }, () => {
        const body = randomBody(random, dimension, 0.3);
        const reach = Math.max(...body.shape.bounds(core.createAabb(), body.pose).map(Math.abs));
        expect(queries.contains(shape, home, body.shape, body.pose)).toBe(reach <= 1);
        return reach <= 1;
      });
      expect(new Set(verdicts).size).toBe(2);
    });

    it.each(Object.entries(cubes))(
      '%s holds what touches it from inside, and nothing that sticks out',
      (_, shape) => {
        const wall = sheet(dimension === 3 ? [1, -1, -1, 1, 1, -1, 1, 0, 1] : [1, -1, 1, 1]);
        for (const content of [...Object.values(cubes), ball(1), egg(0.5), wall]) {
          expectFit(shape, content, home, true);
          expectFit(shape, content, at(2e-5, 0), false);
        }
      },
    );

    it('compares curved shapes', () => {
      for (const shape of [
        ball(1),
        egg(1),
        ...(dimension === 3 ? [shapes.cone({ radius: 1, halfHeight: 1 })] : []),
      ]) {
        expectFit(shape, shape, home, true);
        expectFit(shape, shape, at(1e-4, 0), false);
      }
      expectFit(ball(2), egg(1), home, true);
      expectFit(ball(1.999), egg(1), home, false);
      expectFit(egg(1), ball(dimension === 3 ? 0.7 : 1), home, true);
      expectFit(egg(1), ball(dimension === 3 ? 0.701 : 1.001), home, false);
    });

    it('finds the waist between two balls', () => {
      const pair = group([ball(1), at(-0.6, 0)], [ball(1), at(0.6, 0)]);
      for (const [radius, isHeld] of [
        [0.79, true],
        [0.81, false],
      ]) {
        expectFit(pair, ball(radius), home, isHeld);
        expectFit(pair, shapes.box({ halfExtents: v(0.7, radius, 0.01) }), home, isHeld);
      }
    });

    it.runIf(dimension === 3)('finds a tip that sticks out of two cylinders whose sides it touches', () => {
      const drum = shapes.cylinder({ radius: 1, halfHeight: 1 });
      const tube = group([drum, at(0, -1)], [drum, at(0, 1)]);
      const holds = (halfHeight) =>
        queries.contains(tube, home, shapes.capsule({ radius: 1, halfHeight }), home);
      expect([holds(1), holds(1.00002)]).toEqual([true, false]);
    });

    it('finds a cavity that the content swallows', () => {
      const hollows = [
        bricks(
          cells(-1, 0, 1).filter((center) => length(center) > 0),
          0.5,
        ),
      ];
      if (dimension === 3) hollows.push(solid([...boxMesh([1.5, 1.5, 1.5]), ...boxMesh([0.5, 0.5, 0.5])]));
      for (const hollow of hollows) {
        for (const content of [...Object.values(cubes), ball(1)]) expectFit(hollow, content, home, false);
        expectFit(hollow, cube(0.5), at(1, 0.5), true);
        if (dimension === 3) expectFit(hollow, sheet(boxMesh([1, 1, 1])), home, true);
      }
    });

    it.runIf(dimension === 2)('agrees with the empty tiles of a map', () => {
      const random = createRandom(6);
      const tiles = random
        .vector(400, 0, 9)
        .map(Math.floor)
        .map((tile, i) => (i % 20) % 19 && Math.floor(i / 20) % 19 && tile);
      const map = concave.tileMap({ tiles, columns: 20, tileSize: 0.5 });
      const verdicts = Array.from({ length: 300 }, () => {
        const { shape, pose } = randomBody(random, 2, 3);
        pose.position = add(pose.position, [5, 5]);
        const isHeld = tiles.every((tile, i) => {
          const center = scale([(i % 20) + 0.5, Math.floor(i / 20) + 0.5], 0.5);
          return tile || !queries.intersects(cube(0.25), core.createPose(center), shape, pose);
        });
        expect(queries.contains(map, home, shape, pose)).toBe(isHeld);
        return isHeld;
      });
      expect(new Set(verdicts).size).toBe(2);
    });

    it('takes half-spaces, and refuses a container with no inside', () => {
      const ground = shapes.halfSpace({ normal: v(0, 1) });
      expectFit(ground, ground, at(3, -1), true);
      expectFit(ground, ground, at(3, 1), false);
      expectFit(ground, cubes.bricks, at(3, -1), true);
      expectFit(cubes.bricks, ground, home, false);
      const surface = sheet([0, 0, 0, 4, 0, 0, 0, 4, 0, 1, 1, 1, 2, 1, 1, 1, 2, 1]);
      expectError(() => queries.contains(surface, home, ball(1), home), 'UNSUPPORTED_PAIR', /no inside/);
    });
  });
});
