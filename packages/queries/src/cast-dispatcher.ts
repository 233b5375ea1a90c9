import {
  type CastOptions,
  checkHit,
  checkShape,
  type CompositeShape,
  type Dimension,
  type Hit,
  type RayOptions,
  readCastOptions,
  type ReadonlyPose,
  type ReadonlyVector,
  readRayOptions,
  type Shape,
  type WritableNumbers,
} from '@carom/core/internal';
import type { Phases } from './phases.js';
import type { RaysOptions } from './queries.js';
import type { Space } from './space.js';
import type { Workspace, Workspaces } from './workspace.js';

/** This runs before any check, so it must not trip on what is no shape. */
export function isComposite<D extends Dimension>(shape: Shape<D> | undefined): shape is CompositeShape<D> {
  return shape?.kind === 'composite';
}

/** The half of a dispatcher that answers for things in motion. */
export abstract class CastDispatcher<D extends Dimension> {
  abstract readonly phases: Phases<D>;
  protected abstract readonly space: Space<D>;
  protected abstract readonly workspaces: Workspaces<D>;

  /** Takes a workspace, which a `finally` must release. */
  protected abstract take(): Workspace<D>;

  castRay(
    out: Hit<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RayOptions,
  ): boolean {
    checkShape(shape, this.space.dimension, 'shape');
    if (!isComposite(shape)) {
      return this.phases
        .choose('castRay', shape, shape)
        .castRay(out, origin, direction, shape, pose, options);
    }
    checkHit(out, this.space.dimension);
    const { ray } = this.take();
    try {
      ray.read(origin, direction);
      ray.placement.read(pose, 'pose');
      readRayOptions(ray.options, options);
      const isHit = ray.cast(out, shape);
      if (isHit && out.startedInside && ray.options.solid) ray.leadOut(out, shape);
      return isHit;
    } finally {
      this.workspaces.release();
    }
  }

  castRays(
    outTimes: WritableNumbers,
    rays: ArrayLike<number>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RaysOptions,
  ): number {
    checkShape(shape, this.space.dimension, 'shape');
    const { ray, rayBatch } = this.take();
    try {
      ray.placement.read(pose, 'pose');
      readRayOptions(ray.options, options);
      return rayBatch.cast(outTimes, options?.outParts, rays, shape);
    } finally {
      this.workspaces.release();
    }
  }

  castShape(
    out: Hit<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    translation: ReadonlyVector,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: CastOptions,
  ): boolean {
    if (!isComposite(a) && !isComposite(b)) {
      return this.phases.choose('castShape', a, b).castShape(out, a, poseA, translation, b, poseB, options);
    }
    checkHit(out, this.space.dimension);
    const { pair, first, sweep } = this.take();
    try {
      pair.load(a, poseA, b, poseB);
      readCastOptions(first, options);
      return sweep.castShape(out, translation);
    } finally {
      this.workspaces.release();
    }
  }

  timeOfImpact(
    out: Hit<D>,
    a: Shape<D>,
    fromA: ReadonlyPose<D>,
    toA: ReadonlyPose<D>,
    b: Shape<D>,
    fromB: ReadonlyPose<D>,
    toB: ReadonlyPose<D>,
    options?: CastOptions,
  ): boolean {
    if (!isComposite(a) && !isComposite(b)) {
      const phase = this.phases.choose('timeOfImpact', a, b);
      return phase.timeOfImpact(out, a, fromA, toA, b, fromB, toB, options);
    }
    checkHit(out, this.space.dimension);
    const { pair, first, sweep } = this.take();
    try {
      pair.a.world.read(fromA, 'fromA');
      pair.b.world.read(fromB, 'fromB');
      pair.loadShapes(a, b);
      readCastOptions(first, options);
      return sweep.timeOfImpact(out, toA, toB);
    } finally {
      this.workspaces.release();
    }
  }
}
