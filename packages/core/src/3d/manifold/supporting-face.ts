// The supporting face of a convex shape: the flat patch or straight line that it turns toward a direction.
import { invalid } from '@carom/math/internal';
import { TRANSLATION } from '@carom/math/internal/3d';
import { MAX_FACE_POINTS } from '../../api/part.js';
import type { ConvexShape, Polyhedron } from '../../api/shape.js';
import { supportVertexOf } from '../../pair/support.js';
import { EDGE_SIZE, HEAD, LEFT_FACE, RIGHT_FACE, TAIL } from '../api/edges.js';
import { copy as copyVector, cross, load as loadVector, tryNormalize } from '../../pair/vectors.js';
import { FaceSizes, type Outline } from './outline.js';

/** A face within about 3° of edge-on gives heights too poorly, so only its foremost edge is used. */
const MIN_FACING = 0.05;

/** Past about 2.5°, a rounded face is lifted clear by the rounding of its edge, which then bears the load. */
const MIN_ROUNDED_FACING = 0.999;

/** A slant magnifies a bend, and no body rests on a face that is tipped by 25°. */
const MIN_BENT_FACING = 0.9;

const NO_FACE = -1;

/** The direction in which the rounding carries the outline from the core to the surface. */
const outward = new Float64Array(3);
const along = new Float64Array(3);
const vector = new Float64Array(3);
const unusedSizes = /* @__PURE__ */ new FaceSizes();

/**
 * Writes the flat patch or straight line of a shape's surface, rounding included, that best faces a unit direction in
 * the shape's frame. A shape that is curved there gives no corners.
 *
 * @param fromShape - Carries the corners into the frame that they are wanted in.
 */
export function loadSupportingFace(
  out: Outline,
  shape: ConvexShape,
  direction: Float64Array,
  fromShape: Float64Array,
): void {
  out.count = 0;
  out.isBent = false;
  const half = shape.polytope?.halfExtents;
  if (half !== undefined && tryBoxFace(out, shape, half, direction, fromShape)) return;
  if (shape.polytope !== undefined) loadPolytopeFace(out, shape, shape.polytope, direction);
  else if (shape.supportingFace !== undefined) loadOwnFace(out, shape, direction);
  const { count, points } = out;
  const { radius } = shape;
  for (let at = 0; radius > 0 && at < 3 * count; at += 3) {
    points[at] += radius * outward[0];
    points[at + 1] += radius * outward[1];
    points[at + 2] += radius * outward[2];
  }
  out.transform(fromShape);
}

function loadOwnFace(out: Outline, shape: ConvexShape, direction: Float64Array): void {
  shape.supportingFace?.(out, direction);
  let isValid = out.count >>> 0 === out.count && out.count <= MAX_FACE_POINTS;
  for (let i = 0; isValid && i < 3 * out.count; i++) isValid = Number.isFinite(out.points[i]);
  if (!isValid) {
    throw invalid(`The face that ${shape.type}'s supportingFace writes`, 'up to 16 finite corners', out);
  }
  if (out.count === 1) copyVector(outward, direction);
  else if (out.count === 2) faceAcrossLine(out, direction);
  else {
    out.measure(unusedSizes);
    copyVector(outward, out.area);
    if (!tryNormalize(outward)) out.count = 0;
  }
}

function loadPolytopeFace(
  out: Outline,
  shape: ConvexShape,
  polytope: Polyhedron,
  direction: Float64Array,
): void {
  const { planes, faceStarts, faceVertices } = polytope;
  if (polytope.edges.length === 0) return;
  let face = planes.length === 2 * 4 ? sideOfPolygon(shape, polytope, direction) : NO_FACE;
  if (face === NO_FACE) face = faceBesideEdge(out, shape, polytope, direction);
  if (face === NO_FACE) return;
  loadVector(outward, planes, 4 * face);

  const corners = polytope.faceOutline?.(face);
  if (corners !== undefined) {
    const facing = outward[0] * direction[0] + outward[1] * direction[1] + outward[2] * direction[2];
    out.isBent = corners.length > 2 && facing > MIN_BENT_FACING;
    if (out.isBent || corners.length === 2) {
      out.resize(corners.length);
      for (let i = 0; i < corners.length; i++) loadCorner(out, i, polytope, corners[i]);
      return;
    }
  }
  const start = faceStarts[face];
  out.resize(faceStarts[face + 1] - start);
  for (let i = 0; i < out.count; i++) loadCorner(out, i, polytope, faceVertices[start + i]);
}

/** A flat polygon has only two faces to choose from. */
function sideOfPolygon(shape: ConvexShape, { planes }: Polyhedron, direction: Float64Array): number {
  const facing = planes[0] * direction[0] + planes[1] * direction[1] + planes[2] * direction[2];
  return Math.abs(facing) < (shape.radius > 0 ? MIN_ROUNDED_FACING : MIN_FACING) ? NO_FACE : +(facing < 0);
}

/**
 * Writes the face of a box that is most nearly square to the direction, unless a rounded edge may bear the load. Its
 * corners are named by the signs of their coordinates.
 */
