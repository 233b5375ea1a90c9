import { describe, expect, it } from 'vitest';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomPose } from '#test/shapes';

const ROUNDS = Number(process.env.CAROM_ROUNDS ?? 1);
const [{ core, shapes, gjk }] = BOTH_DIMENSIONS;

const random = createRandom(1);
const pick = (list) => list[Math.floor(random.range(0, list.length))];

/** The same shape, which the GJK ray cast must take. */
const curved = (shape) => Object.create(shape, { polytope: { value: undefined } });

/** Each makes a shape from a source of sizes. */
const MAKERS = {
  sphere: (size, thinning) => shapes.sphere({ radius: size() / 2 - thinning }),
  capsule: (size, thinning) => shapes.capsule({ radius: size() / 2 - thinning, halfHeight: size() }),
  box: (size) => shapes.box({ halfExtents: [size(), size(), size()] }),
  hull: (size) => shapes.hull({ points: Array.from({ length: 36 }, () => pick([-1, 1]) * size()) }),
  triangle: (size) => shapes.triangle({ points: [-size(), 0, -size(), size(), 0, -size(), 0, 0, size()] }),
};

describe.each([
  ['capsule', 'box'],
  ['capsule', 'hull'],
  ['capsule', 'capsule'],
  ['sphere', 'hull'],
  ['sphere', 'triangle'],
])('a %s that is cast at a %s', (round, target) => {
  const vector = (make) => [make(), make(), make()];
  const half = (reach) => Math.round(random.range(-reach, reach) * 2) / 2;
  const nudge = (values, size) => values.map((x) => x + size * random.range(-1, 1));
  const TURNS = [
    [0, 0, 0, 1],
    [1, 0, 0, 1],
    [0, 0, 1, 1],
    [0, 0.3, 0, 1],
    [0.4, 0, 0, 1],
  ];

  function turned() {
    const pose = randomPose(random, 3, 3);
    const way = nudge([...pose.position], 1.5).map((x) => -1.5 * x);
    return { pose, way, targetPose: randomPose(random, 3, 0.5), size: () => random.range(0.02, 1) };
  }

  /** On a lattice, edges lie parallel to the capsule or the way, the way lies along the capsule, and paths graze. */
  const aligned = (error) => () => {
    const position = vector(() => half(3));
    const way = position.map((x) => (Math.abs(x) > 1 ? -2 * x : pick([0, 0, 1])));
    const pose = core.createPose(nudge(position, error), nudge(pick(TURNS), error));
    return { pose, way: nudge(way, error), targetPose: core.createPose(), size: () => pick([0.5, 1]) };
  };

  it.each([
    ['at any angle', turned],
    ['squarely', aligned(0)],
    ['squarely but for rounding', aligned(1e-15)],
    ['all but squarely', aligned(1e-9)],
    ['nearly squarely', aligned(1e-4)],
  ])('hits as the general method has it, %s', (_, layOut) => {
    const [hit, expected, contact] = [core.createHit(), core.createHit(), core.createContact()];
    let hits = 0;
    for (let i = 0; i < 200 * ROUNDS; i++) {
      const { pose, way, targetPose, size } = layOut();
      const sizes = [size(), size()];
      const [mover, thinner] = [0, 1e-8].map((thinning) => {
        const left = [...sizes];
        return MAKERS[round](() => left.pop(), thinning);
      });
      const other = MAKERS[target](size, 0);
      const margin = pick([0, 0.25]);
      if (gjk.distance(contact, mover, pose, other, targetPose) < margin + 1e-8) continue;
      const isHit = gjk.castShape(hit, mover, pose, way, other, targetPose, { margin });
      // A graze may go either way, so the general method is given a little less radius.
      if (gjk.castShape(expected, thinner, pose, way, curved(other), targetPose, { margin })) {
        expect(isHit).toBe(true);
        expect(hit.time).toBeLessThanOrEqual(expected.time);
      }
      if (!isHit) continue;
      hits++;
      const arrived = core.createPose(
        way.map((x, axis) => pose.position[axis] + x * hit.time),
        pose.rotation,
      );
      expect(gjk.distance(contact, mover, arrived, other, targetPose)).toBeCloseTo(margin, 10);
      for (let axis = 0; axis < 3; axis++) expect(hit.normal[axis]).toBeCloseTo(-contact.normal[axis], 4);
      expect(gjk.closestPoint(contact, hit.point, other, targetPose)).toBeCloseTo(0, 10);
      expect(gjk.closestPoint(contact, hit.point, mover, arrived)).toBeCloseTo(margin, 10);
    }
    expect(hits).toBeGreaterThan(25);
  });
});
