import * as CANNON from 'cannon-es';
import { expect, it } from 'vitest';
import { buildTower, createWorld, simulate } from './tower.js';

it.each([
  ['unit boxes', new CANNON.Box(new CANNON.Vec3(0.5, 0.5, 0.5))],
  // With unequal radii it becomes a hull: here a frustum of seven sides.
  ['hulls', new CANNON.Cylinder(0.5, 0.6, 1, 7)],
  ['upright cylinders', new CANNON.Cylinder(0.5, 0.5, 1)],
])('a tower of five %s stands for 10 seconds, its top within 1% of its height', (_, shape) => {
  const world = createWorld();
  const top = buildTower(world, shape);
  const { x, z } = top.position;
  simulate(world, 10);
  expect(Math.abs(top.position.y - 4.5)).toBeLessThan(0.045);
  expect(Math.hypot(top.position.x - x, top.position.z - z)).toBeLessThan(0.045);
  expect(top.velocity.length()).toBeLessThan(0.01);
});

it('follows a removed body, and serves ray casts', () => {
  const world = createWorld();
  const top = buildTower(world, new CANNON.Box(new CANNON.Vec3(0.5, 0.5, 0.5)));
  simulate(world, 0.1);
  world.removeBody(top);
  const result = new CANNON.RaycastResult();
  world.raycastClosest(new CANNON.Vec3(0.1, 9, 0.1), new CANNON.Vec3(0.1, 0, 0.1), {}, result);
  expect(result.hitPointWorld.y).toBeCloseTo(4, 1);
});

/** Drops a ball on a slab, and tells whether it came to rest there, and whether it raised an event. */
function drop(world, prepare) {
  const slab = new CANNON.Body({ shape: new CANNON.Box(new CANNON.Vec3(2, 0.5, 2)) });
  const ball = new CANNON.Body({
    mass: 1,
    shape: new CANNON.Sphere(0.5),
    position: new CANNON.Vec3(0, 1.2, 0),
  });
  let collided = false;
  ball.addEventListener('collide', () => (collided = true));
  world.addBody(slab);
  world.addBody(ball);
  simulate(world, 0.1);
  prepare(slab, ball);
  simulate(world, 1);
  return { rests: ball.position.y > 0.9, collided };
}

it.each([
  ['no filter', () => {}, true, true],
  ["a shape's mask", (slab) => (slab.shapes[0].collisionFilterMask = 2), false, false],
  ["the other shape's mask", (_, ball) => (ball.shapes[0].collisionFilterMask = 2), false, false],
  ["a body's mask", (slab) => (slab.collisionFilterMask = 2), false, false],
  [
    "a shape's group that only the other body's mask lacks",
    (slab, ball) => ((slab.shapes[0].collisionFilterGroup = 2), (ball.collisionFilterMask = 1)),
    true,
    true,
  ],
  ["a shape's collisionResponse", (slab) => (slab.shapes[0].collisionResponse = false), false, true],
  ["a body's collisionResponse", (slab) => (slab.collisionResponse = false), false, true],
  [
    'no response, and a gap within maxDistance',
    (slab, ball) => {
      slab.collisionResponse = false;
      ball.position.x = 2.51;
    },
    false,
    false,
  ],
])('with %s, a ball fares as it does in cannon-es alone', (_, prepare, rests, collided) => {
  const plain = new CANNON.World({ gravity: new CANNON.Vec3(0, -9.81, 0) });
  expect([drop(createWorld(), prepare), drop(plain, prepare)]).toEqual(
    new Array(2).fill({ rests, collided }),
  );
});
