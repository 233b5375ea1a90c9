/**
 * A push in float32. Rounded to the nearest, it would leave half of all pairs overlapping by that rounding, and adding
 * it to a float32 position rounds again. So pushes a few roundings around it are tried, the likeliest first, until
 * one frees the shapes.
 */
import type { Dimension, NarrowPhase, ReadonlyPose, Shape } from '@carom/core';
import { copy, largestMagnitude } from '@carom/math/internal';
import type { Space } from '../pair/space.js';
import { Transform } from '../pair/transform.js';

/** A step of float32 is at most this share of the number. */
const FLOAT32_STEP = 1 / 8388608;

/** The farthest try is this many steps off. Only a slot that fits to within rounding needs more. */
const MAX_STEPS = 16;

/** How a try is moved on each axis: on with the push, not at all, or back. */
const WAYS = [1, 0, -1];

export class Float32Push<D extends Dimension> {
  /** Takes the exact push, for `round` to read. */
  readonly exact: Float64Array;
  private readonly start: Float64Array;
  private readonly tried: Float64Array;
  private readonly placed: Transform<D>;
  private readonly queries: Pick<NarrowPhase<D>, 'intersects'>;

  constructor(space: Space<D>, queries: Pick<NarrowPhase<D>, 'intersects'>) {
    this.exact = new Float64Array(space.dimension);
    this.start = new Float64Array(space.dimension);
    this.tried = new Float64Array(space.dimension);
    this.placed = new Transform(space);
    this.queries = queries;
  }

  /** Returns a push that float32 holds, and that frees A if any near `exact` does. */
  round(a: Shape<D>, poseA: ReadonlyPose<D>, b: Shape<D>, poseB: ReadonlyPose<D>): Float64Array {
    const { exact, start, tried, placed, queries } = this;
    placed.read(poseA, 'poseA');
    const { pose } = placed;
    copy(start, pose.position);
    const isSumRounded = poseA.position instanceof Float32Array;
    const size = largestMagnitude(exact);
    const wayCount = exact.length === 3 ? 27 : 9;

    for (let steps = 1; steps <= MAX_STEPS; steps *= 4) {
      for (let ways = 0; ways < wayCount; ways++) {
        for (let axis = 0, rest = ways; axis < exact.length; axis++, rest = Math.floor(rest / 3)) {
          // At first, an axis that the push does not move along stays as it is.
          const way = WAYS[rest % 3] * (Math.sign(exact[axis]) || +(steps > 1));
          const step = FLOAT32_STEP * (size + (isSumRounded ? Math.abs(start[axis]) : 0));
          tried[axis] = Math.fround(exact[axis] + way * steps * step);
          pose.position[axis] = start[axis] + tried[axis];
        }
        if (queries.intersects(a, pose, b, poseB)) continue;
        if (!isSumRounded) return tried;
        for (let axis = 0; axis < exact.length; axis++)
          pose.position[axis] = Math.fround(pose.position[axis]);
        if (!queries.intersects(a, pose, b, poseB)) return tried;
      }
    }
    return exact;
  }
}
