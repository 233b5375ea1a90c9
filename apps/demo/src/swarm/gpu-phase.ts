import { Bvh, createPairList, type BoxOptions, type PairList, type ReadonlyAabb } from '@carom/broad-phase';
import { GpuBvh } from '@carom/gpu';

let device: Promise<GPUDevice | undefined> | undefined;

/** The page's one device, where WebGPU exists. */
export function findDevice(): Promise<GPUDevice | undefined> {
  const request = async (): Promise<GPUDevice | undefined> =>
    (await navigator.gpu?.requestAdapter())?.requestDevice();
  return (device ??= request().catch(() => undefined));
}

/**
 * A broad phase whose pairs come from the GPU, for bodies whose ids count from 0. A world asks for pairs and cannot
 * wait, so await `search` between moving the bodies and `update`. The `Bvh` is left for rays and other queries.
 */
export class GpuPhase extends Bvh {
  private readonly tree: GpuBvh;
  private readonly boxes: Float64Array;
  private readonly found = createPairList();

  constructor(device: GPUDevice, count: number) {
    super();
    this.tree = new GpuBvh(device);
    this.boxes = new Float64Array(6 * count);
  }

  override set(id: number, aabb: ReadonlyAabb, options?: BoxOptions): void {
    super.set(id, aabb, options);
    this.boxes.set(aabb, 6 * id);
  }

  override setAll(boxes: ArrayLike<number>, ids?: ArrayLike<number>): void {
    super.setAll(boxes, ids);
    for (let i = 0; 6 * i < boxes.length; i++)
      for (let k = 0; k < 6; k++) this.boxes[6 * (ids ? ids[i] : i) + k] = boxes[6 * i + k];
  }

  async search(): Promise<void> {
    this.tree.build(this.boxes);
    await this.tree.pairs(this.found);
  }

  override pairs(out: PairList): PairList {
    out.ids = this.found.ids.slice();
    out.count = this.found.count;
    return out;
  }

  destroy(): void {
    this.tree.destroy();
  }
}
