import { trimPairs } from '@carom/broad-phase/internal';
import type { Dimension, PairList } from '@carom/core';
import { checkList, Headroom } from '@carom/core/internal';
import { CaromError } from '@carom/math/internal';
import { Gpu } from './device/gpu.js';
import type { Job } from './device/kernel.js';
import { BoxLoader, countBoxes } from './input.js';
import { buildTree, refitTree } from './lbvh/lbvh.js';
import { addPairs, PairSorter } from './pairs/collect.js';
import { searchPairs } from './pairs/search.js';
import type { GpuBoxes } from './types.js';

/**
 * What `GpuBvh` is in either dimension. A box's id is its index.
 *
 * @hidden
 */
export class GpuBoxTree<D extends Dimension> {
  /** Whether its boxes are 2D or 3D. */
  readonly dimension: D;
  private readonly gpu: Gpu;
  private readonly listHeadroom = new Headroom();
  private loader = new BoxLoader();
  private sorter = new PairSorter();
  private job: Job;
  /** How many pairs the GPU found last time, which is the guess for the next. */
  private lastFound: number | undefined;
  private isSearching = false;

  /** @internal */
  constructor(dimension: D, device: GPUDevice) {
    this.dimension = dimension;
    this.gpu = new Gpu(device);
    this.job = { count: 0, dimension };
  }

  /** How many boxes it holds. */
  get size(): number {
    return this.job.count;
  }

  /**
   * Builds a new tree over these boxes. It queues the work and returns, and the boxes may then be changed.
   *
   * @param boxes - Packed one after another, each its lowest corner and then its highest. Bounds may be infinite. A
   * buffer is read after the work that the device's queue already holds.
   * @throws `LIMIT_EXCEEDED` for more boxes than the device takes, which is 4,194,304 with its default limits.
   */
  build(boxes: ArrayLike<number> | GpuBoxes): void {
    this.checkIdle('build');
    const { gpu, dimension } = this;
    this.job = { count: countBoxes(gpu, boxes, dimension), dimension };
    buildTree(gpu, this.job, this.loader.load(boxes, dimension));
  }

  /**
   * Moves all the boxes, and keeps the tree's links. That costs less than `build`, and the pairs are as exact, but
   * finding them slows as the boxes drift from where they were built.
   */
  refit(boxes: ArrayLike<number> | GpuBoxes): void {
    this.checkIdle('refit');
    const { gpu, dimension } = this;
    const count = countBoxes(gpu, boxes, dimension);
    if (count !== this.size) {
      const problem = `boxes holds ${count} boxes, but the tree was built over ${this.size}`;
      throw new CaromError('INVALID_ARGUMENT', `${problem}. Call build when their number changes.`);
    }
    refitTree(gpu, this.job, this.loader.load(boxes, dimension));
  }

  /**
   * Lists exactly the pairs of boxes that overlap or touch, ordered by their ids. Until it settles, every other call
   * but `destroy` is refused with `BUSY`.
   *
   * @returns `out`.
   * @throws `DEVICE_LOST`; `LIMIT_EXCEEDED` for more than 32,000,000 pairs, or if the GPU ran out of memory; and
   * `INVALID_ARGUMENT` for a bad box in a buffer, or a buffer that the device refused.
   */
  async pairs(out: PairList): Promise<PairList> {
    checkList(out, 'createPairList');
    this.checkIdle('pairs');
    this.isSearching = true;
    out.count = 0;
    try {
      this.lastFound = await searchPairs(this.gpu, this.job, this.lastFound ?? this.size, (ids) =>
        addPairs(out, ids, this.loader.exact, this.dimension),
      );
      this.gpu.checkAlive();
    } catch (error) {
      out.count = 0;
      throw error;
    } finally {
      this.isSearching = false;
    }
    trimPairs(out, this.listHeadroom);
    this.sorter.sort(out, this.size);
    return out;
  }

  /** Frees its memory, and leaves the device as it is. A pending `pairs` and all later calls fail with `CLOSED`. */
  destroy(): void {
    this.gpu.destroy();
    this.loader = new BoxLoader();
    this.sorter = new PairSorter();
  }

  private checkIdle(method: string): void {
    this.gpu.checkAlive();
    if (this.isSearching)
      throw new CaromError('BUSY', `${method} was called while pairs is pending. Await it first.`);
  }
}
