import threads from 'node:worker_threads';
import { lumpyTorus } from '#test/meshes';
import { createRandom } from '#test/random';
import { MAX_UNCUT } from '@carom/broad-phase/internal';
import {
  compound,
  deformableMesh,
  heightfield,
  serializeMesh,
  transformed,
  triangleMesh,
} from '@carom/concave';
import { CaromError, createPose } from '@carom/core';
import { decompose } from '@carom/decompose';
import { castRays, containsPoint } from '@carom/queries';
import { box, capsule, halfSpace, hull, sphere } from '@carom/shapes';
import { circle } from '@carom/shapes/2d';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { createPool } from './index.js';
import { RAYS_PER_TASK } from './worker/rays.js';

const random = createRandom(18);
const small = lumpyTorus(600);
const large = lumpyTorus(1.05 * MAX_UNCUT);
const largeMesh = triangleMesh(large);
const pose = createPose([0.1, 0.2, 0.3], [0.1, 0.7, 0.2, 0.6]);
const SHEAR = [1, 0.2, 0, 0, 0, 0.8, 0, 0, 0.1, 0, -1.1, 0, 0.3, 0, 0, 1];

/** The workers that have been started, and what they have been posted. */
const started = [];
const posted = [];
const { Worker } = threads;
threads.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    started.push(this);
  }
  postMessage(message, transfer) {
    posted.push({ message, transfer });
    super.postMessage(message, transfer);
  }
};
const pool = createPool({ workers: 3 });

afterEach(() => void vi.unstubAllGlobals());
afterAll(() => {
  threads.Worker = Worker;
  return pool.close();
});

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

function expectSameMesh(mesh, expected) {
  expect(Buffer.from(serializeMesh(mesh)).equals(Buffer.from(serializeMesh(expected)))).toBe(true);
  expect(bytesOf(mesh.tree.links).equals(bytesOf(expected.tree.links))).toBe(true);
  expect([mesh.localBounds, mesh.tree.origin]).toEqual([expected.localBounds, expected.tree.origin]);
}

function raysOf(count) {
  const rays = new Float64Array(6 * count);
  for (let i = 0; i < count; i++) {
    const from = random.vector(3, -4, 4);
    rays.set([...from, ...random.vector(3, -2, 2).map((to, axis) => to - from[axis])], 6 * i);
  }
  return rays;
}

/** Takes the expected answer before it returns, so the shape may be changed while the pool works. */
async function expectSameRays(shape, rays = raysOf(100), options = {}) {
  const count = rays.length / 6;
  const [times, expectedTimes] = [new Float64Array(count), new Float64Array(count)];
  const [parts, expectedParts] = [new Int32Array(count), new Int32Array(count)];
  const hits = castRays(expectedTimes, rays, shape, pose, { ...options, outParts: expectedParts });
  expect(hits).toBeGreaterThan(0);
  expect(await pool.castRays(times, rays, shape, pose, { ...options, outParts: parts })).toBe(hits);
  expect(bytesOf(times).equals(bytesOf(expectedTimes))).toBe(true);
  expect(bytesOf(parts).equals(bytesOf(expectedParts))).toBe(true);
}

async function expectSameError(call, pooled, args) {
  const expected = await (async () => call(...args))().catch((error) => error);
  const error = await pooled(...args).catch((error) => error);
  expect(expected).toBeInstanceOf(CaromError);
  expect(error).toBeInstanceOf(CaromError);
  expect([error.code, error.message]).toEqual([expected.code, expected.message]);
}

function expectProgress(fractions) {
  expect(fractions.length).toBeGreaterThan(3);
  expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
  expect(fractions[0]).toBeGreaterThan(0);
  expect(fractions.at(-1)).toBe(1);
}

