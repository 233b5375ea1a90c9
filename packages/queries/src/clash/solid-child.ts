/**
 * What goes into a child that encloses a solid. Triangles that meet may be flush or sunk, and the depth cannot tell
 * either: a pin that rounding wedges in its hole must be pulled all the way out. So it looks for a point of the other
 * part that lies well within the solid.
 */
import type { CompositeShape, Dimension } from '@carom/core';
import { MAX_WELD, WELD } from '@carom/core/internal';
import { addScaled, largestMagnitude } from '@carom/math/internal';
import { BACK, type Facets, FRONT } from '../pair/facets.js';
import { cellOfFacets, centerOf, cutCell } from './cell.js';

/** In welds: how far round a point must be inside too, and how far from a face such a point is sought. */
const CLEARANCE = 2;
const DEPTH = 4;

export class SolidChild<D extends Dimension> {
  /** Its bounds, in the frame of the whole. */
  readonly box: Float64Array;
  private readonly shape: CompositeShape<D>;
  private readonly weld: number;
  private readonly probe: Float64Array;

  constructor(shape: CompositeShape<D>, box: Float64Array) {
    const { dimension } = shape;
    const size = Math.max(...box.subarray(dimension).map((high, axis) => high - box[axis]));
    this.shape = shape;
    this.box = box;
    this.weld = Math.min(WELD * largestMagnitude(box), MAX_WELD * size);
    this.probe = new Float64Array(dimension);
  }

  /** Whether a point lies deeper in it than a weld. */
  holds(point: Float64Array): boolean {
    const { probe } = this;
    for (let i = 0; i < 2 * probe.length; i++) {
      probe.set(point);
      probe[i >> 1] += (i & 1 ? CLEARANCE : -CLEARANCE) * this.weld;
      if (!this.shape.enclosesPoint?.(probe)) return false;
    }
    return true;
  }

  /** Whether it holds some of another solid, just off a point on that one's face. The two faces may coincide. */
  holdsBeside(point: Float64Array, normal: Float64Array, other: SolidChild<D>): boolean {
    return [-DEPTH, DEPTH].some((depth) => {
      const beside = point.slice();
      addScaled(beside, point, normal, depth * this.weld);
      return this.holds(beside) && other.shape.enclosesPoint?.(beside);
    });
  }

  /** Whether a flat part enters it through one of its own faces. */
  isEnteredAt({ planes, planeCount }: Facets<D>, part: Facets<D>): boolean {
    if (planeCount === 0) return false;
    for (let i = FRONT; i < planeCount; i++) if (part.liesAbove(planes[i], 0)) return false;
    let within = cellOfFacets(part);
    for (let i = BACK + 1; i < planeCount; i++) [within] = cutCell(within, planes[i], 0, 0);
    return [FRONT, BACK].some((side) => {
      const [near] = cutCell(within, planes[side], (DEPTH + 1) * this.weld, 0);
      const [, strip] = cutCell(near, planes[side], (DEPTH - 1) * this.weld, 0);
      return strip.length > 0 && this.holds(centerOf(strip));
    });
  }
}
