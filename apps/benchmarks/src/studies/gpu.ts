// @carom/gpu on the adapter that the webgpu package finds: whole calls by the clock, and each pass by timestamp queries.
import { triangleMesh } from '@carom/concave';
import { Bvh, createPairList, SpatialHash } from '@carom/broad-phase';
import { GpuBvh, gpuTriangleMesh } from '@carom/gpu';
import { dragon, repeated, type Triangles } from '../scenes/mesh.js';
import { pairsScene } from '../scenes/pairs.js';
import type { Figure } from '../targets.js';

/** With this many copies of the dragon, the mesh is cut to the size of three-mesh-bvh's pull request 853. */
const DRAGONS = 5;
const TRIANGLES = 900_000;

/** The milliseconds that it gives for a build and a refit, on its author's hardware. */
const BUILD_MARK = 13;
const REFIT_MARK = 5;

const BOXES = 1_000_000;

/** A software adapter only shows that the study runs, so it gets this share of the work. */
const SOFTWARE_SHARE = 0.01;

const MAX_PASSES = 256;
const WHOLE_CALL = 'whole call';

/** Times the compute passes that are begun on a device, by their labels. */
class PassTimer {
  private readonly device: GPUDevice;
  private readonly querySet: GPUQuerySet;
  private labels: string[] = [];

  constructor(device: GPUDevice) {
    this.device = device;
    const querySet = (this.querySet = device.createQuerySet({ type: 'timestamp', count: 2 * MAX_PASSES }));
    const createEncoder = device.createCommandEncoder.bind(device);
    device.createCommandEncoder = () => {
      const encoder = createEncoder();
      const begin = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = ({ label = '' } = {}) => {
        const end = 2 * this.labels.push(label) - 1;
        const timestampWrites = { querySet, beginningOfPassWriteIndex: end - 1, endOfPassWriteIndex: end };
        return begin({ label, timestampWrites });
      };
      return encoder;
    };
  }

  /** The milliseconds of each pass of a call, and of the whole of it. */
  async time(call: () => unknown): Promise<Map<string, number>> {
    const { device } = this;
    this.labels = [];
    const start = performance.now();
    await call();
    await device.queue.onSubmittedWorkDone();
    const times = new Map([[WHOLE_CALL, performance.now() - start]]);
    const stamps = await this.readStamps();
    this.labels.forEach((label, i) => {
      const name = `${label} pass`;
      times.set(name, (times.get(name) ?? 0) + Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e6);
    });
    return times;
  }

  private async readStamps(): Promise<BigInt64Array> {
    const { device, querySet } = this;
    const size = 8 * querySet.count;
    const resolved = device.createBuffer({
      size,
      usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
    });
    const copy = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.resolveQuerySet(querySet, 0, querySet.count, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, copy, 0, size);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    const stamps = new BigInt64Array(copy.getMappedRange().slice(0));
    for (const buffer of [resolved, copy]) buffer.destroy();
    return stamps;
  }
}

function uploadBoxes(device: GPUDevice, { positions, indices }: Triangles): GPUBuffer {
  const boxes = new Float32Array(2 * indices.length).map((_, i) => {
    const corners = [0, 1, 2].map(
      (corner) => positions[3 * indices[3 * Math.floor(i / 6) + corner] + (i % 3)],
    );
    return i % 6 < 3 ? Math.min(...corners) : Math.max(...corners);
  });
  const buffer = device.createBuffer({
    size: boxes.byteLength,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, boxes);
  return buffer;
}

type Case = [name: string, call: () => unknown, mark?: number];

function casesOn(device: GPUDevice, share: number): Case[] {
  const count = TRIANGLES * share;
  const { positions, indices } = repeated(dragon(), DRAGONS);
  const mesh = { positions, indices: indices.subarray(0, 3 * count) };
  const triangles = { buffer: uploadBoxes(device, mesh), count };
  const scene = pairsScene(3, 'uniform', BOXES * share);
  const frames = [scene.boxes.slice(), scene.boxes];
  scene.step();
  const [tree, out] = [new GpuBvh(device), createPairList()];
  const [ofMesh, ofBoxes] = [`${count} triangles`, `${scene.count} boxes`];

  /** A set does no work for boxes that stay put, so each call gets the other frame. */
  const onCpu =
    (set: Bvh | SpatialHash, turn = 0) =>
    () => {
      set.setAll(frames[turn++ % 2]);
      set.pairs(out);
    };
  const onGpu = (): Promise<unknown> => {
    tree.build(scene.boxes);
    return tree.pairs(out);
  };
  return [
    [`Build, ${ofMesh} in a buffer`, () => tree.build(triangles), BUILD_MARK],
    [`Refit, ${ofMesh} in a buffer`, () => tree.refit(triangles), REFIT_MARK],
    [`gpuTriangleMesh, ${ofMesh}`, () => gpuTriangleMesh(device, mesh)],
    [`triangleMesh, ${ofMesh}`, () => triangleMesh(mesh)],
    [`GpuBvh, pairs of ${ofBoxes}`, onGpu],
    [`Bvh, pairs of ${ofBoxes}`, onCpu(new Bvh())],
    [`SpatialHash, pairs of ${ofBoxes}`, onCpu(new SpatialHash())],
  ];
}

/** Dawn lives only as long as this does. */
let dawn: GPU | undefined;

export async function gpu(rounds: number): Promise<Figure[]> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  // Timestamps are otherwise rounded to about a tenth of a millisecond.
  dawn = create(['disable-dawn-features=timestamp_quantization']);
  const adapter = await dawn.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter?.features.has('timestamp-query')) {
    console.error('study-gpu is skipped: no WebGPU adapter with timestamp queries was found.');
    return [];
  }
  const { description, isFallbackAdapter } = adapter.info;
  console.error(
    `study-gpu runs on ${description}${isFallbackAdapter ? ', in software: its times mean nothing' : ''}.`,
  );
  const device = await adapter.requestDevice({ requiredFeatures: ['timestamp-query'] });
  const timer = new PassTimer(device);

  const figures: Figure[] = [];
  for (const [name, call, mark] of casesOn(device, isFallbackAdapter ? SOFTWARE_SHARE : 1)) {
    // The first call compiles the shaders.
    await timer.time(call);
    const best = new Map<string, number>();
    for (let round = 0; round < rounds; round++)
      for (const [part, ms] of await timer.time(call)) best.set(part, Math.min(ms, best.get(part) ?? ms));
    for (const [part, value] of best) {
      const atMost = part === WHOLE_CALL && !isFallbackAdapter ? mark : undefined;
      figures.push({ label: `${name}: ${part}`, value, unit: 'ms', atMost });
    }
  }
  device.destroy();
  dawn = undefined;
  return figures;
}