describe('triangleMesh', () => {
  it('gives the bytes of the synchronous build, with progress, and transfers no buffer', async () => {
    const fractions = [];
    posted.length = 0;
    expectSameMesh(await pool.triangleMesh(large, { onProgress: (x) => fractions.push(x) }), largeMesh);
    expectProgress(fractions);
    expect(posted.filter(({ message }) => message.m === 'help')).toHaveLength(2);
    expect(posted.flatMap(({ transfer }) => transfer).every((x) => x instanceof MessagePort)).toBe(true);
  });

  it('gives them on one worker, and with no shared memory on the calling thread', async () => {
    vi.stubGlobal('crossOriginIsolated', false);
    const lone = createPool({ workers: 1 });
    expectSameMesh(await lone.triangleMesh(large), largeMesh);
    await lone.close();
  });

  const vertices = Array.from({ length: small.positions.length / 3 }, (_, i) => [
    ...small.positions.subarray(3 * i, 3 * i + 3),
  ]);
  it.each(
    Object.entries({
      'plain arrays': { positions: [...small.positions], indices: [...small.indices] },
      objects: {
        positions: vertices.map(([x, y, z]) => ({ x, y, z })),
        indices: Uint16Array.from(small.indices),
      },
      soup: { positions: Float32Array.from([...small.indices].flatMap((i) => vertices[i])), indices: null },
      interleaved: {
        ...small,
        positions: Float32Array.from(vertices.flatMap((v) => [9, ...v, 9])),
        stride: 5,
        offset: 1,
      },
      'distant float64': { ...small, positions: Float64Array.from(small.positions, (x) => x + 1e7 / 3) },
      'a Buffer': { positions: Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 0]) },
      'its own JSON': triangleMesh({ ...small, solid: true }).toJSON(),
    }),
  )('reads %s', async (_, options) =>
    expectSameMesh(await pool.triangleMesh(options), triangleMesh(options)),
  );

  it('makes a solid with a hole and a cavity', async () => {
    const count = small.positions.length / 3;
    const core = small.positions.map((x, i) => (i % 3 === 1 ? 0.3 * x : x));
    for (let i = 0; i < core.length; i += 3) {
      const scale = 0.3 + 2.1 / Math.hypot(core[i], core[i + 2]);
      core[i] *= scale;
      core[i + 2] *= scale;
    }
    const options = {
      positions: Float32Array.of(...small.positions, ...core),
      indices: Uint32Array.of(...small.indices.subarray(6), ...small.indices.map((i) => i + count)),
      solid: true,
    };
    const [mesh, expected] = [await pool.triangleMesh(options), triangleMesh(options)];
    expectSameMesh(mesh, expected);
    const points = [[3, 0, 0], [3, 0.6, 0], ...Array.from({ length: 500 }, () => random.vector(3, -4, 4))];
    const inside = (shape) => points.map((point) => containsPoint(point, shape, createPose()));
    expect(inside(mesh).slice(0, 2)).toEqual([false, true]);
    expect(inside(mesh)).toEqual(inside(expected));
  });

  it.each([true, false])(
    'takes the arrays as they are at the call, even if it waits (isolated: %s)',
    async (isolated) => {
      vi.stubGlobal('crossOriginIsolated', isolated);
      const { positions, indices } = lumpyTorus(12_000);
      const shared = new Float32Array(new SharedArrayBuffer(positions.byteLength));
      shared.set(positions);
      const inputs = [shared, ...Array.from({ length: 5 }, () => positions.slice())];
      const meshes = inputs.map((input) => pool.triangleMesh({ positions: input, indices }));
      for (const input of inputs) input.fill(NaN);
      const expected = triangleMesh({ positions, indices });
      for (const mesh of await Promise.all(meshes)) expectSameMesh(mesh, expected);
    },
  );

  it.each([
    undefined,
    {},
    { ...small, soild: true },
    { ...small, solid: () => true },
    { ...small, stride: {} },
    { ...small, indices: new Uint32Array(0) },
    { ...small, indices: Uint32Array.of(0, 1, 1e6) },
    { ...large, positions: large.positions.with(9000, NaN) },
    { positions: [0, 0, 0, 1, 0, 0, 0, '1', 0] },
    { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), solid: true },
  ])('refuses bad input as triangleMesh does (%#)', (options) =>
    expectSameError(triangleMesh, pool.triangleMesh, [options]),
  );
});

