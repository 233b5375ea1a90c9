import { describe, expect, it } from 'vitest';
import { expectClose } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { compound, tileMap, transformed } from '@carom/concave/2d';
import { box, capsule, circle, polygon } from '@carom/shapes/2d';
import { Character, createPose, World } from '../2d/index.js';

const ROUNDS = Number(process.env.CAROM_ROUNDS ?? 1);
const [COLUMNS, ROWS] = [48, 24];
/** The ground rises and falls by quarters of a tile. */
const STEPS = 4;

/** Hills of slope tiles. One-way ones have nothing under them. Heights are in the map's frame, with y up. */
function hills(random: Random, width: number, height: number, isOneWay: boolean) {
  const levels = [STEPS * 10];
  const tiles = Array(COLUMNS * ROWS).fill(0);
  const palette = {};
  for (let column = 0, rise = 0; column < COLUMNS; column++) {
    if (random.int(2)) rise = random.pick([-4, -2, -1, 0, 1, 2, 4]);
    const from = levels[column];
    const row = rise > 0 ? Math.floor(from / STEPS) : Math.ceil(from / STEPS) - 1;
    const to =
      row < 2 || row > ROWS - 6 ? from : Math.min(Math.max(from + rise, STEPS * row), STEPS * (row + 1));
    const base = Math.ceil(Math.max(from, to) / STEPS) - 1;
    const [left, right] = [from, to].map((level) => level - STEPS * base);
    const points = [0, 0, width, 0, width, (height * right) / STEPS, 0, (height * left) / STEPS];
    const value = 10 + 10 * left + right;
    palette[value] = { shape: polygon({ points }), oneWay: isOneWay ? [0, 1] : null };
    tiles[base * COLUMNS + column] = value;
    for (let below = 0; below < base && !isOneWay; below++) tiles[below * COLUMNS + column] = 1;
    levels.push(to);
  }
  const groundAt = (x: number) => {
    const column = Math.floor(x / width);
    return ((levels[column] + (levels[column + 1] - levels[column]) * (x / width - column)) * height) / STEPS;
  };
  /** The highest ground within a distance, which lies at an end or at a joint. */
  const highest = (x: number, reach: number) =>
    Math.max(
      ...[
        x - reach,
        x + reach,
        ...levels.map((_, i) => i * width).filter((joint) => Math.abs(joint - x) < reach),
      ].map(groundAt),
    );
  return { map: tileMap({ tiles, columns: COLUMNS, tileSize: [width, height], palette }), highest };
}

describe('a character on tiles', () => {
  it.each([false, true])(
    'crosses every joint of slopes at full pace, on the ground (one-way: %s)',
    (isOneWay) => {
      for (let seed = 0; seed < 12 * ROUNDS; seed++) {
        const random = createRandom(seed);
        const [width, height] = random.pick([
          [16, 16],
          [32, 16],
          [0.1, 0.1],
          [0.7, 0.3],
        ]);
        const { map, highest } = hills(random, width, height, isOneWay);
        const radius = width * random.pick([0.25, 0.5, random.range(0.2, 0.9)]);
        const halfHeight = radius * random.range(1.1, 2);
        const shape = [
          box({ halfExtents: [radius, halfHeight] }),
          capsule({ radius, halfHeight: halfHeight - radius }),
          circle({ radius }),
        ][seed % 3];
        // Half of the maps are upside down, for y down, and far from the origin.
        const [sign, offset] = seed % 2 ? [-1, 4000 * width] : [1, 0];
        const world = new World();
        world.add({ shape: map, pose: createPose([offset, offset], seed % 2 ? Math.PI : 0), static: true });
        const pose = createPose([offset + sign * 2 * width, offset + sign * (ROWS + 4) * height]);
        const steps = random.int(2) ? { stepHeight: 0 } : {};
        const hero = new Character(world, { shape, pose, up: [0, sign], ...steps });
        const place = () => Array.from(hero.pose.position, (x) => sign * (x - offset));
        expect(hero.move([0, -sign * 2 * ROWS * height]).grounded).toBe(true);

        for (const way of [1, -1]) {
          const pace = width * random.pick([0.1, 0.25, 1.5]);
          while (way > 0 ? place()[0] < (COLUMNS - 4) * width : place()[0] > 4 * width) {
            const [from] = place();
            const stride = way * pace * random.pick([1, random.range(0.1, 1)]);
            const move = hero.move([sign * stride, -sign * height * random.range(0.001, 0.05)]);
            const [x, y] = place();
            const isSmooth = move.grounded && !move.onWall && Math.abs(x - from - stride) < 0.01 * width;
            const isOnGround =
              seed % 3 > 0 || Math.abs(y - halfHeight - highest(x, radius)) < 0.02 * halfHeight;
            if (!isSmooth || !isOnGround)
              expect.fail(`With seed ${seed}, a stride of ${stride} from ${from} ended at ${x}, ${y}`);
          }
        }
      }
    },
    10_000 * ROUNDS,
  );

  const ledge = () =>
    tileMap({ tiles: [2, 2, 2, 1], columns: 4, tileSize: 16, palette: { 2: { oneWay: [0, 1] } } });
  it.each(
    Object.entries({
      'a map': ledge(),
      'a compound': compound({
        children: [{ shape: circle({ radius: 1 }), pose: createPose([99, 0]) }, { shape: ledge() }],
      }),
      'a mirrored map': transformed({
        shape: tileMap({ tiles: [2, 2, 2, 1], columns: 4, tileSize: 8, palette: { 2: { oneWay: [0, -1] } } }),
        matrix: [2, 0, 0, -2, 0, 16],
      }),
    }),
  )(
    'jumps up through the one-way tiles of %s, stands on them and drops, but not through the solid one',
    (_, shape) => {
      const world = new World();
      world.add({ shape, static: true });
      const hero = new Character(world, { shape: box({ halfExtents: [6, 8] }), pose: createPose([16, -20]) });
      expect(hero.move([0, 60]).onCeiling).toBe(false);
      expect(hero.move([0, -60]).grounded).toBe(true);
      expect(hero.move([42, -1]).grounded).toBe(true);
      expect(hero.move([0, -30], { dropThrough: true }).grounded).toBe(true);
      hero.move([-42, -1]);
      expectClose(hero.pose.position, [16, 24], 0.1);
      expect(hero.move([0, -16], { dropThrough: true }).grounded).toBe(false);
      expect(hero.move([60, 0]).onWall).toBe(true);
      expectClose(hero.pose.position, [42, 8], 0.1);
    },
  );

  it('falls when the tile under it is dug, and is pushed out of one that is set on it', () => {
    const map = tileMap({ tiles: [1, 1, 1, 0, 0, 0], columns: 3, tileSize: 16 });
    const world = new World();
    world.add({ shape: map, static: true });
    const hero = new Character(world, { shape: box({ halfExtents: [6, 8] }), pose: createPose([28, 24]) });
    expect(hero.move([0, -1]).grounded).toBe(true);
    map.setTile(2, 1, 1);
    expectClose(hero.move([0, -1]).position, [26, 24], 0.1);
    map.setTile(2, 1, 0);
    hero.move([-2, -1]);
    map.setTile(1, 0, 0);
    expect(hero.move([0, -1]).grounded).toBe(false);
  });
});
