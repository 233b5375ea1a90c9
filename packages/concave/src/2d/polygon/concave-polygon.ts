import type { CompositeShape, PointLayout, Points } from '@carom/core/2d';
import { checkKeys } from '@carom/math/internal';
import { hull } from '@carom/shapes/2d';
import { nestPoints } from '@carom/shapes/internal';
import { Compound } from '../../compound/compound.js';
import { SPACE } from '../composite/space.js';
import { convexPartsOf } from './convex-parts.js';
import { inspectOutline, outerEdges, type Outline, readOutline } from './outline.js';

/** What {@link concavePolygon} takes. */
export interface ConcavePolygonOptions extends PointLayout {
  /** The outline, in the shape's frame: in either winding, open or closed. Points may repeat or be collinear. */
  readonly points: Points;
  /** Outlines of holes, typed as freely, at the same `stride` and `offset`. Each lies within the outline, and they do not overlap. */
  readonly holes?: readonly Points[] | undefined;
}

/** @internal */
export class ConcavePolygon extends Compound<2> {
  override readonly type = 'concavePolygon';
  /** The outline, and then the holes, as they were given. */
  readonly rings: Float64Array[];

  constructor(outline: Outline, parts: Float64Array[]) {
    super(
      SPACE,
      parts.map((points) => ({ shape: hull({ points }) })),
    );
    this.rings = outline.rings.map(({ first, end }) => outline.xy.subarray(2 * first, 2 * end));
  }

  override toJSON(): object {
    const [points, ...holes] = this.rings.map((ring) => nestPoints(ring, 2));
    return { type: this.type, points, ...(holes.length > 0 && { holes }) };
  }
}

/**
 * Makes a solid polygon of any outline, with or without holes, by cutting it into convex parts. An outline
 * may touch itself; one that crosses itself is refused, and the error names the edges and the point.
 *
 * @example
 * ```ts
 * import { concavePolygon } from '@carom/concave/2d';
 *
 * const frame = concavePolygon({
 *   points: [0, 0, 6, 0, 6, 6, 0, 6],
 *   holes: [[2, 2, 4, 2, 4, 4, 2, 4]],
 * });
 * console.log(frame.partCount); // 4
 * ```
 */
export function concavePolygon(options: ConcavePolygonOptions): CompositeShape {
  checkKeys(options, ['points', 'holes', 'stride', 'offset'], 'options', 'concavePolygon');
  const outline = readOutline(options.points, options.holes, options);
  const { error, touchesItself } = inspectOutline(outline);
  if (error) throw error;
  const parts = convexPartsOf(outline, touchesItself);
  // An outline that encloses nothing is kept as its edges.
  return new ConcavePolygon(outline, parts.length > 0 ? parts : outerEdges(outline));
}
