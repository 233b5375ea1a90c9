// Two polytopes, by the separating axis test (SAT): the widest gap over the normals of their faces and of their pairs
// of edges is the penetration depth, or a lower bound on the distance. Edge pairs are pruned on the Gauss map, as in
// Gregorius 2013, "The Separating Axis Test between Convex Polyhedra", but found by a walk and not by trying them all.
//
// The planes that touch a shape along one edge turn from one of its faces to the other: an arc on the Gauss
// map. As they turn, the other shape's lowest vertex moves along edges, and only those edges can give an axis
// with this one. Following that vertex finds them without looking at the rest, and each axis comes as a blend
// of two normals, which stays exact where the cross product of nearly parallel edges would not.
//
// The scan of the faces has no SIMD twin, which would gain too little to repay a second copy.
import type { Contact, ConvexShape, PairCache } from '@carom/core';
import {
  boundingBallOf,
  EDGE_SIZE,
  HEAD,
  LEFT_FACE,
  RIGHT_FACE,
  space,
  supportVertexOf,
  TAIL,
  vectors,
} from '@carom/core/kit';
import { carryVertex, END, loadSegment, nearestOnSegments, SEGMENT_SIZE } from '../geometry.js';
import { loadSides, type Query, turnAround } from '../query.js';
import { searchFeatures } from './closest-features.js';
import { meetFlush } from './flush-faces.js';
import {
  carryPlane,
  isOverFace,
  lowestVertex,
  measureHeights,
  newSide,
  NONE,
  PLANE_SIZE,
  type Side,
} from './side.js';

const { rotate, transformPoint, unrotate } = space;
const { copy: copyVector, cross, load: loadVector, negate, subtract, tryNormalize } = vectors;

/** The axis with the widest gap so far between two polytopes, and the features that gave it. */
const best = {
  gap: -Infinity,
  /** The shape whose face or edge gave it. */
  side: newSide(new Float64Array(0)),
  /** Its unit direction, out of that shape, in that shape's frame. */
  normal: new Float64Array(3),
  /** That shape's face, or `NONE` if it was an edge. */
  face: NONE,
  /** Where that shape's edge starts in its `edges`. */
  edgeAt: NONE,
  /** The other shape's vertex that lies deepest along the axis. */
  vertex: 0,
  /** For two edges, the vertex at the far end of the other shape's. */
  farVertex: 0,
};

/** A direction from A toward B, in A's frame, and the vertex of each that lies deepest along it. */
const axis = new Float64Array(3);
const deepest = { ofA: NONE, ofB: NONE };

/** An arc whose ends have a smaller cosine is halved, since the blend of opposite normals has no length. */
const WIDEST_ARC = -0.5;

/** The planes at the ends of the arc, in the other shape's frame. */
const from = new Float64Array(PLANE_SIZE);
const to = new Float64Array(PLANE_SIZE);

const middle = new Float64Array(PLANE_SIZE);
const along = new Float64Array(3);
const turnedNormal = new Float64Array(3);

const plane = new Float64Array(PLANE_SIZE);
const probe = new Float64Array(3);
const point = new Float64Array(3);
const spareBall = new Float64Array(4);
const edge = new Float64Array(SEGMENT_SIZE);
const otherEdge = new Float64Array(SEGMENT_SIZE);

/** Solves for two cores, of which at least one has faces. The contact is in A's frame. */
export function hullHull(
  out: Contact,
  a: ConvexShape,
  b: ConvexShape,
  cache: PairCache | undefined,
  query: Query,
): boolean {
  const { sideA, sideB } = query;
  loadSides(a, b, query);
  deepest.ofA = deepest.ofB = NONE;
  // The cache holds only a direction, and any direction that shows a gap proves it.
  if (cache !== undefined) {
    loadVector(axis, cache.data, cache.offset);
    if (tryNormalize(axis) && isBeyondReach(query)) return false;
    deepest.ofA = deepest.ofB = NONE;
  }
  aimAtCentres(query);
  let isInReach = !isBeyondReach(query);
  if (isInReach && meetFlush(out, axis, query)) return true;
  isInReach &&= findBestAxis(query);
  if (cache !== undefined) for (let i = 0; i < 3; i++) cache.data[cache.offset + i] = axis[i];
  if (!isInReach) return false;

  out.distance = best.gap;
  if (best.gap < -query.near && !query.needsPoints) return true;
  const { side } = best;
  const other = side === sideA ? sideB : sideA;
  copyVector(out.normal, best.normal);
  const doMeet = best.face === NONE ? meetAtEdges(out, side, other, query) : meetAtFace(out, side, other);
  if (!doMeet) searchFeatures(out, side, other, query);
  if (side === sideB) turnAround(out, query);
  return true;
}

