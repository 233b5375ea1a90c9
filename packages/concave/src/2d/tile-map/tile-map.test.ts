import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { createRandom } from '#test/random';
import { randomBody } from '#test/shapes';
import { newPartNodes } from '../../composite/part-nodes.js';
import { createAabb, createContact, createHit, createIdList } from '@carom/core/2d';
import { castRay, castShape, containsPoint, distance, intersects } from '@carom/queries/2d';
import { box, circle, halfSpace, point, polygon } from '@carom/shapes/2d';
import { chain, compound, concavePolygon, createPose, shapeFromJSON, tileMap } from '../index.js';

const ORIGIN = createPose();

describe('tileMap', () => {
  it('is as near as its nearest solid tile, whose index is the part', () => {
    const random = createRandom(1);
    const tiles = Array.from({ length: 13 * 7 }, () => random.pick([0, 0, 0, 1, 300, -1]));
    const record = { type: 'tileMap', tiles, columns: 13, tileSize: 0.3 };
    expect(JSON.parse(JSON.stringify(tileMap(record)))).toEqual(record);
    const [shape, out] = [shapeFromJSON(record), createContact()];
    for (let i = 0; i < 100; i++) {
      const [x, y] = random.vector(2, -1, 5);
      const off = (value: number, cell: number) => Math.max(0, Math.abs(value - (cell + 0.5) * 0.3) - 0.15);
      const gaps = tiles.map((tile, j) =>
        tile ? Math.hypot(off(x, j % 13), off(y, Math.floor(j / 13))) : Infinity,
      );
      const gap = Math.max(0, distance(out, point(), createPose([x, y]), shape, ORIGIN));
      expectClose(gap, Math.min(...gaps));
      // From inside, the part is the tile by which the point would leave.
      if (gap > 0) expectClose(gaps[out.partB], gap);
    }
  });

  it('leaves no crack between tiles whose size is not exact', () => {
    const shape = tileMap({ tiles: Array(500).fill(true), columns: 500, tileSize: 0.1 });
    const joins = Array.from({ length: 500 }, (_, i) => [i / 10, 0.05]);
    expect(joins.filter((join) => !containsPoint(join, shape, ORIGIN))).toEqual([]);
  });

  it('may be empty', () => {
    expect(containsPoint([0, 0], tileMap({ tiles: [0, 0], columns: 1, tileSize: 1 }), ORIGIN)).toBe(false);
  });

  it('refuses bad input', () => {
    const good = { tiles: [1, 0, 1], columns: 3, tileSize: 1 };
    for (const bad of [
      { tiles: [] },
      { tiles: [1, NaN, 1] },
      { tiles: [[1], [0], [1]] },
      { columns: 0 },
      { columns: 2 },
      { tileSize: 0 },
      { tileSize: [1] },
      { tileSize: [1, -1] },
      { palette: 1 },
      { palette: new Map() },
      { palette: { slope: {} } },
      { palette: [null, 1] },
      { palette: [null, point()] },
      { palette: [null, { oneway: [0, 1] }] },
      { palette: [null, { oneWay: true }] },
      { palette: [null, { oneWay: [0, 0] }] },
      { palette: [null, { shape: {} }] },
      { palette: [null, { shape: halfSpace({ normal: [0, 1] }) }] },
      { palette: [null, { shape: tileMap(good) }] },
    ]) {
      expectError(
        () => tileMap({ ...good, ...bad } as never),
        'INVALID_ARGUMENT',
        new RegExp(Object.keys(bad)[0]),
      );
    }
  });
});

