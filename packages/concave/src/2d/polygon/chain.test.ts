import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { createRandom } from '#test/random';
import { rotate, scale } from '#test/vectors';
import { createContact, createHit, createPairList } from '@carom/core/2d';
import { castRay, containsPoint, distance, selfIntersections } from '@carom/queries/2d';
import { circle, point, segment } from '@carom/shapes/2d';
import { chain, createPose, massProperties, shapeFromJSON, toGeometry, transformed } from '../index.js';

const ORIGIN = createPose();
const SQUARE = [0, 0, 4, 0, 4, 4, 0, 4];

describe('chain', () => {
  it('is as near as its nearest segment, repeated points included', () => {
    const random = createRandom(1);
    const points = Array.from({ length: 60 }, () => [random.int(6), random.int(6)]).flatMap((p, i) =>
      i % 9 ? [p] : [p, p],
    );
    const shape = shapeFromJSON(JSON.parse(JSON.stringify(chain({ points }))));
    const segments = points.slice(1).map((head, i) => segment({ points: [points[i], head] }));
    const [ball, out] = [circle({ radius: 0.1 }), createContact()];
    for (let i = 0; i < 50; i++) {
      const pose = createPose(random.vector(2, -3, 8));
      const gaps = segments.map((part) => distance(out, ball, pose, part, ORIGIN));
      const [nearest, whole] = [Math.min(...gaps), distance(out, ball, pose, shape, ORIGIN)];
      // In overlap, the way out of the whole is at least that out of any segment.
      if (nearest < 0) expect(whole).toBeLessThanOrEqual(nearest + 1e-12);
      else expectClose([whole, gaps[out.partB]], [nearest, nearest]);
    }
  });

  it('joins its ends once when closed, and has no inside', () => {
    const loop = chain({ points: SQUARE, closed: true });
    const closedTwice = chain({ points: [...SQUARE, 0, 0], closed: true });
    expect([chain({ points: SQUARE }), loop, closedTwice].map((shape) => shape.partCount)).toEqual([3, 4, 4]);
    expect(containsPoint([2, 2], loop, ORIGIN)).toBe(false);
    const hit = createHit();
    expect(castRay(hit, [3, 2], [-1, 0], loop, ORIGIN)).toBe(true);
    expectClose([hit.time, hit.part, ...hit.normal], [3, 3, 1, 0]);
  });

  it('is, with a radius, as near as its nearest segment less that', () => {
    const random = createRandom(2);
    const points = Array.from({ length: 12 }, () => [random.int(9), random.int(9)]).flatMap((p) => [p, p]);
    const [thin, out] = [chain({ points }), createContact()];
    const thick = shapeFromJSON(JSON.parse(JSON.stringify(chain({ points, radius: 0.4 }))));
    const doubled = transformed({ shape: thick, matrix: [2, 0, 0, 2, 0, 0] });
    for (let i = 0; i < 50; i++) {
      const at = random.vector(2, -3, 12);
      const gap = distance(out, point(), createPose(at), thin, ORIGIN) - 0.4;
      expect(containsPoint(at, thick, ORIGIN)).toBe(gap < 0);
      if (gap < 0) continue;
      expectClose(distance(out, point(), createPose(at), thick, ORIGIN), gap);
      expectClose(distance(out, point(), createPose(scale(at, 2)), doubled, ORIGIN), 2 * gap);
    }
  });

  it('weighs a stroke once where its segments overlap', () => {
    const weigh = (points: number[], closed = false) => {
      const { mass, centroid, inertia } = massProperties(chain({ points, closed, radius: 1 }));
      return [mass, ...centroid, inertia];
    };
    // A rectangle and two half discs, however its line is cut up, doubled back or closed.
    const capsule = [8 + Math.PI, 2, 0, 40 / 3 + 4.5 * Math.PI + 16 / 3];
    for (const points of [
      [0, 0, 4, 0],
      [0, 0, 0.1, 0, 0.1, 0, 3, 0, 4, 0],
      [0, 0, 4, 0, 1, 0, 3, 0, 0, 0],
    ]) {
      expectClose(weigh(points), capsule);
      expectClose(weigh(points, true), capsule);
    }
    expectClose(weigh([3, 4]), [Math.PI, 3, 4, Math.PI / 2]);
    // A square with round corners, less the hole; and one so small that its inner sides meet.
    expectClose(weigh(SQUARE, true).slice(0, 3), [32 + Math.PI - 4, 2, 2]);
    expectClose(
      weigh(
        SQUARE.map((x) => x / 2),
        true,
      ).slice(0, 3),
      [12 + Math.PI, 1, 1],
    );
  });

  it('draws the closed border of a stroke that crosses and retraces itself', () => {
    const random = createRandom(3);
    const out = createContact();
    for (let i = 0; i < 20; i++) {
      const rotation = random.pick([[1, 0], random.direction(2)]);
      const points = Array.from({ length: 9 }, () => rotate(rotation, [random.int(4), random.int(4)]));
      const [closed, radius] = [i % 2 === 0, random.pick([0.2, 0.5, 1, 3])];
      const { positions, indices } = toGeometry(chain({ points, closed, radius }));
      const ends = Array.from(indices, (vertex) => [...positions.subarray(2 * vertex, 2 * vertex + 2)]);
      const thin = chain({ points, closed });
      expect(ends.length).toBeGreaterThan(40);
      for (const end of ends) expectClose(distance(out, point(), createPose(end), thin, ORIGIN), radius);
      // Round a closed border, the steps of any function sum to nothing.
      expect(ends.reduce((sum, [x, y], k) => sum + (k % 2 ? 1 : -1) * Math.sin(x + 2 * y), 0)).toBeCloseTo(
        0,
        6,
      );
    }
  });

  it('intersects itself where a stroke comes back, and not along its way', () => {
    const pairsOf = (shape) => [...selfIntersections(createPairList(), shape)];
    const ring = Array.from({ length: 200 }, (_, i) =>
      [Math.cos, Math.sin].map((f) => 2 * f((Math.PI * i) / 100)),
    );
    const road = chain({ points: ring, closed: true, radius: 1 });
    expect([road, transformed({ shape: road, matrix: [2, 0, 0, 2, 0, 0] })].map(pairsOf)).toEqual([[], []]);
    expect(pairsOf(chain({ points: [0, 0, 9, 0, 9, 9, 4, 1.5], radius: 1 }))).toEqual([[0, 2]]);
  });

  it('refuses bad input', () => {
    expectError(() => chain({ points: SQUARE, radius: -1 }), 'INVALID_ARGUMENT', /radius/);
    expectError(() => chain({ points: [1, 2] }), 'INVALID_ARGUMENT', /at least two/);
    expectError(() => chain({ points: SQUARE, closed: 1 as never }), 'INVALID_ARGUMENT', /closed/);
  });
});
