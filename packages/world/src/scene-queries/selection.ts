import { IdTable, NO_SLOT } from '@carom/broad-phase/internal';
import type { Dimension, Pose, ReadonlyPose, Shape } from '@carom/core';
import { createIdList } from '@carom/core/internal';
import { checkBits, checkBoolean, checkUint32, invalid, isList } from '@carom/math/internal';
import type { Bodies } from '../bodies/bodies.js';
import { SENSOR } from '../bodies/body-table.js';
import type { Ignored, SceneOptions } from '../options.js';

/** What each iterator gave when it was first used. */
const drained = new WeakMap<object, number[]>();

/** An iterator, such as `map.keys()`, gives its ids only once, so they are kept for its later uses. */
function repeatable(ids: Iterable<number>): Iterable<number> {
  if (!('next' in ids)) return ids;
  const kept = drained.get(ids) ?? [...ids];
  drained.set(ids, kept);
  return kept;
}

/** The bodies that one scene query may see, and of those, the ones near its latest box. */
export class Selection<D extends Dimension> {
  readonly bodies: Bodies<D>;
  /** The query's mask, in the form that a broad phase takes. */
  readonly maskOptions: { mask: number | undefined } = { mask: undefined };
  private seesSensors = false;
  private isIgnored: ((id: number) => boolean) | undefined = undefined;
  private readonly ignored = new IdTable();
  private readonly found = createIdList();
  private readonly pose: Pose<D>;

  constructor(bodies: Bodies<D>) {
    this.bodies = bodies;
    this.pose = bodies.space.createPose();
  }

  /** Checks and takes the options that all scene queries share. */
  choose(mask: SceneOptions['mask'], ignore: Ignored | undefined, sensors = false): void {
    if (mask !== undefined) checkBits(mask, 'options.mask');
    this.maskOptions.mask = mask;
    this.seesSensors = checkBoolean(sensors, 'options.sensors');
    this.isIgnored = typeof ignore === 'function' ? ignore : undefined;
    this.ignored.clear();
    if (ignore === undefined || typeof ignore === 'function') return;
    if (typeof ignore === 'number') this.ignore(ignore);
    else if (isList(ignore)) for (let i = 0; i < ignore.length; i++) this.ignore(ignore[i]);
    else if (typeof ignore === 'object' && ignore?.[Symbol.iterator])
      for (const id of repeatable(ignore)) this.ignore(id);
    else throw invalid('options.ignore', 'an id, a list of ids or a function', ignore);
  }

  /** Whether the query sees a body that has passed its mask. */
  sees(id: number): boolean {
    const { bodies, isIgnored } = this;
    if (!this.seesSensors && bodies.flags[bodies.slotOf(id)] & SENSOR) return false;
    return isIgnored === undefined ? this.ignored.slotOf(id | 0) === NO_SLOT : !isIgnored(id);
  }

  /** Lists the bodies whose boxes meet this one, and returns their number. */
  find(box: Float64Array): number {
    const { found } = this;
    this.bodies.broadPhase.query(found, box, this.maskOptions);
    let count = 0;
    for (let i = 0; i < found.count; i++) if (this.sees(found.ids[i])) found.ids[count++] = found.ids[i];
    return count;
  }

  idAt(index: number): number {
    return this.found.ids[index];
  }

  shapeAt(index: number): Shape<D> {
    return this.bodies.shapeAt(this.slotAt(index));
  }

  /** The record is valid until the next call. */
  poseAt(index: number): ReadonlyPose<D> {
    this.bodies.load(this.pose, this.slotAt(index));
    return this.pose;
  }

  private slotAt(index: number): number {
    return this.bodies.slotOf(this.found.ids[index]);
  }

  private ignore(given: unknown): void {
    const { ignored } = this;
    const id = checkUint32(given, 'An id in options.ignore') | 0;
    if (ignored.slotOf(id) !== NO_SLOT) return;
    ignored.reserve(ignored.count + 1);
    ignored.add(id);
  }
}
