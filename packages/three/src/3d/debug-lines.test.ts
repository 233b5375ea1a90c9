import { deformableMesh } from '@carom/concave';
import { box, halfSpace, point, sphere } from '@carom/shapes';
import { createPose, World } from '@carom/world';
import { Box3, Raycaster, Scene, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { debugLines } from './debug-lines.js';

function endsOf({ geometry: { attributes, drawRange } }) {
  return Array.from({ length: drawRange.count }, (_, i) =>
    new Vector3().fromBufferAttribute(attributes.position, i),
  );
}

it('draws each shape on its surface, at its pose', () => {
  const endsFor = (shape) => {
    const world = new World();
    world.add({ shape, pose: createPose([0, 5, 0], [0, 0, 1, 1]) });
    return endsOf(debugLines(world));
  };
  const corners = endsFor(box({ halfExtents: [1, 2, 3] }));
  expect(corners).toHaveLength(24);
  expect(new Box3().setFromPoints(corners).max.toArray()).toEqual([2, 6, 3]);
  const ball = endsFor(sphere({ radius: 2 }));
  expect(ball.length).toBeGreaterThan(100);
  for (const end of ball) expect(end.distanceTo(new Vector3(0, 5, 0))).toBeCloseTo(2, 5);
  // One line is the normal.
  const offPlane = endsFor(halfSpace({ normal: [1, 0, 0] })).filter(({ y }) => Math.abs(y - 5) > 1e-5);
  expect(offPlane.map(({ y }) => y)).toEqual([6]);
  expect(endsFor(point())).toEqual([]);
});

it('follows bodies that come, move, deform and go, and rewrites nothing otherwise', () => {
  const world = new World();
  const lines = debugLines(world);
  const scene = new Scene().add(lines);
  const frame = () => {
    scene.updateMatrixWorld();
    const ends = endsOf(lines);
    return [ends.length / 2, Math.max(...ends.map(({ y }) => y))];
  };
  const crate = world.add({ shape: box({ halfExtents: [1, 1, 1] }) });
  const flag = deformableMesh({
    positions: [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1],
    indices: [0, 1, 2, 0, 2, 3],
  });
  world.add({ shape: flag });
  expect(frame()).toEqual([17, 1]);
  world.setPose(crate, createPose([0, 3, 0]));
  expect(frame()).toEqual([17, 4]);
  world.remove(crate);
  expect(frame()).toEqual([5, 0]);
  flag.setPositions([0, 2, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1]);
  expect(frame()).toEqual([5, 2]);
  const { version } = lines.geometry.attributes.position;
  frame();
  expect(lines.geometry.attributes.position.version).toBe(version);
  expect(new Raycaster(new Vector3(0, 5, 0), new Vector3(0, -1, 0)).intersectObject(scene)).toEqual([]);
});