function aimAtCentres({ aFromB, sideA, sideB }: Query): void {
  transformPoint(axis, aFromB, boundingBallOf(sideB.shape, spareBall));
  subtract(axis, axis, boundingBallOf(sideA.shape, spareBall));
  if (!tryNormalize(axis)) axis.fill(Math.sqrt(1 / 3));
}

/** Finds `best` from `deepest`, and leaves its direction in `axis`. Returns false as soon as any gap is beyond reach. */
function findBestAxis(query: Query): boolean {
  const { sideA, sideB } = query;
  best.gap = -Infinity;
  tryFaceAxes(sideA, sideB, deepest.ofB, query);
  if (best.gap <= query.reach) tryFaceAxes(sideB, sideA, deepest.ofA, query);
  loadBestAxis(query);
  if (best.gap > query.reach) return false;

  // Either shape's arcs give every axis. The fewer are quicker, but a lone segment has none.
  const edgesA = sideA.polytope.edges.length;
  const edgesB = sideB.polytope.edges.length;
  const walksA = sideB.polytope.planes.length === 0 || (sideA.polytope.planes.length > 0 && edgesA <= edgesB);
  findDeepest(query);
  if (walksA) tryEdgeAxes(sideA, sideB, deepest.ofB, query);
  else tryEdgeAxes(sideB, sideA, deepest.ofA, query);
  loadBestAxis(query);
  return best.gap <= query.reach;
}

function loadBestAxis(query: Query): void {
  const { aFromB, sideA } = query;
  copyVector(axis, best.normal);
  if (best.side === sideA) return;
  rotate(axis, aFromB, axis);
  negate(axis, axis);
}

function findDeepest(query: Query): void {
  const { aFromB, sideA, sideB } = query;
  deepest.ofA = supportVertexOf(sideA.shape, axis, deepest.ofA);
  unrotate(point, aFromB, axis);
  deepest.ofB = lowestVertex(sideB, point, deepest.ofB);
}

/** Finds the deepest vertices along `axis`, and returns whether the gap between them is beyond reach. */
function isBeyondReach(query: Query): boolean {
  const { sideA, sideB } = query;
  findDeepest(query);
  carryVertex(point, 0, sideA.fromOther, sideB.polytope.vertices, deepest.ofB);
  const { vertices } = sideA.polytope;
  let gap = 0;
  for (let i = 0; i < 3; i++) gap += axis[i] * (point[i] - vertices[3 * deepest.ofA + i]);
  return gap > query.reach;
}

/**
 * Raises `best` to the widest gap over a side's faces, or until it is beyond reach.
 *
 * No gap is wider than the height of any one vertex of the other shape, so a vertex that lies deep, such as
 * `deepVertex` should, rules out most faces with a dot product each.
 */
function tryFaceAxes(side: Side, other: Side, deepVertex: number, query: Query): void {
  const faceCount = side.polytope.planes.length / PLANE_SIZE;
  if (faceCount === 0) return;
  const { heights } = side;
  carryVertex(probe, 0, side.fromOther, other.polytope.vertices, deepVertex);
  const likeliest = measureHeights(side, probe);
  if (heights[likeliest] <= best.gap) return;

  tryFace(side, other, likeliest, deepVertex);
  for (let face = 0; face < faceCount && best.gap <= query.reach; face++) {
    if (heights[face] > best.gap && face !== likeliest) tryFace(side, other, face, deepVertex);
  }
}

function tryFace(side: Side, other: Side, face: number, hint: number): void {
  const { planes } = side.polytope;
  const { vertices } = other.polytope;
  carryPlane(plane, side, planes, PLANE_SIZE * face);
  const vertex = lowestVertex(other, plane, hint);
  const at = 3 * vertex;
  const gap = plane[0] * vertices[at] + plane[1] * vertices[at + 1] + plane[2] * vertices[at + 2] - plane[3];
  if (gap <= best.gap) return;
  best.gap = gap;
  best.side = side;
  best.face = face;
  best.edgeAt = NONE;
  best.vertex = vertex;
  loadVector(best.normal, planes, PLANE_SIZE * face);
}

