// Apart from the unit tests, whose bad input and stand-ins would teach the engine to box numbers.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomScene } from '#test/three';
import { kitFor } from '#test/world';
import { SceneLink } from '@carom/three';
import { describe, expect, it, vi } from 'vitest';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** How many bytes some work leaves in use. `external` counts typed arrays and WebAssembly memory. */
function bytesKeptBy(work) {
  const used = () => {
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const before = used();
  work();
  return used() - before;
}

function expectNoGarbage(runFrame) {
  const bytesPerFrame = () => {
    const before = getHeapStatistics().used_heap_size;
    for (let frame = 0; frame < 50; frame++) runFrame(frame);
    return (getHeapStatistics().used_heap_size - before) / 50;
  };
  // The engine optimises in its own time, and a round with a collection in it may measure anything.
  let quietRounds = 0;
  for (let round = 0; round < 300 && quietRounds < 3; round++) {
    quietRounds = Math.abs(bytesPerFrame()) < 100 ? quietRounds + 1 : 0;
  }
  expect(quietRounds).toBe(3);
}

describe('memory', () => {
  const [space, plane] = BOTH_DIMENSIONS;

  it('stays flat over a million adds and removes in a world', () => {
    const { ball, at } = kitFor(space);
    const world = new space.world.World();
    const bodies = Array.from({ length: 97 }, (_, i) => ({
      shape: ball(1),
      pose: at(i),
      static: i % 3 === 0,
    }));
    const churn = (count) => {
      for (let i = 0; i < count; i++) {
        const id = world.add(bodies[i % bodies.length]);
        if (id >= 100) world.remove(id - 100);
        if (i % 5000 === 0) world.update();
      }
    };
    churn(20_000);
    // Four bytes kept for each body would be four times this.
    expect(bytesKeptBy(() => churn(1_000_000))).toBeLessThan(1e6);
    expect(world.size).toBe(100);
  });

  it.each([
    ['SpatialHash', 3, space],
    ['Bvh', 2, plane],
  ])(
    'stays flat over a million inserts and deletes in a %s, in %i dimensions',
    (name, dimension, { broad }) => {
      const boxes = new broad[name]();
      const [pairs, ids] = [broad.createPairList(), broad.createIdList()];
      const box = new Float64Array(2 * dimension).fill(1, dimension);
      let id = 0;
      const churn = (count) => {
        for (const end = id + count; id < end; id++) {
          box[0] = id;
          box[dimension] = id + 1;
          boxes.set(id, box, { static: id % 3 === 0 });
          if (id >= 200) boxes.delete(id - 200);
          if (id % 70 === 0) boxes.query(ids, box);
          if (id % 150 === 0) boxes.pairs(pairs);
        }
      };
      churn(20_000);
      expect(bytesKeptBy(() => churn(1_000_000))).toBeLessThan(1e6);
      expect(boxes.pairs(pairs).count).toBe(199);
    },
  );

  it.each(['SpatialHash', 'Bvh'])(
    'is replaced as a %s grows, since growing it would detach a buffer',
    (name) => {
      const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow');
      const boxes = new space.broad[name]();
      const pairs = space.broad.createPairList();
      const row = Float64Array.from({ length: 6 * 60_000 }, (_, at) =>
        at % 3 === 0 ? Math.ceil(at / 6) : +(at % 6 > 3),
      );
      for (let count = 100; count <= 60_000; count = Math.ceil(1.5 * count)) {
        boxes.setAll(row.subarray(0, 6 * count));
        expect(boxes.pairs(pairs).count).toBe(count - 1);
      }
      expect(space.broad.usesSimd()).toBe(true);
      expect(grow).not.toHaveBeenCalled();
      grow.mockRestore();
    },
  );

  /** Balls and boxes in rows, each overlapping the next, and two sets of their poses a little apart. */
  function rows(api, count) {
    const { ball, block, pack } = kitFor(api);
    const world = new api.world.World();
    const shapes = [ball(1), block(1, 1), block(1, 1)];
    for (let i = 0; i < count; i++) world.add({ shape: shapes[i % 3] });
    // In the second set every tenth body has let go of the one before.
    const place = (i, shift) => pack(1.9 * i + 0.01 * shift + (i % 10 === 0 ? 0.3 * shift : 0));
    const takes = [0, 1].map((shift) =>
      Float64Array.from(Array.from({ length: count }, (_, i) => place(i, shift)).flat()),
    );
    return { world, takes };
  }

  it.each(
    BOTH_DIMENSIONS.flatMap((api) =>
      ['update', 'updateManifolds'].map((method) => [method, api.dimension, api]),
    ),
  )('is not allocated by a warm %s, in %i dimensions', (method, _, api) => {
    const { world, takes } = rows(api, 300);
    expectNoGarbage((frame) => {
      world.setPoses(takes[frame & 1]);
      world[method]();
    });
    expect(world.ended.count).toBe(29);
  });

  it('is not allocated by a warm sync of a three.js scene in which things move, turn and bend', () => {
    const scene = randomScene(createRandom(1));
    const link = new SceneLink(new space.world.World());
    link.add(scene);
    const turns = scene.children.map((child) => child.quaternion);
    const bone = scene.getObjectByProperty('isBone', true);
    expectNoGarbage((frame) => {
      scene.position.x = bone.position.y = 0.5 + (frame & 1);
      scene.quaternion.copy(turns[frame & 1]);
      link.sync();
    });
  });

  it.each(
    BOTH_DIMENSIONS.flatMap((api) =>
      ['castRay', 'castRayAll', 'castShape', 'castShapeAll'].map((method) => [method, api.dimension, api]),
    ),
  )('is not allocated by a warm %s, in %i dimensions', (method, dimension, api) => {
    const { ball, at } = kitFor(api);
    const { world, takes } = rows(api, 30);
    world.setPoses(takes[0]);
    const positions = [-3, -9, -9, -3, 9, -9, -3, 0, 9];
    if (dimension === 3) world.add({ shape: api.concave.triangleMesh({ positions }), static: true });
    const out = method.endsWith('All') ? api.world.createBodyHitList() : api.world.createBodyHit();
    const [probe, start] = [ball(0.25), at(-5)];
    const ways = [at(12.5, 0.1).position, at(1, 0.3).position];
    const options = { maxTime: 0.9 };
    let hits = 0;
    const cast = method.startsWith('castRay')
      ? (way) => world[method](out, start.position, way, options)
      : (way) => world[method](out, probe, start, way, options);
    expectNoGarbage(() => {
      for (let i = 0; i < 40; i++) hits += +cast(ways[i & 1]);
    });
    expect(hits).toBeGreaterThan(0);
  });

  it('is not allocated by warm edits to a mesh, which rebuild it, or to a heightfield', () => {
    const takes = [1, 2].map((step) =>
      new Float32Array(2700).map((_, i) => Math.sin(step * i * i) + ((i / 9) % 17)),
    );
    const mesh = space.concave.deformableMesh({ positions: takes[0] });
    const field = space.concave.heightfield({ heights: takes[0], rows: 50, columns: 54, cellSize: 1 });
    expectNoGarbage((frame) => {
      mesh.setPositions(takes[frame & 1]);
      field.setHeight(8, 8, frame);
    });
  });

  it.each(BOTH_DIMENSIONS)('is under 1 kB for a body in $dimension dimensions, pairs aside', (api) => {
    let world;
    const bytes = bytesKeptBy(() => {
      const scene = rows(api, 20_000);
      world = scene.world;
      world.setPoses(scene.takes[0].map((x) => 2 * x));
      expect(world.update()).toHaveLength(0);
    });
    expect(bytes / world.size).toBeLessThan(1000);
  });

  it.each(['clear', 'remove'])('is given back by a crowded world after %s', (method) => {
    const shape = kitFor(space).ball(1);
    const world = new space.world.World();
    const crowded = bytesKeptBy(() => {
      for (let i = 0; i < 400; i++) world.add({ shape });
      expect(world.update().length).toBe(79_800);
    });
    const freed = -bytesKeptBy(() => {
      if (method === 'clear') return world.clear();
      for (let id = 2; id < 400; id++) world.remove(id);
      world.update();
    });
    expect(crowded / 79_800).toBeLessThan(600);
    expect(freed / crowded).toBeGreaterThan(0.9);
  });

  it('is given back by 10,000 worlds that are dropped', () => {
    const { ball, at } = kitFor(plane);
    const bodies = [0, 1].map((x) => ({ shape: ball(1), pose: at(x) }));
    let contacts = 0;
    const makeWorlds = (count) => {
      for (let i = 0; i < count; i++) {
        const world = new plane.world.World();
        for (const body of bodies) world.add(body);
        contacts += world.update().length;
      }
    };
    makeWorlds(500);
    expect(bytesKeptBy(() => makeWorlds(10_000))).toBeLessThan(2e6);
    expect(contacts).toBe(10_500);
  });
});
