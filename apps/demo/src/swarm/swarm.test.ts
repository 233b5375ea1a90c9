import { Bvh, createAabb, SpatialHash } from '@carom/broad-phase';
import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createRandom } from '#test/random';
import { Bodies, SHAPES } from './bodies.js';
import { Detector } from './detector.js';

beforeEach(() => void vi.spyOn(Math, 'random').mockImplementation(createRandom(1).next));
afterEach(() => void vi.restoreAllMocks());

const shapeOf = (id) => SHAPES[id % SHAPES.length];
const boundsOf = ({ poses }) => poses.map((pose, id) => shapeOf(id).bounds(createAabb(), pose));
const detectorOf = (bodies, broadPhase = new Bvh(), narrowPhase = gjkEpa) =>
  new Detector(bodies, { broadPhase, narrowPhase }, expect.unreachable);

it('keeps bodies rigid and within the walls, from before their first move', () => {
  const bodies = new Bodies(100);
  const detector = detectorOf(bodies);
  for (let frame = 0; frame < 200; frame++) {
    const stretches = bodies.poses.map(({ rotation }) => Math.abs(Math.hypot(...rotation) - 1));
    expect(Math.max(...stretches)).toBeLessThan(1e-12);
    expect(Math.max(...boundsOf(bodies).flatMap((box) => [...box].map(Math.abs)))).toBeLessThan(bodies.wall);
    detector.detect(({ contacts }) => bodies.bounce(contacts, 1 / 20));
    bodies.move(1 / 20);
  }
});

it('replays a frame as brute force finds it, with every phase, and moves nothing', () => {
  const bodies = new Bodies(200);
  const { poses } = bodies;
  const before = bodies.packedPoses.slice();
  const boxes = boundsOf(bodies);
  const overlapping = boxes
    .flatMap((_, b) => Array.from({ length: b }, (_, a) => [a, b]))
    .filter(([a, b]) =>
      [0, 1, 2].every((k) => boxes[a][k] <= boxes[b][k + 3] && boxes[b][k] <= boxes[a][k + 3]),
    );
  const touching = overlapping.filter(([a, b]) => sat.intersects(shapeOf(a), poses[a], shapeOf(b), poses[b]));
  expect(touching.length).toBeGreaterThan(5);

  for (const BroadPhase of [SpatialHash, Bvh]) {
    for (const narrowPhase of [gjkEpa, sat]) {
      const detector = detectorOf(bodies, new BroadPhase(), narrowPhase);
      const found = [];
      for (let i = 0; i < 2; i++)
        detector.replay(({ candidates, contacts }) => found.push([candidates.length / 2, contacts.length]));
      expect(found).toEqual(Array(2).fill([overlapping.length, touching.length]));
    }
  }
  expect(bodies.packedPoses).toEqual(before);
});