/**
 * Raises `best` to the widest gap over pairs of edges, or until it is beyond reach. The side must have faces,
 * and they must have been tried. Once the shapes are known to be apart, it may pass over a wider gap.
 */
function tryEdgeAxes(side: Side, other: Side, deepVertex: number, query: Query): void {
  const { planes, edges } = side.polytope;
  const { heights, indices: lowestByFace } = side;
  carryVertex(probe, 0, side.fromOther, other.polytope.vertices, deepVertex);
  measureHeights(side, probe);
  for (let face = 0; PLANE_SIZE * face < planes.length; face++) lowestByFace[face] = NONE;

  for (let at = 0; at < edges.length; at += EDGE_SIZE) {
    const left = edges[at + LEFT_FACE];
    const right = edges[at + RIGHT_FACE];
    // A vertex that lies deep below both faces lies deeper still below every plane between them.
    if (heights[left] <= best.gap && heights[right] <= best.gap) continue;

    const p = PLANE_SIZE * left;
    const q = PLANE_SIZE * right;
    if (planes[p] * planes[q] + planes[p + 1] * planes[q + 1] + planes[p + 2] * planes[q + 2] < WIDEST_ARC) {
      walkHalves(side, other, at, deepVertex, query);
    } else {
      const start = heights[left] > heights[right] ? left : right;
      carryPlane(from, side, planes, PLANE_SIZE * start);
      carryPlane(to, side, planes, PLANE_SIZE * (left + right - start));
      if (lowestByFace[start] === NONE) lowestByFace[start] = lowestVertex(other, from, deepVertex);
      walkArc(side, other, at, lowestByFace[start], query);
    }
    if (best.gap > query.reach) return;
  }
}

/** Tries the plane halfway round a sharp edge, such as a triangle's, and walks from it to each face. */
function walkHalves(side: Side, other: Side, edgeAt: number, hint: number, query: Query): void {
  const { vertices, planes, edges } = side.polytope;
  const tail = 3 * edges[edgeAt + TAIL];
  const head = 3 * edges[edgeAt + HEAD];
  const left = PLANE_SIZE * edges[edgeAt + LEFT_FACE];
  const right = PLANE_SIZE * edges[edgeAt + RIGHT_FACE];
  for (let axis = 0; axis < 3; axis++) {
    along[axis] = vertices[head + axis] - vertices[tail + axis];
    middle[axis] = planes[left + axis] - planes[right + axis];
  }
  cross(middle, along, middle);
  if (!tryNormalize(middle)) return;
  middle[3] = middle[0] * vertices[tail] + middle[1] * vertices[tail + 1] + middle[2] * vertices[tail + 2];

  carryPlane(from, side, middle, 0);
  const vertex = lowestVertex(other, from, hint);
  const points = other.polytope.vertices;
  const at = 3 * vertex;
  const gap = from[0] * points[at] + from[1] * points[at + 1] + from[2] * points[at + 2] - from[3];
  if (gap > best.gap + query.slack) {
    best.gap = gap;
    for (let axis = 0; axis < 3; axis++) best.normal[axis] = middle[axis];
    keepEdges(side, edgeAt, vertex, vertex);
  }
  carryPlane(to, side, planes, left);
  walkArc(side, other, edgeAt, vertex, query);
  carryPlane(to, side, planes, right);
  walkArc(side, other, edgeAt, vertex, query);
}

/**
 * Merged faces are not quite flat, so a walk along edges that are nearly parallel to the arc's can lose the lowest
 * vertex. That is rare, and it is then done again with every vertex for a neighbour.
 */
function walkArc(side: Side, other: Side, edgeAt: number, start: number, query: Query): void {
  if (!followLowest(side, other, edgeAt, start, false, query))
    followLowest(side, other, edgeAt, start, true, query);
}

/**
 * Turns the plane `from` into `to`, and tries it whenever the other shape's lowest vertex changes. Returns false
 * if it lost that vertex.
 */
