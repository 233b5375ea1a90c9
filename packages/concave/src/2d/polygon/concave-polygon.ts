import { CaromError, type CompositeShape, type PointLayout, type Points } from '@carom/core/2d';
import { checkKeys } from '@carom/math/internal';
import { Area } from './area.js';
import { cutOutline, readOutline } from './outline.js';
import { nestRings } from './rings.js';

/** What {@link concavePolygon} takes. */
export interface ConcavePolygonOptions extends PointLayout {
  /** The outline, in the shape's frame: in either winding, open or closed. Points may repeat or be collinear. */
  readonly points: Points;
  /** Outlines of holes, typed as freely, at the same `stride` and `offset`. Each lies within the outline, and they do not overlap. */
  readonly holes?: readonly Points[] | undefined;
}

class ConcavePolygon extends Area {
  readonly type = 'concavePolygon';

  toJSON(): object {
    const [points, ...holes] = nestRings(this.rings);
    return { type: this.type, points, ...(holes.length > 0 && { holes }) };
  }
}

/**
 * Makes a solid polygon of any outline, with or without holes, by cutting it into convex parts. An outline
 * may touch itself; one that crosses itself is refused, and the error names the edges and the point: make that
 * a {@link region}. It takes O(n log n).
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
  const rings = readOutline(options.points, options.holes, options);
  const cut = cutOutline(rings);
  if (cut instanceof CaromError) throw cut;
  if (cut.parts.length > 0) return new ConcavePolygon(rings, cut);

  // An outline that encloses nothing is kept as its edges, or its one point.
  const positions = Float64Array.from(cut.spikes.flatMap((spike) => [...spike]));
  const indices = new Uint32Array(positions.length / 2).map((_, vertex) => vertex);
  const point = rings.xy.subarray(0, 2);
  return cut.spikes.length > 0
    ? new ConcavePolygon(rings, { parts: cut.spikes, outline: { positions, indices } })
    : new ConcavePolygon(rings, { parts: [point], outline: { positions: point, indices } });
}
