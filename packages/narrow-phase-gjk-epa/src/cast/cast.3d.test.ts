import { box, capsule, convex, cylinder, ellipsoid, halfSpace, hull, sphere, triangle } from '@carom/shapes';
import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { gapAlong, outside } from '#test/oracle';
import { createRandom } from '#test/random';
import { randomBody } from '#test/shapes';
import { add, cross, rotate, scale, sub, unit } from '#test/vectors';
import { castRay, castShape, createContact, createHit, createPose, distance } from '../3d/index.js';

const origin = createPose();
const hit = createHit();
const cube = box({ halfExtents: [1, 1, 1] });
const floor = halfSpace({ normal: [0, 1, 0] });
const moved = (pose, by) => createPose(add(pose.position, by), pose.rotation);

/** The same shape with none of its fast paths. */
const bare = (shape) => convex({ support: (out, d) => shape.support(out, d), radius: shape.radius });

describe.each([
  ['in closed form', (shape) => shape],
  ['by its support alone', bare],
])('castRay against a shape %s', (_, form) => {
  it.each([0, -0])('hits a box along one of its faces', (zero) => {
    expect(castRay(hit, [-3, 2, 1], [1, zero, 0], form(cube), createPose([1, 1, 1]))).toBe(true);
    expectClose([hit.time, ...hit.point], [3, 0, 2, 1], 1e-8);
  });

  it('from inside, hits at once if solid and else where it leaves', () => {
    const ball = form(sphere({ radius: 5 }));
    expect(castRay(hit, [3, 0, 0], [0, 1, 0], ball, origin)).toBe(true);
    expectClose([hit.time, ...hit.normal], [0, 1, 0, 0]);
    expect(hit.startedInside).toBe(true);
    expect(castRay(hit, [3, 0, 0], [0, 1, 0], ball, origin, { solid: false })).toBe(true);
    expectClose([hit.time, ...hit.point, ...hit.normal], [4, 3, 4, 0, -0.6, -0.8, 0], 1e-7);
    expect(castRay(hit, [3, 0, 0], [0, 1, 0], ball, origin, { solid: false, maxTime: 3.9 })).toBe(false);
  });

  it('counts time in directions, up to maxTime, and never backward', () => {
    const egg = form(ellipsoid({ radii: [2, 1, 1] }));
    const cast = (direction, maxTime?) => castRay(hit, [10, 0, 0], direction, egg, origin, { maxTime });
    expect([cast([1, 0, 0]), cast([-4, 0, 0], 1.99), cast([-4, 0, 0], 2)]).toEqual([false, false, true]);
    expectClose([hit.time, ...hit.normal], [2, 1, 0, 0], 1e-8);
  });
});

describe('castRay against a half-space', () => {
  it('enters, leaves, or runs beside it', () => {
    expect(castRay(hit, [0, 2, 0], [3, -4, 0], floor, origin)).toBe(true);
    expectClose([hit.time, ...hit.point, ...hit.normal], [0.5, 1.5, 0, 0, 0, 1, 0]);
    expect(castRay(hit, [0, -2, 0], [0, 1, 0], floor, origin, { solid: false })).toBe(true);
    expectClose([hit.time, ...hit.normal], [2, 0, -1, 0]);
    expect(castRay(hit, [0, -2, 0], [0, -1, 0], floor, origin, { solid: false })).toBe(false);
    const beside = (y, touching) => castRay(hit, [0, y, 0], [1, 0, 0], floor, origin, { touching });
    expect([beside(1, true), beside(0, false), beside(0, true)]).toEqual([false, false, true]);
  });
});

