import type { ConvexShape, Face, Polytope } from '@carom/core';
import { MAX_FACE_POINTS } from '@carom/core/internal';
import { vectors } from '@carom/core/kit';
import { checkKeys, checkSize, dot } from '@carom/math/internal';
import { FACE_ID_MASK, type Geometry, type SupportingFace } from '../../convex.js';
import { normalizeOrX } from '../../normalize.js';
import { fieldOf, readSize } from '../../read.js';
import { transformedGeometry } from '../../wrappers/mapped.js';
import {
  innerJSON,
  readCustomGeometry,
  readInnerShape,
  refuseJSON,
  wrappedGeometry,
} from '../../wrappers/wrap.js';
import { hullGeometry } from '../hull/hull.js';
import { polytopeGeometry, scanVertices, vertexScanner } from '../polytope/geometry.js';
import { neighbourOf } from '../polytope/polytope.js';
import { Convex3d } from '../shape.js';
import { readMap } from './matrix.js';

/**
 * Grows a convex shape by the same distance in every direction, which rounds its edges and corners.
 *
 * @example
 * ```ts
 * import { box, rounded } from '@carom/shapes';
 *
 * const die = rounded({ shape: box({ halfExtents: [0.4, 0.4, 0.4] }), radius: 0.1 }); // 1 across
 * ```
 */
export function rounded(record: {
  /** The shape to grow. */
  readonly shape: ConvexShape;
  /** How far to grow it; 0 or more. */
  readonly radius: number;
}): ConvexShape {
  checkKeys(record, ['shape', 'radius'], 'record', 'rounded');
  const shape = readInnerShape(record, 3);
  const radius = readSize(record, 'radius');
  const total = checkSize(shape.radius + radius, 'the sum of the radii');
  const inner = wrappedGeometry(shape);
  const grown = inner.polytope
    ? polytopeGeometry(inner.polytope, total, inner.supportVertex ?? vertexScanner(inner.polytope.vertices))
    : { radius: total, clipLine: undefined };
  return new Convex3d('rounded', { ...inner, ...grown }, () => ({ shape: innerJSON(shape), radius }));
}

/**
 * Offsets, turns, scales, shears or mirrors a convex shape within its own frame.
 *
 * @example
 * ```ts
 * import { cylinder, transformed } from '@carom/shapes';
 *
 * // A wheel: a cylinder whose axis is turned from y to x.
 * const matrix = [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
 * const wheel = transformed({ shape: cylinder({ radius: 0.4, halfHeight: 0.1 }), matrix });
 * ```
 */
export function transformed(record: {
  /** The shape to map. */
  readonly shape: ConvexShape;
  /** An affine, column-major 4×4 matrix, as gl-matrix, three.js and Babylon.js store them. */
  readonly matrix: ArrayLike<number>;
}): ConvexShape {
  checkKeys(record, ['shape', 'matrix'], 'record', 'transformed');
  const shape = readInnerShape(record, 3);
  const map = readMap(fieldOf(record, 'matrix'));
  const matrix = Array.from(record.matrix);
  const geometry = transformedGeometry(shape, map, {
    hullGeometry,
    outerFace,
    clipLineOf: (inner) => inner.clipLine,
  });
  return new Convex3d('transformed', geometry, () => ({ shape: innerJSON(shape), matrix: [...matrix] }));
}

/**
 * Makes a convex shape of your own from its support function. GJK/EPA takes it and SAT does not, and it has
 * no JSON.
 *
 * @example
 * ```ts
 * import { box, convex } from '@carom/shapes';
 *
 * // All that a crate passes through as it slides 3 along x.
 * const crate = box({ halfExtents: [1, 1, 1] });
 * const swept = convex({
 *   support(out, direction) {
 *     crate.support(out, direction);
 *     if (direction[0] > 0) out[0] += 3;
 *   },
 * });
 * ```
 */
