import type { Dimension, IdList, ManifoldList, Pose, ReadonlyPose, ReadonlyVector, Shape } from '@carom/core';
import { checkContact, checkHit, checkList, readCastOptions, readRayOptions } from '@carom/core/internal';
import { checkBoolean, checkReach, invalid } from '@carom/math/internal';
import type { Dispatcher } from '@carom/queries/internal';
import type { Bodies } from '../bodies/bodies.js';
import { checkBodyShape } from '../bodies/settings.js';
import type { SceneCastOptions, SceneRayOptions, SceneReachOptions } from '../options.js';
import type { BodyContact, BodyHit, BodyHitList } from '../records.js';
import type { Space } from '../space.js';
import { ALL, ANY, Casts, FIRST, type Goal } from './casts.js';
import { checkBodyHitList } from './hit-list.js';
import { Proximity } from './proximity.js';
import { Selection } from './selection.js';

/**
 * Checks and copies the arguments of a scene query, and runs it. It owns all the scratch of one query, so a
 * query that a callback starts within another takes another of these.
 */
export class SceneQuery<D extends Dimension> {
  readonly space: Space<D>;
  readonly dispatcher: Dispatcher<D>;
  readonly selection: Selection<D>;
  readonly casts: Casts<D>;
  /** Copies of the caller's pose and vector. */
  readonly pose: Pose<D>;
  readonly vector: Float64Array;
  private readonly otherPose: Pose<D>;
  private readonly flatPose: Float64Array;
  private readonly proximity: Proximity<D>;

  constructor(bodies: Bodies<D>, dispatcher: Dispatcher<D>) {
    const { space } = bodies;
    this.space = space;
    this.dispatcher = dispatcher;
    this.selection = new Selection(bodies);
    this.casts = new Casts(this.selection, dispatcher);
    this.proximity = new Proximity(this.selection, dispatcher);
    this.pose = space.createPose();
    this.otherPose = space.createPose();
    this.vector = new Float64Array(space.dimension);
    this.flatPose = new Float64Array(space.poseSize);
  }

  castRay(
    out: BodyHit<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    options: SceneRayOptions,
  ): boolean {
    checkHit(out, this.space.dimension);
    this.readRay(origin, direction, options);
    if (!this.casts.castRay(readGoal(options))) return false;
    this.casts.copyHit(out);
    return true;
  }

  castRayAll(
    out: BodyHitList<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    options: SceneRayOptions,
  ): number {
    checkBodyHitList(out, this.space.dimension);
    this.readRay(origin, direction, options);
    this.casts.castRay(ALL);
    this.casts.gathered.write(out);
    return out.count;
  }

  castShape(
    out: BodyHit<D>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: ReadonlyVector,
    options: SceneCastOptions,
  ): boolean {
    checkHit(out, this.space.dimension);
    this.readCast(shape, pose, translation, options);
    if (!this.casts.castShape(shape, this.pose, this.vector, readGoal(options))) return false;
    this.casts.copyHit(out);
    return true;
  }

  castShapeAll(
    out: BodyHitList<D>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: ReadonlyVector,
    options: SceneCastOptions,
  ): number {
    checkBodyHitList(out, this.space.dimension);
    this.readCast(shape, pose, translation, options);
    this.casts.castShape(shape, this.pose, this.vector, ALL);
    this.casts.gathered.write(out);
    return out.count;
  }

  overlaps(out: IdList, shape: Shape<D>, pose: ReadonlyPose<D>, options: SceneReachOptions): IdList {
    const { maxDistance = 0 } = options;
    checkList(out, 'createIdList');
    this.place(shape, pose);
    this.proximity.limits.maxDistance = checkReach(maxDistance, 'options.maxDistance');
    this.selection.choose(options.mask, options.ignore, options.sensors);
    this.proximity.overlaps(out, shape, this.pose);
    return out;
  }

  nearest(out: BodyContact<D>, point: ReadonlyVector, options: SceneReachOptions): boolean {
    const { maxDistance = Infinity } = options;
    checkContact(out, this.space.dimension);
    this.space.readVector(this.vector, 0, point, 'point');
    this.proximity.limits.maxDistance = checkReach(maxDistance, 'options.maxDistance');
    this.selection.choose(options.mask, options.ignore, options.sensors);
    return this.proximity.nearest(out, this.vector);
  }

  manifolds(out: ManifoldList<D>, a: number, b: number): number {
    const { bodies } = this.selection;
    const { pose, otherPose, proximity } = this;
    const shapeA = bodies.load(pose, bodies.slotOf(a));
    const shapeB = bodies.load(otherPose, bodies.slotOf(b));
    if (a === b) throw invalid('b', 'the id of another body than a', b);
    proximity.limits.maxDistance = bodies.maxDistance;
    return this.dispatcher.manifolds(out, shapeA, pose, shapeB, otherPose, proximity.limits);
  }

  /** Checks the caller's shape, and copies its pose to `this.pose`. */
  place(shape: Shape<D>, pose: ReadonlyPose<D>): void {
    checkBodyShape(shape, this.space.dimension);
    this.space.readPose(this.flatPose, 0, pose, 'pose');
    this.space.loadPose(this.pose, this.flatPose, 0);
  }

  private readRay(origin: ReadonlyVector, direction: ReadonlyVector, options: SceneRayOptions): void {
    const { space, casts } = this;
    space.readVector(casts.origin, 0, origin, 'origin');
    space.readVector(casts.direction, 0, direction, 'direction');
    if (isZero(casts.direction)) throw invalid('direction', 'nonzero', direction);
    readRayOptions(casts.limits, options);
    this.selection.choose(options.mask, options.ignore, options.sensors);
  }

  private readCast(
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: ReadonlyVector,
    options: SceneCastOptions,
  ): void {
    this.place(shape, pose);
    this.space.readVector(this.vector, 0, translation, 'translation');
    readCastOptions(this.casts.limits, options);
    this.selection.choose(options.mask, options.ignore, options.sensors);
  }
}

function isZero(vector: Float64Array): boolean {
  return vector[0] === 0 && vector[1] === 0 && vector[vector.length - 1] === 0;
}

function readGoal({ any = false }: SceneRayOptions | SceneCastOptions): Goal {
  return checkBoolean(any, 'options.any') ? ANY : FIRST;
}
