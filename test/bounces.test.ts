// A ray that starts in touch hits only if it is closing: for every kind of shape and call, at any scale and place.
import { describe, expect, it } from 'vitest';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomPose } from '#test/shapes';
import { add, dot, length, scale, sub } from '#test/vectors';

const PLACES = [
  { size: 1, away: 0, range: 5 },
  { size: 1e-6, away: 0, range: 5 },
  { size: 1e6, away: 0, range: 5 },
  { size: 1, away: 1e7, range: 5 },
  { size: 1, away: 0, range: 1e6 },
];

const reflect = (direction, normal) => sub(direction, scale(normal, 2 * dot(direction, normal)));

describe.each(BOTH_DIMENSIONS)('rays from touch in $dimension dimensions', (carom) => {
  const { dimension, math, shapes, concave, queries, world } = carom;
  const is3d = dimension === 3;
  const vector = (...values) => values.slice(0, dimension);
  const at = (...position) => math.createPose(vector(...position));
  const hit = queries.createHit();
  const list = queries.createHitList();

  /** Convex figures about the origin, so that no bounce can hit again. Those in `thin` have no inside. */
  function figures(s) {
    const box = shapes.box({ halfExtents: vector(s, s, s) });
    const ball = (shapes.sphere ?? shapes.circle)({ radius: s });
    const egg = (shapes.ellipsoid ?? shapes.ellipse)({ radii: vector(s, 2 * s, 1.5 * s) });
    const matrix = is3d ? [2, 0, 0, 0, 1, 1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1] : [2, 0, 1, 1, 0, 0];
    const shift = (shape, x) => concave.compound({ children: [{ shape, pose: at(x, x, x) }] });
    const halves = [-s, s].map((x) => ({ shape: box, pose: at(x, 0, 0) }));
    const geometry = concave.toGeometry(box);
    const solid = {
      box,
      ball,
      egg,
      capsule: shapes.capsule({ radius: s, halfHeight: s }),
      roundedBox: shapes.rounded({ shape: box, radius: s / 2 }),
      roundedEgg: shapes.rounded({ shape: egg, radius: s / 2 }),
      custom: shapes.convex({ support: (out, direction) => egg.support(out, direction) }),
      halfSpace: shapes.halfSpace({ normal: vector(1, 2, 3) }),
      compound: concave.compound({ children: halves }),
      compoundOfCurves: concave.compound({
        children: [{ shape: shapes.rounded({ shape: egg, radius: s }) }],
      }),
      shearedCompound: concave.transformed({ shape: concave.compound({ children: halves }), matrix }),
    };
    if (is3d) {
      const mesh = concave.triangleMesh(geometry);
      const solidMesh = concave.triangleMesh({ ...geometry, solid: true });
      const heights = Array.from({ length: 16 }, (_, i) => 0.1 * s * (i % 4));
      const terrain = concave.heightfield({ heights, rows: 4, columns: 4, cellSize: s });
      return {
        solid: {
          ...solid,
          solidMesh,
          cylinder: shapes.cylinder({ radius: s, halfHeight: s }),
          cone: shapes.cone({ radius: s, halfHeight: s }),
          nested: shift(solidMesh, 0.1 * s),
        },
        thin: {
          mesh,
          shearedMesh: concave.transformed({ shape: mesh, matrix }),
          terrain: concave.compound({ children: [{ shape: terrain, pose: at(-1.5 * s, 0, -1.5 * s) }] }),
          triangle: shapes.triangle({ points: [-s, -s, 0, 2 * s, -s, 0, -s, 2 * s, 0] }),
        },
      };
    }
    const points = [-s, -s, s, -s, s, s, -s, s];
    const tiles = concave.tileMap({ tiles: new Array(16).fill(1), columns: 4, tileSize: s });
    return {
      solid: { ...solid, tiles, nested: shift(tiles, -2 * s), polygon: concave.concavePolygon({ points }) },
      thin: {
        chain: concave.chain({ points, closed: true }),
        segment: shapes.segment({ points: [-s, 0, s, 0] }),
      },
    };
  }

  /** The time of the first hit by each call, which must agree. */
  function firstTime(origin, direction, shape, pose, options?) {
    const time = queries.castRay(hit, origin, direction, shape, pose, options) ? hit.time : Infinity;
    const times = [0];
    queries.castRays(times, [...origin, ...direction], shape, pose, options);
    expect(times[0]).toBe(time);
    const scene = new world.World();
    scene.add({ shape, pose });
    const bodyHit = world.createBodyHit();
    expect(scene.castRay(bodyHit, origin, direction, options) ? bodyHit.time : Infinity).toBe(time);
    if (options === undefined) {
      const count = queries.castRayAll(list, origin, direction, shape, pose);
      expect(count > 0).toBe(time < Infinity);
      if (count > 0) expect(Math.abs(list.hits[0].time - time)).toBeLessThanOrEqual(1e-6 * time);
    }
    return time;
  }

  const names = Object.entries(figures(1)).flatMap(([kind, all]) =>
    Object.keys(all).map((name) => ({ kind, name })),
  );

  it.each(names)('bounces off a $name, and goes into it only if it is solid', ({ kind, name }) => {
    const random = createRandom(19);
    let bounces = 0;
    for (const { size, away, range } of PLACES) {
      const shape = figures(size)[kind][name];
      for (let i = 0; i < 12; i++) {
        const { rotation } = randomPose(random, dimension, 1);
        const position = scale(random.direction(dimension), away);
        const pose = { position, rotation };
        const target = add(position, scale(random.direction(dimension), (i % 2) * 0.9 * size));
        const direction = scale(random.direction(dimension), random.range(0.5, 2));
        const origin = sub(target, scale(direction, 4 * range * size));
        if (!queries.castRay(hit, origin, direction, shape, pose) || hit.startedInside) continue;
        const [point, normal] = [[...hit.point], [...hit.normal]];
        if (name === 'tiles' && i % 2 === 0) continue;
        bounces++;
        const bounced = reflect(direction, normal);
        const along = add(direction, bounced);
        const where = `size ${size}, away ${away}, range ${range}, ray ${i}`;
        for (const leaving of [bounced, normal, add(along, scale(normal, 1e-3))]) {
          expect(firstTime(point, leaving, shape, pose), where).toBe(Infinity);
          expect(firstTime(point, leaving, shape, pose, { solid: false }), where).toBe(Infinity);
        }
        const inward = scale(normal, -1);
        if (kind === 'solid') {
          expect(firstTime(point, inward, shape, pose), where).toBe(0);
          expect(hit.startedInside, where).toBe(false);
          expect(length(sub(hit.normal, normal)), where).toBeLessThan(1e-3);
        } else {
          expect(firstTime(point, inward, shape, pose), where).toBeGreaterThan(1e-4 * size);
        }
        expect(firstTime(point, inward, shape, pose, { solid: false }), where).toBeGreaterThan(1e-4 * size);
      }
    }
    expect(bounces).toBeGreaterThan(10);
  });

  /** Each is the space from 0 to 4 on every axis. */
  function rooms() {
    const box = shapes.box({ halfExtents: vector(2, 2, 2) });
    const walls = vector(0, 1, 2).flatMap((axis) =>
      [-2, 6].map((x) => ({ shape: box, pose: at(...[2, 2, 2].with(axis, x)) })),
    );
    const compound = concave.compound({ children: walls });
    if (is3d) {
      const { positions, indices } = concave.toGeometry(box);
      return { compound, mesh: concave.triangleMesh({ positions: positions.map((x) => x + 2), indices }) };
    }
    const points = [0, 0, 2, 0, 4, 0, 4, 4, 0, 4];
    const cells = Array.from({ length: 36 }, (_, i) => +(i < 6 || i >= 30 || i % 6 === 0 || i % 6 === 5));
    const tiles = concave.tileMap({ tiles: cells, columns: 6, tileSize: 1 });
    return {
      compound,
      chain: concave.chain({ points, closed: true }),
      polygon: concave.concavePolygon({ points: [-1, -1, 5, -1, 5, 5, -1, 5], holes: [points] }),
      tiles: concave.compound({ children: [{ shape: tiles, pose: at(-1, -1) }] }),
    };
  }

  it.each(Object.entries(rooms()))('finds the far side of a room that is a %s', (_, room) => {
    const time = (origin, direction) => firstTime(vector(...origin), vector(...direction), room, at(0, 0, 0));
    expect(time([1, 0, 1], [0, 1, 0])).toBeCloseTo(4, 12);
    expect(time([0, 0, 0], [2, 1, 1])).toBeCloseTo(2, 12);
    expect(time([0.5, 1e-9, 1], [0, -1, 0])).toBeCloseTo(1e-9, 15);
    expect(firstTime(vector(1, 0, 1), vector(0, 1, 0), room, at(0, 0, 0), { touching: true })).toBe(0);
  });

  it('slides along a floor of many parts, to the wall', () => {
    for (const room of Object.values(rooms()).filter(
      ({ type }) => type !== 'triangleMesh' && type !== 'chain',
    )) {
      expect(firstTime(vector(0.5, 0, 1), vector(1, 0, 0), room, at(0, 0, 0))).toBeCloseTo(3.5, 9);
    }
    const box = shapes.box({ halfExtents: vector(1, 1, 1) });
    expect(firstTime(vector(0, 1, 0), vector(1, 0, 0), box, at(0, 0, 0))).toBe(Infinity);
    // From apart, the same line grazes.
    expect(firstTime(vector(-3, 1, 0), vector(1, 0, 0), box, at(0, 0, 0))).toBe(2);
  });

  it('keeps a ray that bounces about within a room', () => {
    const random = createRandom(7);
    const hollow = shapes.box({ halfExtents: vector(2, 2, 2) });
    for (const room of [hollow, ...Object.values(rooms())]) {
      const pose = randomPose(random, dimension, 1e3);
      const inside = math.createAabb();
      const middle = concave.compound({ children: [{ shape: room, pose }] }).bounds(inside, at(0, 0, 0));
      let origin = vector(0, 1, 2).map((axis) => (middle[axis] + middle[dimension + axis]) / 2);
      let direction = random.direction(dimension);
      for (let i = 0; i < 100; i++) {
        const time = firstTime(origin, direction, room, pose, room === hollow ? { solid: false } : undefined);
        expect(time).toBeGreaterThan(1e-7);
        expect(time).toBeLessThan(4 * Math.sqrt(dimension));
        [origin, direction] = [[...hit.point], reflect(direction, hit.normal)];
      }
    }
  });
});
