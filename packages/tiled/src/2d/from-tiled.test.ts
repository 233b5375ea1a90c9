import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { shapeFromJSON } from '@carom/concave/2d';
import { containsPoint } from '@carom/queries/2d';
import { fromTiled, type TileMap } from './index.js';

const [FLIP_X, FLIP_Y, TRANSPOSE] = [2 ** 31, 2 ** 30, 2 ** 29];
const points = (...flat: number[]) => flat.flatMap((x, i) => (i % 2 ? [] : [{ x, y: flat[i + 1] }]));
const marked = (value: unknown) => ({ properties: [{ name: 'oneWay', value }] });
const drawn = (id: number, ...objects: object[]) => ({ id, objectgroup: { objects } });

/** Global id 1 is bare, 2 a corner that no flip leaves in place, 3 a ledge, and 4 two pieces and a mark. */
const TILESET = {
  name: 'cave',
  tilewidth: 16,
  tileheight: 16,
  tilecount: 4,
  tiles: [
    {
      ...drawn(1, { x: 0, y: 0, width: 8, height: 4 }),
      type: 'spike',
      properties: [{ name: 'hurts', value: 2 }],
    },
    { id: 2, ...marked(true) },
    drawn(
      3,
      { ellipse: true, width: 4, height: 4 },
      { x: 8, y: 8, polygon: points(0, 0, 8, 0, 0, 8) },
      { point: true, y: 16 },
    ),
  ],
};
const mapOf = (layers: object[], tileset = {}) => ({
  orientation: 'orthogonal',
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, ...TILESET, ...tileset }],
  layers,
});
const row = (data: number[], rest = {}) => ({
  type: 'tilelayer',
  name: 'ground',
  width: data.length,
  height: 1,
  data,
  ...rest,
});
const things = (...objects: object[]) => ({ type: 'objectgroup', name: 'things', objects });

/** The box of a body's convex parts, in the map. */
function boundsOf({ shape, pose }) {
  if (shape.type !== 'tileMap') return [...shape.bounds(new Float64Array(4), pose)];
  const part = { shape, pose: { position: new Float64Array(2), rotation: new Float64Array(2) } };
  shape.loadPart(part, 0);
  return boundsOf({ shape: part.shape, pose });
}
const holds = ({ shape, pose }, ...flat: number[]) =>
  points(...flat).map(({ x, y }) => containsPoint([x, y], shape, pose));
const oneWayAt = ({ shape }, part: number, out = new Float64Array(2)) =>
  shape.loadOneWay?.(out, part) ? [...out] : null;

