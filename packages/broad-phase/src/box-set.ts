import type {
  BoxOptions,
  BoxRayOptions,
  BroadPhase,
  Dimension,
  IdList,
  MaskOptions,
  PairList,
  RayVisitor,
  ReadonlyAabb,
  ReadonlyVector,
} from '@carom/core';
import { checkList, Headroom, ScratchPool } from '@carom/core/internal';
import { CaromError, checkUint32, readAabb } from '@carom/math/internal';
import { PairManager } from './pairs/pair-manager.js';
import {
  checkBoxes,
  checkBoxOptions,
  checkIdList,
  checkIds,
  checkVisitor,
  readMask,
} from './proxies/input.js';
import { trimPairs } from './proxies/pair-list.js';
import type { DrawVisitor, IndexFactory, ProxySet } from './proxies/proxy-set.js';
import { ProxyStore } from './proxies/proxy-store.js';
import { NearestSearch } from './queries/nearest.js';
import { Planes } from './queries/planes.js';
import { Ray } from './queries/ray.js';
import { releaseIdleMemory } from './shared-memory.js';

/** About what a box takes, with its share of an index. */
const BOX_BYTES = 128;

const box = new Float64Array(6);
const frustum = new Planes();
const search = new NearestSearch();

/**
 * What `SpatialHash` and `Bvh` have in common: a set of axis-aligned boxes in world space, by id. Touching counts
 * as overlap, and every query sees every earlier change. Unless a method says otherwise, results come in an order
 * that means nothing, though the same calls always give the same one.
 *
 * @hidden
 */
export abstract class BoxSet<D extends Dimension = 3> implements BroadPhase<D> {
  /** Whether its boxes are 2D or 3D. */
  readonly dimension: D;
  /** @internal */
  store: ProxyStore;
  private pairManager: PairManager;
  private readonly createIndex: IndexFactory;
  /** Watch its own memory, and that of the list that it writes pairs to. */
  private readonly headroom = new Headroom();
  private readonly listHeadroom = new Headroom();
  /** Each traversal that calls visitors holds one, and while any is held the boxes may not change. */
  private readonly rays = new ScratchPool(() => new Ray(this.dimension));

  /** @internal */
  constructor(dimension: D, createIndex: IndexFactory) {
    this.dimension = dimension;
    this.createIndex = createIndex;
    this.store = new ProxyStore(dimension, createIndex);
    this.pairManager = new PairManager(this.store, createIndex);
  }

  /** How many boxes it holds. */
  get size(): number {
    return this.store.count;
  }

  /** Whether it holds a box with this id. */
  has(id: number): boolean {
    return this.store.proxySetOf(checkUint32(id, 'id') | 0) !== undefined;
  }

  /**
   * Inserts a box, or moves the one with this id.
   *
   * @param id - Any uint32; ids need not be dense.
   * @param aabb - The lowest corner, then the highest. Bounds may be infinite.
   * @param options - What it may pair with. Each setting lasts until it is given again.
   */
  set(id: number, aabb: ReadonlyAabb, options?: BoxOptions): void {
    this.checkIdle('set');
    checkUint32(id, 'id');
    readAabb(box, 0, aabb, this.dimension, 'aabb');
    if (options !== undefined) checkBoxOptions(options);
    this.store.set(id | 0, box, options);
  }

  /**
   * Inserts or moves many boxes, and leaves the others as they are. If any is bad, none is taken.
   *
   * @param boxes - The boxes, packed one after another. A Float64Array is read fastest.
   * @param ids - The id of each box; by default, its place in `boxes`.
   */
  setAll(boxes: ArrayLike<number>, ids?: ArrayLike<number>): void {
    this.checkIdle('setAll');
    const count = checkBoxes(boxes, this.dimension);
    if (ids !== undefined) checkIds(ids, count);
    this.store.setAll(boxes, ids, count);
  }

  /** Removes the box with this id, or throws `UNKNOWN_ID` if there is none. */
  delete(id: number): void {
    this.checkIdle('delete');
    const proxies = this.store.proxySetOf(checkUint32(id, 'id') | 0);
    if (proxies === undefined)
      throw new CaromError('UNKNOWN_ID', `No box has the id ${id}. Ask has(id) first.`);
    proxies.remove(proxies.table.slotOf(id | 0));
    // A set that is never asked for pairs has its memory looked at each time that it has halved.
    if ((this.size & (this.size - 1)) === 0) this.trim();
  }

  /** Removes every box. It gives back its memory, unless it has been cleared and filled again lately. */
  clear(): void {
    this.checkIdle('clear');
    this.trim();
    this.store.moving.clear();
    this.store.statics.clear();
    this.pairManager.clear();
    this.trim();
    releaseIdleMemory();
  }

  /**
   * Lists exactly the overlapping pairs that pass the filters, never two static boxes. Pairs of boxes that have not
   * changed since the last call are remembered, not searched for again. More than 32,000,000 pairs throw
   * `LIMIT_EXCEEDED`, and leave the boxes as they are.
   *
   * @returns `out`.
   */
  pairs(out: PairList): PairList {
    checkList(out, 'createPairList');
    this.pairManager.write(out);
    return this.endFrame(out);
  }

  /**
   * Lists those of the `pairs` that have one of some ids, or two, at a cost that follows their number. With the ids of
   * the boxes that have changed, it keeps a table of pairs up to date.
   *
   * @param ids - Any that it lacks, or that are repeated, are ignored.
   * @returns `out`.
   */
  pairsOf(out: PairList, ids: IdList): PairList {
    checkList(out, 'createPairList');
    checkIdList(ids);
    this.pairManager.writeOf(out, ids);
    return this.endFrame(out);
  }

