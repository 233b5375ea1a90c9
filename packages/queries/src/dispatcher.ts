/**
 * The entry of every query. A pair with no composite goes straight to a narrow phase, which checks the arguments.
 * Any other is checked and loaded here, and handed to the class of that query: each has a folder, owns its scratch,
 * and never calls back. They come from pools, since a user's shape or phase may itself make a query.
 */
import type {
  CastOptions,
  CompositeShape,
  Contact,
  ContactOptions,
  Dimension,
  DistanceOptions,
  Hit,
  ManifoldList,
  NarrowPhase,
  PairCache,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
  WritableNumbers,
} from '@carom/core';
import {
  checkContact,
  checkHit,
  checkShape,
  readCastOptions,
  readMaxDistance,
  readRayOptions,
  ScratchPool,
} from '@carom/core/internal';
import { checkOutArray, checkReach, checkRecord } from '@carom/math/internal';
import type { ClashQueries, Queries, RaysOptions, Separation } from './api.js';
import { ShapeCast } from './cast/shape-cast.js';
import { TimeOfImpact } from './cast/time-of-impact.js';
import { checkManifoldList, Manifolds } from './manifold/manifolds.js';
import { childOf, nameChildren, nameChildrenInList } from './pair/children.js';
import type { Pair } from './pair/pair.js';
import { ListedPhases, type Phases } from './pair/phases.js';
import type { Space } from './pair/space.js';
import { Float32Push } from './penetration/float32-push.js';
import { Penetration } from './penetration/penetration.js';
import { Proximity } from './proximity/proximity.js';
import { RayBatch } from './ray/ray-batch.js';
import { SurfaceRay } from './ray/surface-ray.js';

/** The queries of one dimension, over one choice of narrow phases. */
export class Dispatcher<D extends Dimension> implements Omit<Queries<D>, keyof ClashQueries<D>> {
  readonly space: Space<D>;
  readonly phases: Phases<D>;
  private readonly proximities = new ScratchPool(() => new Proximity(this.space, this.phases));
  private readonly float32Pushes: ScratchPool<Float32Push<D>> = new ScratchPool(
    () => new Float32Push(this.space, this),
  );
  private readonly penetrations = new ScratchPool(() => new Penetration(this.space, this.phases));
  private readonly patches = new ScratchPool(() => new Manifolds(this.space, this.phases));
  private readonly rays = new ScratchPool(() => new SurfaceRay(this.space, this.phases));
  private readonly batches = new ScratchPool(() => new RayBatch(this.space, this.phases));
  private readonly casts = new ScratchPool(() => new ShapeCast(this.space, this.phases));
  private readonly impacts = new ScratchPool(() => new TimeOfImpact(this.space, this.phases));
  private readonly reach = { maxDistance: Infinity };
  /** The options of `distance`, as those of a contact query with no limit. */
  private readonly request = {
    maxDistance: Infinity,
    tolerance: undefined as number | undefined,
    cache: undefined as PairCache | undefined,
  };

  constructor(space: Space<D>, phases: Phases<D> = space.builtIn) {
    this.space = space;
    this.phases = phases;
  }

  withPhases(narrowPhases: readonly NarrowPhase<D>[] | undefined): Dispatcher<D> {
    const { space } = this;
    return narrowPhases === undefined
      ? this
      : new Dispatcher(space, new ListedPhases(space.dimension, narrowPhases));
  }

  intersects(
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): boolean {
    if (!isComposite(a) && !isComposite(b)) return this.phases.intersects(a, poseA, b, poseB, options);
    const verdict = this.askWhole(a, poseA, b, poseB, options);
    if (verdict !== undefined) return verdict;
    const proximity = this.proximities.take();
    try {
      proximity.pair.load(a, poseA, b, poseB);
      proximity.readReach(options);
      return proximity.intersects();
    } finally {
      finish(proximity, this.proximities);
    }
  }

  /** Whether two shapes intersect, if A knows a quicker way than part by part, and no gap is to count. */
  private askWhole(
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options: ContactOptions | undefined,
  ): boolean | undefined {
    if (!isComposite(a) || a.intersectsWhole === undefined || a.dimension !== this.space.dimension)
      return undefined;
    readMaxDistance(this.reach, options);
    return this.reach.maxDistance === 0 ? a.intersectsWhole(poseA, b, poseB) : undefined;
  }

  contact(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): boolean {
    if (!isComposite(a) && !isComposite(b)) return this.phases.contact(out, a, poseA, b, poseB, options);
    checkContact(out, this.space.dimension);
    if (this.askWhole(a, poseA, b, poseB, options) === false) return false;
    const penetration = this.penetrations.take();
    try {
      const { grid } = penetration;
      let isNear: boolean;
      if (grid?.find(out, a, poseA, b, poseB, options)) isNear = grid.isNear;
      else {
        penetration.pair.load(a, poseA, b, poseB);
        penetration.proximity.readReach(options);
        isNear = penetration.findContact(out, 'contact', options?.cache);
      }
      if (isNear) nameChildren(out, a, b);
      return isNear;
    } finally {
      finish(penetration, this.penetrations);
    }
  }

  /** Small enough to be inlined, so that its result is not boxed. */
  distance(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: DistanceOptions,
  ): number {
    this.findDistance(out, a, poseA, b, poseB, options);
    return out.distance;
  }

