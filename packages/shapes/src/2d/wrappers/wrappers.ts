import type { ConvexShape, Face, Polytope } from '@carom/core/2d';
import { checkKeys, checkSize } from '@carom/math/internal';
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
import { clipLineOf, hullGeometry } from '../polytope/polytope.js';
import { Convex2d } from '../shape.js';
import { readMap } from './matrix.js';

/**
 * Grows a convex shape by the same distance in every direction, which rounds its corners.
 *
 * @example
 * ```ts
 * import { box, rounded } from '@carom/shapes/2d';
 *
 * const button = rounded({ shape: box({ halfExtents: [18, 8] }), radius: 2 }); // 40 by 20
 * ```
 */
export function rounded(record: {
  /** The shape to grow. */
  readonly shape: ConvexShape;
  /** How far to grow it; 0 or more. */
  readonly radius: number;
}): ConvexShape {
  checkKeys(record, ['shape', 'radius'], 'record', 'rounded');
  const shape = readInnerShape(record, 2);
  const radius = readSize(record, 'radius');
  const total = checkSize(shape.radius + radius, 'the sum of the radii');
  const inner = wrappedGeometry(shape);
  const grown = inner.polytope ? hullGeometry(inner.polytope.vertices, total) : { radius: total };
  return new Convex2d('rounded', { ...inner, clipLine: undefined, ...grown }, () => ({
    shape: innerJSON(shape),
    radius,
  }));
}

/**
 * Offsets, turns, scales, shears or mirrors a convex shape within its own frame.
 *
 * @example
 * ```ts
 * import { circle, transformed } from '@carom/shapes/2d';
 *
 * // A circle whose pose turns it about a pivot 10 to its left.
 * const hammerHead = transformed({ shape: circle({ radius: 3 }), matrix: [1, 0, 0, 1, 10, 0] });
 * ```
 */
export function transformed(record: {
  /** The shape to map. */
  readonly shape: ConvexShape;
  /** An affine, column-major 3×3 matrix, or the six numbers of a `mat2d` or a canvas transform. */
  readonly matrix: ArrayLike<number>;
}): ConvexShape {
  checkKeys(record, ['shape', 'matrix'], 'record', 'transformed');
  const shape = readInnerShape(record, 2);
  const map = readMap(fieldOf(record, 'matrix'));
  const matrix = Array.from(record.matrix);
  const geometry = transformedGeometry(shape, map, { hullGeometry, outerFace, clipLineOf });
  return new Convex2d('transformed', geometry, () => ({ shape: innerJSON(shape), matrix: [...matrix] }));
}

/**
 * Makes a convex shape of your own from its support function. GJK/EPA takes it and SAT does not, and it has
 * no JSON.
 *
 * @example
 * ```ts
 * import { convex } from '@carom/shapes/2d';
 *
 * const halfDisc = convex({
 *   support(out, [x, y]) {
 *     const length = Math.sqrt(x * x + y * y);
 *     out[0] = y > 0 ? x / length : Math.sign(x);
 *     out[1] = y > 0 ? y / length : 0;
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
  return new Convex2d('convex', readCustomGeometry(record, 2), refuseJSON);
}

const normal = new Float64Array(2);

/** Writes the side of a polygon or segment that best faces a direction. */
function writeSide(out: Face, { vertices, planes }: Polytope, direction: Float64Array): void {
  const count = planes.length / 3;
  let best = 0;
  let most = -Infinity;
  for (let side = 0; side < count; side++) {
    const facing = planes[3 * side] * direction[0] + planes[3 * side + 1] * direction[1];
    if (facing > most) {
      most = facing;
      best = side;
    }
  }
  out.count = 2;
  for (let end = 0; end < 2; end++) {
    const vertex = (best + end) % count;
    out.points[2 * end] = vertices[2 * vertex];
    out.points[2 * end + 1] = vertices[2 * vertex + 1];
    out.ids[end] = vertex & FACE_ID_MASK;
  }
}

/** Finds the straight stretches on the outside of a geometry's rounding: those of its core, pushed out. */
function outerFace({ polytope, supportingFace, radius }: Geometry<2>): SupportingFace | undefined {
  if (polytope ? polytope.planes.length === 0 : !supportingFace) return undefined;
  return (out, direction) => {
    if (polytope) writeSide(out, polytope, direction);
    else supportingFace?.(out, direction);
    const { count, points } = out;
    normal[0] = count === 2 ? points[3] - points[1] : direction[0];
    normal[1] = count === 2 ? points[0] - points[2] : direction[1];
    normalizeOrX(normal);
    const push = (normal[0] * direction[0] + normal[1] * direction[1] < 0 ? -1 : 1) * radius;
    for (let i = 0; i < 2 * count; i++) points[i] += push * normal[i & 1];
  };
}
