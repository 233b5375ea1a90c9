import { IdTable, NO_SLOT } from '@carom/broad-phase/internal';
import type { Dimension, IdList, Pose, Shape } from '@carom/core';
import { copyRange, createIdList, Headroom, reserveIds, withRoom } from '@carom/core/internal';
import { pushId } from '@carom/core/kit/common';
import { CaromError, checkUint32 } from '@carom/math/internal';
import { rangesEqual } from '../arrays.js';
import type { BodySettings } from '../options.js';
import type { Space } from '../space.js';
import { kindOf, radiusOf } from './shape-traits.js';

// A body's flags: its options, and the kind of its shape.
export const STATIC = 1;
export const SENSOR = 2;
export const ONE_WAY = 4;
export const HALF_SPACE = 8;
export const COMPOSITE = 16;

// What has happened to it since the last update. With `CHANGED`, its pairs must be tested again.
export const CHANGED = 32;
export const RESHAPED = 64;
export const ADDED = 128;

/** Marks a slot, whichever body is in it, as being in the list of those whose pairs may have changed. */
const LISTED = 256;

/** The bits from here on hold the `kindOf` its shape. */
export const KIND_SHIFT = 9;

// A body's traits are the numbers that a frame never reads.
const GROUP = 0;
const MASK = 1;
const SERIAL = 2;
const ONE_WAY_DIRECTION = 3;
const TRAITS_SIZE = 6;

/** About what a slot takes in all the arrays. */
const SLOT_BYTES = 256;

/** A copy of every body, by slot. */
export interface SavedTable<D extends Dimension> {
  readonly ids: Int32Array;
  readonly poses: Float64Array;
  readonly boxes: Float64Array;
  readonly radii: Float64Array;
  readonly flags: Uint16Array;
  readonly traits: Float64Array;
  readonly shapes: readonly Shape<D>[];
  readonly data: readonly unknown[];
  readonly removed: Uint32Array;
  readonly nextSerial: number;
}

/** Each body in a slot of flat arrays, with no gaps, and what has changed since the last update. */
export class BodyTable<D extends Dimension> {
  readonly space: Space<D>;
  poses = new Float64Array(0);
  /** What the broad phase holds: each shape's bounds, grown by half of `maxDistance`. */
  boxes = new Float64Array(0);
  /** The `radiusOf` each shape. */
  radii = new Float64Array(0);
  flags = new Uint16Array(0);
  data: unknown[] = [];
  /** Whether any body may be `ADDED`. */
  hasNewBodies = false;
  private shapes: Shape<D>[] = [];
  private traits = new Float64Array(0);
  private slots = new IdTable();
  /** Since the last update: the slots that have changed, and the ids of the bodies that it saw and that have left. */
  private listed = createIdList();
  private removed = createIdList();
  private nextSerial = 0;
  private readonly boxSize: number;
  private readonly headroom = new Headroom();

  constructor(space: Space<D>) {
    this.space = space;
    this.boxSize = 2 * space.dimension;
  }

  get size(): number {
    return this.slots.count;
  }

  /** About how many bodies have changed, come or gone since the last update; 0 only if none has. */
  get changeCount(): number {
    return this.listed.count + this.removed.count;
  }

  has(id: number): boolean {
    return this.findSlot(id) !== NO_SLOT;
  }

  /** Returns a body's slot, or -1. */
  findSlot(id: number): number {
    return this.slots.slotOf(checkUint32(id, 'id') | 0);
  }

  /** Returns a body's slot, or throws. */
  slotOf(id: number): number {
    return this.knownSlotOf(checkUint32(id, 'id'));
  }

  /** Does as `slotOf`, for an id that is known to be a uint32. */
  knownSlotOf(id: number): number {
    const { slots } = this;
    // Until a body is removed, free ids are their own slots.
    const slot = id < slots.count && slots.isIdentity ? id | 0 : slots.slotOf(id | 0);
    if (slot === NO_SLOT) throw unknownId(id);
    return slot;
  }

  idAt(slot: number): number {
    return this.slots.ids[slot] >>> 0;
  }

  /** A number that tells the body from any other that has had its id. */
  serialAt(slot: number): number {
    return this.traits[slot * TRAITS_SIZE + SERIAL];
  }

  shapeAt(slot: number): Shape<D> {
    return this.shapes[slot];
  }