describe('castRays', () => {
  const solid = triangleMesh({ ...small, solid: true });
  const gem = hull({ points: Array.from({ length: 40 }, () => random.vector(3, -2, 2)) });
  const terrain = () =>
    heightfield({ heights: random.vector(100, -1, 1), rows: 10, columns: 10, cellSize: [0.5, 0.4] });
  const at = (shape) => ({ shape, pose: createPose(random.vector(3, -1, 1), random.vector(4, 0.1, 1)) });

  it.each(
    Object.entries({
      sphere: sphere({ radius: 2 }),
      'half-space': halfSpace({ normal: [1, 2, 3] }),
      hull: gem,
      'sheared capsule': transformed({ shape: capsule({ radius: 1, halfHeight: 1 }), matrix: SHEAR }),
      'solid mesh': solid,
      heightfield: terrain(),
      compound: compound({ children: [at(gem), at(box({ halfExtents: [2, 0.2, 1] }))] }),
      nest: compound({ children: [at(solid), at(transformed({ shape: solid, matrix: SHEAR })), at(gem)] }),
    }),
  )('answers for a %s to the bit', async (_, shape) => {
    await expectSameRays(shape);
    await expectSameRays(shape, Array.from(raysOf(100)), { solid: false, maxTime: 1 });
  });

  it('hits from touch only if asked to', async () => {
    const leave = (touching) =>
      pool.castRays([0], [0, 2, 0, 0, 1, 0], sphere({ radius: 2 }), createPose(), { touching });
    expect([await leave(false), await leave(true)]).toEqual([0, 1]);
  });

  it('shares a large batch, and sends a mesh once however it is wrapped', async () => {
    const rays = raysOf(3.5 * RAYS_PER_TASK);
    posted.length = 0;
    await expectSameRays(largeMesh, rays);
    await expectSameRays(largeMesh, Float32Array.from(rays));
    await expectSameRays(transformed({ shape: largeMesh, matrix: SHEAR }));
    const batches = posted.filter(({ message }) => message.m === 'castRays');
    expect(batches.map(({ message }) => message.a[1].map(({ packed }) => packed.type))).toEqual([
      ['mesh'],
      [],
      ['transformed'],
    ]);
    expect(batches.map(({ transfer }) => transfer.length)).toEqual([2, 2, 0]);
  });

  it('sees a shape as it is at each call, through wrappers and while calls wait', async () => {
    const [cloth, ground] = [deformableMesh({ ...small, solid: true }), terrain()];
    const scene = compound({ children: [at(transformed({ shape: cloth, matrix: SHEAR })), at(ground)] });
    const calls = [];
    for (let frame = 1; frame <= 6; frame++) {
      calls.push(expectSameRays(scene), expectSameRays(cloth));
      if (frame % 2) cloth.setPositions(small.positions.map((x) => x * (1 - 0.1 * frame)));
      else for (let row = 0; row < 10; row++) ground.setHeight(row, frame, frame / 3);
    }
    await Promise.all(calls);
    await expectSameRays(scene);
  });

  it('takes no rays, and fills a plain array', async () => {
    const times = [7];
    expect([await pool.castRays(times, [], gem, pose), ...times]).toEqual([0, 7]);
    await pool.castRays(times, [0, 5, 0, 0, -2, 0], sphere({ radius: 1 }), createPose());
    expect(times).toEqual([2]);
  });

  const many = raysOf(3 * RAYS_PER_TASK);
  const room = new Float64Array(many.length / 6);
  it.each([
    [room, many.with(6 * 9000, NaN).with(6 * 5000, NaN), solid, pose],
    [room, [0, 0, 0, 1, '0', 0], gem, pose],
    [room, many.subarray(1), gem, pose],
    [room, undefined, gem, pose],
    [[], many, gem, pose],
    [room, many, gem, pose, { outParts: [] }],
    [room, many, gem, pose, { maxTime: -1 }],
    [room, many, gem, undefined],
    [room, many, circle({ radius: 1 }), pose],
  ])('refuses bad input as castRays does (%#)', (...args) => expectSameError(castRays, pool.castRays, args));

  it('refuses a custom shape', async () => {
    const custom = {
      kind: 'convex',
      type: 'dot',
      dimension: 3,
      radius: 1,
      support: (out) => out.fill(0),
      bounds() {},
    };
    await expect(pool.castRays(room, many, custom, pose)).rejects.toThrow(/shape must be built in/);
  });
});

