// Cylinders, cones and ellipsoids: the shapes whose core is no polytope.
import type { ConvexShape, Face, ReadonlyVector } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import type { Farthest, Geometry, SupportingFace } from '../../convex.js';
import { normalizeOrX } from '../../normalize.js';
import { readSize, readSizes } from '../../read.js';
import { scaling } from '../../wrappers/affine.js';
import { mappedClip, mappedGeometry } from '../../wrappers/mapped.js';
import { polytopeGeometry } from '../polytope/geometry.js';
import { boxPolytope } from '../polytope/polytope.js';
import { makeClipLine } from '../ray/chord.js';
import { frustumClipper, MIN_SQUARED } from '../ray/frustum.js';
import { Convex3d } from '../shape.js';
import { ballGeometry, capsuleGeometry } from './primitives.js';

/** A cap is shown as this many fixed points of its rim, so that a resting patch never shifts. */
const RIM_POINTS = 16;

/** The cosines of 0, 22.5, 45 ... degrees. A quarter turn back gives the sines. */
const NEAR = 0.9238795325112867;
const HALF = 0.7071067811865476;
const FAR = 0.3826834323650898;
const COSINES = [1, NEAR, HALF, FAR, 0, -FAR, -HALF, -NEAR, -1, -NEAR, -HALF, -FAR, 0, FAR, HALF, NEAR];

/** Ids: the lower rim's points, the upper rim's, then the two ends of the line along the side. */
const UPPER_RIM = RIM_POINTS;
const SIDE_LINE = 2 * RIM_POINTS;

/** Finds the cap, or the line up the side, of a solid about y whose radius goes evenly from bottom to top. */
function frustumFace(bottomRadius: number, topRadius: number, halfHeight: number): SupportingFace {
  const taper = bottomRadius - topRadius;
  const slant = Math.sqrt(4 * halfHeight * halfHeight + taper * taper);

  const writeCap = (out: Face, isTop: boolean): void => {
    const radius = isTop ? topRadius : bottomRadius;
    out.count = RIM_POINTS;
    for (let i = 0; i < RIM_POINTS; i++) {
      out.points[3 * i] = radius * COSINES[i];
      out.points[3 * i + 1] = (isTop ? 1 : -1) * halfHeight;
      out.points[3 * i + 2] = radius * COSINES[(i + (isTop ? 4 : 12)) % RIM_POINTS];
      out.ids[i] = isTop ? UPPER_RIM + i : i;
    }
  };

  return (out, direction) => {
    const y = direction[1];
    const squared = direction[0] * direction[0] + direction[2] * direction[2];
    const radial = squared > MIN_SQUARED ? Math.sqrt(squared) : 0;
    const sideFacing = halfHeight > 0 ? (2 * halfHeight * radial + taper * y) / slant : -1;
    if ((y < 0 || topRadius > 0) && Math.abs(y) >= sideFacing) {
      writeCap(out, y > 0);
      return;
    }
    const x = radial > 0 ? direction[0] / radial : 1;
    const z = radial > 0 ? direction[2] / radial : 0;
    out.count = 2;
    for (let end = 0; end < 2; end++) {
      const radius = end ? topRadius : bottomRadius;
      out.points[3 * end] = radius * x;
      out.points[3 * end + 1] = (2 * end - 1) * halfHeight;
      out.points[3 * end + 2] = radius * z;
      out.ids[end] = SIDE_LINE + end;
    }
  };
}

/** A cylinder or a cone: a solid about y whose radius goes evenly from the bottom to the top. */
function frustumGeometry(
  radius: number,
  topRadius: number,
  halfHeight: number,
  farthest: Farthest,
): Geometry<3> {
  if (radius === 0) return capsuleGeometry(0, halfHeight);
  const reach = Math.sqrt(radius * radius + halfHeight * halfHeight) * (1 + 4 * Number.EPSILON);
  const boundingBall = Float64Array.of(0, 0, 0, reach);
  return {
    radius: 0,
    farthest,
    boundingBall,
    supportingFace: frustumFace(radius, topRadius, halfHeight),
    clipLine: makeClipLine(boundingBall, 0, frustumClipper(radius, topRadius, halfHeight)),
    form: { bottomRadius: radius, topRadius, halfHeight },
    centroid: () => Float64Array.of(0, topRadius > 0 ? 0 : -halfHeight / 2, 0),
  };
}

function cylinderGeometry(radius: number, halfHeight: number): Geometry<3> {
  return frustumGeometry(radius, radius, halfHeight, (vector) => {
    const x = vector[0];
    const z = vector[2];
    const squared = x * x + z * z;
    const scale = squared > MIN_SQUARED ? radius / Math.sqrt(squared) : 0;
    vector[0] = x * scale;
    vector[1] = (1 - 2 * +(vector[1] < 0)) * halfHeight;
    vector[2] = z * scale;
  });
}

