import type { ConvexShape, HalfSpace, PointLayout, Points, ReadonlyVector } from '@carom/core';
import { space } from '@carom/core/kit';
import { checkKeys } from '@carom/math/internal';
import type { Geometry } from '../../convex.js';
import { nestPoints } from '../../points.js';
import { HalfSpaceShape } from '../../primitives/half-space.js';
import { checkPointRecord, CLOUD_KEYS, readCorners, readSize, readSizes } from '../../read.js';
import { polytopeGeometry } from '../polytope/geometry.js';
import { boxPolytope, pointPolytope, segmentPolytope } from '../polytope/polytope.js';
import { Convex3d } from '../shape.js';

export function ballGeometry(radius: number): Geometry<3> {
  return polytopeGeometry(pointPolytope(new Float64Array(3)), radius);
}

export function capsuleGeometry(radius: number, halfHeight: number): Geometry<3> {
  return polytopeGeometry(boxPolytope(Float64Array.of(0, halfHeight, 0)), radius);
}

/** Makes a single point at the origin. */
export function point(): ConvexShape;
export function point(record?: unknown): ConvexShape {
  checkPointRecord(record);
  return new Convex3d('point', ballGeometry(0), () => ({}));
}

/**
 * Makes a solid ball about the origin.
 *
 * @example
 * ```ts
 * import { sphere } from '@carom/shapes';
 *
 * const ball = sphere({ radius: 0.5 });
 * ```
 */
export function sphere(record: {
  /** From the centre to the surface; 0 or more. */
  readonly radius: number;
}): ConvexShape {
  checkKeys(record, ['radius'], 'record', 'sphere');
  const radius = readSize(record, 'radius');
  return new Convex3d('sphere', ballGeometry(radius), () => ({ radius }));
}

/**
 * Makes a box about the origin, with its sides along the axes. A pose turns it.
 *
 * @example
 * ```ts
 * import { box } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 0.5, 0.5] }); // 2 by 1 by 1
 * ```
 */
export function box(record: {
  /** Half its size along x, y and z; each 0 or more. */
  readonly halfExtents: ReadonlyVector;
}): ConvexShape {
  checkKeys(record, ['halfExtents'], 'record', 'box');
  const halfExtents = readSizes(record, 'halfExtents', 3);
  const geometry = polytopeGeometry(boxPolytope(halfExtents), 0);
  return new Convex3d('box', geometry, () => ({ halfExtents: [...halfExtents] }));
}

/**
 * Makes a capsule about the origin, along y: all that lies within `radius` of a segment.
 *
 * @example
 * ```ts
 * import { capsule } from '@carom/shapes';
 *
 * const character = capsule({ radius: 0.3, halfHeight: 0.6 }); // 1.8 high in all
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
  return new Convex3d('capsule', capsuleGeometry(radius, halfHeight), () => ({ radius, halfHeight }));
}

/**
 * Makes a straight line between two points, with no thickness.
 *
 * @example
 * ```ts
 * import { segment } from '@carom/shapes';
 *
 * const wire = segment({ points: [0, 0, 0, 4, 1, 0] });
 * ```
 */
export function segment(
  record: PointLayout & {
    /** Its two ends, in the shape's frame. */
    readonly points: Points;
  },
): ConvexShape {
  checkKeys(record, CLOUD_KEYS, 'record', 'segment');
  const ends = readCorners(record, 3, 2);
  const isPoint = ends.every((value, i) => value === ends[i % 3]);
  const polytope = isPoint ? pointPolytope(ends.slice(3)) : segmentPolytope(ends);
  return new Convex3d('segment', polytopeGeometry(polytope, 0), () => ({ points: nestPoints(ends, 3) }));
}

/**
 * Makes a wall or floor without end: all that lies behind a plane through the origin. A pose places it.
 *
 * @example
 * ```ts
 * import { halfSpace } from '@carom/shapes';
 *
 * const ground = halfSpace({ normal: [0, 1, 0] }); // solid where y <= 0
 * ```
 */
export function halfSpace(record: {
  /** Points out of the solid, in the shape's frame. It is normalised, so it need only be nonzero. */
  readonly normal: ReadonlyVector;
}): HalfSpace {
  checkKeys(record, ['normal'], 'record', 'halfSpace');
  return new HalfSpaceShape(record, space);
}
