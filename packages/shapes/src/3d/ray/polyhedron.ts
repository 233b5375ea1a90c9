// Rays against a polyhedron: the line is cut by the planes of its faces, and by a bevel across each sharp
// edge and vertex.
import type { Polytope } from '@carom/core';
import { EDGE_SIZE, HEAD, LEFT_FACE, RIGHT_FACE } from '@carom/core/kit';
import { dot } from '@carom/math/internal';
import { normalizeOrX } from '../../normalize.js';
import { neighbourOf } from '../polytope/polytope.js';
import { type Clipper, cutChord, openChord } from './chord.js';

/** Faces or edges that meet within about 8 degrees of folding back on each other make a blade or a spike. */
const SHARP = 0.99;

const normal = new Float64Array(3);
const edge = new Float64Array(3);

function loadEdge(vertices: Float64Array, tail: number, head: number): void {
  for (let axis = 0; axis < 3; axis++) edge[axis] = vertices[3 * head + axis] - vertices[3 * tail + axis];
  normalizeOrX(edge);
}

/** Leaves in `normal` the way that an edge points, and returns whether it is a blade. */
function isBlade({ vertices, planes, edges }: Polytope, at: number): boolean {
  const front = 4 * edges[at + LEFT_FACE];
  const back = 4 * edges[at + RIGHT_FACE];
  let facing = 0;
  for (let axis = 0; axis < 3; axis++) facing += planes[front + axis] * planes[back + axis];
  if (facing > -SHARP) return false;
  loadEdge(vertices, edges[at], edges[at + HEAD]);
  for (let axis = 0, i = 1, j = 2; axis < 3; i = j, j = axis++) {
    normal[axis] =
      edge[i] * (planes[front + j] - planes[back + j]) - edge[j] * (planes[front + i] - planes[back + i]);
  }
  return true;
}

/** Leaves in `normal` the way that a vertex points, and returns whether it is a spike. */
function isSpike(polytope: Polytope, vertex: number): boolean {
  const { vertices, vertexStarts } = polytope;
  normal[0] = normal[1] = normal[2] = 0;
  for (let slot = vertexStarts[vertex]; slot < vertexStarts[vertex + 1]; slot++) {
    loadEdge(vertices, neighbourOf(polytope, vertex, slot), vertex);
    for (let axis = 0; axis < 3; axis++) normal[axis] += edge[axis];
  }
  normalizeOrX(normal);
  for (let slot = vertexStarts[vertex]; slot < vertexStarts[vertex + 1]; slot++) {
    loadEdge(vertices, neighbourOf(polytope, vertex, slot), vertex);
    if (dot(normal, edge) < SHARP) return false;
  }
  return true;
}

function writePlane(out: Float64Array, index: number, vertices: Float64Array, vertex: number): void {
  normalizeOrX(normal);
  out[4 * index + 3] = 0;
  for (let axis = 0; axis < 3; axis++) {
    out[4 * index + axis] = normal[axis];
    out[4 * index + 3] += normal[axis] * vertices[3 * vertex + axis];
  }
}

/**
 * Writes a plane across each blade and spike, and returns how many. Faces alone would let rounding stretch
 * those far beyond the shape; and a flat polygon, whose edges are all blades, has no other sides.
 */
function writeBevels(out: Float64Array, polytope: Polytope): number {
  const { vertices, edges } = polytope;
  let count = 0;
  for (let at = 0; at < edges.length; at += EDGE_SIZE) {
    if (isBlade(polytope, at)) writePlane(out, count++, vertices, edges[at]);
  }
  for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
    if (isSpike(polytope, vertex)) writePlane(out, count++, vertices, vertex);
  }
  return count;
}

function roomForBevels({ vertices, edges }: Polytope): Float64Array {
  return new Float64Array(4 * (vertices.length / 3 + edges.length / EDGE_SIZE));
}

/** Clips lines to a polytope that has faces. */
export function polyhedronClipper(polytope: Polytope): Clipper {
  const { planes } = polytope;
  let bevels: Float64Array | undefined;
  return (out, line) => {
    if (!bevels) {
      const room = roomForBevels(polytope);
      bevels = room.slice(0, 4 * writeBevels(room, polytope));
    }
    openChord(out);
    return (
      cutChord(out, line, planes, planes.length >> 2) &&
      (bevels.length === 0 || cutChord(out, line, bevels, bevels.length >> 2))
    );
  };
}

/** Clips lines to a polytope whose vertices may have moved since the last line. */
export function scratchClipper(polytope: Polytope): Clipper {
  const { planes } = polytope;
  const bevels = roomForBevels(polytope);
  return (out, line) => {
    openChord(out);
    return (
      cutChord(out, line, planes, planes.length >> 2) &&
      cutChord(out, line, bevels, writeBevels(bevels, polytope))
    );
  };
}