function coneGeometry(radius: number, halfHeight: number): Geometry<3> {
  if (halfHeight === 0) return cylinderGeometry(radius, 0);
  return frustumGeometry(radius, 0, halfHeight, (vector) => {
    const x = vector[0];
    const z = vector[2];
    const squared = x * x + z * z;
    const radial = Math.sqrt(squared);
    const isRim = +(radius * radial > 2 * halfHeight * vector[1]);
    const scale = squared > MIN_SQUARED ? (isRim * radius) / radial : 0;
    vector[0] = x * scale;
    vector[1] = (1 - 2 * isRim) * halfHeight;
    vector[2] = z * scale;
  });
}

/** An ellipsoid with one radius of 0: a disc whose axis, y, is turned to that one. */
function flatEllipsoidGeometry(radii: Float64Array): Geometry<3> {
  const linear = new Float64Array(9);
  for (let column = 0; column < 3; column++) {
    const axis = (radii.indexOf(0) + column + 2) % 3;
    linear[3 * column + axis] = radii[axis] || Math.max(...radii);
  }
  const disc = cylinderGeometry(1, 0);
  return { ...mappedGeometry(disc, 0, { linear, offset: new Float64Array(3) }), centroid: disc.centroid };
}

function ellipsoidGeometry(radii: Float64Array): Geometry<3> {
  const [a, b, c] = radii;
  const flatAxes = radii.filter((radius) => radius === 0).length;
  if (a === b && b === c) return ballGeometry(a);
  if (flatAxes === 2) return polytopeGeometry(boxPolytope(radii), 0);
  if (flatAxes === 1) return flatEllipsoidGeometry(radii);
  const form = { source: ballGeometry(1), map: scaling(radii) };
  return {
    radius: 0,
    form,
    boundingBall: Float64Array.of(0, 0, 0, Math.max(a, b, c)),
    clipLine: mappedClip(form.source.clipLine, form.map),
    centroid: () => new Float64Array(3),
    farthest(vector): void {
      const x = (vector[0] *= a);
      const y = (vector[1] *= b);
      const z = (vector[2] *= c);
      const squared = x * x + y * y + z * z;
      if (squared <= MIN_SQUARED) normalizeOrX(vector);
      const scale = squared > MIN_SQUARED ? 1 / Math.sqrt(squared) : 1;
      vector[0] *= a * scale;
      vector[1] *= b * scale;
      vector[2] *= c * scale;
    },
  };
}

/**
 * Makes a solid cylinder about the origin, along y.
 *
 * @example
 * ```ts
 * import { cylinder } from '@carom/shapes';
 *
 * const barrel = cylinder({ radius: 0.3, halfHeight: 0.45 });
 * ```
 */
export function cylinder(record: {
  /** The radius of its caps; 0 or more. */
  readonly radius: number;
  /** From the origin to each cap; 0 or more. */
  readonly halfHeight: number;
}): ConvexShape {
  checkKeys(record, ['radius', 'halfHeight'], 'record', 'cylinder');
  const radius = readSize(record, 'radius');
  const halfHeight = readSize(record, 'halfHeight');
  return new Convex3d('cylinder', cylinderGeometry(radius, halfHeight), () => ({ radius, halfHeight }));
}

/**
 * Makes a solid cone along y, with its base at `-halfHeight` and its apex at `+halfHeight`.
 *
 * @example
 * ```ts
 * import { cone } from '@carom/shapes';
 *
 * const marker = cone({ radius: 0.2, halfHeight: 0.35 });
 * ```
 */
export function cone(record: {
  /** The radius of its base; 0 or more. */
  readonly radius: number;
  /** From the origin to the base, and to the apex; 0 or more. */
  readonly halfHeight: number;
}): ConvexShape {
  checkKeys(record, ['radius', 'halfHeight'], 'record', 'cone');
  const radius = readSize(record, 'radius');
  const halfHeight = readSize(record, 'halfHeight');
  return new Convex3d('cone', coneGeometry(radius, halfHeight), () => ({ radius, halfHeight }));
}

/**
 * Makes a solid ellipsoid about the origin, with its axes along x, y and z.
 *
 * @example
 * ```ts
 * import { ellipsoid } from '@carom/shapes';
 *
 * const egg = ellipsoid({ radii: [2, 3, 2] });
 * ```
 */
export function ellipsoid(record: {
  /** How far it reaches along x, y and z; each 0 or more. */
  readonly radii: ReadonlyVector;
}): ConvexShape {
  checkKeys(record, ['radii'], 'record', 'ellipsoid');
  const radii = readSizes(record, 'radii', 3);
  return new Convex3d('ellipsoid', ellipsoidGeometry(radii), () => ({ radii: [...radii] }));
}
