// The moments of a rounded polygon, cut up as for Steiner's formula: a fan of triangles over the core, a rectangle on
// each side, and a sector at each corner. The sectors make one whole disc.
import type { Polytope, Shape } from '@carom/core/2d';
import { atan2, dot, length } from '@carom/math/internal';
import { minus, pointAt, turnOf } from '@carom/shapes/internal';
import { type MassKit, weigh } from '../../measure/mass.js';
import { Moments } from '../../measure/moments.js';
import type { MassOptions } from '../../measure/types.js';
import { weighBorder } from './border.js';
import { toGeometry } from './geometry.js';
import { KIT, sidesOf } from './kit.js';
import { ownBorderOf } from './own-border.js';

/** What {@link massProperties} gives, in the shape's frame. */
export interface MassProperties {
  /** Its area times the density. */
  readonly mass: number;
  /** The centre of mass. */
  readonly centroid: Float64Array;
  /** The moment of inertia about the centroid. */
  readonly inertia: number;
}

function weighPolygon(polygon: Polytope, radius: number): Moments {
  const moments = new Moments(2);
  const sides = sidesOf(polygon);
  const apex = pointAt(polygon.vertices, 0, 2);
  const squared = radius * radius;
  moments.addPiece(sides.length === 0 ? Math.PI * squared : 0, apex);
  moments.addEvenSpread((Math.PI * squared * squared) / 4);
  sides.forEach(({ tail, head, normal }, side) => {
    const next = (side + 1) % sides.length;
    moments.addSimplex(turnOf(polygon.vertices, 0, side, next) / 2, [apex, tail, head]);
    if (radius === 0) return;
    moments.addPrism(length(minus(head, tail)), [tail, head], normal, radius);
    const after = sides[next].normal;
    const angle = atan2(Math.abs(normal[0] * after[1] - normal[1] * after[0]), dot(normal, after));
    const first = Float64Array.of(after[1] - normal[1], normal[0] - after[0]);
    moments.addPiece(
      (angle * squared) / 2,
      head,
      first.map((x) => (x * squared * radius) / 3),
    );
  });
  return moments;
}

/**
 * Weighs any bounded shape of even density. It is exact for polygons, capsules, circles and ellipses under any
 * matrix, and for all that is made of them. A `convex` shape or a rounded ellipse is sampled.
 *
 * Each child of a compound counts in full, so where two overlap counts twice. A shape with no inside, such as a
 * thin chain, has no mass or inertia, and its centroid is that of its length.
 *
 * @example
 * ```ts
 * import { massProperties } from '@carom/concave/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const { mass, inertia } = massProperties(box({ halfExtents: [2, 1] }), { density: 3 });
 * console.log(mass, Math.round(inertia)); // 24 40
 * ```
 */
export function massProperties(shape: Shape, options?: MassOptions): MassProperties {
  const kit: MassKit<2> = {
    ...KIT,
    weighConvex: ({ polytope, radius }) => polytope && weighPolygon(polytope, radius),
    weighSolid(solid) {
      const border = ownBorderOf(solid);
      return border && weighBorder(border);
    },
    toGeometry,
    sizeOf: ([side]) => length(side),
  };
  const { mass, centroid, spread } = weigh(shape, options, kit);
  return { mass, centroid, inertia: spread[0] + spread[3] };
}