const [WIDTH, HEIGHT] = [0.7, 0.3];
const comb = Array.from({ length: 20 }, (_, i) => [
  [0.7 - i * 0.035, 0.3],
  [0.68 - i * 0.035, 0.1],
]).flat();
const PALETTE = {
  2: { shape: polygon({ points: [0, 0, WIDTH, 0, WIDTH, HEIGHT] }) },
  3: { shape: compound({ children: [{ shape: circle({ radius: 0.1 }), pose: createPose([0.2, 0.1]) }] }) },
  4: { shape: concavePolygon({ points: [[0, 0], [0.7, 0], ...comb] }) },
  5: {
    shape: compound({
      children: [{ shape: box({ halfExtents: [1.2, 0.1] }), pose: createPose([0, 0.4], 1) }],
    }),
  },
  6: { shape: chain({ points: [0, 0, 0.3, 0.3, 0.7, 0] }), oneWay: [0, 2] },
  7: null,
  [2 ** 31 + 2]: { oneWay: [1, 0] },
};
const VALUES = [1, 8, ...Object.keys(PALETTE).map(Number)];
const FULL = polygon({ points: [0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT] });

describe('a tile map with a palette', () => {
  /** A sparse map that is three levels of blocks deep, and has been edited. */
  function generate(seed: number) {
    const random = createRandom(seed);
    const [columns, rows] = [21, 38];
    const draw = () => (random.next() < 0.06 ? random.pick(VALUES) : 0);
    const tiles = Array.from({ length: columns * rows }, draw);
    const map = tileMap({ tiles, columns, tileSize: [WIDTH, HEIGHT], palette: PALETTE });
    for (let i = 0; i < 1500; i++) {
      const [column, row] = [random.int(columns), random.int(rows)];
      map.setTile(column, row, (tiles[row * columns + column] = draw()));
    }
    const bodies = tiles.flatMap((value, tile) => {
      const pose = createPose([(tile % columns) * WIDTH, Math.floor(tile / columns) * HEIGHT]);
      return value === 0 || value === 7 ? [] : [{ tile, pose, shape: PALETTE[value]?.shape ?? FULL }];
    });
    return { random, tiles, map, bodies };
  }

  it('answers as its tiles do one by one, and names the tile', () => {
    const { random, map, bodies } = generate(2);
    const [contact, hit] = [createContact(), createHit()];
    const seen = [0, 0, 0];
    /** Holds an answer of the map against the least of the tiles'. */
    const compare = (kind: number, ask: (shape, pose) => number, partOf: () => number) => {
      const answers = bodies.map(({ shape, pose }) => ask(shape, pose));
      const least = Math.min(...answers);
      if (least <= 0) return;
      expectClose(ask(map, ORIGIN), least, 1e-6);
      if (least === Infinity) return;
      expectClose(answers[bodies.findIndex(({ tile }) => tile === partOf())], least, 1e-6);
      seen[kind]++;
    };
    for (let i = 0; i < 150; i++) {
      const { shape, pose } = randomBody(random, 2, 1) as never as (typeof bodies)[0];
      pose.position.set(random.vector(2, -3, 17));
      const way = random.pick([[20, 0], [0, -20], random.vector(2, -20, 20), random.vector(2, -20, 20)]);
      expect(intersects(shape, pose, map, ORIGIN)).toBe(
        bodies.some((b) => intersects(shape, pose, b.shape, b.pose)),
      );
      compare(
        0,
        (b, at) => distance(contact, shape, pose, b, at),
        () => contact.partB,
      );
      compare(
        1,
        (b, at) => (castRay(hit, pose.position, way, b, at) ? hit.time : Infinity),
        () => hit.part,
      );
      compare(
        2,
        (b, at) => (castShape(hit, shape, pose, way, b, at) ? hit.time : Infinity),
        () => hit.part,
      );
    }
    expect(Math.min(...seen)).toBeGreaterThan(10);
  });

  it('leads to each part once, from the root or from anywhere', () => {
    const { random, map } = generate(3);
    const all = [...map.queryParts(createIdList(), [-9, -9, 99, 99])].sort();
    const below = (load: (out) => void): number[] => {
      const nodes = newPartNodes();
      load(nodes);
      return [...nodes.links.subarray(0, nodes.count)].flatMap((link, i) => {
        const parts = link < 0 ? [~link] : below((out) => map.loadChildren!(out, link));
        const near = new Set(map.queryParts(createIdList(), nodes.boxes.subarray(4 * i, 4 * i + 4)));
        expect(parts.filter((part) => !near.has(part))).toEqual([]);
        return parts;
      });
    };
    expect(all.length).toBeGreaterThan(20);
    expect(below((out) => map.loadChildren!(out, 0)).sort()).toEqual(all);
    for (const size of [0, 1, 5, 50]) {
      const [x, y] = random.vector(2, -2, 16);
      expect(below((out) => map.loadAround!(out, Float64Array.of(x, y, x + size, y + size))).sort()).toEqual(
        all,
      );
    }
  });

  it('is stored as it now is', () => {
    const { tiles, map } = generate(4);
    const record = JSON.parse(JSON.stringify(map));
    expect(record).toEqual(
      JSON.parse(
        JSON.stringify({ type: 'tileMap', tiles, columns: 21, tileSize: [WIDTH, HEIGHT], palette: PALETTE }),
      ),
    );
    expect(JSON.parse(JSON.stringify(shapeFromJSON(record)))).toEqual(record);
  });

  it('keeps a gap in its palette apart from a null, in JSON too', () => {
    for (const gap of [[null, undefined, null], [null, {}, null], Object.assign([], { 2: null })]) {
      const map = tileMap({ tiles: [0, 1, 2], columns: 3, tileSize: 1, palette: gap });
      for (const shape of [map, shapeFromJSON(JSON.parse(JSON.stringify(map)))])
        expect([0.5, 1.5, 2.5].map((x) => containsPoint([x, 0.5], shape, ORIGIN))).toEqual([
          false,
          true,
          false,
        ]);
    }
  });
});