function tryBoxFace(
  out: Outline,
  shape: ConvexShape,
  half: Float64Array,
  direction: Float64Array,
  m: Float64Array,
): boolean {
  const x = Math.abs(direction[0]);
  const y = Math.abs(direction[1]);
  const axis = Math.abs(direction[2]) > Math.max(x, y) ? 2 : +(y > x);
  if (shape.radius > 0 && Math.abs(direction[axis]) < MIN_ROUNDED_FACING) return false;
  const u = axis === 2 ? 0 : axis + 1;
  const v = 3 - axis - u;
  const isPositive = +(direction[axis] > 0);
  const level = (2 * isPositive - 1) * (half[axis] + shape.radius);
  const halfU = half[u];
  const halfV = half[v];
  const { points, ids } = out;
  for (let row = 0; row < 3; row++) {
    const middle = m[3 * row + axis] * level + m[TRANSLATION + row];
    const alongU = m[3 * row + u] * halfU;
    const alongV = m[3 * row + v] * halfV;
    points[row] = middle - alongU - alongV;
    points[3 + row] = middle + alongU - alongV;
    points[6 + row] = middle + alongU + alongV;
    points[9 + row] = middle - alongU + alongV;
  }
  const first = (ids[0] = isPositive << axis);
  ids[1] = first | (1 << u);
  ids[2] = first | (1 << u) | (1 << v);
  ids[3] = first | (1 << v);
  out.count = 4;
  return true;
}

/**
 * Takes the most level edge at the foremost vertex, and returns the better of its two faces. If neither will do, it
 * writes the edge. The face that is most nearly square to the direction may hold neither end of an edge that lies flat.
 */
function faceBesideEdge(
  out: Outline,
  shape: ConvexShape,
  polytope: Polyhedron,
  direction: Float64Array,
): number {
  const { planes, edges } = polytope;
  const isSegment = planes.length === 0;
  const edge = isSegment
    ? 0
    : EDGE_SIZE * mostLevelEdge(polytope, supportVertexOf(shape, direction, -1), direction);
  const left = 4 * edges[edge + LEFT_FACE];
  const right = 4 * edges[edge + RIGHT_FACE];
  let leftFacing = 0;
  let rightFacing = 0;
  for (let axis = 0; axis < 3 && !isSegment; axis++) {
    leftFacing += planes[left + axis] * direction[axis];
    rightFacing += planes[right + axis] * direction[axis];
  }
  const isLeft = leftFacing >= rightFacing;
  const face = edges[edge + (isLeft ? LEFT_FACE : RIGHT_FACE)];
  const facing = isLeft ? leftFacing : rightFacing;
  if (facing >= (shape.radius > 0 ? MIN_ROUNDED_FACING : MIN_FACING)) return face;

  out.count = 2;
  loadCorner(out, 0, polytope, edges[edge + TAIL]);
  loadCorner(out, 1, polytope, edges[edge + HEAD]);
  faceAcrossLine(out, direction);
  if (facing < MIN_FACING) return NO_FACE;
  if (out.count === 0) return face;
  // The edge's line is on the surface only if the direction lies past the face's normal, toward the edge.
  loadVector(vector, planes, 4 * face);
  cross(vector, vector, along);
  const inward = vector[0] * direction[0] + vector[1] * direction[1] + vector[2] * direction[2];
  return (isLeft ? inward <= 0 : inward >= 0) ? NO_FACE : face;
}

function loadCorner(
  { points, ids }: Outline,
  corner: number,
  { vertices }: Polyhedron,
  vertex: number,
): void {
  points[3 * corner] = vertices[3 * vertex];
  points[3 * corner + 1] = vertices[3 * vertex + 1];
  points[3 * corner + 2] = vertices[3 * vertex + 2];
  ids[corner] = vertex;
}

function mostLevelEdge(polytope: Polyhedron, vertex: number, direction: Float64Array): number {
  const { vertices, edges, vertexStarts, vertexEdges } = polytope;
  let best = vertexEdges[vertexStarts[vertex]];
  let least = Infinity;
  for (let link = vertexStarts[vertex]; link < vertexStarts[vertex + 1]; link++) {
    const tail = 3 * edges[EDGE_SIZE * vertexEdges[link]];
    const head = 3 * edges[EDGE_SIZE * vertexEdges[link] + HEAD];
    const x = vertices[head] - vertices[tail];
    const y = vertices[head + 1] - vertices[tail + 1];
    const z = vertices[head + 2] - vertices[tail + 2];
    const rise = x * direction[0] + y * direction[1] + z * direction[2];
    const sineSquared = (rise * rise) / (x * x + y * y + z * z);
    if (sineSquared < least) {
      least = sineSquared;
      best = vertexEdges[link];
    }
  }
  return best;
}

/**
 * Sets `along` to a line's direction, and `outward` to the part of `direction` square to it; or drops
 * the line.
 */
function faceAcrossLine(line: Outline, direction: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) along[axis] = line.points[3 + axis] - line.points[axis];
  tryNormalize(along);
  cross(outward, along, direction);
  cross(outward, outward, along);
  const facing = outward[0] * outward[0] + outward[1] * outward[1] + outward[2] * outward[2];
  if (facing < MIN_FACING * MIN_FACING || !tryNormalize(outward)) line.count = 0;
}
