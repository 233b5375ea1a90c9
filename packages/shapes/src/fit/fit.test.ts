import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { randomPose } from '#test/shapes';
import { add, dot, length, scale, sub, toLocal, toWorld, unit } from '#test/vectors';
import * as flat from '../2d/index.js';
import * as solid from '../3d/index.js';

const SETS = [
  { dimension: 3, shapes: solid, fitBall: solid.fitSphere },
  { dimension: 2, shapes: flat, fitBall: flat.fitCircle },
] as const;

const recordOf = (fit: solid.Fit | flat.Fit) => JSON.parse(JSON.stringify(fit.shape));
const product = (values: number[]) => values.reduce((a, b) => a * b);
const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

describe.each(SETS)('fitting in $dimension dimensions', ({ dimension, shapes, fitBall }) => {
  /** Points that may be few, flat, repeated, tiny or far away. */
  function awkwardCloud(random: Random) {
    const squash = times(dimension, () => random.pick([1, 1, 5, 1e-7, 0]));
    const pose = randomPose(random, dimension, random.pick([0, 1e6]));
    const draw = random.pick([
      () => random.direction(dimension),
      () => times(dimension, () => random.int(3)),
    ]);
    const size = random.pick([1, 1e-6, 1e6]);
    return times(1 + random.int(20), () =>
      scale(
        toWorld(
          pose,
          draw().map((x, axis) => x * squash[axis]),
        ),
        size,
      ),
    );
  }

  it('holds every point, however awkward the cloud', () => {
    const random = createRandom(1);
    for (let i = 0; i < 12; i++) {
      const points = awkwardCloud(random);
      for (const fit of [fitBall, shapes.fitBox, shapes.fitCapsule].map((fitter) => fitter(points))) {
        const { halfExtents, radius, halfHeight = 0 } = recordOf(fit);
        const strays = points.filter((point) => {
          const local = toLocal(fit.pose, point).map(Math.abs);
          if (halfExtents) return local.some((x, axis) => x > halfExtents[axis]);
          return length(local.with(1, Math.max(0, local[1] - halfHeight))) > radius;
        });
        expect(strays, `${fit.shape.type} ${i}`).toEqual([]);
      }
    }
  });

  it('finds the smallest ball: no move brings all its farthest points nearer', () => {
    const random = createRandom(2);
    for (let i = 0; i < 30; i++) {
      const points = times(2 + random.int(40), () =>
        i % 2 ? random.direction(dimension) : random.vector(dimension, -1, 1),
      );
      const { shape, pose } = fitBall(points);
      const spokes = points
        .map((point) => sub(point, pose.position))
        .filter((spoke) => length(spoke) > shape.radius - 1e-12);
      const moves = [unit(spokes.reduce(add)), ...times(30, () => random.direction(dimension))];
      expect(
        moves.filter((move) => spokes.every((spoke) => dot(spoke, move) > 1e-6) && spokes.length !== 2),
      ).toEqual([]);
      if (spokes.length <= 2) expectClose(length(spokes.reduce(add)), 0);
    }
  });

  it('finds a turned box again from its corners and points inside', () => {
    const random = createRandom(3);
    for (let i = 0; i < 5; i++) {
      const [half, pose] = [random.vector(dimension, 0.1, 5), randomPose(random, dimension, 10)];
      const corners = times(2 ** dimension, (bits) => half.map((x, axis) => ((bits >> axis) & 1 ? x : -x)));
      const inside = times(20, () => half.map((x) => random.range(-x, x)));
      const fit = shapes.fitBox([...inside, ...corners].map((point) => toWorld(pose, point)));
      expectClose(
        [...recordOf(fit).halfExtents.toSorted(), ...fit.pose.position],
        [...half.toSorted(), ...pose.position],
        1e-9,
      );
    }
  });

  it('leaves an axis-aligned box exact and unturned', () => {
    const fit = shapes.fitBox(
      times(2 ** dimension, (bits) => times(dimension, (axis) => ((bits >> axis) & 1) * 2 * (axis + 1))),
    );
    expect(recordOf(fit).halfExtents).toEqual([1, 2, 3].slice(0, dimension));
    expectClose(fit.pose.rotation, shapes.createPose().rotation, 0);
  });

  it('finds a capsule again from points on it', () => {
    const random = createRandom(4);
    const pose = randomPose(random, dimension, 10);
    const points = times(400, () => random.direction(dimension)).map((u) =>
      toWorld(pose, u.with(1, u[1] + 2 * Math.sign(u[1]))),
    );
    const { radius, halfHeight } = recordOf(shapes.fitCapsule(points));
    expectClose([radius, halfHeight], [1, 2], 0.02);
  });

  it('refuses an empty list', () => {
    for (const fitter of [fitBall, shapes.fitBox, shapes.fitCapsule])
      expectError(() => fitter([]), 'INVALID_ARGUMENT', /points/);
  });
});

describe('fitBox', () => {
  it('finds the least area over the directions between all pairs of points', () => {
    const random = createRandom(5);
    for (let i = 0; i < 30; i++) {
      const points = times(3 + random.int(10), () => random.vector(2, -1, 1));
      const width = (u: number[]) =>
        Math.max(...points.map((p) => dot(p, u))) - Math.min(...points.map((p) => dot(p, u)));
      const ways = points.flatMap((a, j) => points.slice(0, j).map((b) => unit(sub(a, b))));
      const least = Math.min(...ways.map(([x, y]) => width([x, y]) * width([-y, x])));
      expectClose(4 * product(recordOf(flat.fitBox(points)).halfExtents), least);
    }
  });

  it('finds the cube around a regular tetrahedron, which is flush with none of its faces', () => {
    const pose = randomPose(createRandom(6), 3, 1);
    const points = [
      [1, 1, 1],
      [1, -1, -1],
      [-1, 1, -1],
      [-1, -1, 1],
    ].map((point) => toWorld(pose, point));
    expectClose(recordOf(solid.fitBox(points)).halfExtents, [1, 1, 1], 1e-9);
  });
});
