/**
 * The rule for a ray that starts in touch with a composite: it hits there only if it is closing on a solid. A composite
 * reports its first hit from time 0, and need know nothing of this.
 *
 * Rounding puts such an origin on either side of the surface. So if the first hit is at the start, the ray is cast
 * again from a few bands along, and lifted off each surface that it still touches, to the side that it heads for.
 * It was closing if that takes it into the solid. If not, its hit is the one that the moved ray finds.
 */
import type { CompositeShape, Dimension, Hit } from '@carom/core';
import { newHit } from '@carom/core/internal';
import { RayStart, tolerances } from '@carom/core/kit/common';
import { addScaled, copy, dot, length, subtract } from '@carom/math/internal';
import type { Phases } from '../pair/phases.js';
import { copyHit } from '../pair/records.js';
import type { Space } from '../pair/space.js';
import { RayCast } from './ray-cast.js';

/** In bands: how far along the ray moves, which clears a surface that it leaves steeply, and how far it is lifted. */
const ADVANCE = 8;
const LIFT = 2;

/** Where a ray starts. */
const APART = 0;
const TOUCHING = 1;
const BURIED = 2;
type Place = typeof APART | typeof TOUCHING | typeof BURIED;

/** Each composite's radius, as of a version. */
const sizes = new WeakMap<object, { version: number | undefined; size: number }>();

/** A {@link RayCast} as users' rays are cast. */
export class SurfaceRay<D extends Dimension> extends RayCast<D> {
  readonly start = new RayStart();
  private readonly given: Float64Array;
  private readonly moved: Hit<D>;
  private readonly offset: Float64Array;
  private readonly box: Float64Array;

  constructor(space: Space<D>, phases: Phases<D>) {
    super(space, phases);
    this.given = new Float64Array(space.dimension);
    this.moved = newHit(space.dimension);
    this.offset = new Float64Array(space.dimension);
    this.box = new Float64Array(2 * space.dimension);
  }

  /** Sets `start.size`. */
  measureSize(composite: CompositeShape<D>): void {
    let known = sizes.get(composite);
    if (known === undefined) sizes.set(composite, (known = { version: NaN, size: NaN }));
    const { version, dimension } = composite;
    if (known.version !== version) {
      const { box } = this;
      composite.bounds(box, this.identity.pose);
      let size = 0;
      for (let axis = 0; axis < dimension; axis++) size = Math.max(size, box[dimension + axis] - box[axis]);
      known.size = size < Infinity ? size / 2 : 0;
      known.version = version;
    }
    this.start.size = known.size;
  }

  override cast(out: Hit<D>, composite: CompositeShape<D>): boolean {
    if (!super.cast(out, composite)) return false;
    const { start, options, origin, given } = this;
    this.measureSize(composite);
    start.measure(this.local, origin);
    const mayTouch = !options.touching && (out.time <= start.nearTime || this.depth <= start.band);
    if (!mayTouch && (out.time <= start.farTime || out.startedInside)) return true;

    copy(given, origin);
    let isHit = true;
    if (mayTouch) isHit = this.applyRule(out, composite);
    else this.findPointAgain(out, composite);
    copy(origin, given);
    this.localize();
    return isHit;
  }

  /** Mends a first hit that may be at the start. It tells inside from touch by solid casts, whatever the options. */
  private applyRule(out: Hit<D>, composite: CompositeShape<D>): boolean {
    const { options, moved } = this;
    const { solid } = options;
    options.solid = true;
    if (solid) copyHit(moved, out);
    const isTouching = (solid || super.cast(moved, composite)) && this.placeOf(moved, composite) === TOUCHING;
    if (isTouching) copyHit(out, moved);
    const place = isTouching ? this.moveClear(composite) : undefined;
    options.solid = solid;
    if (place === undefined) return true;
    if (place === APART) return this.takeMoved(out);
    if (!solid) return super.cast(moved, composite) && this.takeMoved(out);
    out.time = 0;
    copy(out.point, this.given);
    return true;
  }

  /** Where the origin of the last cast lies, given its hit. For one in touch, the hit's normal is left the surface's. */
  private placeOf(hit: Hit<D>, composite: CompositeShape<D>): Place {
    const { band, nearTime } = this.start;
    if (hit.startedInside) {
      // A point that is barely inside its part may be on a cut, and deep inside the whole.
      if (this.depth <= band) this.leadOut(hit, composite);
      hit.startedInside = this.depth > band;
      return hit.startedInside ? BURIED : TOUCHING;
    }
    const height = hit.time * Math.abs(dot(hit.normal, this.direction));
    return hit.time <= nearTime && height <= band ? TOUCHING : APART;
  }

  /** Moves the origin out of touch, and says where that leaves it. `moved` is the hit from there; a miss has no time. */
  private moveClear(composite: CompositeShape<D>): Place {
    const { origin, direction, moved } = this;
    const { band } = this.start;
    const speed = length(direction);
    addScaled(origin, origin, direction, (ADVANCE * band) / speed);
    // As many surfaces as there are axes may meet in a corner.
    for (let lifts = 0; lifts <= origin.length; lifts++) {
      if (!super.cast(moved, composite)) {
        moved.time = NaN;
        return APART;
      }
      const place = this.placeOf(moved, composite);
      if (place !== TOUCHING) return place;
      const isSinking = dot(moved.normal, direction) < -tolerances.rayTouch * speed;
      addScaled(origin, origin, moved.normal, (isSinking ? -LIFT : LIFT) * band);
    }
    return BURIED;
  }

  /** Takes the moved ray's hit, timed from the given origin. */
  private takeMoved(out: Hit<D>): boolean {
    const { origin, direction, given, offset } = this;
    subtract(offset, origin, given);
    copyHit(out, this.moved);
    out.time += dot(offset, direction) / dot(direction, direction);
    return out.time <= this.options.maxTime;
  }

  private findPointAgain(out: Hit<D>, composite: CompositeShape<D>): void {
    const { origin, direction, moved, start } = this;
    const lead = start.size / start.speed;
    addScaled(origin, origin, direction, out.time - lead);
    const isSame = super.cast(moved, composite) && moved.part === out.part && !moved.startedInside;
    if (!isSame) return;
    copy(out.point, moved.point);
    copy(out.normal, moved.normal);
  }
}
