import { createContact } from '@carom/core';
import { distance } from '@carom/narrow-phase-gjk-epa';
import { sat } from '@carom/narrow-phase-sat';
import { describe, expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { chunks, dot, subtract, toWorld } from '../vectors.js';
import { gjkSteps, MAX_STEPS, TOLERANCE } from './gjk-steps.js';
import { satSteps } from './sat-steps.js';
import { SHAPE_NAMES, SIZES } from './shapes.js';
import { argumentsOf, specimenOf } from './specimen.js';

const CURVED = ['Cylinder', 'Cone', 'Ellipsoid'];
const specimen = (shape, position = [0, 0, 0], turn = [0, 0, 0], size = 100) =>
  specimenOf({ shape, size, position, turn });

/** Every two shapes: about one centre, square to each other so that axes tie, and anyhow. */
function* pairs(seed, rounds) {
  const random = createRandom(seed);
  const square = (name) =>
    specimen(
      name,
      [0, 0, 0].map(() => 0.7 * (random.int(3) - 1)),
      [0, 0, 0].with(random.int(3), 90 * random.int(4)),
    );
  const anyhow = (name) =>
    specimen(name, random.vector(3, -1.2, 1.2), random.vector(3, -180, 180), random.pick(SIZES));
  for (const a of SHAPE_NAMES) {
    for (const b of SHAPE_NAMES) {
      yield { names: [a, b], pair: [specimen(a), specimen(b)] };
      for (let round = 0; round < (`${a}${b}`.includes('Teapot') ? 1 : rounds); round++)
        for (const place of [square, anyhow]) yield { names: [a, b], pair: [place(a), place(b)] };
    }
  }
}

describe("SAT's steps", () => {
  it("end at the library's normal and distance, for every pair that it takes", () => {
    const winners = new Set();
    for (const { names, pair } of pairs(1, 5)) {
      const steps = satSteps(pair);
      expect(steps.length === 0, `${names}`).toBe(names.some((name) => CURVED.includes(name)));
      if (steps.length === 0) continue;
      const answer = createContact();
      sat.contact(answer, ...argumentsOf(pair), { maxDistance: Infinity });
      const best = steps[steps.at(-1).best];
      expect(best.gap, `${names}`).toBeCloseTo(answer.distance, 7);
      expect(Math.hypot(...subtract(best.direction, answer.normal)), `${names}`).toBeLessThan(1e-6);
      winners.add(best.source);
      // The library's normal is an axis only where the cores do not overlap, so a depth is found without it.
      if (best.source === 'the nearest points')
        expect(best.gap + pair[0].shape.radius + pair[1].shape.radius).toBeGreaterThan(-1e-8);
    }
    expect(winners.size).toBe(4);
  });

  it('show the shadows of all the corners, and the widest gap so far', () => {
    const pair = [
      specimen('Rounded box', [0, 0, 0], [10, 20, 30]),
      specimen('Wedge', [1, 0.5, 0], [40, 0, -25]),
    ];
    const steps = satSteps(pair);
    expect(steps.length).toBeGreaterThan(10);
    steps.forEach(({ direction, shadows, gap, best }, i) => {
      const [a, b] = pair.map(({ shape, pose }) => {
        const heights = chunks(shape.polytope.vertices, 3).map((point) =>
          dot(toWorld(point, pose), direction),
        );
        return [Math.min(...heights) - shape.radius, Math.max(...heights) + shape.radius];
      });
      expect(shadows.flat()).toEqual([...a, ...b].map((x) => expect.closeTo(x, 9)));
      expect(gap).toBeCloseTo(Math.max(b[0] - a[1], a[0] - b[1]), 9);
      expect(steps[best].gap).toBe(Math.max(...steps.slice(0, i + 1).map((step) => step.gap)));
    });
  });

  it('show no gap between shapes that touch exactly', () => {
    const steps = satSteps([specimen('Box', [0, 0.1, 0]), specimen('Wedge', [0.2, 1.5, 0], [0, 30, 0])]);
    expect(steps[steps.at(-1).best].gap).toBe(0);
  });

  it('are the 15 axes of two boxes, and only 3 if they are square to each other', () => {
    const sourcesOf = (turn) =>
      satSteps([specimen('Box'), specimen('Box', [0.5, 0.2, 0], turn)]).map(({ source }) => source);
    const times = (count, source) => Array(count).fill(source);
    expect(sourcesOf([10, 20, 30])).toEqual([
      ...times(3, 'a face of A'),
      ...times(3, 'a face of B'),
      ...times(9, 'an edge of each'),
    ]);
    expect(sourcesOf([0, 90, 0])).toEqual(times(3, 'a face of A'));
  });
});

it("the steps of GJK and EPA bound the library's distance, and close in on it", () => {
  const algorithms = new Set();
  for (const { names, pair } of pairs(2, 1)) {
    const answer = distance(createContact(), ...argumentsOf(pair));
    const steps = gjkSteps(pair);
    const { atLeast, atMost, algorithm, searches } = steps.at(-1);
    expect(steps.length).toBeLessThanOrEqual(MAX_STEPS);
    expect(
      Math.min(...steps.map((step) => Math.min(answer - step.atLeast, step.atMost - answer))),
    ).toBeGreaterThan(-1e-6);
    expect(answer - atLeast, `${names}`).toBeLessThan(2 * TOLERANCE);
    // A long run ends by refining the direction alone, which leaves the polytope behind.
    if (searches === 1) expect(atMost - answer, `${names}`).toBeLessThan(2 * TOLERANCE);
    algorithms.add(algorithm);
  }
  expect(algorithms.size).toBe(2);
});
