import { NO_SLOT } from '@carom/broad-phase/internal';
import type { BroadPhase, Dimension, ReadonlyPose, Shape } from '@carom/core';
import { copyRange } from '@carom/core/internal';
import { CaromError, checkKeys, checkLimit, MAX_BODIES } from '@carom/math/internal';
import { rangesEqual } from '../arrays.js';
import { longestSide } from '../boxes.js';
import type { BodyDefinition, BodyOptions, BodySettings } from '../options.js';
import type { Space } from '../space.js';
import { BodyTable, CHANGED, type SavedTable } from './body-table.js';
import { Bounds } from './bounds.js';
import { BODY_KEYS, checkBodyShape, DEFAULT_SETTINGS, readSettings, SETTING_KEYS } from './settings.js';
import { type SavedWatches, ShapeWatcher } from './shape-watcher.js';

export interface SavedBodies<D extends Dimension> {
  readonly table: SavedTable<D>;
  readonly watches: SavedWatches<D>;
  readonly nextId: number;
  readonly smallestSize: number;
}

/**
 * The changes that a caller makes to the bodies of a world. Each is checked, and keeps the broad phase current, and
 * does all that might throw before it writes anything.
 */
export class Bodies<D extends Dimension> extends BodyTable<D> {
  readonly broadPhase: BroadPhase<D>;
  readonly maxDistance: number;
  readonly watcher = new ShapeWatcher<D>((id) => this.remeasure(this.slotOf(id)));
  /** The longest side of the smallest box ever added: a length from which searches can grow. */
  smallestSize = Infinity;
  private nextId = 0;
  private readonly flatPose: Float64Array;
  private readonly box: Float64Array;
  private readonly bounds: Bounds<D>;

  constructor(space: Space<D>, broadPhase: BroadPhase<D>, maxDistance: number) {
    super(space);
    this.broadPhase = broadPhase;
    this.maxDistance = maxDistance;
    this.flatPose = new Float64Array(space.poseSize);
    this.box = new Float64Array(2 * space.dimension);
    this.bounds = new Bounds(space, maxDistance);
  }

  add(body: BodyDefinition<unknown, D>): number {
    const { space, flatPose } = this;
    checkKeys(body, BODY_KEYS, 'body');
    const { shape, pose = space.createPose() } = body;
    checkBodyShape(shape, space.dimension);
    space.readPose(flatPose, 0, pose, 'pose');
    const id = body.id === undefined ? this.freeId() : body.id;
    if (this.has(id))
      throw new CaromError('DUPLICATE_ID', `A body has id ${id}. Remove it, or leave id out.`);
    checkLimit(this.size + 1, MAX_BODIES, 'bodies');
    const settings = readSettings(space, body, DEFAULT_SETTINGS);
    const box = this.bounds.measure(shape, flatPose, 0);
    this.broadPhase.set(id, box, settings);

    if (body.id === undefined) this.nextId = id + 1;
    const slot = this.addSlot(id);
    this.storePose(slot, flatPose, 0, box, 0);
    this.storeShape(slot, shape);
    this.storeSettings(slot, settings);
    this.watcher.add(id, shape);
    this.smallestSize = Math.min(this.smallestSize, longestSide(box) || Infinity);
    return id;
  }

  remove(id: number): void {
    const slot = this.slotOf(id);
    this.broadPhase.delete(id);
    this.watcher.remove(id, this.shapeAt(slot));
    this.removeSlot(slot);
  }

  /** The frame must drop its pairs too, since these bodies are not listed as removed. */
  clear(): void {
    this.broadPhase.clear();
    this.watcher.clear();
    this.clearSlots();
  }

  setPose(id: number, pose: ReadonlyPose<D>): void {
    const { space, flatPose } = this;
    const slot = this.slotOf(id);
    space.readPose(flatPose, 0, pose, 'pose');
    if (rangesEqual(this.poses, slot * space.poseSize, flatPose, 0, space.poseSize)) return;
    const box = this.bounds.measure(this.shapeAt(slot), flatPose, 0);
    this.broadPhase.set(id, box);
    this.storePose(slot, flatPose, 0, box, 0);
  }

  setShape(id: number, shape: Shape<D>): void {
    const slot = this.slotOf(id);
    checkBodyShape(shape, this.space.dimension);
    if (shape === this.shapeAt(slot)) return;
    this.remeasure(slot, shape);
    this.watcher.remove(id, this.shapeAt(slot));
    this.watcher.add(id, shape);
    this.storeShape(slot, shape);
  }

  setOptions(id: number, options: BodyOptions): void {
    const slot = this.slotOf(id);
    checkKeys(options, SETTING_KEYS, 'options');
    const settings = readSettings(this.space, options, this.settingsAt(slot));
    this.sendToBroadPhase(slot, settings);
    this.storeSettings(slot, settings);
  }

  save(): SavedBodies<D> {
    const { nextId, smallestSize } = this;
    return { table: this.saveTable(), watches: this.watcher.save(), nextId, smallestSize };
  }

  /** Puts the bodies back as they were saved. The broad phase hears only of those that differ. */
  restore({ table, watches, nextId, smallestSize }: SavedBodies<D>): void {
    const isKept = new Uint8Array(this.size);
    const stale: number[] = [];
    for (let from = 0; from < table.ids.length; from++) {
      const slot = this.findSlot(table.ids[from] >>> 0);
      if (slot !== NO_SLOT) isKept[slot] = 1;
      if (slot === NO_SLOT || !this.hasProxyOf(slot, table, from)) stale.push(from);
    }
    for (let slot = 0; slot < this.size; slot++) if (!isKept[slot]) this.broadPhase.delete(this.idAt(slot));
    this.restoreTable(table);
    this.watcher.restore(watches);
    this.nextId = nextId;
    this.smallestSize = smallestSize;
    for (const slot of stale) this.sendToBroadPhase(slot, this.settingsAt(slot));
  }

  /** Gives a body the box of a shape, and has its pairs tested again. */
  private remeasure(slot: number, shape = this.shapeAt(slot)): void {
    const box = this.bounds.measure(shape, this.poses, slot * this.space.poseSize);
    const at = slot * box.length;
    if (!rangesEqual(this.boxes, at, box, 0, box.length)) this.broadPhase.set(this.idAt(slot), box);
    copyRange(this.boxes, at, box, 0, box.length);
    this.mark(slot, CHANGED);
  }

  private sendToBroadPhase(slot: number, settings: BodySettings): void {
    const { box } = this;
    copyRange(box, 0, this.boxes, slot * box.length, box.length);
    this.broadPhase.set(this.idAt(slot), box, settings);
  }

  private freeId(): number {
    let id = this.nextId;
    while (id >>> 0 === id && this.has(id)) id++;
    if (id >>> 0 === id) return id;
    throw new CaromError('LIMIT_EXCEEDED', 'This world has given out all 2³² ids. Pass an id of your own.');
  }
}