describe('decompose', () => {
  it('gives the hulls of the synchronous call, with progress', async () => {
    const options = { ...lumpyTorus(128), maxHulls: 3 };
    const fractions = [];
    const shape = await pool.decompose(options, { onProgress: (x) => fractions.push(x) });
    expect(shape.partCount).toBe(3);
    expect(shape.toJSON()).toEqual(decompose(options).toJSON());
    expectProgress(fractions);
  });

  it.each([
    { ...small, maxHulls: 0 },
    { ...small, hulls: 3 },
    { ...small, indices: Uint32Array.of(1) },
  ])('refuses bad input as decompose does (%#)', (options) =>
    expectSameError(decompose, pool.decompose, [options]),
  );
});

describe('a pool', () => {
  const expectToWork = async (pool) => expectSameMesh(await pool.triangleMesh(small), triangleMesh(small));

  it('rejects an aborted call before it starts, while it waits and in mid-work, and no other', async () => {
    const reason = new Error('Enough');
    await expect(pool.triangleMesh(small, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    const [running, waiting] = [new AbortController(), new AbortController()];
    const onProgress = vi.fn((fraction) => fraction > 0.1 && running.abort(reason));
    const calls = Promise.allSettled([
      pool.triangleMesh(large, { signal: running.signal, onProgress }),
      pool.decompose(small, { signal: waiting.signal }),
      expectToWork(pool),
    ]);
    waiting.abort();
    expect((await calls).map((call) => call.reason)).toEqual([reason, waiting.signal.reason, undefined]);
    expect(onProgress.mock.calls.filter(([fraction]) => fraction > 0.1)).toHaveLength(1);
  });

  it('rejects a call whose onProgress throws', async () => {
    const onProgress = () => expect.fail('No bar');
    await expect(pool.triangleMesh(small, { onProgress })).rejects.toThrow('No bar');
  });

  it.each([0, 1])(
    'rejects the call whose worker %i dies, and goes on with the shapes that it lost',
    async (victim) => {
      await expectSameRays(largeMesh);
      const alive = started.filter((worker) => worker.threadId !== -1).slice(-3);
      const call = pool.triangleMesh(large);
      void alive[victim].terminate();
      await expect(call).rejects.toMatchObject({ name: 'CaromError', code: 'WORKER_FAILED' });
      await expectSameRays(largeMesh);
    },
  );

  it('rejects running, waiting and later calls once it is closed, and leaves no worker', async () => {
    const closing = createPool({ workers: 1 });
    const calls = Promise.allSettled([closing.triangleMesh(large), closing.decompose(small)]);
    await Promise.all([closing.close(), closing.close()]);
    expect(started.at(-1).threadId).toBe(-1);
    const results = [...(await calls), ...(await Promise.allSettled([closing.triangleMesh(small)]))];
    expect(results.map(({ reason }) => reason.code)).toEqual(['CLOSED', 'CLOSED', 'CLOSED']);
  });

  it('refuses bad options', async () => {
    for (const options of [null, { workers: 0 }, { workers: 1.5 }, { workers: 1e6 }, { threads: 2 }]) {
      expect(() => createPool(options)).toThrow(CaromError);
    }
    for (const options of [{ signal: new AbortController() }, { onProgress: 1 }, { onprogress() {} }]) {
      await expect(pool.triangleMesh(small, options)).rejects.toThrow(CaromError);
    }
  });
});
