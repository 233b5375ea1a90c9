// The passes that build and refit a linear BVH (LBVH) on the GPU.
import { CaromError, checkLimit, MAX_BODIES } from '@carom/math/internal';
import type { Gpu } from '../device/gpu.js';
import { type Job, WORKGROUP_SIZE } from '../device/kernel.js';
import { fitNodes } from './bounds.js';
import { linkNodes } from './hierarchy.js';
import { NODE_BYTES } from './layout.js';
import { writeCodes } from './morton.js';
import { sortItems } from './radix-sort.js';

/** Float32 boxes, packed, on either side. */
export type Boxes = Float32Array | GPUBuffer;

/** Refuses more boxes than the device can bind the leaves of, or give a thread each. */
export function checkCapacity({ limits, maxBytes }: Gpu, count: number, what: string): void {
  checkLimit(count, MAX_BODIES, what);
  const most = Math.min(
    Math.floor(maxBytes / NODE_BYTES),
    limits.maxComputeWorkgroupsPerDimension * WORKGROUP_SIZE,
  );
  if (count <= most) return;
  throw new CaromError(
    'LIMIT_EXCEEDED',
    `${count} ${what} are too many for this device. Use at most ${most}, or request a device whose maxStorageBufferBindingSize and maxBufferSize are at least ${count * NODE_BYTES}.`,
  );
}

export function buildTree(gpu: Gpu, job: Job, boxes: Boxes): void {
  const { count } = job;
  gpu.forgetFaults();
  if (count === 0) return;
  gpu.submit(job, (pass) => {
    const buffer = onDevice(gpu, boxes);
    writeCodes(gpu, pass('codes'), buffer, count);
    sortItems(gpu, pass('sort'), count);
    linkNodes(gpu, pass('hierarchy'), count);
    fitNodes(gpu, pass('bounds'), buffer, count);
  });
}

export function refitTree(gpu: Gpu, job: Job, boxes: Boxes): void {
  if (job.count > 0)
    gpu.submit(job, (pass) => fitNodes(gpu, pass('bounds'), onDevice(gpu, boxes), job.count));
}

function onDevice(gpu: Gpu, boxes: Boxes): GPUBuffer {
  return boxes instanceof Float32Array ? gpu.upload('boxes', boxes) : boxes;
}
