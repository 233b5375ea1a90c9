/**
 * The Minkowski difference of two cores, A − B, in A's frame. It holds the origin when they overlap.
 *
 * It is never built. GJK and EPA ask for its support along a direction, which is A's support less B's in the
 * opposite one, and the vertices that they have been given are kept here.
 */
import type { ConvexShape } from '@carom/core';
import {
  createPairFrame,
  createPointShape,
  invalidArgument,
  MAX_COORDINATE,
  pinnedNumbers,
  readSupport,
  space,
  supportVertexOf,
} from '@carom/core/kit';
import { Limits } from '../../limits.js';

/** A vertex is an offset into `points`: the difference, the point of A, then the index of each end. */
export const ON_A = 3;
export const INDEX_A = 6;
export const INDEX_B = 7;
export const VERTEX_STRIDE = 8;

/** Two round hulls of 500 points about one centre need nearly this many. */
export const MAX_VERTICES = 4096;

/** No two shapes within the limits reach this far. */
const MAX_EXTENT = 64 * MAX_COORDINATE;

/** One shape of the pair: its vertices if it has any, and the one that was farthest last. */
interface Side {
  shape: ConvexShape;
  vertices: Float64Array | undefined;
  hint: number;
}

const newSide = (): Side => ({ shape: createPointShape(3), vertices: undefined, hint: -1 });

// There is one difference, one simplex and one polytope. Their own methods reach their arrays as constants of the
// file, which the engine builds into the code: through `this`, queries measured 10 to 25% slower.
const points = new Float64Array(MAX_VERTICES * VERTEX_STRIDE);
const direction = pinnedNumbers(3);
const frame = createPairFrame();
/** Carries B's frame into A's: a rotation matrix by rows, then a translation. */
const m = frame.aFromB;
const limits = new Limits(space);
const sideA = newSide();
const sideB = newSide();
const directionInB = pinnedNumbers(3);
const pointOfA = pinnedNumbers(3);
const pointOfB = pinnedNumbers(3);

/** A polytope's support. That of a point or a segment, the core of a sphere or a capsule, needs no call to the shape. */
export function farthestVertex(
  shape: ConvexShape,
  vertices: Float64Array,
  along: Float64Array,
  hint: number,
): number {
  if (vertices.length > 6) return supportVertexOf(shape, along, hint);
  if (vertices.length === 3) return 0;
  return +(
    (vertices[3] - vertices[0]) * along[0] +
      (vertices[4] - vertices[1]) * along[1] +
      (vertices[5] - vertices[2]) * along[2] >
    0
  );
}

class Difference {
  readonly points = points;
  /** Where the pair lies, and the lengths that it is judged by. Fill both before `load`. */
  readonly frame = frame;
  readonly limits = limits;
  /** The next free vertex. */
  end = 0;
  /** The unit direction to search along. It ends as the normal, from A to B. */
  readonly direction = direction;
  /** How far the newest vertex lies along `direction`: the overlap on that axis, or minus the gap. */
  extent = NaN;

  /** Starts on a pair, aiming from A's centre to B's. Returns false if their bounding balls are out of reach. */
  load(a: ConvexShape, b: ConvexShape): boolean {
    const { ballA, ballB } = limits;
    const x = m[0] * ballB[0] + m[1] * ballB[1] + m[2] * ballB[2] + m[9] - ballA[0];
    const y = m[3] * ballB[0] + m[4] * ballB[1] + m[5] * ballB[2] + m[10] - ballA[1];
    const z = m[6] * ballB[0] + m[7] * ballB[1] + m[8] * ballB[2] + m[11] - ballA[2];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length > ballA[3] + ballB[3] + limits.reach) return false;

