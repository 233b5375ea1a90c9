import type { CompositeShape, Dimension, Hit, ReadonlyPose, Shape, WritableNumbers } from '@carom/core';
import { checkShape, copyRange, isComposite, newHit, readRayOptions } from '@carom/core/internal';
import { NO_PART } from '@carom/core/kit/common';
import {
  checkFractions,
  checkIntegers,
  dot,
  invalid,
  invalidNumbers,
  isList,
  largestMagnitude,
  MAX_COORDINATE,
} from '@carom/math/internal';
import type { RaysOptions } from '../api.js';
import { childOf } from '../pair/children.js';
import type { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import type { Space } from '../pair/space.js';
import { SurfaceRay } from './surface-ray.js';

/** Rays go to a composite this many at a time, which keeps the scratch small and in cache. */
const CHUNK = 512;

function checkRoom(out: unknown, count: number, name: string): void {
  if (!isList(out) || out.length < count) throw invalid(name, `an array of at least ${count} numbers`, out);
}

/** Casts many rays at one shape. */
export class RayBatch<D extends Dimension> {
  private readonly localRays: Float64Array;
  private readonly times = new Float64Array(CHUNK);
  private readonly parts = new Int32Array(CHUNK);
  private readonly hit: Hit<D>;
  private readonly ray: SurfaceRay<D>;
  readonly pair: Pair<D>;

  constructor(space: Space<D>, phases: Phases<D>) {
    this.ray = new SurfaceRay(space, phases);
    this.pair = this.ray.pair;
    this.localRays = new Float64Array(2 * space.dimension * CHUNK);
    this.hit = newHit(space.dimension);
  }

  cast(
    outTimes: WritableNumbers,
    rays: ArrayLike<number>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options: RaysOptions | undefined,
  ): number {
    const { times, parts, ray } = this;
    checkShape(shape, this.pair.space.dimension, 'shape');
    ray.transform.read(pose, 'pose');
    readRayOptions(ray.options, options);
    const outParts = options?.outParts;
    const stride = 2 * shape.dimension;
    if (!isList(rays) || rays.length % stride !== 0) {
      throw invalid(
        'rays',
        `an array of ${stride} numbers for each ray: its origin, then its direction`,
        rays,
      );
    }
    const total = rays.length / stride;
    checkRoom(outTimes, total, 'outTimes');
    checkFractions(outTimes, 'outTimes');
    if (outParts !== undefined) {
      checkRoom(outParts, total, 'options.outParts');
      checkIntegers(outParts, isComposite(shape) ? shape.partCount - 1 : 0, 'options.outParts');
    }

    let hits = 0;
    for (let first = 0; first < total; first += CHUNK) {
      const count = Math.min(CHUNK, total - first);
      if (isComposite(shape) && shape.castLocalRays !== undefined)
        this.castTogether(rays, first, count, shape);
      else for (let i = 0; i < count; i++) this.castOne(i, rays, first + i, shape);
      for (let i = 0; i < count; i++) {
        outTimes[first + i] = times[i];
        if (outParts !== undefined) outParts[first + i] = childOf(shape, parts[i]);
        if (times[i] < Infinity) hits++;
      }
    }
    return hits;
  }

  private castTogether(
    rays: ArrayLike<number>,
    first: number,
    count: number,
    composite: CompositeShape<D>,
  ): void {
    const { localRays, times, ray } = this;
    const { dimension } = composite;
    const start = 2 * dimension * first;
    let isValid = true;
    for (let i = 0; i < 2 * dimension * count; i++) {
      const value = rays[start + i];
      if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE) localRays[i] = value;
      else isValid = false;
    }
    let largest = 0;
    for (let at = 0; at < 2 * dimension * count; at += 2 * dimension) {
      for (let axis = 0; axis < dimension; axis++) {
        const magnitude = Math.abs(localRays[at + axis]);
        if (magnitude > largest) largest = magnitude;
      }
    }
    if (!isValid || !this.pair.space.untransformRays(localRays, count, ray.transform.matrix)) {
      // One of these throws, and names the ray.
      for (let i = 0; i < count; i++) this.load(rays, first + i);
    }
    for (let i = 0; i < count; i++) times[i] = ray.options.maxTime;
    composite.castLocalRays?.(times, this.parts, localRays, count);

    this.castAgain(rays, first, count, composite, largest);
  }

  /** Casts by itself each ray of a chunk that starts inside, or may start in touch. No origin has a coordinate above `largest`. */
  private castAgain(
    rays: ArrayLike<number>,
    first: number,
    count: number,
    composite: CompositeShape<D>,
    largest: number,
  ): void {
    const { localRays, times, ray } = this;
    const { origin } = ray.local;
    const { dimension } = composite;
    const mayBeInside = ray.options.solid && composite.enclosesPoint !== undefined;
    ray.measureSize(composite);
    const near = ray.start.nearDistance(Math.max(largest, largestMagnitude(ray.transform.pose.position)));
    for (let i = 0, at = 0; i < count; i++, at += 2 * dimension) {
      let speed = 0;
      for (let axis = 0; axis < dimension; axis++) speed += Math.abs(localRays[at + dimension + axis]);
      if (mayBeInside) copyRange(origin, 0, localRays, at, dimension);
      if (times[i] * speed <= near || (mayBeInside && composite.enclosesPoint?.(origin))) {
        this.castOne(i, rays, first + i, composite);
      }
    }
  }

  private castOne(slot: number, rays: ArrayLike<number>, index: number, shape: Shape<D>): void {
    const { hit, ray, pair } = this;
    this.load(rays, index);
    const isHit = isComposite(shape)
      ? ray.cast(hit, shape)
      : pair.phases
          .choose('castRay', shape, shape)
          .castRay(hit, ray.origin, ray.direction, shape, ray.transform.pose, ray.options);
    this.times[slot] = isHit ? hit.time : Infinity;
    this.parts[slot] = isHit ? hit.part : NO_PART;
  }

  private load(rays: ArrayLike<number>, index: number): void {
    const { origin, direction } = this.ray;
    const dimension = origin.length;
    const at = 2 * dimension * index;
    let isValid = true;
    for (let axis = 0; axis < dimension; axis++) {
      const start = rays[at + axis];
      const speed = rays[at + dimension + axis];
      origin[axis] = typeof start === 'number' ? start : NaN;
      direction[axis] = typeof speed === 'number' ? speed : NaN;
      isValid &&= Math.abs(origin[axis]) <= MAX_COORDINATE && Math.abs(direction[axis]) <= MAX_COORDINATE;
    }
    if (isValid && dot(direction, direction) > 0) return;
    const given = Array.from({ length: 2 * dimension }, (_, i) => rays[at + i]);
    const name = `Ray ${index} of rays`;
    throw isValid
      ? invalid(name, 'one with a nonzero direction', given)
      : invalidNumbers(name, given, 2 * dimension);
  }
}