  settingsAt(slot: number): BodySettings {
    const flags = this.flags[slot];
    const at = slot * TRAITS_SIZE;
    return {
      static: (flags & STATIC) !== 0,
      sensor: (flags & SENSOR) !== 0,
      group: this.traits[at + GROUP],
      mask: this.traits[at + MASK],
      oneWay: flags & ONE_WAY ? this.loadOneWay(new Float64Array(this.space.dimension), slot) : null,
      data: this.data[slot],
    };
  }

  /** Writes a body's pose to `out`, and returns its shape. */
  load(out: Pose<D>, slot: number): Shape<D> {
    this.space.loadPose(out, this.poses, slot * this.space.poseSize);
    return this.shapeAt(slot);
  }

  /** Writes the unit direction, in its own frame, of a body that is `ONE_WAY`. Returns `out`. */
  loadOneWay(out: Float64Array, slot: number): Float64Array {
    copyRange(out, 0, this.traits, slot * TRAITS_SIZE + ONE_WAY_DIRECTION, this.space.dimension);
    return out;
  }

  /** Gives a body a flat pose and its box, which the broad phase already holds. */
  storePose(slot: number, poses: Float64Array, poseAt: number, boxes: Float64Array, boxAt: number): void {
    const { poseSize, dimension } = this.space;
    copyRange(this.poses, slot * poseSize, poses, poseAt, poseSize);
    copyRange(this.boxes, slot * 2 * dimension, boxes, boxAt, 2 * dimension);
    this.mark(slot, CHANGED);
  }

  /** Does as `storePose` for as many of the first slots as there are boxes. */
  storePoses(poses: Float64Array, boxes: Float64Array): void {
    const count = boxes.length / this.boxSize;
    this.poses.set(poses);
    this.boxes.set(boxes);
    const { flags, listed } = this;
    const slots = reserveIds(listed, listed.count + count);
    let end = listed.count;
    for (let slot = 0; slot < count; slot++) {
      if (!(flags[slot] & LISTED)) slots[end++] = slot;
      flags[slot] |= CHANGED | LISTED;
    }
    listed.count = end;
  }

  /** Lists every id, in no order. */
  listIds(out: IdList): void {
    out.count = 0;
    for (let slot = 0; slot < this.size; slot++) pushId(out, this.idAt(slot));
  }

  /** Lists the ids whose pairs may differ from the last update's. An id that left and came back is there twice. */
  listChanged(out: IdList): void {
    const { listed, removed, size } = this;
    out.count = 0;
    for (let i = 0; i < listed.count; i++) if (listed.ids[i] < size) pushId(out, this.idAt(listed.ids[i]));
    for (let i = 0; i < removed.count; i++) pushId(out, removed.ids[i]);
  }

  forgetChanges(): void {
    const { listed, flags } = this;
    for (let i = 0; i < listed.count; i++) flags[listed.ids[i]] &= ~(CHANGED | RESHAPED | ADDED | LISTED);
    listed.count = this.removed.count = 0;
    this.hasNewBodies = false;
  }

  /** Gives memory back if there is far too much, and says whether it did. */
  trim(): boolean {
    if (!this.headroom.isExcessive(SLOT_BYTES * this.size, SLOT_BYTES * this.flags.length)) return false;
    const saved = this.saveTable();
    this.poses = this.boxes = this.radii = this.traits = new Float64Array(0);
    this.flags = new Uint16Array(0);
    this.slots = new IdTable();
    this.listed = createIdList();
    this.removed = createIdList();
    this.restoreTable(saved);
    return true;
  }

  /** Gives a new id the next slot. All else about the body is yet to be stored. */
  protected addSlot(id: number): number {
    this.reserve(this.size + 1);
    const slot = this.slots.add(id | 0);
    this.traits[slot * TRAITS_SIZE + SERIAL] = this.nextSerial++;
    this.mark(slot, ADDED);
    this.hasNewBodies = true;
    return slot;
  }

  /** The last body moves into the slot, as its id does. */
  protected removeSlot(slot: number): void {
    if (!(this.flags[slot] & ADDED)) pushId(this.removed, this.idAt(slot));
    this.slots.remove(slot);
    const { poses, boxes, traits, flags, shapes, data, boxSize, size: last } = this;
    const { poseSize } = this.space;
    copyRange(poses, slot * poseSize, poses, last * poseSize, poseSize);
    copyRange(boxes, slot * boxSize, boxes, last * boxSize, boxSize);
    copyRange(traits, slot * TRAITS_SIZE, traits, last * TRAITS_SIZE, TRAITS_SIZE);
    if (flags[last] & LISTED) this.mark(slot, 0);
    flags[slot] = (flags[slot] & LISTED) | (flags[last] & ~LISTED);
    this.radii[slot] = this.radii[last];
    shapes[slot] = shapes[last];
    data[slot] = data[last];
    shapes.pop();
    data.pop();
  }