  private findDistance(
    out: Contact<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options: DistanceOptions | undefined,
  ): void {
    const { request } = this;
    if (options !== undefined) checkRecord(options, 'options');
    request.cache = options?.cache;
    request.tolerance =
      options?.tolerance === undefined ? undefined : checkReach(options.tolerance, 'options.tolerance');
    if (!isComposite(a) && !isComposite(b)) {
      this.phases.distanceWithin(out, a, poseA, b, poseB, request);
      return;
    }
    const penetration = this.penetrations.take();
    const { proximity } = penetration;
    try {
      proximity.options.tolerance = request.tolerance;
      proximity.readReach(request);
      penetration.pair.load(a, poseA, b, poseB);
      penetration.findDistance(out, options?.cache);
      nameChildren(out, a, b);
    } finally {
      proximity.options.tolerance = undefined;
      finish(penetration, this.penetrations);
    }
  }

  closestPoint(out: Contact<D>, point: ReadonlyVector, shape: Shape<D>, pose: ReadonlyPose<D>): number {
    if (this.isPlain(shape)) this.space.closestPoint(out, point, shape, pose);
    else this.findClosestPoint(out, point, shape, pose);
    return out.distance;
  }

  private findClosestPoint(
    out: Contact<D>,
    point: ReadonlyVector,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
  ): void {
    const penetration = this.penetrations.take();
    try {
      penetration.pair.loadPoint(point, shape, pose);
      penetration.findDistance(out);
      out.partB = childOf(shape, out.partB);
    } finally {
      finish(penetration, this.penetrations);
    }
  }

  containsPoint(point: ReadonlyVector, shape: Shape<D>, pose: ReadonlyPose<D>): boolean {
    if (this.isPlain(shape)) return this.space.containsPoint(point, shape, pose);
    const proximity = this.proximities.take();
    try {
      proximity.pair.loadPoint(point, shape, pose);
      proximity.reach = 0;
      return proximity.intersects();
    } finally {
      finish(proximity, this.proximities);
    }
  }

  /** Whether a point query can skip the phases, which take only pairs. */
  private isPlain(shape: Shape<D>): boolean {
    return this.phases === this.space.builtIn && !isComposite(shape);
  }

  manifolds(
    out: ManifoldList<D>,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
    options?: ContactOptions,
  ): number {
    checkManifoldList(out, this.space.dimension);
    if (!isComposite(a) && !isComposite(b)) {
      const phase = this.phases.choose('manifold', a, b);
      return (out.count = phase.manifold(out.manifolds[0], a, poseA, b, poseB, options) ? 1 : 0);
    }
    const patches = this.patches.take();
    try {
      patches.pair.load(a, poseA, b, poseB);
      patches.find(out, options);
      nameChildrenInList(out, a, b);
      return out.count;
    } finally {
      finish(patches, this.patches);
    }
  }

  separate(
    out: WritableNumbers,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
  ): Separation {
    checkOutArray(out, this.space.dimension, 'out');
    if (out instanceof Float32Array) return this.separateInFloat32(out, a, poseA, b, poseB);
    const penetration = this.penetrations.take();
    try {
      return penetration.separate(out, a, poseA, b, poseB);
    } finally {
      finish(penetration, this.penetrations);
    }
  }

  private separateInFloat32(
    out: Float32Array,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
  ): Separation {
    const push = this.float32Pushes.take();
    try {
      const outcome = this.separate(push.exact, a, poseA, b, poseB);
      out.set(outcome === 'separated' ? push.round(a, poseA, b, poseB) : push.exact);
      return outcome;
    } finally {
      this.float32Pushes.release();
    }
  }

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
    const ray = this.rays.take();
    try {
      ray.read(origin, direction);
      ray.transform.read(pose, 'pose');
      readRayOptions(ray.options, options);
      const isHit = ray.cast(out, shape);
      if (isHit && out.startedInside && ray.options.solid) ray.leadOut(out, shape);
      if (isHit) out.part = childOf(shape, out.part);
      return isHit;
    } finally {
      finish(ray, this.rays);
    }
  }

  castRays(
    outTimes: WritableNumbers,
    rays: ArrayLike<number>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options?: RaysOptions,
  ): number {
    const batch = this.batches.take();
    try {
      return batch.cast(outTimes, rays, shape, pose, options);
    } finally {
      finish(batch, this.batches);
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
    const cast = this.casts.take();
    try {
      cast.pair.load(a, poseA, b, poseB);
      readCastOptions(cast.collector, options);
      return cast.castShape(out, translation);
    } finally {
      finish(cast, this.casts);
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
      return this.phases
        .choose('timeOfImpact', a, b)
        .timeOfImpact(out, a, fromA, toA, b, fromB, toB, options);
    }
    checkHit(out, this.space.dimension);
    const impact = this.impacts.take();
    try {
      impact.pair.a.world.read(fromA, 'fromA');
      impact.pair.b.world.read(fromB, 'fromB');
      impact.pair.loadShapes(a, b);
      readCastOptions(impact.collector, options);
      return impact.timeOfImpact(out, toA, toB);
    } finally {
      finish(impact, this.impacts);
    }
  }
}

/** This runs before any check, so it must not trip on what is no shape. */
function isComposite<D extends Dimension>(shape: Shape<D> | undefined): shape is CompositeShape<D> {
  return shape?.kind === 'composite';
}

/** Hands a query back, and lets go of the caller's shapes, so that they can be collected. */
export function finish<D extends Dimension>(
  query: { readonly pair: Pair<D> },
  pool: ScratchPool<unknown>,
): void {
  query.pair.release();
  pool.release();
}