    const isConcentric = length <= limits.rounding;
    direction[0] = isConcentric ? 0 : x / length;
    direction[1] = isConcentric ? 1 : y / length;
    direction[2] = isConcentric ? 0 : z / length;
    this.setShapes(a, b);
    return true;
  }

  /** Starts on a pair, and leaves `direction` as it is. */
  setShapes(a: ConvexShape, b: ConvexShape): void {
    sideA.shape = a;
    sideB.shape = b;
    sideA.vertices = a.polytope?.vertices;
    sideB.vertices = b.polytope?.vertices;
    sideA.hint = sideB.hint = -1;
    this.end = 0;
  }

  /** Adds the vertex that lies farthest along `direction`, and sets `extent`. */
  addSupport(): number {
    const x = direction[0];
    const y = direction[1];
    const z = direction[2];
    directionInB[0] = -(m[0] * x + m[3] * y + m[6] * z);
    directionInB[1] = -(m[1] * x + m[4] * y + m[7] * z);
    directionInB[2] = -(m[2] * x + m[5] * y + m[8] * z);
    pointOfA[2] = pointOfB[2] = NaN;
    if (sideA.vertices === undefined) sideA.shape.support(pointOfA, direction);
    else sideA.hint = farthestVertex(sideA.shape, sideA.vertices, direction, sideA.hint);
    if (sideB.vertices === undefined) sideB.shape.support(pointOfB, directionInB);
    else sideB.hint = farthestVertex(sideB.shape, sideB.vertices, directionInB, sideB.hint);
    const vertex = this.addVertex();
    this.extent = points[vertex] * x + points[vertex + 1] * y + points[vertex + 2] * z;
    if (!(Math.abs(this.extent) < MAX_EXTENT)) this.refuseSupport();
    return vertex;
  }

  /** Starts the next search for a support from these vertices. Returns false if the shapes have no such two. */
  setHints(indexA: number, indexB: number): boolean {
    const isInA = sideA.vertices !== undefined && indexA >= 0 && 3 * indexA < sideA.vertices.length;
    const isInB = sideB.vertices !== undefined && indexB >= 0 && 3 * indexB < sideB.vertices.length;
    if (isInA) sideA.hint = indexA;
    if (isInB) sideB.hint = indexB;
    return isInA && isInB;
  }

  /** Adds the difference of the two hinted vertices, or of the support points of shapes that have none. */
  addVertex(): number {
    const vertex = this.end;
    const ofA = sideA.vertices ?? pointOfA;
    const ofB = sideB.vertices ?? pointOfB;
    const indexA = Math.max(sideA.hint, 0);
    const indexB = Math.max(sideB.hint, 0);
    const ax = ofA[3 * indexA];
    const ay = ofA[3 * indexA + 1];
    const az = ofA[3 * indexA + 2];
    const bx = ofB[3 * indexB];
    const by = ofB[3 * indexB + 1];
    const bz = ofB[3 * indexB + 2];
    this.end = vertex + VERTEX_STRIDE;
    points[vertex] = ax - (m[0] * bx + m[1] * by + m[2] * bz + m[9]);
    points[vertex + 1] = ay - (m[3] * bx + m[4] * by + m[5] * bz + m[10]);
    points[vertex + 2] = az - (m[6] * bx + m[7] * by + m[8] * bz + m[11]);
    points[vertex + ON_A] = ax;
    points[vertex + ON_A + 1] = ay;
    points[vertex + ON_A + 2] = az;
    points[vertex + INDEX_A] = indexA;
    points[vertex + INDEX_B] = indexB;
    return vertex;
  }

  /**
   * Writes a normal, not unit, of the counter-clockwise side of a triangle of vertices. The edges are first made
   * square to each other, so that even a sliver's corners lie within rounding of the plane.
   */
  findNormal(out: Float64Array, p: number, q: number, r: number): void {
    const ux = points[q] - points[p];
    const uy = points[q + 1] - points[p + 1];
    const uz = points[q + 2] - points[p + 2];
    const vx = points[r] - points[p];
    const vy = points[r + 1] - points[p + 1];
    const vz = points[r + 2] - points[p + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const hx = uu * vx - uv * ux;
    const hy = uu * vy - uv * uy;
    const hz = uu * vz - uv * uz;
    out[0] = uy * hz - uz * hy;
    out[1] = uz * hx - ux * hz;
    out[2] = ux * hy - uy * hx;
  }

  /** Asks both shapes again, with checks, so that the error names the one at fault. */
  private refuseSupport(): never {
    readSupport(pointOfA, sideA.shape, direction);
    readSupport(pointOfB, sideB.shape, directionInB);
    throw invalidArgument("The point that a shape's support gives", 'finite', this.extent);
  }
}

export type { Difference };
export const difference = new Difference();
