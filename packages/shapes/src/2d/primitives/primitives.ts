import type { ConvexShape, HalfSpace, PointLayout, Points, ReadonlyVector } from '@carom/core/2d';
import { space } from '@carom/core/kit/2d';
import { checkKeys } from '@carom/math/internal';
import type { Geometry } from '../../convex.js';
import { planarHull } from '../../hull/planar-hull.js';
import { normalizeOrX } from '../../normalize.js';
import { nestPoints, pickPoints } from '../../points.js';
import { HalfSpaceShape } from '../../primitives/half-space.js';
import { checkPointRecord, CLOUD_KEYS, readCloud, readCorners, readSize, readSizes } from '../../read.js';
import { scaling } from '../../wrappers/affine.js';
import { mappedClip } from '../../wrappers/mapped.js';
import { convexOutline } from '../hull/outline.js';
import { clipLineOf, hullGeometry, polygonGeometry } from '../polytope/polytope.js';
import { Convex2d } from '../shape.js';

/** Makes a single point at the origin. */
export function point(): ConvexShape;
export function point(record?: unknown): ConvexShape {
  checkPointRecord(record);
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
  checkKeys(record, ['radius'], 'record', 'circle');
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
  checkKeys(record, ['halfExtents'], 'record', 'box');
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
  checkKeys(record, ['radius', 'halfHeight'], 'record', 'capsule');
  const radius = readSize(record, 'radius');
  const halfHeight = readSize(record, 'halfHeight');
  const geometry = hullGeometry(Float64Array.of(0, -halfHeight, 0, halfHeight), radius);
  return new Convex2d('capsule', geometry, () => ({ radius, halfHeight }));
}

/**
 * Makes a straight line between two points, with no thickness.
 *
 * @example
 * ```ts
 * import { segment } from '@carom/shapes/2d';
 *
 * const wire = segment({ points: [0, 0, 4, 1] });
 * ```
 */
export function segment(
  record: PointLayout & {
    /** Its two ends, in the shape's frame. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'segment');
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
export function polygon(
  record: PointLayout & {
    /** The outline, in the shape's frame: in either winding, open or closed. Points may repeat or be collinear. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'polygon');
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
export function hull(
  record: PointLayout & {
    /** One or more points in the shape's frame, in any order. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'hull');
  const points = readCloud(record, 2);
  return fromVertices('hull', pickPoints(points, planarHull(points), 2));
}

function ellipseGeometry(radii: Float64Array): Geometry<2> {
  const [a, b] = radii;
  if (a === b) return hullGeometry(new Float64Array(2), a);
  if (a === 0 || b === 0) return hullGeometry(Float64Array.of(-a, -b, a, b), 0);
  const form = { source: hullGeometry(new Float64Array(2), 1), map: scaling(radii) };
  return {
    radius: 0,
    form,
    boundingBall: Float64Array.of(0, 0, Math.max(a, b)),
    clipLine: mappedClip(clipLineOf(form.source), form.map),
    centroid: () => new Float64Array(2),
    farthest(vector): void {
      vector[0] *= a;
      vector[1] *= b;
      normalizeOrX(vector);
      vector[0] *= a;
      vector[1] *= b;
    },
  };
}

/**
 * Makes a solid ellipse about the origin, with its axes along x and y.
 *
 * @example
 * ```ts
 * import { ellipse } from '@carom/shapes/2d';
 *
 * const egg = ellipse({ radii: [6, 8] });
 * ```
 */
export function ellipse(record: {
  /** How far it reaches along x and along y; each 0 or more. */
  readonly radii: ReadonlyVector;
}): ConvexShape {
  checkKeys(record, ['radii'], 'record', 'ellipse');
  const radii = readSizes(record, 'radii', 2);
  return new Convex2d('ellipse', ellipseGeometry(radii), () => ({ radii: [...radii] }));
}

/**
 * Makes a wall or floor without end: all that lies behind a line through the origin. A pose places it.
 *
 * @example
 * ```ts
 * import { halfSpace } from '@carom/shapes/2d';
 *
 * const floor = halfSpace({ normal: [0, 1] }); // solid where y <= 0
 * ```
 */
export function halfSpace(record: {
  /** Points out of the solid, in the shape's frame. It is normalised, so it need only be nonzero. */
  readonly normal: ReadonlyVector;
}): HalfSpace {
  checkKeys(record, ['normal'], 'record', 'halfSpace');
  return new HalfSpaceShape(record, space);
}
