import { describe, expect, it } from 'vitest';
import { bare, composePoses, partsOf } from '#test/composites';
import { expectClose } from '#test/expect';
import { createRandom } from '#test/random';
import { add, scale } from '#test/vectors';
import { tileMap } from '@carom/concave/2d';
import * as core from '@carom/core/2d';
import { box, polygon } from '@carom/shapes/2d';
import { BoxOnGrid } from './box-on-grid.js';
import { closestPoint, contact, distance } from './index.js';

const { createContact, createPose } = core;
const ORIGIN = createPose();
const palette = {
  2: { shape: polygon({ points: [0, 0, 1, 0, 1, 0.5] }) },
  3: { shape: polygon({ points: [0, 0, 1, 0, 1, 0.25, 0, 0.25] }) },
};

describe('a box on a grid', () => {
  it('has the contact that the general method finds, with points on both shapes', () => {
    const random = createRandom(1);
    const [out, expected, near] = [createContact(), createContact(), createContact()];
    const seen = { apart: 0, touching: 0, overlapping: 0 };
    const shortWay = new BoxOnGrid();
    for (let i = 0; i < 1600; i++) {
      const tiles = Array.from({ length: 48 }, () => random.pick([0, 0, 0, 0, 0, 0, 1, 1, 2, 3]));
      const map = tileMap({ tiles, columns: 6, tileSize: [1, 0.5], palette });
      // Sizes and places on a lattice give exact fits, joints and corners.
      const round = i % 2 ? (x: number) => Math.ceil(4 * x) / 4 : (x: number) => x;
      const shape = box({ halfExtents: random.vector(2, 0.05, 0.7).map(round) });
      const local = createPose(
        [random.range(0, 6), random.range(0, 4)].map(round),
        i % 4 ? 0 : random.range(0, 7),
      );
      const mapPose = i % 3 ? ORIGIN : createPose(random.vector(2, -9, 9), random.range(0, 7));
      const pose = composePoses(mapPose, local);
      const options = { maxDistance: random.pick([0, 0, 0.4]) };
      const isSwapped = i % 5 === 0;
      const pair = (grid) =>
        (isSwapped ? [grid, mapPose, shape, pose] : [shape, pose, grid, mapPose]) as [
          never,
          never,
          never,
          never,
        ];
      if (!shortWay.find(out, ...pair(map), options)) continue;
      expect(shortWay.isNear).toBe(contact(expected, ...pair(bare(map)), options));
      if (!shortWay.isNear) continue;

      seen[out.distance > 1e-9 ? 'apart' : out.distance < -1e-9 ? 'overlapping' : 'touching']++;
      expectClose(out.distance, expected.distance, 1e-8);
      expectClose(add(out.pointA, scale(out.normal, out.distance)), out.pointB);
      const parts = partsOf(core, map, mapPose);
      const tile = parts.find(({ index }) => index === (isSwapped ? out.partA : out.partB))!;
      const [onBox, onTile] = isSwapped ? [out.pointB, out.pointA] : [out.pointA, out.pointB];
      expectClose(
        [closestPoint(near, onBox, shape, pose), closestPoint(near, onTile, tile.shape, tile.pose)],
        [0, 0],
        1e-8,
      );
      const moved = {
        ...pose,
        position: add(pose.position, scale(out.normal, isSwapped ? -out.distance : out.distance)),
      };
      expectClose(
        Math.min(...parts.map((part) => distance(near, shape, moved, part.shape, part.pose))),
        0,
        1e-8,
      );
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });

  it('has the normal of the floor at every joint, sunk or just touching', () => {
    const floor = tileMap({ tiles: [1, 1, 1, 1], columns: 4, tileSize: 1 });
    const out = createContact();
    for (const depth of [0, 0.125, 0.25]) {
      for (let x = 1; x <= 3; x += 0.125) {
        expect(
          contact(out, box({ halfExtents: [0.125, 1] }), createPose([x, 2 - depth]), floor, ORIGIN),
        ).toBe(true);
        expect([out.distance, ...out.normal]).toEqual([0 - depth, 0, -1]);
      }
    }
  });
});
