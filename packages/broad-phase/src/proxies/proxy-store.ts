import type { BoxOptions, Dimension } from '@carom/core';
import { checkLimit, MAX_BODIES } from '@carom/math/internal';
import { IdMarks } from './change-sets.js';
import { NO_SLOT } from './id-table.js';
import { batchSize, readBatch } from './input.js';
import { ALL_GROUPS, DEFAULT_GROUP } from './proxies.js';
import { type IndexFactory, ProxySet } from './proxy-set.js';

/**
 * Every box of a broad phase, by id. Static boxes have a proxy set of their own, so that they are never tested
 * against each other and their index stays as it is while the rest move. Arguments have been checked already.
 */
export class ProxyStore {
  readonly moving: ProxySet;
  readonly statics: ProxySet;
  /** The ids whose remembered pairs may no longer hold. */
  readonly disturbed = new IdMarks();

  constructor(dimension: Dimension, createIndex: IndexFactory) {
    this.moving = new ProxySet(dimension, createIndex, this.disturbed);
    this.statics = new ProxySet(dimension, createIndex, this.disturbed, true);
  }

  get count(): number {
    return this.moving.count + this.statics.count;
  }

  proxySetOf(id: number): ProxySet | undefined {
    if (this.moving.table.slotOf(id) !== NO_SLOT) return this.moving;
    return this.statics.table.slotOf(id) === NO_SLOT ? undefined : this.statics;
  }

  set(id: number, box: Float64Array, options: BoxOptions | undefined): void {
    const before = this.proxySetOf(id);
    if (before === undefined) checkLimit(this.count + 1, MAX_BODIES, 'boxes');
    let slot = before === undefined ? NO_SLOT : before.table.slotOf(id);
    const group = options?.group ?? before?.groupOf(slot) ?? DEFAULT_GROUP;
    const mask = options?.mask ?? before?.maskOf(slot) ?? ALL_GROUPS;
    const proxies = (options?.static ?? before === this.statics) ? this.statics : this.moving;
    if (proxies !== before) {
      before?.remove(slot);
      slot = proxies.add(id);
    }
    proxies.move(slot, box, 0);
    proxies.setFilter(slot, group | 0, mask | 0);
  }

  setAll(boxes: ArrayLike<number>, ids: ArrayLike<number> | undefined, count: number): void {
    const { dimension } = this.moving;
    if (this.count + count > MAX_BODIES)
      checkLimit(this.count + this.countNew(ids, count), MAX_BODIES, 'boxes');
    this.moving.reserve(Math.min(count, MAX_BODIES) - this.statics.count);
    const step = batchSize(boxes);
    for (let first = 0; first < count; first += step) {
      const batch = readBatch(boxes, 2 * dimension * first, dimension);
      this.setBatch(batch, ids, first, Math.min(count, first + step));
    }
  }

  private setBatch(
    batch: Float64Array,
    ids: ArrayLike<number> | undefined,
    first: number,
    end: number,
  ): void {
    const { moving, statics } = this;
    const size = 2 * moving.dimension;
    for (let i = moving.moveRun(batch, first, ids, first, end); i < end;) {
      const id = ids === undefined ? i : ids[i] | 0;
      const slot = statics.table.slotOf(id);
      if (slot === NO_SLOT) moving.move(moving.add(id), batch, size * (i - first));
      else statics.move(slot, batch, size * (i - first));
      i = moving.moveRun(batch, first, ids, i + 1, end);
    }
  }

  private countNew(ids: ArrayLike<number> | undefined, count: number): number {
    let fresh = 0;
    for (let i = 0; i < count; i++)
      if (this.proxySetOf(ids === undefined ? i : ids[i] | 0) === undefined) fresh++;
    return fresh;
  }
}