  protected clearSlots(): void {
    this.forgetChanges();
    this.slots.clear();
    this.shapes = [];
    this.data = [];
  }

  protected storeShape(slot: number, shape: Shape<D>): void {
    const flag = shape.kind === 'convex' ? 0 : shape.kind === 'composite' ? COMPOSITE : HALF_SPACE;
    const others = this.flags[slot] & ((1 << KIND_SHIFT) - 1) & ~(HALF_SPACE | COMPOSITE);
    this.shapes[slot] = shape;
    this.flags[slot] = others | flag | (kindOf(shape) << KIND_SHIFT);
    this.radii[slot] = radiusOf(shape);
    this.mark(slot, CHANGED | RESHAPED);
  }

  protected storeSettings(slot: number, settings: BodySettings): void {
    const { flags, traits } = this;
    const { oneWay } = settings;
    const before = flags[slot];
    const options = (settings.static ? STATIC : 0) | (settings.sensor ? SENSOR : 0) | (oneWay ? ONE_WAY : 0);
    flags[slot] = (before & ~(STATIC | SENSOR | ONE_WAY)) | options;
    traits[slot * TRAITS_SIZE + GROUP] = settings.group;
    traits[slot * TRAITS_SIZE + MASK] = settings.mask;
    if (oneWay) traits.set(oneWay, slot * TRAITS_SIZE + ONE_WAY_DIRECTION);
    this.data[slot] = settings.data;
    // The other settings only decide which pairs there are, not what is found for one.
    this.mark(slot, (before ^ options) & SENSOR ? CHANGED : 0);
  }

  /** Has the next update look for this body's pairs again, and notes what else has happened to it. */
  protected mark(slot: number, changes: number): void {
    if (!(this.flags[slot] & LISTED)) pushId(this.listed, slot);
    this.flags[slot] |= changes | LISTED;
  }

  protected saveTable(): SavedTable<D> {
    const { size, space, removed, nextSerial } = this;
    return {
      ids: this.slots.ids.slice(0, size),
      poses: this.poses.slice(0, size * space.poseSize),
      boxes: this.boxes.slice(0, size * this.boxSize),
      radii: this.radii.slice(0, size),
      flags: this.flags.slice(0, size),
      traits: this.traits.slice(0, size * TRAITS_SIZE),
      shapes: this.shapes.slice(),
      data: this.data.slice(),
      removed: removed.ids.slice(0, removed.count),
      nextSerial,
    };
  }

  protected restoreTable(saved: SavedTable<D>): void {
    this.forgetChanges();
    this.slots.clear();
    this.reserve(saved.ids.length);
    this.poses.set(saved.poses);
    this.boxes.set(saved.boxes);
    this.radii.set(saved.radii);
    this.flags.set(saved.flags);
    this.traits.set(saved.traits);
    this.shapes = saved.shapes.slice();
    this.data = saved.data.slice();
    for (let slot = 0; slot < saved.ids.length; slot++) {
      this.slots.add(saved.ids[slot]);
      if (saved.flags[slot] & LISTED) pushId(this.listed, slot);
    }
    for (const id of saved.removed) pushId(this.removed, id);
    this.hasNewBodies = this.listed.count > 0;
    this.nextSerial = saved.nextSerial;
  }

  /** Whether the broad phase holds the same for the body in `slot` as it did for a saved one. */
  protected hasProxyOf(slot: number, saved: SavedTable<D>, from: number): boolean {
    const { boxSize } = this;
    return (
      rangesEqual(this.boxes, slot * boxSize, saved.boxes, from * boxSize, boxSize) &&
      rangesEqual(this.traits, slot * TRAITS_SIZE, saved.traits, from * TRAITS_SIZE, MASK + 1) &&
      !((this.flags[slot] ^ saved.flags[from]) & STATIC)
    );
  }

  private reserve(count: number): void {
    if (count <= this.flags.length) return;
    this.flags = withRoom(this.flags, count);
    const capacity = this.flags.length;
    this.slots.reserve(capacity);
    this.poses = withRoom(this.poses, capacity * this.space.poseSize);
    this.boxes = withRoom(this.boxes, capacity * this.boxSize);
    this.radii = withRoom(this.radii, capacity);
    this.traits = withRoom(this.traits, capacity * TRAITS_SIZE);
  }
}

function unknownId(id: number): CaromError {
  return new CaromError('UNKNOWN_ID', `No body has id ${id}. Add it first, or check with has(id).`);
}