describe('setTile', () => {
  it('keeps the bounds exact as the map grows and shrinks', () => {
    const random = createRandom(5);
    const map = tileMap({ tiles: new Uint8Array(300 * 200), columns: 300, tileSize: [2, 3] });
    const cells = Array.from({ length: 40 }, (_, i) => [random.int(300), 5 * i]).sort(
      () => random.next() - 0.5,
    );
    for (const [column, row] of cells) map.setTile(column, row, 1);
    while (cells.length > 0) {
      const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
      const expected = [
        2 * Math.min(...xs),
        3 * Math.min(...ys),
        2 * Math.max(...xs) + 2,
        3 * Math.max(...ys) + 3,
      ];
      expect([...map.bounds(createAabb(), ORIGIN)]).toEqual(expected);
      map.setTile(...(cells.pop() as [number, number]), false);
    }
    expect(map.queryParts(createIdList(), [0, 0, 600, 600]).count).toBe(0);
  });

  it('keeps any numbers, however many differ', () => {
    const map = tileMap({
      tiles: Array.from({ length: 65_536 }, (_, i) => i / 4),
      columns: 256,
      tileSize: 1,
    });
    map.setTile(1, 0, -7);
    map.setTile(2, 0, 1e9);
    expect([0, 1, 2, 3].map((column) => map.getTile(column, 0))).toEqual([0, -7, 1e9, 0.75]);
  });

  it('raises the version only with a change, and changes nothing on bad input', () => {
    const map = tileMap({ tiles: [1, 0], columns: 2, tileSize: 1 });
    map.setTile(0, 0, 1);
    expectError(() => map.setTile(2, 0, 1), 'INVALID_ARGUMENT', /column/);
    expectError(() => map.setTile(0, 0.5, 1), 'INVALID_ARGUMENT', /row/);
    expectError(() => map.setTile(0, 0, NaN), 'INVALID_ARGUMENT', /value/);
    expectError(() => map.getTile(0, -1), 'INVALID_ARGUMENT', /row/);
    expect([map.version, map.getTile(0, 0)]).toEqual([0, 1]);
    map.setTile(0, 0, 2);
    expect([map.version, map.getTile(0, 0)]).toEqual([1, 2]);
  });
});