  /**
   * Lists the boxes that meet a box, whose bounds may be infinite.
   *
   * @returns `out`.
   */
  query(out: IdList, aabb: ReadonlyAabb, options?: MaskOptions): IdList {
    checkList(out, 'createIdList');
    readAabb(box, 0, aabb, this.dimension, 'aabb');
    const mask = readMask(options);
    const { moving, statics } = this.store;
    out.count = 0;
    statics.query(out, box, 0);
    const staticCount = slotsToIds(out, 0, statics, mask);
    moving.query(out, box, 0);
    slotsToIds(out, staticCount, moving, mask);
    return out;
  }

  /**
   * Lists the boxes that lie wholly outside none of some planes, such as a camera's frustum. As in all frustum
   * culling, a box just off a corner can pass.
   *
   * @param planes - For each plane, a normal `n` of any length and an offset `d`: four numbers in 3D, three in 2D.
   * A point `p` is inside where `n·p + d >= 0`.
   * @returns `out`.
   */
  queryPlanes(out: IdList, planes: ArrayLike<number>, options?: MaskOptions): IdList {
    checkList(out, 'createIdList');
    frustum.load(planes, this.dimension);
    const mask = readMask(options);
    const { moving, statics } = this.store;
    out.count = 0;
    statics.index.queryPlanes(out, frustum);
    const staticCount = slotsToIds(out, 0, statics, mask);
    moving.index.queryPlanes(out, frustum);
    slotsToIds(out, staticCount, moving, mask);
    return out;
  }

  /**
   * Lists the `k` boxes nearest to a point, or all if there are fewer: by distance to the box, which is 0 inside
   * it, and then by id.
   *
   * @returns `out`.
   */
  nearest(out: IdList, point: ReadonlyVector, k: number, options?: MaskOptions): IdList {
    checkList(out, 'createIdList');
    const wanted = k === Infinity ? this.size : Math.min(checkUint32(k, 'k'), this.size);
    search.start(point, this.dimension, wanted, readMask(options));
    if (wanted > 0) {
      this.store.statics.index.nearest(search);
      this.store.moving.index.nearest(search);
    }
    search.write(out);
    return out;
  }

  /**
   * Visits each box that the ray `origin + direction * time` meets between time 0 and its `maxTime`, once. Near
   * boxes tend to come first, but not strictly: to find the first hit, lower `ray.maxTime` at each one.
   *
   * @param visit - It may run any query, but changing the boxes throws `BUSY`.
   */
  castRay(
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    visit: RayVisitor,
    options?: BoxRayOptions,
  ): void {
    const ray = this.rays.take();
    try {
      ray.loadPoint(origin);
      this.cast(ray, direction, visit, options);
    } finally {
      ray.release();
      this.rays.release();
    }
  }

  /**
   * Visits each box that `aabb`, moved by `direction * time`, meets between time 0 and its `maxTime`, as `castRay`
   * does for a point.
   */
  castBox(aabb: ReadonlyAabb, direction: ReadonlyVector, visit: RayVisitor, options?: BoxRayOptions): void {
    const ray = this.rays.take();
    try {
      ray.loadBox(aabb);
      this.cast(ray, direction, visit, options);
    } finally {
      ray.release();
      this.rays.release();
    }
  }

  /** @internal */
  protected draw(visit: DrawVisitor): void {
    checkVisitor(visit);
    this.rays.take();
    try {
      this.store.statics.index.draw(visit);
      this.store.moving.index.draw(visit);
    } finally {
      this.rays.release();
    }
  }

  private cast(
    ray: Ray,
    direction: ReadonlyVector,
    visit: RayVisitor,
    options: BoxRayOptions | undefined,
  ): void {
    const { moving, statics } = this.store;
    ray.load(direction, visit, options);
    if (statics.count > 0) statics.index.castRay(ray);
    if (moving.count > 0) moving.index.castRay(ray);
  }

  private endFrame(pairs: PairList): PairList {
    trimPairs(pairs, this.listHeadroom);
    if (this.rays.depth === 0) this.trim();
    releaseIdleMemory();
    return pairs;
  }

  /** Moves the boxes to a store that just fits them, if this one has been far larger. */
  private trim(): void {
    const { moving, statics } = this.store;
    const needed = BOX_BYTES * this.size + this.pairManager.neededBytes;
    const held = BOX_BYTES * (moving.capacity + statics.capacity) + this.pairManager.heldBytes;
    if (!this.headroom.isExcessive(needed, held)) return;
    this.store = new ProxyStore(this.dimension, this.createIndex);
    this.pairManager = new PairManager(this.store, this.createIndex);
    this.store.moving.addAll(moving);
    this.store.statics.addAll(statics);
  }

  private checkIdle(method: string): void {
    if (this.rays.depth === 0) return;
    throw new CaromError(
      'BUSY',
      `${method} was called from a visitor. Note the change, and make it afterwards.`,
    );
  }
}

/** Replaces the slots from `first` on with the ids of those in the wanted groups. Returns the new count. */
function slotsToIds(list: IdList, first: number, proxies: ProxySet, mask: number): number {
  const { ids, count } = list;
  let kept = first;
  for (let i = first; i < count; i++) {
    const slot = ids[i];
    if ((proxies.groupOf(slot) & mask) !== 0) ids[kept++] = proxies.idOf(slot);
  }
  return (list.count = kept);
}
