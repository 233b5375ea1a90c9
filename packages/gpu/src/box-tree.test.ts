import { Bvh, createPairList } from '@carom/broad-phase';
import { Bvh as Bvh2d } from '@carom/broad-phase/2d';
import { GpuBvh } from '@carom/gpu';
import { GpuBvh as GpuBvh2d } from '@carom/gpu/2d';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectError } from '#test/expect';
import { bufferOf, expectRejection, hasGpu, USAGE, useDevice, lowerLimits } from '#test/gpu';
import { createRandom } from '#test/random';

const device = await useDevice();
const random = createRandom(18);

const keysOf = ({ ids, count }) =>
  Float64Array.from({ length: count }, (_, i) => ids[2 * i] * 2 ** 24 + ids[2 * i + 1]);

/** Holds a tree's pairs, in their order, to those of `Bvh`, and returns how many there are. */
async function expectPairs(tree, boxes) {
  const bvh = tree.dimension === 3 ? new Bvh() : new Bvh2d();
  bvh.setAll(boxes);
  const wanted = keysOf(bvh.pairs(createPairList())).sort();
  const found = keysOf(await tree.pairs(createPairList()));
  expect(found.length).toBe(wanted.length);
  expect(found.findIndex((key, i) => key !== wanted[i])).toBe(-1);
  return found.length;
}

async function expectBuild(tree, boxes) {
  tree.build(boxes);
  return expectPairs(tree, boxes);
}

/** Boxes of about unit size, each of which meets one or two others. */
function scatter(count, dimension = 3) {
  const side = (4 * count) ** (1 / dimension);
  const boxes = new Float64Array(2 * dimension * count);
  for (let at = 0; at < boxes.length; at += 2 * dimension) {
    for (let axis = at; axis < at + dimension; axis++) {
      boxes[axis] = random.range(-side / 2, side / 2);
      boxes[axis + dimension] = boxes[axis] + random.range(0.5, 1.5);
    }
  }
  return boxes;
}

const repeat = (count, boxOf) => Array.from({ length: count }, (_, i) => boxOf(i)).flat();
const cubeAt = (x, y = 0, z = 0, side = 1) => [x, y, z, x + side, y + side, z + side];
const TWO = [...cubeAt(0), ...cubeAt(1)];

describe.skipIf(!hasGpu).each([
  [3, GpuBvh],
  [2, GpuBvh2d],
])('GpuBvh in %i dimensions', (dimension, Tree) => {
  it('finds the pairs of Bvh, in order, as it grows and shrinks across the sizes of a workgroup and a tile', async () => {
    const tree = new Tree(device);
    expect((await tree.pairs(createPairList())).count).toBe(0);
    for (const count of [1, 2, 3, 8, 256, 257, 4096, 4097, 0, 512]) {
      const found = await expectBuild(tree, scatter(count, dimension));
      expect(tree.size).toBe(count);
      if (count > 200) expect(found).toBeGreaterThan(count / 5);
    }
  });

  it('refits to boxes that lie anywhere, from any kind of array or a buffer', async () => {
    const tree = new Tree(device);
    tree.build(scatter(700, dimension));
    for (const convert of [
      Array.from,
      (boxes) => Float32Array.from(boxes),
      (boxes) => Int16Array.from(boxes),
    ]) {
      const boxes = convert(scatter(700, dimension));
      tree.refit(boxes);
      expect(await expectPairs(tree, boxes)).toBeGreaterThan(100);
    }
    const boxes = Float32Array.from(scatter(800, dimension));
    const buffer = bufferOf(device, boxes, boxes.byteLength + 2);
    tree.refit({ buffer, count: 700 });
    await expectPairs(tree, boxes.subarray(0, 700 * 2 * dimension));
    tree.build({ buffer, count: 800 });
    await expectPairs(tree, boxes);
  });

  it('is exact for zeros of either sign, subnormals, and huge and infinite bounds', async () => {
    const sizes = [
      0,
      5e-324,
      1e-45,
      3e-45,
      1e-38,
      1,
      1 + 2 ** -52,
      3.4e38,
      1e300,
      Number.MAX_VALUE,
      Infinity,
    ];
    const boxes = repeat(300, () => {
      const ends = Array.from({ length: dimension }, () =>
        [0, 1].map(() => random.pick([-1, 1]) * random.pick(sizes)).sort((a, b) => +(a > b) - +(a < b)),
      );
      return [...ends.map(([low]) => low), ...ends.map(([, high]) => high)];
    });
    const tree = new Tree(device);
    expect(await expectBuild(tree, boxes)).toBeGreaterThan(1000);
    tree.build({ buffer: bufferOf(device, boxes), count: 300 });
    await expectPairs(tree, Float32Array.from(boxes));
  });
});

