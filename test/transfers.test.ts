// What Carom hands to a user shares no buffer, so transferring it to a worker harms nothing else.
import { describe, expect, it } from 'vitest';
import { validArguments } from '#test/calls';
import { BOTH_DIMENSIONS } from '#test/packages';

/** The typed arrays that a user can reach in a result. Of a shape, only those that its interface names. */
function arraysIn(value, found = new Set<ArrayBufferView>()) {
  if (ArrayBuffer.isView(value)) return found.add(value);
  if (typeof value !== 'object' || value === null) return found;
  const items = 'kind' in value ? [value.polytope, value.boundingBall, value.normal] : Object.values(value);
  for (const item of items) arraysIn(item, found);
  return found;
}

const transfer = (...arrays) => structuredClone(0, { transfer: arrays.map(({ buffer }) => buffer) });
const copyOf = (value) => JSON.parse(JSON.stringify(value));

describe.each(BOTH_DIMENSIONS)('transfers in $dimension dimensions', (carom) => {
  const { dimension, math, core, shapes, concave, queries, broad, world } = carom;
  const vector = (...values) => values.slice(0, dimension);
  const at = (x) => math.createPose(vector(x, 0, 0));
  const cube = () => shapes.box({ halfExtents: vector(1, 1, 1) });

  function crowd() {
    const scene = new world.World();
    for (let i = 0; i < 40; i++) scene.add({ shape: cube(), pose: at(1.5 * i) });
    return scene;
  }

  it('gives every array of every result a buffer of its own', () => {
    const calls = validArguments(carom, cube(), cube());
    const seen = new Map();
    for (const [name, call] of [math, core, shapes, concave, queries, broad, world].flatMap(Object.entries)) {
      const makesRecord = /^create(?!Queries)/.test(name);
      if (!(name in calls || makesRecord) || /supports|moveAndSlide/.test(name)) continue;
      for (let turn = 0; turn < 2; turn++) {
        // A wrapper holds the shape that it wraps, so each call gets new ones.
        const args = validArguments(carom, cube(), cube())[name]?.() ?? [];
        if (name === 'selfIntersections') continue;
        for (const array of arraysIn([call(...args), args[0]])) {
          expect(seen.get(array.buffer), name).toBeUndefined();
          expect(array.byteLength, name).toBe(array.buffer.byteLength);
          seen.set(array.buffer, name);
        }
      }
    }
    expect(seen.size).toBeGreaterThan(300);
  });

  it('leaves other poses and shapes whole', () => {
    const [kept, given] = [0, 1].map(() => ({ shape: cube(), pose: at(1.5), cache: core.createPairCache() }));
    transfer(...arraysIn(given));
    const found = core.createContact();
    queries.contact(found, kept.shape, kept.pose, cube(), at(0), { cache: kept.cache });
    expect(found.distance).toBe(-0.5);
  });

  it("leaves a world's other contacts whole, and its next update", () => {
    const [scene, twin] = [crowd(), crowd()];
    const [first, ...others] = scene.update();
    transfer(first.normal, first.pointA, scene.began.ids, scene.ended.ids);
    expect(copyOf(others)).toEqual(copyOf(twin.update().slice(1)));
    scene.restore(scene.snapshot());
    transfer(scene.began.ids);
    for (const x of [-9, 0, -9, 0]) {
      for (const each of [scene, twin]) each.setPose(0, at(x));
      expect(copyOf(scene.update())).toEqual(copyOf(twin.update()));
      expect([...scene.began, ...scene.ended]).toEqual([[0, 1]]);
    }
  });

  it.each(['bodies', 'starts', 'distances', 'ids'])(
    'makes the manifolds again after their %s are transferred',
    (key) => {
      const scene = crowd();
      const depths = ({ distances, starts, count }) => [count, ...distances.subarray(0, starts[count])];
      const batch = scene.updateManifolds();
      const expected = depths(batch);
      expect(expected[0]).toBe(39);
      transfer(batch[key]);
      scene.restore(scene.snapshot());
      for (let frame = 0; frame < 3; frame++) {
        const next = scene.updateManifolds();
        expect(depths(next)).toEqual(expected);
        transfer(next[key]);
      }
    },
  );

  it.each(['position', 'groundNormal', 'point', 'normal'])(
    "goes on moving a character after its move's %s is transferred",
    (key) => {
      const [hero, twin] = [0, 1].map(
        () => new world.Character(crowd(), { shape: cube(), pose: math.createPose(vector(3, 3, 0)) }),
      );
      for (let frame = 0; frame < 3; frame++) {
        const [move, expected] = [hero, twin].map((each) => each.move(vector(0.1, -2, 0)));
        expect(copyOf(move)).toEqual(copyOf(expected));
        transfer(move[key] ?? move.contacts.contacts[0][key]);
      }
    },
  );

  it('fills a list again after its ids are transferred', () => {
    const scene = crowd();
    const list = scene.ids(core.createIdList());
    transfer(list.ids);
    expect(scene.ids(list).count).toBe(40);
  });
});
