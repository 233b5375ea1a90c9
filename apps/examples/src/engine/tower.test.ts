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