describe.skipIf(!hasGpu)('GpuBvh', () => {
  /** Counts the rounds of the search, which is one unless the buffer fills or a walk is long. */
  function countingRounds() {
    const counts = { rounds: 0 };
    const create = device.createCommandEncoder.bind(device);
    const spy = vi.spyOn(device, 'createCommandEncoder').mockImplementation(() => {
      const encoder = create();
      const begin = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = (pass) => ((counts.rounds += +(pass.label === 'pairs')), begin(pass));
      return encoder;
    });
    onTestFinished(() => spy.mockRestore());
    return { counts, tree: new GpuBvh(device) };
  }

  it('finds the pairs of 30,000 boxes, with outliers and endless ones among them, in one round', async () => {
    const boxes = scatter(30_000);
    for (let i = 0; i < 30_000; i += 20) boxes.set(cubeAt(1e9 + 1e4 * i, -1e20, 1e30), 6 * i);
    boxes.set([-Infinity, -Infinity, -Infinity, Infinity, 9, Infinity], 6 * 7);
    const { counts, tree } = countingRounds();
    expect(await expectBuild(tree, boxes)).toBeGreaterThan(30_000);
    counts.rounds = 0;
    await tree.pairs(createPairList());
    expect(counts.rounds).toBe(1);
    tree.destroy();
  });

  it('lets few pairs through float32 in crowds that lie far from the origin and from each other', async () => {
    const { counts, tree } = countingRounds();
    const boxes = scatter(3000).map((x, i) => x + 1e13 * (1 + (Math.floor(i / 6) % 2)));
    expect(await expectBuild(tree, boxes)).toBeGreaterThan(700);
    expect(counts.rounds).toBe(1);
  });

  it('decides in float64 between boxes that touch and boxes one bit apart', async () => {
    const tree = new GpuBvh(device);
    tree.build(repeat(200, (i) => [i + 1, 0, 0, (i + 2) * (1 - (i % 2) * 2 ** -52), 1, 1]));
    const wanted = Array.from({ length: 100 }, (_, i) => [2 * i, 2 * i + 1]);
    expect([...(await tree.pairs(createPairList()))]).toEqual(wanted);
  });

  it('loses no pair to equal codes, nor to a buffer that fills many times', async () => {
    lowerLimits(device, { maxStorageBufferBindingSize: 32_768 });
    const { counts, tree } = countingRounds();
    expect(
      await expectBuild(
        tree,
        repeat(300, () => cubeAt(5)),
      ),
    ).toBe((300 * 299) / 2);
    expect(counts.rounds).toBeGreaterThan(10);
  });

  it('goes on with a walk that is too long for one round', async () => {
    const apart = repeat(20_000, (i) => cubeAt(2 * i));
    const { counts, tree } = countingRounds();
    tree.build(apart);
    const boxes = [0, 0, 0, 1e5, 1, 1, ...apart.slice(6)];
    tree.refit(boxes);
    expect(await expectPairs(tree, boxes)).toBe(19_999);
    expect(counts.rounds).toBeGreaterThan(1);
  });

  it('finds the pairs of boxes that halve in size, and of a lattice whose cells touch', async () => {
    const tree = new GpuBvh(device);
    expect(
      await expectBuild(
        tree,
        repeat(600, (i) => cubeAt(2 ** -i, 0, 0, 2 ** -i)),
      ),
    ).toBe(599);
    const lattice = repeat(1000, (i) => cubeAt(i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)));
    expect(await expectBuild(tree, lattice)).toBe((28 ** 3 - 1000) / 2);
  });

  it('takes boxes as they are at the call', async () => {
    const tree = new GpuBvh(device);
    for (const boxes of [Float64Array.from(TWO), Float32Array.from(TWO)]) {
      tree.build(boxes);
      boxes.set(cubeAt(9));
      expect((await tree.pairs(createPairList())).count).toBe(1);
    }
    const buffer = bufferOf(device, TWO);
    tree.build({ buffer, count: 2 });
    buffer.destroy();
    expect((await tree.pairs(createPairList())).count).toBe(1);
  });

  it.each([ArrayBuffer, SharedArrayBuffer])('takes a view into the middle of a %o', async (Memory) => {
    const boxes = new Float32Array(new Memory(256), 12, 18);
    boxes.set([...cubeAt(9), ...TWO]);
    expect(await expectBuild(new GpuBvh(device), boxes)).toBe(1);
  });

  it('refuses bad arguments, and keeps its boxes', async () => {
    expectError(() => new GpuBvh(undefined), 'INVALID_ARGUMENT', /GPUDevice/);
    const tree = new GpuBvh(device);
    tree.build(TWO);
    const buffer = bufferOf(device, TWO);
    const unbound = device.createBuffer({ size: 48, usage: USAGE.COPY_SRC });
    for (const [boxes, message] of [
      [undefined, /flat array/],
      [buffer, /buffer, count/],
      [{ buffer: new ArrayBuffer(48), count: 2 }, /GPUBuffer/],
      [[0, 0, 0, 1], /6 numbers/],
      [[...cubeAt(0), ...cubeAt(NaN)], /box 1/],
      [{ buffer }, /boxes.count/],
      [{ buffer, count: 3 }, /at most 2/],
      [{ buffer, count: 2, offset: 4 }, /unknown key "offset"/],
      [{ buffer: unbound, count: 2 }, /STORAGE/],
    ]) {
      expectError(() => tree.build(boxes), 'INVALID_ARGUMENT', message);
      expectError(() => tree.refit(boxes), 'INVALID_ARGUMENT', message);
    }
    expectError(() => tree.refit(cubeAt(0)), 'INVALID_ARGUMENT', /built over 2/);
    expectError(() => tree.build({ buffer, count: 2 ** 22 + 1 }), 'LIMIT_EXCEEDED', /at most 4194304/);
    await expectRejection(tree.pairs([]), 'INVALID_ARGUMENT', /createPairList/);
    expect([...(await tree.pairs(createPairList()))]).toEqual([[0, 1]]);
  });

  it.each([{ maxStorageBufferBindingSize: 32 * 512 }, { maxComputeWorkgroupsPerDimension: 2 }])(
    'takes as many boxes as %o allows, and no more',
    async (limits) => {
      lowerLimits(device, limits);
      const tree = new GpuBvh(device);
      expect(await expectBuild(tree, scatter(512))).toBeGreaterThan(100);
      expectError(() => tree.build(scatter(513)), 'LIMIT_EXCEEDED', /at most 512/);
    },
  );

  it('names a bad box in a buffer, and recovers', async () => {
    const tree = new GpuBvh(device);
    for (const bad of [cubeAt(NaN), cubeAt(0, 0, 0, -1), [0, 0, 0, 1, 1, NaN]]) {
      tree.build({ buffer: bufferOf(device, [...cubeAt(0), ...bad]), count: 2 });
      await expectRejection(tree.pairs(createPairList()), 'INVALID_ARGUMENT', /box 1 of boxes.buffer/);
      tree.refit(TWO);
      expect(await expectPairs(tree, TWO)).toBe(1);
    }
  });

  it('gives no stale pairs after the device refuses a buffer, until it is built again', async () => {
    const tree = new GpuBvh(device);
    const buffer = bufferOf(device, TWO);
    buffer.destroy();
    tree.build(TWO);
    tree.refit({ buffer, count: 2 });
    for (let i = 0; i < 2; i++)
      await expectRejection(tree.pairs(createPairList()), 'INVALID_ARGUMENT', /destroyed/);
    expect(await expectBuild(tree, TWO)).toBe(1);
  });

  it('refuses other calls while pairs is pending, and leaves other trees free', async () => {
    const [tree, other] = [new GpuBvh(device), new GpuBvh(device)];
    tree.build(TWO);
    const out = createPairList();
    const pending = tree.pairs(out);
    expectError(() => tree.build(TWO), 'BUSY');
    expectError(() => tree.refit(TWO), 'BUSY');
    await Promise.all([expectRejection(tree.pairs(out), 'BUSY'), expectBuild(other, scatter(50))]);
    expect([...(await pending)]).toEqual([[0, 1]]);
  });

  it('fails pending and later calls once it is destroyed', async () => {
    const tree = new GpuBvh(device);
    tree.build(TWO);
    const pending = tree.pairs(createPairList());
    tree.destroy();
    tree.destroy();
    await expectRejection(pending, 'CLOSED');
    await expectRejection(tree.pairs(createPairList()), 'CLOSED');
    expectError(() => tree.build(TWO), 'CLOSED');
  });

  // This comes last, since a device of its own would have to compile the shaders again.
  it('fails pending and later calls once the device is lost', async () => {
    const [tree, unaware] = [new GpuBvh(device), new GpuBvh(device)];
    tree.build(TWO);
    const pending = tree.pairs(createPairList());
    device.destroy();
    unaware.build(TWO);
    await Promise.all(
      [pending, unaware.pairs(createPairList())].map((call) =>
        expectRejection(call, 'DEVICE_LOST', /new device/),
      ),
    );
    await device.lost;
    expectError(() => tree.build(TWO), 'DEVICE_LOST');
  });
});