describe('a tile layer', () => {
  it.each([
    [0, [0, 0, 8, 4]],
    [FLIP_X, [8, 0, 16, 4]],
    [FLIP_Y, [0, 12, 8, 16]],
    [FLIP_X + FLIP_Y, [8, 12, 16, 16]],
    [TRANSPOSE, [0, 0, 4, 8]],
    [TRANSPOSE + FLIP_X, [12, 0, 16, 8]],
    [TRANSPOSE + FLIP_Y, [0, 8, 4, 16]],
    [TRANSPOSE + FLIP_X + FLIP_Y, [12, 8, 16, 16]],
    [2 ** 28, [0, 0, 8, 4]],
  ])('transposes a tile and then mirrors it, by the flags %i', (flags, bounds) => {
    const [body] = fromTiled(mapOf([row([2 + flags])]));
    expect(boundsOf(body)).toEqual(bounds);
    expect((body.shape as TileMap).getTile(0, 0)).toBe(2 + flags);
  });

  it.each([
    [{ tileheight: 48 }, 1, [0, -32, 16, 16]],
    [{ tileheight: 48 }, 1 + TRANSPOSE, [0, 0, 48, 16]],
    [{ tileheight: 48, tileoffset: { x: 3, y: 5 } }, 2 + FLIP_X, [11, -27, 19, -23]],
    [{ tilewidth: 32, tileheight: 64, tilerendersize: 'grid' }, 2, [0, 0, 4, 1]],
    [
      { tilewidth: 32, tileheight: 64, tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' },
      1,
      [4, 0, 12, 16],
    ],
    [{ tilecount: 1, tiles: [{ id: 7, imagewidth: 40, imageheight: 8 }] }, 8, [0, 8, 40, 16]],
  ])('puts a tile where it is drawn, with %j', (tileset, gid, bounds) => {
    expect(boundsOf(fromTiled(mapOf([row([gid])], tileset))[0])).toEqual(bounds);
  });

  it('takes all the collision objects of a tile but its points, and bare tiles unless told not to', () => {
    const probes = [2, 2, 0.1, 0.1, 10, 10, 15, 15, 0, 16, 24, 8, 40, 8];
    const map = mapOf([row([4, 1, 3])]);
    expect(holds(fromTiled(map)[0], ...probes)).toEqual([true, false, true, false, false, true, true]);
    expect(holds(fromTiled(map, { bareTiles: 'empty' })[0], 24, 8, 40, 8)).toEqual([false, true]);
    const [{ shape, pose }] = fromTiled(map);
    expect(holds({ shape: shapeFromJSON(JSON.parse(JSON.stringify(shape))), pose }, 2, 2, 15, 15)).toEqual([
      true,
      false,
    ]);
  });

  it('takes a collision object with no size as a mark', () => {
    const tiles = [drawn(0, { x: 3, y: 3, width: 0, height: 0 }, { y: 8, width: 16, height: 8 })];
    const [{ shape, pose }] = fromTiled(mapOf([row([1])], { tiles }));
    expect([3, 9].map((y) => containsPoint([3, y], shape, pose))).toEqual([false, true]);
  });

  it.each([
    ['its tileset', marked('Left'), [-1, 0]],
    ['its collision layer', { tiles: [{ id: 0, objectgroup: marked('TRUE'), ...marked(false) }] }, [0, -1]],
    ['itself, whatever its tileset says', { ...marked(true), tiles: [{ id: 0, ...marked('down') }] }, [0, 1]],
  ])('makes a tile one-way by %s', (_, tileset, side) => {
    const [{ shape }] = fromTiled(mapOf([row([1])], tileset));
    expect(JSON.parse(JSON.stringify(shape)).palette[1].oneWay).toEqual(side);
  });

  it('can be given a tile that it did not have', () => {
    const [body] = fromTiled(mapOf([row([1])]));
    (body.shape as TileMap).setTile(0, 0, 2);
    expect(boundsOf(body)).toEqual([0, 0, 8, 4]);
  });

  it('turns a one-way tile with its flips, and gives the rest the direction of their group', () => {
    const [plain] = fromTiled(mapOf([row([1, 3, 3 + FLIP_Y, 3 + TRANSPOSE + FLIP_X])]));
    expect([0, 1, 2, 3].map((part) => oneWayAt(plain, part))).toEqual([null, [0, -1], [0, 1], [1, 0]]);
    const [grouped] = fromTiled(
      mapOf([{ type: 'group', ...marked('left'), layers: [row([1 + FLIP_X, 3])] }]),
    );
    expect([0, 1].map((part) => oneWayAt(grouped, part))).toEqual([
      [-1, 0],
      [0, -1],
    ]);
  });

  const gids = [1, 0, 2 + FLIP_X, 4];
  const bytes = Buffer.from(Uint32Array.from(gids).buffer);
  const packed = (data: Buffer, compression: string) =>
    row(gids, { encoding: 'base64', compression, data: data.toString('base64') });

  it.each([
    ['', bytes],
    ['zlib', deflateSync(bytes)],
    ['gzip', gzipSync(bytes)],
  ])('reads base64 with the compression "%s"', (compression, data) => {
    const shape = fromTiled(mapOf([packed(data, compression)]))[0].shape as TileMap;
    expect(gids.map((_, column) => shape.getTile(column, 0))).toEqual(gids);
  });

  it('refuses data that is cut short, corrupt or longer than the layer', () => {
    const good = deflateSync(bytes);
    for (const bad of [
      good.subarray(0, -6),
      Buffer.from(good.with(-1, 0)),
      deflateSync(bytes.subarray(4)),
      deflateSync(Buffer.alloc(1e6)),
    ])
      expectError(() => fromTiled(mapOf([packed(bad, 'zlib')])), 'INVALID_DATA', /"ground": data/);
  });

  it('joins the chunks of an infinite map, and keeps those that lie far apart in grids of their own', () => {
    const chunk = (x: number, y: number) => ({ x, y, width: 2, height: 2, data: [0, 0, 0, 1] });
    const layer = (...chunks: object[]) => mapOf([{ type: 'tilelayer', chunks, offsetx: 1 }]);
    const [near] = fromTiled(layer(chunk(-2, -4), chunk(2, 0)));
    expect([near.shape.type, ...near.pose.position]).toEqual(['tileMap', -31, -64]);
    expect(holds(near, -8, -40, 56, 24, 40, 24)).toEqual([true, true, false]);
    const [far] = fromTiled(layer(chunk(-2, -4), chunk(1e6, 1e6), chunk(2, 0), chunk(0, -1e6)));
    expect(holds(far, -8, -40, 56, 24, 16e6 + 24, 16e6 + 24, 24, 24 - 16e6, 8e6, 8e6)).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
    expect((far.shape as TileMap).partCount).toBeLessThan(100);
    expect(fromTiled(layer())).toEqual([]);
  });
});

describe('an object', () => {
  const one = (object: object, tileset = {}) =>
    fromTiled(mapOf([things({ x: 100, y: 200, ...object })], tileset))[0];

  it.each([
    [{ width: 8, height: 2 }, 'box', [100, 200, 108, 202]],
    [{ width: 8, height: 2, rotation: 90 }, 'box', [98, 200, 100, 208]],
    [{ width: 8, height: 2, rotation: -450 }, 'box', [100, 192, 102, 200]],
    [{ width: 8, height: 2, ellipse: true }, 'ellipse', [100, 200, 108, 202]],
    [{ width: 8, height: 8, ellipse: true }, 'circle', [100, 200, 108, 208]],
    [{ width: 2, height: 8, capsule: true }, 'capsule', [100, 200, 102, 208]],
    [{ width: 8, height: 2, capsule: true }, 'rounded', [100, 200, 108, 202]],
    [{ width: 0, height: 0 }, 'point', [100, 200, 100, 200]],
    [{ point: true }, 'point', [100, 200, 100, 200]],
    [{ polygon: points(0, 0, 5, 0, 0, -3), rotation: 180 }, 'polygon', [95, 200, 100, 203]],
    [{ polygon: points(0, 0, 4, 4, 4, 0, 0, 4) }, 'region', [100, 200, 104, 204]],
    [{ polyline: points(0, 0, 5, 0, 5, 3) }, 'chain', [100, 200, 105, 203]],
  ])('%j is a %s', (object, type, bounds) => {
    expect(one(object).shape.type).toBe(type);
    expectClose(boundsOf(one(object)), bounds);
  });

  it('shares its shape with those that draw its tile alike', () => {
    const drawings = [{ gid: 2 }, { gid: 2, x: 50 }, { gid: 2 + FLIP_X }, { gid: 2, width: 20 }, { gid: 4 }];
    const shapes = fromTiled(mapOf([things(...drawings)])).map(({ shape }) => shape);
    expect(shapes.map((shape) => shapes.indexOf(shape))).toEqual([0, 0, 2, 3, 4]);
  });

  it('turns clockwise about its position', () => {
    expectClose(one({ width: 4, height: 0, rotation: 30 }).pose.position, [100 + Math.sqrt(3), 201]);
  });

  it.each([
    [{ gid: 1 }, undefined, [100, 184, 116, 200]],
    [{ gid: 2 + FLIP_X, width: 32, height: 64 }, undefined, [116, 136, 132, 152]],
    [{ gid: 1, width: 32, height: 8 }, 'center', [84, 196, 116, 204]],
    [{ gid: 2, rotation: 90 }, 'topright', [96, 184, 100, 192]],
  ])('%j is its tile, aligned %s', (object, objectalignment, bounds) => {
    expectClose(boundsOf(one(object, { objectalignment })), bounds);
  });

  it('has the offsets of its groups, and is one-way as it is marked or as its layer is', () => {
    const objects = [{ rotation: 90 }, marked('right'), marked(false), { gid: 3 + FLIP_Y }, { text: {} }];
    const layer = { ...things(...objects), offsetx: 1, ...marked(true) };
    const bodies = fromTiled(mapOf([{ type: 'group', offsetx: 10, offsety: 20, layers: [layer] }]));
    expect(bodies.map(({ oneWay }) => oneWay)).toEqual([[-1, 0], [1, 0], null, [0, 1]]);
    expect([...bodies[0].pose.position]).toEqual([11, 20]);
  });

  it('takes what it leaves unsaid from its template, whose tileset lies beside that', () => {
    const object = {
      name: 'trap',
      gid: 11,
      width: 32,
      height: 32,
      properties: [
        { name: 'a', value: 1 },
        { name: 'b', value: 1 },
      ],
    };
    const templates = { 'kit/trap.tj': { object, tileset: { firstgid: 10, source: '../tiles/cave.tsj' } } };
    const map = mapOf([
      things({ id: 5, template: 'kit/trap.tj', x: 100, y: 200, properties: [{ name: 'b', value: 3 }] }),
    ]);
    const [body] = fromTiled(map, { templates, tilesets: { 'tiles/cave.tsj': TILESET } });
    expect(body).toMatchObject({
      name: 'trap',
      type: 'spike',
      id: 5,
      layer: 'things',
      properties: { hurts: 2, a: 1, b: 3 },
    });
    expect(boundsOf(body)).toEqual([100, 168, 116, 176]);
    expectError(() => fromTiled(map), 'INVALID_ARGUMENT', /object 5.*options\.templates\["kit\/trap\.tj"\]/);
  });
});

describe('fromTiled', () => {
  it('reads the layers and groups that are named, and opens only the files that they use', () => {
    const layers = [
      row([5], { name: 'sky' }),
      { type: 'imagelayer' },
      { type: 'group', name: 'solid', layers: [row([2]), things({ name: 'box' })] },
    ];
    const tilesets = [
      { firstgid: 1, source: 'cave.tsj' },
      { firstgid: 5, source: 'sky.tsj' },
    ];
    const map = { ...mapOf(layers), tilesets };
    const opened: string[] = [];
    const bodies = fromTiled(map, { layers: ['solid'], tilesets: (path) => (opened.push(path), TILESET) });
    expect([bodies.map(({ name }) => name), opened]).toEqual([['ground', 'box'], ['cave.tsj']]);
    expect(fromTiled(map, { tilesets: () => TILESET })).toHaveLength(3);
    expectError(() => fromTiled(map), 'INVALID_ARGUMENT', /"sky".*sky\.tsj/);
    expectError(() => fromTiled(map, { layers: ['Solid'] }), 'INVALID_ARGUMENT', /"Solid".*"solid"/);
  });

  const nested = (depth: number) => (depth === 0 ? row([1]) : { type: 'group', layers: [nested(depth - 1)] });
  it.each([
    [/isometric/, { ...mapOf([]), orientation: 'isometric' }],
    [/XML/, '<?xml version="1.0"?>'],
    [/JSON\.parse/, '{}'],
    [/map\.layers/, TILESET],
    [/tilewidth/, { ...mapOf([]), tilewidth: 0 }],
    [/zstd/, mapOf([row([1], { encoding: 'base64', compression: 'zstd' })])],
    [/base64/, mapOf([row([1], { encoding: 'base64', data: '*' })])],
    [/parallax/, mapOf([{ type: 'group', parallaxx: 0.5, layers: [row([1])] }])],
    [/"script"/, mapOf([{ type: 'script' }])],
    [/global id 5/, mapOf([row([5])])],
    [/Each tile/, mapOf([row([1.5])])],
    [/holds 1/, mapOf([row([1], { width: 2 })])],
    [/tiles/, mapOf([row([1], { width: 1e5, height: 1e5 })])],
    [/nested groups/, mapOf([nested(100)])],
    [/since 1\.2/, mapOf([row([1])], { tiles: {} })],
    [/"oneWay"/, mapOf([row([1], marked('sideways'))])],
    [
      /tile 0 of the tileset "cave".*differ in oneWay/,
      mapOf([row([1])], { tiles: [drawn(0, { width: 4, ...marked(true) }, { width: 4 })] }),
    ],
    [/isometric grid/, mapOf([row([2])], { grid: { orientation: 'isometric' } })],
    [/object 3: width/, mapOf([things({ id: 3, width: NaN })])],
    [/objects\[0\]/, mapOf([things(null as never)])],
  ])('refuses by name: %s', (message, map) => {
    expect(() => fromTiled(map)).toThrow(
      expect.objectContaining({ name: 'CaromError', message: expect.stringMatching(message) }),
    );
  });
});