function followLowest(
  side: Side,
  other: Side,
  edgeAt: number,
  start: number,
  triesAll: boolean,
  query: Query,
): boolean {
  const { vertices, edges, vertexStarts, vertexEdges } = other.polytope;
  let vertex = start;
  let turned = 0;
  // The vertex's heights above the two planes. The second falls at every step, so the walk ends.
  let at = 3 * vertex;
  let fromHeight = from[0] * vertices[at] + from[1] * vertices[at + 1] + from[2] * vertices[at + 2] - from[3];
  let toHeight = to[0] * vertices[at] + to[1] * vertices[at + 1] + to[2] * vertices[at + 2] - to[3];

  while (toHeight > best.gap) {
    let next = NONE;
    let soonest = Infinity;
    let nextFromHeight = 0;
    let nextToHeight = 0;
    const end = triesAll ? vertexStarts.length - 1 : vertexStarts[vertex + 1];
    for (let link = triesAll ? 0 : vertexStarts[vertex]; link < end; link++) {
      const edge = EDGE_SIZE * vertexEdges[link];
      const neighbour = triesAll ? link : edges[edge + TAIL] + edges[edge + HEAD] - vertex;
      at = 3 * neighbour;
      const atEnd = to[0] * vertices[at] + to[1] * vertices[at + 1] + to[2] * vertices[at + 2] - to[3];
      if (atEnd >= toHeight) continue;
      const atStart =
        from[0] * vertices[at] + from[1] * vertices[at + 1] + from[2] * vertices[at + 2] - from[3];
      const rise = atStart - fromHeight;
      const level = rise > 0 ? rise / (rise + (toHeight - atEnd)) : 0;
      if (level < soonest) {
        soonest = level;
        next = neighbour;
        nextFromHeight = atStart;
        nextToHeight = atEnd;
      }
    }
    // The face at the arc's end has been tried, so some vertex is as low there as the best gap.
    if (next === NONE) return toHeight <= best.gap + query.planarity;

    turned = Math.max(turned, soonest);
    const x = from[0] + turned * (to[0] - from[0]);
    const y = from[1] + turned * (to[1] - from[1]);
    const z = from[2] + turned * (to[2] - from[2]);
    const length = Math.sqrt(x * x + y * y + z * z);
    const gap = (fromHeight + turned * (toHeight - fromHeight)) / length;
    // An edge must win by more than rounding, so that shapes that lie face to face get that face's normal.
    if (gap > best.gap + query.slack) {
      turnedNormal[0] = x / length;
      turnedNormal[1] = y / length;
      turnedNormal[2] = z / length;
      if (!triesAll && !isLowest(other, vertex, query)) return false;
      best.gap = gap;
      rotate(best.normal, side.fromOther, turnedNormal);
      keepEdges(side, edgeAt, vertex, next);
    }
    vertex = next;
    fromHeight = nextFromHeight;
    toHeight = nextToHeight;
  }
  return true;
}

function isLowest(side: Side, vertex: number, query: Query): boolean {
  const { vertices } = side.polytope;
  const lowest = lowestVertex(side, turnedNormal, vertex);
  let lead = 0;
  for (let i = 0; i < 3; i++) lead += turnedNormal[i] * (vertices[3 * vertex + i] - vertices[3 * lowest + i]);
  return lead <= query.planarity;
}

function keepEdges(side: Side, edgeAt: number, vertex: number, farVertex: number): void {
  best.side = side;
  best.face = NONE;
  best.edgeAt = edgeAt;
  best.vertex = vertex;
  best.farVertex = farVertex;
}

/**
 * Writes the points where the best face and its lowest vertex face each other. Returns false if they
 * do not.
 */
function meetAtFace(out: Contact, side: Side, other: Side): boolean {
  const { normal, pointA, pointB } = out;
  carryVertex(pointB, 0, side.fromOther, other.polytope.vertices, best.vertex);
  for (let i = 0; i < 3; i++) pointA[i] = pointB[i] - best.gap * normal[i];
  return isOverFace(side.polytope, best.face, pointB);
}

/** Writes the points where the two best edges pass over each other. Returns false if they do not. */
function meetAtEdges(out: Contact, side: Side, other: Side, query: Query): boolean {
  const { vertices, edges } = side.polytope;
  const { normal, pointB } = out;
  loadSegment(edge, vertices, edges[best.edgeAt + TAIL], edges[best.edgeAt + HEAD]);
  carryVertex(otherEdge, 0, side.fromOther, other.polytope.vertices, best.vertex);
  carryVertex(otherEdge, END, side.fromOther, other.polytope.vertices, best.farVertex);
  for (let i = 0; i < 3; i++) {
    otherEdge[i] -= best.gap * normal[i];
    otherEdge[END + i] -= best.gap * normal[i];
  }
  nearestOnSegments(out, edge, otherEdge);
  const doCross = out.distance <= query.slack;
  for (let i = 0; i < 3; i++) pointB[i] += best.gap * normal[i];
  out.distance = best.gap;
  return doCross;
}
