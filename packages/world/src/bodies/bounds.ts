import type { Dimension, Pose, Shape } from '@carom/core';
import { copyRange, flatBoundsOf } from '@carom/core/internal';
import { invalidAabb } from '@carom/math/internal';
import type { Space } from '../space.js';

/**
 * Measures shapes at flat poses. Boxes are grown, so that two overlap whenever their shapes are within reach.
 */
export class Bounds<D extends Dimension> {
  private readonly space: Space<D>;
  private readonly growth: number;
  private readonly pose: Pose<D>;
  private readonly box: Float64Array;

  constructor(space: Space<D>, maxDistance: number) {
    this.space = space;
    this.growth = maxDistance / 2;
    this.pose = space.createPose();
    this.box = new Float64Array(2 * space.dimension);
  }

  /** The box is valid until the next call. */
  measure(shape: Shape<D>, poses: Float64Array, from: number): Float64Array {
    this.measureInto(this.box, 0, shape, poses, from);
    return this.box;
  }

  measureInto(out: Float64Array, at: number, shape: Shape<D>, poses: Float64Array, from: number): void {
    const { growth } = this;
    const { dimension } = this.space;
    const flatBounds = flatBoundsOf(shape);
    if (flatBounds === undefined) this.ask(out, at, shape, poses, from);
    else flatBounds(out, at, shape, poses, from);
    for (let low = at, high = at + dimension; low < at + dimension; low++, high++) {
      const min = out[low];
      const max = out[high];
      if (!(min <= max))
        throw invalidAabb(`${shape.type}'s bounds`, out.slice(at, at + 2 * dimension), dimension);
      out[low] = min - growth;
      out[high] = max + growth;
    }
  }

  private ask(out: Float64Array, at: number, shape: Shape<D>, poses: Float64Array, from: number): void {
    const { box, pose } = this;
    this.space.loadPose(pose, poses, from);
    shape.bounds(box, pose);
    copyRange(out, at, box, 0, box.length);
  }
}
