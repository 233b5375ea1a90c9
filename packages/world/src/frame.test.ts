import { expectClose, expectError } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomBody, randomPose } from '#test/shapes';
import { kitFor, plainBroadPhase } from '#test/world';
import { describe, expect, it } from 'vitest';

describe.each(BOTH_DIMENSIONS)('a frame in $dimension dimensions', (api) => {
  const { dimension, queries } = api;
  const { World, createIdList, createPose } = api.world;
  const { ball, block, floor, at, pairsOf } = kitFor(api);
  const SPREAD = dimension === 3 ? 3 : 5;
  const SETUPS = [
    { name: 'a spatial hash', make: () => new api.broad.SpatialHash(), maxDistance: 0 },
    { name: 'a BVH', make: () => new api.broad.Bvh(), maxDistance: 0.25 },
    { name: 'a filter', make: () => new api.broad.Bvh(), maxDistance: 0.05, hasFilter: true },
    { name: 'a plain broad phase', make: () => plainBroadPhase(dimension), maxDistance: 0.1 },
  ];

  const packed = ({ position, rotation }) =>
    dimension === 3 ? [...position, ...rotation] : [...position, Math.atan2(rotation[1], rotation[0])];

  /** Edits a world at random, and keeps a plain record of what it should hold. */
  class Editor {
    bodies = new Map();
    serial = 0;
    salt = 0;

    constructor({ make, maxDistance, hasFilter = false }) {
      this.filter = (a, b) => !hasFilter || (a + b + this.salt) % 7 !== 0;
      this.world = new World({
        broadPhase: make(),
        maxDistance,
        filter: hasFilter ? this.filter : undefined,
      });
    }

    edit(random) {
      const { world, bodies } = this;
      const anyShape = () => {
        const kind = random.next();
        if (kind < 0.04) return floor();
        if (kind > 0.08) return randomBody(random, dimension).shape;
        return api.concave.compound({
          children: [-1, 1].map((x) => ({ shape: block(0.6, 0.4), pose: at(x) })),
        });
      };
      const anyOptions = () => ({
        static: random.next() < 0.3,
        sensor: random.next() < 0.15,
        group: random.pick([1, 1, 3, 2 ** 31]),
        mask: random.pick([0xffffffff, 0xffffffff, 1, 0xfffffffe]),
      });
      const add = (id?) => {
        const body = { id, shape: anyShape(), pose: randomPose(random, dimension, SPREAD), ...anyOptions() };
        body.id = world.add(body);
        bodies.set(body.id, { ...body, serial: this.serial++ });
      };
      const remove = ({ id }) => bodies.delete(id) && world.remove(id);
      const nudge = (body) => {
        const position = body.pose.position.map((x) => x + random.range(-0.2, 0.2));
        return (body.pose =
          random.next() < 0.2 ? randomPose(random, dimension, SPREAD) : { ...body.pose, position });
      };
      const changes = [
        remove,
        (body) => (remove(body), add(body.id)),
        (body) => world.setPose(body.id, nudge(body)),
        (body) => world.setShape(body.id, (body.shape = anyShape())),
        (body) => {
          const options = anyOptions();
          Object.assign(body, options);
          world.setOptions(body.id, options);
        },
        () => this.salt++,
        () => {
          const share = random.pick([0.1, 0.4, 1]);
          const some = [...bodies.values()].filter(() => random.next() < share);
          const poses = some.flatMap((body) => packed(random.next() < 0.99 ? nudge(body) : body.pose));
          world.setPoses(
            poses,
            some.map(({ id }) => id),
          );
        },
      ];
      while (bodies.size < 30) add(random.next() < 0.3 ? 1000 + random.int(2 ** 32 - 1000) : undefined);
      for (let i = random.int(5); i > 0; i--) random.pick(changes)(random.pick([...bodies.values()]));
    }

    clear() {
      this.world.clear();
      this.bodies.clear();
    }
  }

  /** Tests every pair. A touch is named by the bodies' serial numbers too, since an id may come back. */
  function allPairs({ bodies, filter }, maxDistance) {
    const contact = queries.createContact();
    const sorted = [...bodies.values()].sort((p, q) => p.id - q.id);
    const contacts = [];
    const touching = new Map();
    for (const [i, p] of sorted.entries()) {
      for (const q of sorted.slice(i + 1)) {
        if ((p.static && q.static) || !(p.group & q.mask && q.group & p.mask) || !filter(p.id, q.id))
          continue;
        if (p.shape.kind === 'halfSpace' && q.shape.kind === 'halfSpace') continue;
        if (!queries.contact(contact, p.shape, p.pose, q.shape, q.pose, { maxDistance })) continue;
        if (!p.sensor && !q.sensor) contacts.push({ a: p.id, b: q.id, p, q, distance: contact.distance });
        if (contact.distance <= 0) touching.set(`${p.serial} ${q.serial}`, [p.id, q.id]);
      }
    }
    return { contacts, touching };
  }

  /** A batch as a record for each point. */
  function pointsOf(batch) {
    const vector = (numbers, i) => [...numbers.subarray(i * dimension, (i + 1) * dimension)];
    return Array.from({ length: batch.count }, (_, i) =>
      Array.from({ length: batch.starts[i + 1] - batch.starts[i] }, (_, j) => {
        const k = batch.starts[i] + j;
        return {
          a: batch.bodies[2 * i],
          b: batch.bodies[2 * i + 1],
          normal: vector(batch.normals, i),
          pointA: vector(batch.pointsA, k),
          pointB: vector(batch.pointsB, k),
          distance: batch.distances[k],
          partA: batch.partsA[k],
          partB: batch.partsB[k],
          id: batch.ids[k],
          previous: batch.previous[k],
        };
      }),
    ).flat();
  }

  const missingFrom = (these, those) => [...these].filter(([key]) => !those.has(key)).map(([, pair]) => pair);
  const isConsistent = ({ normal, pointA, pointB, distance }) =>
    [...normal].every((x, axis) => Math.abs(pointB[axis] - pointA[axis] - x * distance) < 1e-3);

  it.each(SETUPS)('equals all-pairs testing over random changes, with $name', (setup) => {
    const random = createRandom(setup.name.length);
    const editor = new Editor(setup);
    const { world, bodies } = editor;
    let before = new Map();
    let events = 0;
    for (let frame = 0; frame < 70; frame++) {
      if (frame === 40) editor.clear();
      editor.edit(random);
      const { contacts, touching } = allPairs(editor, setup.maxDistance);
      if (frame % 20 >= 14) {
        const points = pointsOf(world.updateManifolds());
        expect([...new Set(pairsOf(points))]).toEqual(pairsOf(contacts));
        expect(points.filter((point) => !isConsistent(point))).toEqual([]);
        for (const { a, b, p, q, distance } of contacts) {
          if (p.shape.kind === 'composite' || q.shape.kind === 'composite') continue;
          const own = points.filter((point) => point.a === a && point.b === b);
          expectClose([Math.min(...own.map((point) => point.distance))], [distance], 1e-5);
        }
      } else {
        const found = world.update();
        expect(pairsOf(found)).toEqual(pairsOf(contacts));
        const isRight = (contact, i) =>
          Math.abs(contact.distance - contacts[i].distance) < 1e-5 && isConsistent(contact);
        expect(found.filter((contact, i) => !isRight(contact, i))).toEqual([]);
      }
      expect([...world.began]).toEqual(missingFrom(touching, before));
      expect([...world.ended]).toEqual(missingFrom(before, touching));
      const ids = [...bodies.keys()].sort((a, b) => a - b);
      expect([...world.ids(createIdList())]).toEqual(ids);
      expect(ids.map((id) => [...world.touching(createIdList(), id)])).toEqual(
        ids.map((id) =>
          [...touching.values()].filter((pair) => pair.includes(id)).map(([a, b]) => a + b - id),
        ),
      );
      events += world.ended.count;
      before = touching;
    }
    expect(events).toBeGreaterThan(50);
  });

  it.each([0, 0.1])("gives a new pair the pair query's manifold to the bit, within %d", (maxDistance) => {
    const random = createRandom(11);
    const world = new World({ maxDistance });
    const bodies = Array.from({ length: 80 }, (_, i) => ({
      shape: i === 40 ? floor() : randomBody(random, dimension).shape,
      pose: randomPose(random, dimension, SPREAD),
    }));
    for (const body of bodies) world.add(body);
    const list = queries.createManifoldList();
    const expected = bodies.flatMap((p, a) =>
      bodies.flatMap((q, b) => {
        if (a >= b || !queries.manifolds(list, p.shape, p.pose, q.shape, q.pose, { maxDistance })) return [];
        const [manifold] = list;
        return manifold.points.slice(0, manifold.count).map((point) => ({
          ...point,
          a,
          b,
          normal: [...manifold.normal],
          pointA: [...point.pointA],
          pointB: [...point.pointB],
          previous: -1,
        }));
      }),
    );
    expect(expected.length).toBeGreaterThan(100);
    expect(pointsOf(world.updateManifolds())).toEqual(expected);
  });

  it('forgets the manifolds of an update that threw', () => {
    let callsLeft = Infinity;
    const manifold = (...args) => {
      if (callsLeft-- === 0) throw new Error('on purpose');
      return api.gjk.gjkEpa.manifold(...args);
    };
    const world = new World({ narrowPhases: [{ ...api.gjk.gjkEpa, manifold }] });
    for (const x of [0, 1.5, 10, 11.5]) world.add({ shape: ball(1), pose: at(x) });
    world.updateManifolds();
    const before = world.snapshot();
    world.setPose(1, at(1));
    world.setPose(3, at(11));
    callsLeft = 1;
    expect(() => world.updateManifolds()).toThrow('on purpose');
    world.restore(before);
    expect(pointsOf(world.updateManifolds())).toMatchObject([
      { a: 0, b: 1, distance: -0.5, previous: 0 },
      { a: 2, b: 3, distance: -0.5, previous: 1 },
    ]);
  });

  it('names the same point of the last batch in previous, and -1 where there is none', () => {
    const random = createRandom(5);
    const editor = new Editor(SETUPS[1]);
    const shapeNumbers = new Map();
    const nameOf = (id) => {
      const { serial, shape } = editor.bodies.get(id);
      if (!shapeNumbers.has(shape)) shapeNumbers.set(shape, shapeNumbers.size);
      return `${serial}:${shapeNumbers.get(shape)}`;
    };
    let last = [];
    const counts = { old: 0, fresh: 0 };
    for (let frame = 0; frame < 60; frame++) {
      editor.edit(random);
      const points = pointsOf(editor.world.updateManifolds());
      const keys = points.map(({ a, b, id }) => `${nameOf(a)} ${nameOf(b)} ${id}`);
      expect(points.map(({ previous }) => last[previous])).toEqual(
        keys.map((key) => last.find((old) => old === key)),
      );
      for (const { previous } of points) counts[previous < 0 ? 'fresh' : 'old']++;
      last = keys;
    }
    expect(Math.min(counts.old, counts.fresh)).toBeGreaterThan(100);
  });

  it.each(SETUPS)('repeats to the bit after each restore, with $name', (setup) => {
    const editor = new Editor(setup);
    const { world } = editor;
    const play = (seed, frames) => {
      const random = createRandom(seed);
      return Array.from({ length: frames }, (_, frame) => {
        const held = [...world.ids(createIdList())].map((id) => [
          id,
          world.getOptions(id),
          [...world.getPose(createPose(), id).position],
          [...world.touching(createIdList(), id)],
        ]);
        const events = [[...world.began], [...world.ended]];
        const found =
          (seed + frame) % 8 < 4 ? pointsOf(world.updateManifolds()) : structuredClone(world.update());
        if (random.next() < 0.1) editor.clear();
        editor.edit(random);
        return { held, events, found };
      });
    };
    const mark = () => {
      const { serial, salt, bodies } = editor;
      const copies = [...bodies.values()].map((body) => ({ ...body }));
      const snapshot = world.snapshot();
      return () => {
        world.restore(snapshot);
        Object.assign(editor, {
          serial,
          salt,
          bodies: new Map(copies.map((body) => [body.id, { ...body }])),
        });
      };
    };

    const stretches = [1, 2, 3, 4].map((seed) => ({ seed, rewind: mark(), frames: play(seed, 8) }));
    expect(stretches.flatMap(({ frames }) => frames.flatMap(({ found }) => found)).length).toBeGreaterThan(
      100,
    );
    for (const { seed, rewind, frames } of [2, 0, 3, 1, 2].map((i) => stretches[i])) {
      rewind();
      play(seed + 10, 2);
      rewind();
      expect(play(seed, 8)).toEqual(frames);
    }
  });

  it("restores nothing but the world's own snapshot", () => {
    const [world, other] = [new World(), new World()];
    world.add({ shape: ball(1) });
    for (const wrong of [undefined, { ...world.snapshot() }, other.snapshot()]) {
      expectError(() => world.restore(wrong), 'INVALID_ARGUMENT', /snapshot/);
    }
    expect(world.size).toBe(1);
  });

  it('refuses more pairs than its limit, and goes on once they are fewer', () => {
    const world = new World();
    const shape = ball(1);
    for (const x of [10, 11]) world.add({ shape, pose: at(x) });
    const contacts = world.update();
    // 2,830 bodies make 4,003,035 pairs.
    const crowd = Array.from({ length: 2830 }, () => world.add({ shape }));
    expectError(() => world.update(), 'LIMIT_EXCEEDED', /4003036 pairs.*4000000/);
    expect([pairsOf(contacts), ...world.began]).toEqual([['0 1'], [0, 1]]);
    for (const id of crowd.slice(2)) world.remove(id);
    expect([pairsOf(world.update()), ...world.began, ...world.ended]).toEqual([
      ['0 1', '2 3'],
      [2, 3],
    ]);
  });

  it.each(['update', 'updateManifolds'])('keeps its pairs when %s gives memory back', (method) => {
    const world = new World();
    const shape = ball(1);
    for (const x of [10, 11]) world.add({ shape, pose: at(x) });
    const crowd = Array.from({ length: 100 }, () => world.add({ shape }));
    world[method]();
    for (const id of crowd) world.remove(id);
    const found = method === 'update' ? world.update() : pointsOf(world.updateManifolds());
    expect(found).toMatchObject([
      { a: 0, b: 1, distance: -1, ...(method === 'update' ? {} : { previous: 0 }) },
    ]);
    expect([found[0].pointA[0], world.began.count, world.ended.count]).toEqual([11, 0, 4950]);
  });

  it('lets the last contacts be read after a clear that gives memory back, and then ends them', () => {
    const world = new World();
    for (let i = 0; i < 100; i++) world.add({ shape: ball(1), pose: at(i / 128) });
    const contacts = world.update();
    world.clear();
    expect(contacts.filter(({ a, pointA }) => pointA[0] === 1 + a / 128)).toHaveLength(4950);
    expect([world.update().length, world.ended.count]).toEqual([0, 4950]);
  });
});
