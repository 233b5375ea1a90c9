// What every factory does with its record: a key that it does not know is refused, and points may be interleaved.
import { describe, expect, it } from 'vitest';
import { validArguments } from '#test/calls';
import { BOTH_DIMENSIONS } from '#test/packages';

const plain = (value) => JSON.parse(JSON.stringify(value));

/** Adds keys such as an editor stores, to a shape's JSON and to every record within it. */
function withExtras(value) {
  if (Array.isArray(value)) return value.map(withExtras);
  if (typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([key, item]) => [key, withExtras(item)]);
  return { name: 'rock', ...('points' in value && { offset: 3 }), ...Object.fromEntries(entries) };
}

describe.each(BOTH_DIMENSIONS)('records in $dimension dimensions', (carom) => {
  const { dimension, math, shapes, concave, queries, broad, world } = carom;
  const cube = shapes.box({ halfExtents: [1, 1, 1].slice(0, dimension) });
  const calls = validArguments(carom, cube, cube);
  const factories = [shapes, concave]
    .flatMap(Object.entries)
    .filter(([name]) => name in calls && name !== 'shapeFromJSON')
    .filter(([name]) => calls[name]()[0]?.constructor === Object)
    .map(([name, make]) => ({ name, make, record: calls[name]()[0] }));

  it('has factories to try', () => expect(factories.length).toBeGreaterThan(15));

  it.each(factories)('$name refuses a key that it does not know', ({ make, record }) => {
    expect(() => make({ ...record, colour: 'red' })).toThrow(/unknown key "colour"/);
    expect(() => make({ ...record, type: 'static' })).toThrow(/unknown key "type"/);
  });

  it.each(factories.filter(({ name }) => name !== 'convex'))(
    '$name opens from JSON with extra keys',
    ({ make, record }) => {
      const stored = plain(make(record));
      expect(plain(concave.shapeFromJSON(withExtras(stored)))).toEqual(plain(concave.shapeFromJSON(stored)));
    },
  );

  it.runIf(dimension === 2)("opens a tile map's JSON with extra keys in its palette", () => {
    const palette = [null, { oneWay: [0, 1] }];
    const stored = plain(concave.tileMap({ tiles: [1], columns: 1, tileSize: 1, palette }));
    const named = { ...stored, palette: [null, { ...stored.palette[1], name: 'ledge' }] };
    expect(plain(concave.shapeFromJSON(named))).toEqual(stored);
  });

  it("takes a shape's own JSON as its record", () => {
    expect(plain(shapes.box(plain(cube)))).toEqual(plain(cube));
  });

  it('refuses an unknown key in a constructor, add and setOptions, and changes nothing', () => {
    const scene = new world.World();
    const id = scene.add({ shape: cube });
    const position = [5, 0, 0].slice(0, dimension);
    expect(() => scene.add({ shape: cube, position })).toThrow(/"position". Did you mean "pose"/);
    expect(() => scene.setOptions(id, { static: true, isTrigger: true })).toThrow(/Did you mean "sensor"/);
    expect([scene.size, scene.getOptions(id).static]).toEqual([1, false]);
    for (const call of [
      () => new world.World({ broadphase: new broad.Bvh() }),
      () => new world.Character(scene, { shape: cube, position }),
      () => new broad.Bvh({ cellSize: 1 }),
      () => new broad.SpatialHash({ size: 1 }),
      () => queries.createQueries({ narrowPhase: [] }),
      () => concave.compound({ children: [{ shape: cube, position }] }),
      () => concave.massProperties(cube, { mass: 2 }),
      () => shapes.fitBox(position, { step: 3 }),
    ]) {
      expect(call).toThrow(/unknown key/);
    }
  });

  it('refuses coordinates for a point, which has none', () => {
    for (const place of [[1, 2, 3], { x: 1, y: 2 }])
      expect(() => shapes.point(place)).toThrow(/a pose places it/);
  });

  const layout = { stride: dimension + 2, offset: 1 };
  /** The last point has nothing after it. */
  const interleave = (points) =>
    points
      .flat()
      .flatMap((x, i) => (i % dimension ? [x] : [NaN, NaN, x]))
      .slice(1);

  it.each(factories.filter(({ record }) => record.points ?? record.positions))(
    '$name reads interleaved points',
    ({ make, record }) => {
      const key = record.points ? 'points' : 'positions';
      const holes = record.holes && { holes: record.holes.map(interleave) };
      expect(plain(make({ ...record, [key]: interleave(record[key]), ...holes, ...layout }))).toEqual(
        plain(make(record)),
      );
    },
  );

  it('fits and measures interleaved points', () => {
    const [points] = calls.fitBox();
    for (const call of [
      shapes.fitBox,
      shapes.fitCapsule,
      shapes.fitSphere ?? shapes.fitCircle,
      (...given) => shapes.centroid(new Float64Array(dimension), ...given),
      (...given) => math.aabbFromPoints(math.createAabb(), ...given),
    ]) {
      expect(plain(call(interleave(points), layout))).toEqual(plain(call(points)));
      expect(() => call(points, layout)).toThrow(/flat, to have a stride or offset/);
    }
  });
});
