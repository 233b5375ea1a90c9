import type { Dimension, Hit, LocalRay } from '@carom/core/internal';
import { copyHit } from './records.js';
import { addScaled, copy, dot } from './vector.js';
import type { Workspace } from './workspace.js';

/** A step over a cut, in tolerances: enough that every phase finds the point inside the next part. */
const STEP = 256;

/** Ways to step off a cut that the ray runs along. Unrelated ratios, so that no cut holds both. */
const ASIDE = [
  [0, 0, 0],
  [0.61, 0.37, 0.23],
  [-0.29, 0.53, -0.41],
];

const FROM_INSIDE = { solid: false };

/** Follows a ray from part to part, to where it leaves the whole composite. */
export class RayExit<D extends Dimension> {
  private readonly point: Float64Array;
  private readonly work: Workspace<D>;

  constructor(work: Workspace<D>) {
    this.work = work;
    this.point = new Float64Array(work.space.dimension);
  }

  /** Moves `hit` on from time 0. The loaded pair is a point against the composite. */
  find(hit: Hit<D>, ray: LocalRay): void {
    const { point } = this;
    const step = STEP * this.work.pair.tolerance;
    const stepTime = step / Math.sqrt(dot(ray.direction, ray.direction));
    copy(point, ray.origin);
    this.crossParts(hit, ray, 0, 0);
    for (let tries = 0; tries < ASIDE.length && hit.time <= ray.maxTime;) {
      const before = hit.time;
      addScaled(point, ray.origin, ray.direction, before + stepTime);
      for (let axis = 0; axis < point.length; axis++) point[axis] += ASIDE[tries][axis] * step;
      // A step aside may only have gone back in where the ray left.
      this.crossParts(hit, ray, before + stepTime, tries > 0 ? STEP * stepTime : 0);
      tries = hit.time > before ? 0 : tries + 1;
    }
  }

  /** Moves `hit` to the latest exit from a part that holds `point`, where the ray is at `time`, if it is `least` further on. */
  private crossParts(hit: Hit<D>, ray: LocalRay, time: number, least: number): void {
    const { first, pair, phases, search } = this.work;
    const { a, b } = pair;
    const { candidate } = first;
    a.frame.place(a.frame.pose, this.point);
    search.limit = 0;
    search.start();
    while (search.next()) {
      const phase = phases.choose('castRay', b.shape, b.shape);
      if (!phase.castRay(candidate, this.point, ray.direction, b.shape, b.pose, FROM_INSIDE)) continue;
      if (!candidate.startedInside || candidate.time < least) continue;
      candidate.time += time;
      candidate.part = b.index;
      if (candidate.time > hit.time) copyHit(hit, candidate);
    }
  }
}
