import { box, capsule, cylinder, halfSpace, segment, sphere } from '@carom/shapes';
import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { outside } from '#test/oracle';
import { createRandom } from '#test/random';
import { randomBody } from '#test/shapes';
import { add, cross, dot, scale, turn } from '#test/vectors';
import { createContact, createHit, createPose, distance, timeOfImpact } from '../3d/index.js';

const origin = createPose();
const hit = createHit();
const floor = halfSpace({ normal: [0, 1, 0] });
const cube = box({ halfExtents: [1, 1, 1] });
const Z = [0, 0, 1];

function multiply([x, y, z, w], q) {
  const [u, v] = [
    [x, y, z],
    [q[0], q[1], q[2]],
  ];
  return [...add(add(scale(v, w), scale(u, q[3])), cross(u, v)), w * q[3] - dot(u, v)];
}

describe('timeOfImpact', () => {
  it('never lets a spinning rod pass a small ball', () => {
    const rod = segment({ points: [0, -2, 0, 0, 2, 0] });
    const swung = createPose([0, 0, 0], turn(Z, 3));
    const ballPose = createPose([-1, 0, 0]);
    const strike = (options?) =>
      timeOfImpact(hit, rod, origin, swung, sphere({ radius: 1e-6 }), ballPose, ballPose, options);
    expect([strike({ maxTime: 0.5 }), strike()]).toEqual([false, true]);
    expectClose([hit.time, ...hit.point], [Math.acos(1e-6) / 3, -1, 1e-6, 0], 1e-10);
    expectClose(hit.normal, [0, 1, 0], 1e-5);
    expect(strike({ margin: 0.5 - 1e-6 })).toBe(true);
    expectClose(hit.time, Math.PI / 9, 1e-10);
  });

  it('turns by the shorter arc, whichever sign the quaternion has', () => {
    const rod = segment({ points: [0, 0, 0, 0, 2, 0] });
    const swung = createPose([0, 0, 0], scale(turn(Z, 2), -3));
    const strikes = (x) =>
      timeOfImpact(hit, rod, origin, swung, cube, createPose([x, 0, 0]), createPose([x, 0, 0]));
    expect([strikes(-2), strikes(2)]).toEqual([true, false]);
  });

  it('never lets a tumbling bullet through a thin wall', () => {
    const bullet = capsule({ radius: 0.01, halfHeight: 0.1 });
    const wall = box({ halfExtents: [1e-6, 5, 5] });
    const [to, wallPose] = [createPose([1000, 0, 0], turn([0, 1, 0], 3)), createPose([400, 0, 0])];
    expect(timeOfImpact(hit, bullet, origin, to, wall, wallPose, wallPose)).toBe(true);
    expectClose(hit.time, (400 - 0.01 - 1e-6) / 1000);
  });

  it('gives the point where both have moved to, when nothing turns', () => {
    const ball = sphere({ radius: 1 });
    const poses = [origin, createPose([4, 2, 0]), createPose([6, 0, 0]), createPose([2, 2, 0])];
    expect(timeOfImpact(hit, ball, poses[0], poses[1], ball, poses[2], poses[3])).toBe(true);
    expectClose([hit.time, ...hit.point, ...hit.normal], [0.5, 3, 1, 0, -1, 0, 0]);
  });

  it.each([
    ['a half-space', floor, origin],
    ['a box', box({ halfExtents: [9, 1, 9] }), createPose([0, -1, 0])],
  ])('a shape that rests on %s hits only if it sinks in', (_, ground, pose) => {
    const move = (shape, from, to) => timeOfImpact(hit, shape, from, to, ground, pose, pose);
    const resting = createPose([0, 1, 0]);
    expect(move(cube, resting, createPose([3, 1, 0], turn([0, 1, 0], 3)))).toBe(false);
    expect(move(cube, resting, createPose([0, 1, 0], turn(Z, 0.5)))).toBe(true);
    expect([hit.time, hit.startedInside]).toEqual([0, false]);

    const onItsSide = turn([1, 0, 0], Math.PI / 2);
    const rolled = createPose([3, 1, 0], multiply(turn(Z, -3), onItsSide));
    expect(move(cylinder({ radius: 1, halfHeight: 1 }), createPose([0, 1, 0], onItsSide), rolled)).toBe(
      false,
    );
  });

  it('finds where a rod that lifts off comes down again', () => {
    const rod = segment({ points: [0, 0, 0, 0, -1, 0] });
    const [from, to] = [
      createPose([0, Math.cos(0.5), 0], turn(Z, 0.5)),
      createPose([0, -0.1, 0], turn(Z, 3.5)),
    ];
    expect(timeOfImpact(hit, rod, from, to, floor, origin, origin)).toBe(true);
    expectClose(hit.time, Math.cos(0.5) / (Math.cos(0.5) + 0.1));
  });

  it('lets two rods skim each other as both spin', () => {
    // Each turns about its middle, so the gap is the offset along their common normal, which stays near z.
    const rod = (x, y) => segment({ points: [-x, -y, 0, x, y, 0] });
    const above = [0, 0, 1e-6];
    const [toA, toB] = [createPose([0, 0, 0], turn([0, 1, 1], 0.6)), createPose(above, turn([1, 0, 1], 0.6))];
    expect(timeOfImpact(hit, rod(1, 0), origin, toA, rod(0, 1), createPose(above), toB)).toBe(false);
  });

  it('hits at time 0 from an overlap', () => {
    expect(timeOfImpact(hit, cube, origin, createPose([0, 9, 0], turn(Z, 1)), floor, origin, origin)).toBe(
      true,
    );
    expect([hit.time, hit.startedInside, ...hit.normal]).toEqual([0, true, 0, 1, 0]);
  });

  it('is never later than dense sampling finds, and never early', () => {
    const random = createRandom(11);
    const found = createContact();
    const randomMotion = (side) => {
      const body = randomBody(random, 3, 0.5);
      const [axis, angle] = [random.direction(3), random.range(0, 3.1)];
      const [start, speed] = [add(body.pose.position, [2.3 * side, 0, 0]), -side * random.range(0.5, 4)];
      const at = (time) => ({
        record: body.record,
        pose: createPose(
          add(start, [speed * time, 0, 0]),
          multiply(turn(axis, angle * time), body.pose.rotation),
        ),
      });
      return { shape: body.shape, at, from: at(0).pose, to: at(1).pose };
    };
    let hits = 0;
    for (let i = 0; i < 150; i++) {
      const [a, b] = [randomMotion(-1), randomMotion(1)];
      const gapAt = (time) => distance(found, a.shape, a.at(time).pose, b.shape, b.at(time).pose);
      const isHit = timeOfImpact(hit, a.shape, a.from, a.to, b.shape, b.from, b.to);
      const end = isHit ? hit.time : 1;
      expect(Math.min(...Array.from({ length: 60 }, (_, k) => gapAt((end * k) / 60)))).toBeGreaterThan(0);
      if (!isHit) continue;
      hits++;
      expect(Math.max(gapAt(end), outside(a.at(end), hit.point), outside(b.at(end), hit.point))).toBeLessThan(
        1e-6,
      );
      expect(hit.converged).toBe(true);
    }
    expect(hits).toBeGreaterThan(40);
  });
});
