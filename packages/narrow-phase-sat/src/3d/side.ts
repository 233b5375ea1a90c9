import { type Contact, type ConvexShape, createPart, type Polytope } from '@carom/core';
import { aFromB, negate, rotate, TRANSFORM_SIZE, transformPoint, TRANSLATION } from '@carom/core/internal/3d';

/** One shape of the pair, for the methods that treat both alike, with room to work on it. */
export interface Side {
  shape: ConvexShape;
  polytope: Polytope;
  /** Carries the other shape's frame into this one's. */
  readonly fromOther: Float64Array;
  /** Its vertices, in the frame of the search for nearest features. */
  points: Float64Array;
  /** How far each vertex lies behind the one that is farthest toward the other shape. */
  depths: Float64Array;
  /** For each face, how far some point of the other shape lies above it. */
  heights: Float64Array;
  /** A list of features, or a number for each. */
  indices: Int32Array;
}

/** Four numbers make a plane in `Polytope.planes`, and an edge in `Polytope.edges`. */
export const PLANE_SIZE = 4;
export const EDGE_SIZE = 4;
export const TAIL = 0;
export const HEAD = 1;
export const LEFT_FACE = 2;
export const RIGHT_FACE = 3;

/** Carries A's frame into B's, once a method has filled it. */
export const bFromA = new Float64Array(TRANSFORM_SIZE);

function newSide(fromOther: Float64Array): Side {
  const numbers = new Float64Array(0);
  const indices = new Int32Array(0);
  const links = { faceStarts: indices, faceVertices: indices, vertexStarts: indices, vertexEdges: indices };
  const polytope = { vertices: numbers, planes: numbers, edges: indices, ...links };
  const { shape } = createPart();
  return { shape, polytope, fromOther, points: numbers, depths: numbers, heights: numbers, indices };
}

export const sideA = newSide(aFromB);
export const sideB = newSide(bFromA);

/** Loads two shapes with polytopes, whose pair frame is loaded. */
export function loadSides(a: ConvexShape, b: ConvexShape): void {
  loadSide(sideA, a);
  loadSide(sideB, b);
  invertTransform(bFromA, aFromB);
}

function loadSide(side: Side, shape: ConvexShape): void {
  side.shape = shape;
  side.polytope = shape.polytope as Polytope;
  // No polytope has more vertices, or more faces, than one more than its edges.
  const needed = side.polytope.edges.length / EDGE_SIZE + 1;
  if (needed <= side.indices.length) return;
  side.points = new Float64Array(6 * needed);
  side.depths = new Float64Array(2 * needed);
  side.heights = new Float64Array(2 * needed);
  side.indices = new Int32Array(2 * needed);
}

export function invertTransform(out: Float64Array, m: Float64Array): void {
  for (let i = 0; i < 3; i++) {
    const x = (out[3 * i] = m[i]);
    const y = (out[3 * i + 1] = m[3 + i]);
    const z = (out[3 * i + 2] = m[6 + i]);
    out[TRANSLATION + i] = -(x * m[TRANSLATION] + y * m[TRANSLATION + 1] + z * m[TRANSLATION + 2]);
  }
}

/** Turns a contact from B to A, in B's frame, into one from A to B, in A's. */
export function turnAround(out: Contact): void {
  const { normal, pointA, pointB } = out;
  for (let axis = 0; axis < 3; axis++) {
    const onB = pointA[axis];
    pointA[axis] = pointB[axis];
    pointB[axis] = onB;
  }
  transformPoint(pointA, aFromB, pointA);
  transformPoint(pointB, aFromB, pointB);
  rotate(normal, aFromB, normal);
  negate(normal, normal);
}
