import type { ConvexShape, Points, ReadonlyVector } from '@carom/core/2d';
import { planarHull } from '../planar-hull.js';
import { nestPoints, pickPoints } from '../points.js';
import { readCloud, readCorners, readSize, readSizes } from '../read.js';
import { convexOutline } from './outline.js';
import { hullGeometry, polygonGeometry } from './polytope.js';
import { Convex2d } from './shape.js';

/** Makes a single point at the origin. */
export function point(): ConvexShape {
  return new Convex2d('point', polygonGeometry(new Float64Array(2), 0), () => ({}));
}

/**
 * Makes a disc about the origin.
 *
 * @example
 * ```ts
 * import { circle } from '@carom/shapes/2d';
 *
 * const coin = circle({ radius: 8 });
 * ```
 */
export function circle(record: {
  /** From the centre to the edge; 0 or more. */
  readonly radius: number;
}): ConvexShape {
  const radius = readSize(record, 'radius');
  return new Convex2d('circle', polygonGeometry(new Float64Array(2), radius), () => ({ radius }));
}

/**
 * Makes a rectangle about the origin, with its sides along the axes. A pose turns it.
 *
 * @example
 * ```ts
 * import { box } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [16, 8] }); // 32 wide and 16 high
 * ```
 */
export function box(record: {
  /** Half its width and half its height; each 0 or more. */
  readonly halfExtents: ReadonlyVector;
}): ConvexShape {
  const [x, y] = readSizes(record, 'halfExtents', 2);
  const corners = Float64Array.of(-x, -y, x, -y, x, y, -x, y);
  const geometry =
    x > 0 && y > 0 ? polygonGeometry(corners, 0, Float64Array.of(x, y)) : hullGeometry(corners, 0);
  return new Convex2d('box', geometry, () => ({ halfExtents: [x, y] }));
}

/**
 * Makes a capsule about the origin, along y: all that lies within `radius` of a segment.
 *
 * @example
 * ```ts
 * import { capsule } from '@carom/shapes/2d';
 *
 * const avatar = capsule({ radius: 8, halfHeight: 12 }); // 40 high in all
 * ```
 */
export function capsule(record: {
  /** Half its width; 0 or more. */
  readonly radius: number;
  /** Half the length of the inner segment, without the round ends; 0 or more. */
  readonly halfHeight: number;
}): ConvexShape {
  const radius = readSize(record, 'radius');
  const halfHeight = readSize(record, 'halfHeight');
  const geometry = hullGeometry(Float64Array.of(0, -halfHeight, 0, halfHeight), radius);
  return new Convex2d('capsule', geometry, () => ({ radius, halfHeight }));
}

/** Makes a straight line between two points, with no thickness. */
export function segment(record: {
  /** Its two ends, in the shape's frame. */
  readonly points: Points;
}): ConvexShape {
  const ends = readCorners(record, 2, 2);
  return new Convex2d('segment', hullGeometry(ends, 0), () => ({ points: nestPoints(ends, 2) }));
}

function fromVertices(type: string, vertices: Float64Array): ConvexShape {
  return new Convex2d(type, polygonGeometry(vertices, 0), () => ({ points: nestPoints(vertices, 2) }));
}

/**
 * Makes a convex polygon from its outline. A concave outline is refused, and the error names the vertex.
 *
 * @example
 * ```ts
 * import { polygon } from '@carom/shapes/2d';
 *
 * const ramp = polygon({ points: [[0, 0], [40, 0], [40, 20]] });
 * ```
 */
export function polygon(record: {
  /** The outline, in the shape's frame: in either winding, open or closed. Points may repeat or be collinear. */
  readonly points: Points;
}): ConvexShape {
  return fromVertices('polygon', convexOutline(readCloud(record, 2)));
}

/**
 * Makes the smallest convex shape that holds some points.
 *
 * @example
 * ```ts
 * import { hull } from '@carom/shapes/2d';
 *
 * const rock = hull({ points: [0, 0, 4, 1, 2, 1, 1, 3, 4, 1] }); // a triangle
 * ```
 */
export function hull(record: {
  /** One or more points in the shape's frame, in any order. */
  readonly points: Points;
}): ConvexShape {
  const points = readCloud(record, 2);
  return fromVertices('hull', pickPoints(points, planarHull(points), 2));
}
