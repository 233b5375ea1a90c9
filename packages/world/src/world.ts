import type {
  Aabb,
  Dimension,
  IdList,
  ManifoldList,
  PairList,
  Pose,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';
import { checkList, Headroom, ScratchPool, withRoom } from '@carom/core/internal';
import {
  CaromError,
  checkKeys,
  checkOutArray,
  checkReach,
  checkRecord,
  invalid,
  normalizeRotation,
  writePose,
} from '@carom/math/internal';
import { Bodies, type SavedBodies } from './bodies/bodies.js';
import { ADDED } from './bodies/body-table.js';
import { claimBroadPhase } from './bodies/claim.js';
import { PoseBatch } from './bodies/pose-batch.js';
import { Events } from './events/events.js';
import { Frame, type SavedFrame } from './frame.js';
import {
  type BodyDefinition,
  type BodyOptions,
  type BodySettings,
  NO_OPTIONS,
  type SceneCastOptions,
  type SceneOptions,
  type SceneRayOptions,
  type SceneReachOptions,
  type WorldOptions,
} from './options.js';
import { sortRows } from './pairs/radix-sort.js';
import type { BodyContact, BodyHit, BodyHitList, ManifoldBatch } from './records.js';
import { SceneQuery } from './scene-queries/scene-query.js';
import type { Space } from './space.js';

/** A world as it was at one moment, for its `restore`. It shares the bodies' shapes and data, and copies the rest. */
export interface WorldSnapshot {
  /** How many bodies the world held. */
  readonly size: number;
}

/**
 * What the 2D and the 3D `World` share: all but the number of axes.
 *
 * @hidden
 */
export abstract class WorldBase<Data, D extends Dimension> {
  /** Whether its bodies are 2D or 3D. */
  readonly dimension: D;
  /** The pairs that touch (at a distance of 0 or less) as of the last update, but not the one before; sorted. */
  readonly began: PairList;
  /** The pairs that the last update found no longer touching, filtered out, or with a body removed; sorted. */
  readonly ended: PairList;
  private readonly bodies: Bodies<D>;
  private frame: Frame<D>;
  private batch: PoseBatch<D>;
  private readonly createFrame: () => Frame<D>;
  private readonly headroom = new Headroom();
  private readonly snapshots = new WeakMap<WorldSnapshot, { bodies: SavedBodies<D>; frame: SavedFrame<D> }>();
  private spareIds = new Uint32Array(0);
  private readonly queries: ScratchPool<SceneQuery<D>>;
  /** Whether a change or an update is under way. Both run users' code, which may query but not change. */
  private isLocked = false;

  /** @internal */
  protected constructor(space: Space<D>, options: WorldOptions<D> = NO_OPTIONS) {
    checkKeys(options, ['broadPhase', 'narrowPhases', 'maxDistance', 'filter'], 'options');
    const { broadPhase = space.createBroadPhase(), maxDistance = 0, filter } = options;
    if (filter !== undefined && typeof filter !== 'function')
      throw invalid('options.filter', 'a function', filter);
    this.dimension = space.dimension;
    const dispatcher = space.createDispatcher(options.narrowPhases);
    checkReach(maxDistance, 'options.maxDistance');
    claimBroadPhase(broadPhase, space.dimension);
    this.bodies = new Bodies(space, broadPhase, maxDistance);
    const events = new Events();
    this.createFrame = () => new Frame(this.bodies, events, dispatcher, filter);
    this.frame = this.createFrame();
    this.batch = new PoseBatch(this.bodies);
    this.queries = new ScratchPool(() => new SceneQuery(this.bodies, dispatcher));
    this.began = events.began;
    this.ended = events.ended;
  }

  /** How many bodies it holds. */
  get size(): number {
    return this.bodies.size;
  }

  /** Whether it holds a body with this id. */
  has(id: number): boolean {
    return this.bodies.has(id);
  }

  /** Lists the id of every body, sorted, and returns `out`. */
  ids(out: IdList): IdList {
    checkList(out, 'createIdList');
    this.bodies.listIds(out);
    return this.sortIds(out);
  }

  /** Adds a body and returns its id. An id that is in use throws `DUPLICATE_ID`. */
  add(body: BodyDefinition<Data, D>): number {
    this.lock('add');
    try {
      return this.bodies.add(body);
    } finally {
      this.isLocked = false;
    }
  }

  /** Removes a body. Its pairs end at the next update, so this is safe while looping over the last results. */
  remove(id: number): void {
    this.checkIdle('remove');
    this.bodies.remove(id);
  }

  /** Removes every body. All pairs end at the next update, and free ids go on counting from where they were. */
  clear(): void {
    this.checkIdle('clear');
    this.bodies.clear();
    this.frame.clear();
    this.trim();
  }

  /** Moves a body to a pose in world space, which is copied. */
  setPose(id: number, pose: ReadonlyPose<D>): void {
    this.lock('setPose');
    try {
      this.bodies.setPose(id, pose);
    } finally {
      this.isLocked = false;
    }
  }

  /**
   * Moves many bodies. If any pose or id is bad, none moves.
   *
   * @param poses - For each body in turn, `x, y, z` and a quaternion `x, y, z, w`; in 2D, `x, y` and an angle.
   * @param ids - Pose `i` belongs to body `ids[i]`, or without this to body `i`.
   */
  setPoses(poses: ArrayLike<number>, ids?: ArrayLike<number>): void {
    this.lock('setPoses');
    try {
      this.batch.apply(poses, ids);
    } finally {
      this.isLocked = false;
    }
  }

  /** Writes a body's pose, with its rotation normalised, and returns `out`. */
  getPose(out: Pose<D>, id: number): Pose<D> {
    const { poses, space } = this.bodies;
    writePose(out, poses, this.bodies.slotOf(id) * space.poseSize, this.dimension);
    normalizeRotation(out.rotation, 0, out.rotation.length);
    return out;
  }

  /** Writes a world-space box that holds a body's shape, and returns `out`. It may be infinite. */
  getBounds(out: Aabb, id: number): Aabb {
    checkOutArray(out, 2 * this.dimension, 'out');
    const query = this.beginQuery(NO_OPTIONS);
    try {
      this.bodies.load(query.pose, this.bodies.slotOf(id)).bounds(out, query.pose);
      return out;
    } finally {
      this.endQuery();
    }
  }

  /** Gives a body another shape. Pairs that still touch give no event. */
  setShape(id: number, shape: Shape<D>): void {
    this.lock('setShape');
    try {
      this.bodies.setShape(id, shape);
    } finally {
      this.isLocked = false;
    }
  }

  /** Returns a body's shape. */
  getShape(id: number): Shape<D> {
    return this.bodies.shapeAt(this.bodies.slotOf(id));
  }

  /** Changes those of a body's options that are given. */
  setOptions(id: number, options: BodyOptions<Data>): void {
    this.lock('setOptions');
    try {
      this.bodies.setOptions(id, options);
    } finally {
      this.isLocked = false;
    }
  }

  /** Returns all of a body's options, in a new record that `add` and `setOptions` take. */
  getOptions(id: number): BodySettings<Data> {
    return this.bodies.settingsAt(this.bodies.slotOf(id)) as BodySettings<Data>;
  }

  /** Returns the `data` that a body was given, if any. */
  getData(id: number): Data | undefined {
    return this.bodies.data[this.bodies.slotOf(id)] as Data | undefined;
  }

  /**
   * Finds every contact, and fills `began` and `ended`. Only pairs with a body that has changed are tested.
   *
   * @returns One contact for each pair within `maxDistance`, sorted by `a` and then `b`. The array and its
   * records belong to the world: they are only to be read, and are valid until the next update or `restore`.
   */
  update(): readonly BodyContact<D>[] {
    this.runFrame('update', false);
    return this.frame.contacts.list();
  }

  /**
   * Does as `update`, but finds the full patch over which each pair touches, as a solver needs it.
   *
   * @returns The manifolds of every pair within `maxDistance`. The record and its arrays belong to the world: they
   * are only to be read, and are valid until the next update or `restore`.
   */
  updateManifolds(): ManifoldBatch<D> {
    this.runFrame('updateManifolds', true);
    return this.frame.manifolds.batch;
  }

  /** Lists the bodies that touched this one at the last update, sensors included, sorted by id. Returns `out`. */
  touching(out: IdList, id: number): IdList {
    checkList(out, 'createIdList');
    if (this.bodies.flags[this.bodies.slotOf(id)] & ADDED) out.count = 0;
    else this.frame.listTouching(out, id);
    return this.sortIds(out);
  }

  /** Copies the world's state, with any changes since the last update, for `restore`. */
  snapshot(): WorldSnapshot {
    this.checkIdle('snapshot');
    const snapshot = { size: this.size };
    this.snapshots.set(snapshot, { bodies: this.bodies.save(), frame: this.frame.save() });
    return snapshot;
  }

  /**
   * Puts the world back as it was at one of its snapshots, which stays valid. The same calls then give the same
   * results to the bit, events and new ids included. Edits to shapes are not undone.
   */
  restore(snapshot: WorldSnapshot): void {
    this.lock('restore');
    try {
      const saved = this.snapshots.get(snapshot);
      if (saved === undefined) throw invalid('snapshot', "what this world's snapshot() returned", snapshot);
      this.bodies.restore(saved.bodies);
      this.frame.restore(saved.frame);
    } finally {
      this.isLocked = false;
    }
  }

  /**
   * Finds the patches over which two bodies touch as they lie now, within the world's `maxDistance` and
   * whatever their filters. Normals point from `a` toward `b`.
   *
   * @returns The number of manifolds.
   */
  manifolds(out: ManifoldList<D>, a: number, b: number): number {
    const query = this.beginQuery(NO_OPTIONS);
    try {
      return query.manifolds(out, a, b);
    } finally {
      this.endQuery();
    }
  }

  /** Finds the first body that the ray `origin + direction * time` meets, and returns whether there is one. */
  castRay(
    out: BodyHit<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    options: SceneRayOptions = NO_OPTIONS,
  ): boolean {
    const query = this.beginQuery(options);
    try {
      return query.castRay(out, origin, direction, options);
    } finally {
      this.endQuery();
    }
  }

  /** Lists each body's first hit by the ray `origin + direction * time`, by time and then id. Returns how many. */
  castRayAll(
    out: BodyHitList<D>,
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    options: SceneRayOptions = NO_OPTIONS,
  ): number {
    const query = this.beginQuery(options);
    try {
      return query.castRayAll(out, origin, direction, options);
    } finally {
      this.endQuery();
    }
  }

  /** Finds the first body that a shape meets as it moves by `translation`, and returns whether there is one. */
  castShape(
    out: BodyHit<D>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: ReadonlyVector,
    options: SceneCastOptions = NO_OPTIONS,
  ): boolean {
    const query = this.beginQuery(options);
    try {
      return query.castShape(out, shape, pose, translation, options);
    } finally {
      this.endQuery();
    }
  }

  /**
   * Lists each body's first hit by a shape that moves through them all, by time and then id. Returns how many. With
   * `sensors: true`, it finds the triggers that a bullet passes between two updates.
   */
  castShapeAll(
    out: BodyHitList<D>,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    translation: ReadonlyVector,
    options: SceneCastOptions = NO_OPTIONS,
  ): number {
    const query = this.beginQuery(options);
    try {
      return query.castShapeAll(out, shape, pose, translation, options);
    } finally {
      this.endQuery();
    }
  }

  /** Lists the bodies that a shape touches or overlaps, sorted by id, and returns `out`. */
  overlaps(
    out: IdList,
    shape: Shape<D>,
    pose: ReadonlyPose<D>,
    options: SceneReachOptions = NO_OPTIONS,
  ): IdList {
    const query = this.beginQuery(options);
    try {
      return query.overlaps(out, shape, pose, options);
    } finally {
      this.endQuery();
    }
  }

  /**
   * Finds the body at the least signed distance from a point, and returns whether there is one. In `out`, the
   * point is A and the body is `b`.
   */
  nearest(out: BodyContact<D>, point: ReadonlyVector, options: SceneReachOptions = NO_OPTIONS): boolean {
    const query = this.beginQuery(options);
    try {
      return query.nearest(out, point, options);
    } finally {
      this.endQuery();
    }
  }

  /**
   * Locks the world against changes until `endQuery`, and returns scratch that no query under way is using.
   *
   * @internal
   */
  beginQuery(options: SceneOptions): SceneQuery<D> {
    checkRecord(options, 'options');
    // Within a callback, the broad phase may be in the middle of a walk.
    if (!this.bodies.watcher.isEmpty && this.isIdle) this.followShapes();
    return this.queries.take();
  }

  /** @internal */
  endQuery(): void {
    this.queries.release();
  }

  /** Measures anew the bodies whose shapes have changed. */
  private followShapes(): void {
    this.isLocked = true;
    try {
      this.bodies.watcher.look();
    } finally {
      this.isLocked = false;
    }
  }

  private runFrame(method: string, wantsManifolds: boolean): void {
    this.lock(method);
    try {
      this.bodies.watcher.look();
      this.frame.update(wantsManifolds);
    } finally {
      this.isLocked = false;
    }
    this.trim();
  }

  /** Gives back memory that is far more than the bodies or the pairs need, by moving them to new arrays. */
  private trim(): void {
    const { frame } = this;
    if (this.bodies.trim()) {
      this.batch = new PoseBatch(this.bodies);
      this.spareIds = new Uint32Array(0);
    }
    if (!this.headroom.isExcessive(frame.neededBytes, frame.heldBytes)) return;
    this.frame = this.createFrame();
    this.frame.restore(frame.save());
  }

  private sortIds(list: IdList): IdList {
    sortRows(list.ids, list.count, 1, (this.spareIds = withRoom(this.spareIds, list.count)));
    return list;
  }

  private lock(method: string): void {
    this.checkIdle(method);
    this.isLocked = true;
  }

  private get isIdle(): boolean {
    return !this.isLocked && this.queries.depth === 0;
  }

  private checkIdle(method: string): void {
    if (this.isIdle) return;
    const problem = `${method} was called from a callback, during this world's update, query or change`;
    throw new CaromError('BUSY', `${problem}. Note the change, and make it once that call has returned.`);
  }
}
