import { box, polygon } from '@carom/shapes/2d';
import { Character, createPose, World } from '@carom/world/2d';
import { expect, it } from 'vitest';
import { Walker } from './walker.js';

/** A square of side 1, whose middle rests at the origin. */
function standing(...scenery) {
  const world = new World();
  world.add({ shape: box({ halfExtents: [9, 1] }), pose: createPose([0, -1.5]) });
  for (const points of scenery) world.add({ shape: polygon({ points }) });
  const walker = new Walker(new Character(world, { shape: box({ halfExtents: [0.5, 0.5] }) }));
  walker.step({ steering: [0, 0] }, 0.01);
  return walker;
}

/** Its height after each frame, with the jump key down in some of them. */
const heights = (walker, rate, count, jumps = [0]) =>
  Array.from(
    { length: count },
    (_, frame) => walker.step({ steering: [0, 0], jump: jumps.includes(frame) }, 1 / rate).position[1],
  );

it.each([20, 60, 144])('jumps to v² / 2g at %i frames a second', (rate) => {
  expect(Math.max(...heights(standing(), rate, rate))).toBeCloseTo(9 ** 2 / (2 * 22), 2);
});

it('makes a jump that is asked for just before it lands, but none from mid-air', () => {
  // A jump lasts 2v / g, or 49 frames.
  expect(heights(standing(), 60, 75, [0, 46]).at(-1)).toBeGreaterThan(1.8);
  expect(heights(standing(), 60, 75, [0, 25]).at(-1)).toBeLessThan(0.01);
});

it('does not hang between two overhangs that are too steep to be ceilings', () => {
  const gable = [-1, 1].map((side) => [0, 2, side, 0, side, 2]);
  const path = heights(standing(...gable), 60, 30);
  expect(Math.max(...path)).toBeCloseTo(0.5, 1);
  expect(path.filter((height) => height > 0.45).length).toBeLessThan(7);
});