export function convex(record: {
  /**
   * Writes to `out` a point of the shape that lies farthest along `direction`, which is nonzero but not always
   * unit. Both are in the shape's frame. It may call any shape's `support` or `bounds`. A query made inside
   * it gives the right answer or throws `BUSY`.
   */
  readonly support: (out: Float64Array, direction: Float64Array) => unknown;
  /** How far to grow the shape in every direction; 0 by default. */
  readonly radius?: number | undefined;
}): ConvexShape {
  return new Convex3d('convex', readCustomGeometry(record, 3), refuseJSON);
}

/** A face further than about 8 degrees from a direction cannot rest on it, though one of its edges may. */
const MIN_FACING = 0.99;

const normal = new Float64Array(3);
const side = new Float64Array(3);

function addCorner(out: Face, vertices: Float64Array, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) out.points[3 * out.count + axis] = vertices[3 * vertex + axis];
  out.ids[out.count++] = vertex & FACE_ID_MASK;
}

/** Writes the face that looks along a direction, if one does. */
function writeFace(out: Face, polytope: Polytope, direction: Float64Array): void {
  const { vertices, planes, faceStarts, faceVertices } = polytope;
  let best = -1;
  let most = MIN_FACING;
  for (let at = 0; at < planes.length; at += 4) {
    const facing = planes[at] * direction[0] + planes[at + 1] * direction[1] + planes[at + 2] * direction[2];
    if (facing > most) {
      most = facing;
      best = at >> 2;
    }
  }
  if (best < 0) return;
  const size = faceStarts[best + 1] - faceStarts[best];
  const count = Math.min(size, MAX_FACE_POINTS);
  for (let i = 0; i < count; i++) {
    addCorner(out, vertices, faceVertices[faceStarts[best] + Math.floor((i * size) / count)]);
  }
}

/** Writes the edge at the farthest vertex that lies most nearly across a direction. */
function writeEdge(out: Face, polytope: Polytope, direction: Float64Array): void {
  const { vertices, vertexStarts } = polytope;
  const tail = scanVertices(vertices, direction);
  let head = tail;
  let least = Infinity;
  for (let slot = vertexStarts[tail]; slot < vertexStarts[tail + 1]; slot++) {
    const other = neighbourOf(polytope, tail, slot);
    for (let axis = 0; axis < 3; axis++)
      normal[axis] = vertices[3 * tail + axis] - vertices[3 * other + axis];
    normalizeOrX(normal);
    const drop = dot(normal, direction);
    if (drop < least) {
      least = drop;
      head = other;
    }
  }
  addCorner(out, vertices, Math.min(tail, head));
  addCorner(out, vertices, Math.max(tail, head));
}

/** Writes the unit normal of a patch; for a line or a point, the one that is nearest to a direction. */
function writeNormal({ count, points }: Face, direction: Float64Array): void {
  const second = 3 * Math.max(1, Math.floor(count / 3));
  for (let axis = 0; axis < 3; axis++) side[axis] = points[second + axis] - points[axis];
  if (count > 2) {
    for (let axis = 0; axis < 3; axis++) normal[axis] = points[2 * second + axis] - points[axis];
    vectors.cross(normal, side, normal);
  } else if (count === 2) {
    // (side × direction) × side stays square to the side, however nearly the direction runs along it.
    vectors.cross(normal, side, direction);
    vectors.cross(normal, normal, side);
  }
  if (count < 2 || (normal[0] === 0 && normal[1] === 0 && normal[2] === 0)) normal.set(direction);
  normalizeOrX(normal);
}

/** Finds the flat patches and lines on the outside of a geometry's rounding: those of its core, pushed out. */
function outerFace({ polytope, supportingFace, radius }: Geometry<3>): SupportingFace | undefined {
  if (polytope ? polytope.edges.length === 0 : !supportingFace) return undefined;
  return (out, direction) => {
    out.count = 0;
    if (polytope) writeFace(out, polytope, direction);
    else supportingFace?.(out, direction);
    if (polytope && out.count === 0) writeEdge(out, polytope, direction);
    writeNormal(out, direction);
    for (let i = 0; i < 3 * out.count; i++) out.points[i] += radius * normal[i % 3];
  };
}
