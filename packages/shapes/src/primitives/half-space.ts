import type { Aabb, Dimension, HalfSpace, ReadonlyPose } from '@carom/core';
import type { Space } from '@carom/core/kit/common';
import { invalid, narrowBounds, readNumbers } from '@carom/math/internal';
import { normalizeOrX } from '../normalize.js';
import { fieldOf } from '../read.js';

const transform = new Float64Array(12);

export class HalfSpaceShape<D extends Dimension> implements HalfSpace<D> {
  readonly kind = 'halfSpace';
  readonly type = 'halfSpace';
  readonly dimension: D;
  readonly normal: Float64Array;
  /** The normal as it was given, since normalising twice may change its bits. */
  private readonly given: Float64Array;
  private readonly worldNormal: Float64Array;
  private readonly space: Space<D>;

  constructor(record: unknown, space: Space<D>) {
    const { dimension } = space;
    const given = new Float64Array(dimension);
    readNumbers(given, 0, fieldOf(record, 'normal'), dimension, 'normal');
    if (given.every((x) => x === 0)) throw invalid('normal', 'nonzero', given);
    this.dimension = dimension;
    this.given = given.map((x) => x + 0);
    this.normal = normalizeOrX(this.given.slice());
    this.worldNormal = new Float64Array(dimension);
    this.space = space;
  }

  bounds(out: Aabb, pose: ReadonlyPose<D>): Aabb {
    const { dimension, worldNormal, space } = this;
    if (!(out instanceof Float64Array) || out.length !== 2 * dimension) return narrowBounds(out, this, pose);
    space.readTransform(transform, pose, 'pose');
    space.rotate(worldNormal, transform, this.normal);
    let axesLeanedOn = 0;
    for (let axis = 0; axis < dimension; axis++) if (worldNormal[axis] !== 0) axesLeanedOn++;
    // The least tilt takes a plane to infinity along every axis.
    for (let axis = 0; axis < dimension; axis++) {
      const facing = axesLeanedOn === 1 ? worldNormal[axis] : 0;
      out[axis] = facing < 0 ? transform[space.translationAt + axis] : -Infinity;
      out[dimension + axis] = facing > 0 ? transform[space.translationAt + axis] : Infinity;
    }
    return out;
  }

  toJSON(): object {
    return { type: this.type, normal: [...this.given] };
  }
}