describe('castShape', () => {
  it.each([
    ['a half-space', floor, origin],
    ['a box', box({ halfExtents: [9, 1, 9] }), createPose([0, -1, 0])],
    ['a cylinder', cylinder({ radius: 9, halfHeight: 1 }), createPose([0, -1, 0])],
  ])('a shape that rests on %s hits only if it is closing', (_, ground, pose) => {
    for (const shape of [sphere({ radius: 0.5 }), box({ halfExtents: [0.5, 0.5, 0.5] })]) {
      const cast = (translation) => castShape(hit, shape, createPose([0, 0.5, 0]), translation, ground, pose);
      expect(
        [
          [3, 0, 0],
          [0, 1, 0],
          [0, 0, 0],
          [3, -1, 0],
        ].map(cast),
      ).toEqual([false, false, false, true]);
      expectClose([hit.time, ...hit.normal], [0, 0, 1, 0], 1e-9);
      expect(hit.startedInside).toBe(false);
    }
  });

  it('slides onto a flush box that it starts in touch with', () => {
    expect(castShape(hit, cube, createPose([-2, 2, 0]), [3, 0, 0], cube, origin)).toBe(false);
  });

  it('never passes through a thin wall', () => {
    const ball = sphere({ radius: 0.25 });
    const wall = box({ halfExtents: [0.005, 5, 5] });
    expect(castShape(hit, ball, origin, [100, 0, 0], wall, createPose([40.005, 0, 0]))).toBe(true);
    expectClose([hit.time, ...hit.point, ...hit.normal], [0.3975, 40, 0, 0, -1, 0, 0]);
    const sheet = triangle({ points: [0, -1, -1, 0, 1, -1, 0, 0, 1] });
    expect(castShape(hit, sheet, origin, [1e6, 0, 0], sheet, createPose([40, 0, 0]))).toBe(true);
    expectClose(hit.time, 4e-5, 1e-18);
  });

  it('hits at time 0 from an overlap, with the normal that leads out', () => {
    expect(castShape(hit, cube, createPose([0, 1.5, 0]), [0, 5, 0], cube, origin)).toBe(true);
    expectClose([hit.time, ...hit.normal], [0, 0, 1, 0]);
    expect(hit.startedInside).toBe(true);
  });

  it('stops a margin short, and no later than maxTime', () => {
    const cast = (options) => castShape(hit, cube, createPose([0, 6, 0]), [0, -4, 0], cube, origin, options);
    expect([cast({ maxTime: 0.99 }), cast({}), hit.time]).toEqual([false, true, 1]);
    expect(cast({ margin: 1, maxTime: 0.75 })).toBe(true);
    expectClose([hit.time, hit.point[1]], [0.75, 1]);
    expect([cast({ margin: 5 }), hit.startedInside]).toEqual([true, true]);
  });

  it('gives a point that lies on both shapes, however glancing the hit', () => {
    const ground = box({ halfExtents: [9, 1, 9] });
    const start = createPose([0, 2 + 1e-8, 0]);
    expect(castShape(hit, sphere({ radius: 1 }), start, [8, -2e-8, 0], ground, origin)).toBe(true);
    expectClose(hit.time, 0.5, 1e-4);
    expectClose(hit.point, [8 * hit.time, 1, 0], 1e-9);
  });

  it.each([
    ['a face', [0.5, 0.25], [1, 0, 0]],
    ['an edge', [1.3, 0.25], [0.8, 0.6, 0]],
    ['a corner', [1 + 1 / 3, 1 + 1 / 6], [2 / 3, 2 / 3, 1 / 3]],
  ])('lands a ball on %s of a box to within rounding, as a radius or as a margin', (_, [y, z], normal) => {
    const point = [1, Math.min(y, 1), Math.min(z, 1)];
    const corners = hull({ points: cube.polytope.vertices });
    const center = add(point, scale(normal, 0.5));
    for (const move of [
      [-8, 0, 0],
      [-8, 1, -3],
      [-2, -7, 0.5],
    ]) {
      for (const [margin, target] of [0, 0.2, 0.5].flatMap((margin) => [
        [margin, cube],
        [margin, corners],
      ])) {
        const start = createPose(sub(center, scale(move, 0.5)));
        expect(
          castShape(hit, sphere({ radius: 0.5 - margin }), start, move, target, origin, { margin }),
        ).toBe(true);
        expectClose([hit.time, ...hit.point, ...hit.normal], [0.5, ...point, ...normal], 1e-12);
      }
    }
  });

  it('hits what it only grazes, and misses what it clears by a hair', () => {
    for (const shape of [cube, sphere({ radius: 1 }), capsule({ radius: 0.5, halfHeight: 0.5 })]) {
      const cast = (y) => castShape(hit, shape, createPose([-9, y, 0]), [20, 0, 0], cube, origin);
      expect([cast(2 + 1e-11), cast(2)]).toEqual([false, true]);
    }
  });

  it('asks for about as many supports as one distance does', () => {
    const random = createRandom(11);
    const egg = ellipsoid({ radii: [2, 1, 0.5] });
    let calls = 0;
    const counted = { ...bare(egg), support: (out, direction) => (calls++, egg.support(out, direction)) };
    const count = (query) => ((calls = 0), query(), calls);
    let [cast, solve] = [0, 0];
    for (let i = 0; i < 50; i++) {
      const start = createPose(scale(random.direction(3), 6), random.direction(4));
      cast += count(() =>
        expect(castShape(hit, cube, start, scale(start.position, -1), counted, origin)).toBe(true),
      );
      solve += count(() => distance(createContact(), cube, start, counted, origin, { tolerance: 1e-10 }));
    }
    expect(cast).toBeLessThan(2 * solve);
  });

  it('moves a half-space as well', () => {
    expect(castShape(hit, floor, origin, [7, 4, 0], sphere({ radius: 1 }), createPose([2, 3, 0]))).toBe(true);
    expectClose([hit.time, ...hit.point, ...hit.normal], [0.5, 2, 2, 0, 0, -1, 0]);
  });

  it('stops at the first touch, and misses only what stays clear', () => {
    const random = createRandom(9);
    const found = createContact();
    let hits = 0;
    for (let i = 0; i < 300; i++) {
      const [a, b] = [randomBody(random, 3), randomBody(random, 3)];
      const translation = scale(random.direction(3), 10);
      const at = (time) => ({ record: a.record, pose: moved(a.pose, scale(translation, time - 0.5)) });
      const isHit = castShape(hit, a.shape, at(0).pose, translation, b.shape, b.pose);
      const startsInside = distance(found, a.shape, at(0).pose, b.shape, b.pose) < 0;
      expect(isHit && hit.startedInside).toBe(startsInside);
      if (startsInside) continue;
      const gaps = Array.from({ length: 10 }, (_, k) => {
        const time = isHit ? hit.time - (k + 1) ** 4 / 1e5 : 0.4 + k / 50;
        return distance(found, a.shape, at(time).pose, b.shape, b.pose);
      });
      expect(Math.min(...gaps)).toBeGreaterThan(0);
      if (!isHit) continue;
      hits++;
      const errors = [outside(b, hit.point), outside(at(hit.time), hit.point)];
      expect(Math.max(...errors, Math.abs(gapAlong(b, at(hit.time), hit.normal)))).toBeLessThan(1e-8);
    }
    expect(hits).toBeGreaterThan(40);
    expect(hits).toBeLessThan(260);
  });

  it.each([0, 1e6])('slides on from where a cast with a margin stopped, %d from the origin', (far) => {
    const random = createRandom(10);
    const options = { margin: 0.01 };
    for (let i = 0; i < 150; i++) {
      const b = randomBody(random, 3, 0.1);
      const a = i % 2 ? capsule({ radius: 0.6, halfHeight: 1 }) : cube;
      const poseB = moved(b.pose, [far, far, far]);
      const translation = scale(random.direction(3), 12);
      const centre = add(poseB.position, rotate(poseB.rotation, [...b.shape.boundingBall].slice(0, 3)));
      const start = createPose(sub(centre, scale(translation, 0.5)), random.direction(4));
      // A passes through a point of B, from farther off than the two reach, so it must hit.
      expect([castShape(hit, a, start, translation, b.shape, poseB, options), hit.startedInside]).toEqual([
        true,
        false,
      ]);
      const stop = moved(start, scale(translation, hit.time));
      const along = unit(cross(hit.normal, random.direction(3)));
      const moves = [along, [...hit.normal], sub(along, scale(hit.normal, 0.5))];
      expect(moves.map((move) => castShape(hit, a, stop, move, b.shape, poseB, options))).toEqual([
        false,
        false,
        true,
      ]);
      expect([hit.time, hit.startedInside]).toEqual([0, false]);
    }
  });
});
