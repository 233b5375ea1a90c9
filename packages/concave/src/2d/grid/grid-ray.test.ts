import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { createHit, createPart } from '@carom/core/2d';
import { castRay } from '@carom/queries/2d';
import { circle, polygon, segment } from '@carom/shapes/2d';
import { concavePolygon, createPose, tileMap } from '../index.js';

const ROUNDS = Number(process.env.CAROM_ROUNDS ?? 1);
const ORIGIN = createPose();

/** From a few tiles close together to a hundred that lie far apart, and each of its parts by itself. */
function drawMap(random: Random) {
  const [width, height] = [random.pick([16, 0.1]), random.pick([16, 0.3])];
  const [columns, rows] = [random.pick([1, 7, 70, 300]), random.pick([1, 9, 130])];
  const scaled = (...xy: number[]) => ({ points: xy.map((value, i) => value * (i % 2 ? height : width)) });
  const kinds = [
    {},
    { shape: polygon(scaled(0, 0, 1, 0, 1, 1)) },
    { shape: concavePolygon(scaled(0, 0, 1, 0, 1, 0.5, 0.5, 0.5, 0.5, 1, 0, 1)) },
    { shape: polygon(scaled(-1.5, 0, 1, 0, 1, 2.25)) },
    { shape: segment(scaled(0, 0, 1, 1)) },
    { shape: circle({ radius: Math.min(width, height) / 2 }) },
  ].slice(0, 1 + random.int(6));
  const tiles = new Uint8Array(columns * rows);
  const filled = Array.from({ length: Math.min(100, 1 + (tiles.length >> 2)) }, () =>
    random.int(tiles.length),
  );
  for (const tile of filled) tiles[tile] = 1 + random.int(kinds.length);
  const map = tileMap({ tiles, columns, tileSize: [width, height], palette: [null, ...kinds] });
  const parts = [...new Set(filled)]
    .flatMap((tile) => (tiles[tile] === 3 ? [tile, tile + tiles.length] : [tile]))
    .map((index) => {
      const part = createPart();
      map.loadPart(part, index);
      return { ...part, index };
    });
  const somewhere = () => [random.range(-2, columns + 2) * width, random.range(-2, rows + 2) * height];
  const nearTile = (tile = random.pick(filled)) => [
    ((tile % columns) + random.range(-0.5, 1.5)) * width,
    (Math.floor(tile / columns) + random.range(-0.5, 1.5)) * height,
  ];
  return { map, parts, somewhere, nearTile };
}

describe("a ray's walk over a grid", () => {
  it('finds the first hit of all the parts, or none, for most rays', () => {
    const random = createRandom(3);
    const [hit, expected] = [createHit(), createHit()];
    const counts = { hits: 0, misses: 0, left: 0 };
    for (let round = 0; round < 60 * ROUNDS; round++) {
      const { map, parts, somewhere, nearTile } = drawMap(random);
      for (let i = 0; i < 20; i++) {
        const [origin, goal] = [Float64Array.from(somewhere()), nearTile()];
        if (i % 4 < 2) origin[i % 4] = goal[i % 4];
        const direction = origin.map((value, axis) => goal[axis] - value);
        const maxTime = random.pick([Infinity, Infinity, 1]);
        const isHit = map.castPlainRay!(hit, { origin, direction, maxTime }, origin);
        counts[isHit === undefined ? 'left' : isHit ? 'hits' : 'misses']++;
        if (isHit === undefined) continue;
        const cast = ({ shape, pose }) => castRay(expected, origin, direction, shape, pose, { maxTime });
        const times = parts.map((part) => (cast(part) ? expected.time : Infinity));
        const first = parts[times.indexOf(Math.min(...times))];
        expect(isHit).toBe(cast(first));
        if (!isHit) continue;
        expect(hit.part).toBe(first.index);
        expectClose([hit.time, ...hit.normal], [expected.time, ...expected.normal]);
      }
    }
    expect(Math.min(counts.hits, counts.misses)).toBeGreaterThan(counts.left);
  });

  it.each([
    ['down a seam', [1, 5], [0, -1], 4],
    ['at a corner', [-1, 2], [1, -1], 1],
    ['along the top', [-3, 1], [1, 0], 3],
    ['from inside', [0.5, 0.5], [1, 0], 0],
    ['just as far as the top', [0.5, 7], [0, -1], 6],
  ])('leaves a ray %s to the parts', (_, from, way, time) => {
    const map = tileMap({ tiles: [1, 1], columns: 2, tileSize: 1 });
    const [hit, origin, direction] = [createHit(), Float64Array.from(from), Float64Array.from(way)];
    expect(map.castPlainRay!(hit, { origin, direction, maxTime: 6 }, origin)).toBeUndefined();
    expect([castRay(hit, from, way, map, ORIGIN, { maxTime: 6 }), hit.time]).toEqual([true, time]);
  });
});
