// Checks the caller's boxes, and turns them into float32 for the GPU.
import { checkBoxes } from '@carom/broad-phase/internal';
import type { Dimension } from '@carom/core';
import { checkKeys, checkUint32, invalid, isList } from '@carom/math/internal';
import { type Gpu, STORAGE } from './device/gpu.js';
import { type Boxes, checkCapacity } from './lbvh/lbvh.js';
import { roundBoxes } from './rounding.js';
import type { GpuBoxes } from './types.js';

const KEYS = ['buffer', 'count'] as const;

/** Returns how many boxes there are, or throws if they are bad or too many. */
export function countBoxes(gpu: Gpu, boxes: ArrayLike<number> | GpuBoxes, dimension: Dimension): number {
  if (isList(boxes)) {
    checkCapacity(gpu, Math.floor(boxes.length / (2 * dimension)), 'boxes');
    return checkBoxes(boxes, dimension);
  }
  if (typeof boxes?.buffer?.mapAsync !== 'function')
    throw invalid('boxes', 'a flat array, or { buffer, count } with a GPUBuffer', boxes);
  checkKeys(boxes, KEYS, 'boxes');
  const { usage, size } = boxes.buffer;
  const count = checkUint32(boxes.count, 'boxes.count');
  checkCapacity(gpu, count, 'boxes');
  if ((usage & STORAGE) === 0) throw invalid('boxes.buffer.usage', 'one with GPUBufferUsage.STORAGE', usage);
  const most = Math.floor(size / (8 * dimension));
  if (count > most) throw invalid('boxes.count', `at most ${most}, for a buffer of ${size} bytes`, count);
  return count;
}

/** Holds the boxes of the last build or refit, where float32 cannot. */
export class BoxLoader {
  /** A copy of the boxes, unless the GPU has them exactly. */
  exact: Float64Array | undefined;
  private rounded = new Float32Array(0);

  /** Takes boxes that `countBoxes` has passed. */
  load(boxes: ArrayLike<number> | GpuBoxes, dimension: Dimension): Boxes {
    if (!isList(boxes) || boxes instanceof Float32Array) {
      this.exact = undefined;
      return isList(boxes) ? boxes : boxes.buffer;
    }
    if (this.exact?.length !== boxes.length) {
      this.exact = new Float64Array(boxes.length);
      this.rounded = new Float32Array(boxes.length);
    }
    this.exact.set(boxes);
    roundBoxes(this.rounded, this.exact, dimension);
    return this.rounded;
  }
}
