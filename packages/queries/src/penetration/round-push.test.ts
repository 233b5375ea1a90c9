import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { chain, tileMap } from '@carom/concave/2d';
import { capsule, circle, point } from '@carom/shapes/2d';
import { createContact, createPose, distance, intersects, separate } from '../2d/index.js';

const ROUNDS = Number(process.env.CAROM_ROUNDS ?? 1);
const ORIGIN = createPose();
const range = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));

/** A shape, and for each of its parts how far a point lies outside it. */
function tiles(random: Random) {
  const values = range(100, () => (random.int(2) ? 1 + random.int(2) : 0));
  const palette = { 2: { shape: circle({ radius: 0.5 }) } };
  const gaps = values.flatMap((value, i) => {
    const [column, row] = [i % 10, Math.floor(i / 10)];
    const toBall = (x, y) => Math.hypot(x - column, y - row) - 0.5;
    const toSquare = (x, y) =>
      Math.hypot(Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0));
    return [[], [toSquare], [toBall]][value];
  });
  return { shape: tileMap({ tiles: values, columns: 10, tileSize: 1, palette }), gaps };
}

function stroke(random: Random) {
  let [at, heading] = [[5, 5], 0];
  const points = range(30, () => {
    heading += random.range(-1, 2);
    return (at = [at[0] + Math.cos(heading), at[1] + Math.sin(heading)]);
  });
  const radius = random.pick([0.2, 0.5]);
  const gaps = points.slice(1).map(([toX, toY], i) => {
    const [fromX, fromY] = points[i];
    return (x, y) => {
      const along = Math.min(Math.max((x - fromX) * (toX - fromX) + (y - fromY) * (toY - fromY), 0), 1);
      return Math.hypot(x - fromX - along * (toX - fromX), y - fromY - along * (toY - fromY)) - radius;
    };
  });
  return { shape: chain({ points, radius }), gaps };
}

describe('the shortest push among round parts', () => {
  it.each([
    ['a ball', 'tiles', tiles],
    ['a ball', 'a stroke', stroke],
    ['a point', 'a stroke', stroke],
  ])('takes %s out of %s, and no nearer place has room', (kind, _, draw) => {
    const random = createRandom(6);
    const [found, push] = [createContact(), new Float64Array(2)];
    let overlaps = 0;
    for (let round = 0; round < 20 * ROUNDS; round++) {
      const { shape, gaps } = draw(random);
      for (let i = 0; i < 12; i++) {
        const radius = kind === 'a point' ? 0 : random.range(0.2, 0.8);
        const [ball, [x, y]] = [radius > 0 ? circle({ radius }) : point(), random.vector(2, 3, 7)];
        const depth = -distance(found, ball, createPose([x, y]), shape, ORIGIN);
        if (depth <= 0) continue;
        overlaps++;
        const near = gaps.filter((gap) => gap(x, y) < radius + depth + 1e-6);
        const [toX, toY] = [x - depth * found.normal[0], y - depth * found.normal[1]];
        expectClose(Math.min(...near.map((gap) => gap(toX, toY))), radius);
        expect(found.converged).toBe(true);

        // A sunflower's seeds cover the disc evenly.
        const hasRoom = (seed: number) => {
          const reach = (depth - 1e-9) * Math.sqrt(seed / 1500);
          const [u, v] = [x + reach * Math.cos(2.39996 * seed), y + reach * Math.sin(2.39996 * seed)];
          return near.every((gap) => gap(u, v) > radius);
        };
        expect(range(1501, hasRoom).indexOf(true)).toBe(-1);

        expect(separate(push, ball, createPose([x, y]), shape, ORIGIN)).toBe('separated');
        expectClose(Math.hypot(...push), depth, 1e-7);
        expect(intersects(ball, createPose([x + push[0], y + push[1]]), shape, ORIGIN)).toBe(false);
      }
    }
    expect(overlaps).toBeGreaterThan(30);
  });

  it.each([
    ['a ball in a hole', circle({ radius: 0.5 }), [1]],
    ['a capsule in a shaft', capsule({ radius: 0.5, halfHeight: 0.5 }), [1, 2]],
  ])('seats %s that fits it exactly', (_, shape, rows) => {
    const values = range(35, (i) => Number(i % 5 !== 2 || !rows.includes(Math.floor(i / 5) - 1)));
    const map = tileMap({ tiles: values, columns: 5, tileSize: 1 });
    const found = createContact();
    expectClose(distance(found, shape, createPose([2.8, 2.4 + rows.length / 2]), map, ORIGIN), -0.5);
    expectClose(found.normal, [0.6, 0.8]);
  });
});
