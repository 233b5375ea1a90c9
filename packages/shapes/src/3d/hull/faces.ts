import type { Polytope } from '@carom/core';
import { newPolytope, topologyOf } from '../topology.js';
import { writeCross } from './exact.js';
import { FLATNESS, type Grid } from './grid.js';
import { nextEdge, type Surface } from './quickhull.js';

const cross = new Float64Array(3);

/** The unit normal of each triangle of a surface, and twice its area. */
export interface Facets {
  readonly normals: Float64Array;
  readonly areas: Float64Array;
}

export function facetsOf(grid: Grid, { corners }: Surface): Facets {
  const normals = new Float64Array(corners.length);
  const areas = new Float64Array(corners.length / 3);
  for (let at = 0; at < corners.length; at += 3) {
    writeCross(cross, grid.points, corners[at], corners[at + 1], corners[at + 2]);
    const area = (areas[at / 3] = Math.sqrt(cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2]));
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = cross[axis] / area;
  }
  return { normals, areas };
}

/**
 * Merges coplanar triangles into faces. A face grows from one triangle, whose plane it keeps, and takes in
 * a neighbour only if it stays flat and convex, so that no step can spoil the polytope.
 */
class FaceMerger {
  /** For each half-edge on the outline of a face, those after and before it. */
  readonly next: Int32Array;
  private readonly previous: Int32Array;
  /** For each triangle that a face has grown from, a half-edge of its outline; -1 for one taken in. */
  readonly outlines: Int32Array;
  private readonly isSettled: Uint8Array;
  /** How many edges are left at each vertex. */
  private readonly degrees: Int32Array;
  private readonly grid: Grid;
  private readonly surface: Surface;
  private readonly normals: Float64Array;

  constructor(grid: Grid, surface: Surface, normals: Float64Array) {
    const { corners } = surface;
    this.grid = grid;
    this.surface = surface;
    this.normals = normals;
    this.next = new Int32Array(corners.length);
    this.previous = new Int32Array(corners.length);
    this.outlines = new Int32Array(corners.length / 3);
    this.isSettled = new Uint8Array(corners.length / 3);
    this.degrees = new Int32Array(grid.points.length / 3);
    for (let edge = 0; edge < corners.length; edge++) {
      this.link(edge, nextEdge(edge));
      this.outlines[(edge / 3) | 0] = edge;
      this.degrees[corners[edge]]++;
    }
  }

  /** Whether the triangle beyond a half-edge lies in the plane of triangle `seed`. */
  isFlatBeyond(edge: number, seed: number): boolean {
    const { normals } = this;
    const { points, rounding } = this.grid;
    const { corners, twins } = this.surface;
    const apex = corners[nextEdge(nextEdge(twins[edge]))];
    const beyond = twins[edge] - (twins[edge] % 3);
    let height = 0;
    let facing = 0;
    for (let axis = 0; axis < 3; axis++) {
      height += normals[3 * seed + axis] * (points[3 * apex + axis] - points[3 * corners[3 * seed] + axis]);
      facing += normals[3 * seed + axis] * normals[beyond + axis];
    }
    return facing > 0 && Math.abs(height) <= FLATNESS * rounding;
  }

  grow(seed: number): void {
    const { next, previous, degrees, isSettled } = this;
    const { corners, twins } = this.surface;
    if (isSettled[seed]) return;
    isSettled[seed] = 1;
    const frontier = [3 * seed, 3 * seed + 1, 3 * seed + 2];
    for (const edge of frontier) {
      const beyond = (twins[edge] / 3) | 0;
      if (isSettled[beyond] || !this.isFlatBeyond(edge, seed)) continue;
      const toApex = nextEdge(twins[edge]);
      const fromApex = nextEdge(toApex);
      const [tail, head, apex] = [corners[edge], corners[next[edge]], corners[fromApex]];
      const staysConvex =
        this.turnsLeft(seed, corners[previous[edge]], tail, apex) &&
        this.turnsLeft(seed, apex, head, corners[next[next[edge]]]) &&
        this.turnsLeft(seed, tail, apex, head);
      if (!staysConvex || degrees[tail] === 3 || degrees[head] === 3) continue;

      this.link(previous[edge], toApex);
      this.link(fromApex, next[edge]);
      degrees[tail]--;
      degrees[head]--;
      isSettled[beyond] = 1;
      this.outlines[beyond] = -1;
      this.outlines[seed] = toApex;
      frontier.push(toApex, fromApex);
    }
  }

  private link(edge: number, following: number): void {
    this.next[edge] = following;
    this.previous[following] = edge;
  }

  private turnsLeft(seed: number, a: number, b: number, c: number): boolean {
    const { normals } = this;
    writeCross(cross, this.grid.points, a, b, c);
    return (
      cross[0] * normals[3 * seed] + cross[1] * normals[3 * seed + 1] + cross[2] * normals[3 * seed + 2] > 0
    );
  }
}

/** Makes a polytope of a surface on which every one of the vertices is a true corner. */
export function solidPolytope(
  vertices: Float64Array,
  grid: Grid,
  surface: Surface,
  facets: Facets,
): Polytope {
  const { normals, areas } = facets;
  const merger = new FaceMerger(grid, surface, normals);
  const seeds: number[] = [];
  for (let edge = 0; edge < surface.corners.length; edge++) {
    const triangle = (edge / 3) | 0;
    if (seeds.at(-1) !== triangle && merger.isFlatBeyond(edge, triangle)) seeds.push(triangle);
  }
  // The largest triangles go first, since rounding tilts their planes least.
  for (const seed of seeds.sort((a, b) => areas[b] - areas[a])) merger.grow(seed);

  const { outlines, next } = merger;
  const faceCount = outlines.reduce((count, edge) => count + +(edge >= 0), 0);
  const planes = new Float64Array(4 * faceCount);
  const faceStarts = new Int32Array(faceCount + 1);
  const faceVertices = new Int32Array(outlines.length + 2 * faceCount);
  for (let triangle = 0, face = 0, size = 0; face < faceCount; triangle++) {
    let edge = outlines[triangle];
    if (edge < 0) continue;
    do faceVertices[size++] = surface.corners[edge];
    while ((edge = next[edge]) !== outlines[triangle]);
    for (let axis = 0; axis < 3; axis++) {
      planes[4 * face + axis] = normals[3 * triangle + axis];
      planes[4 * face + 3] +=
        normals[3 * triangle + axis] * vertices[3 * surface.corners[3 * triangle] + axis];
    }
    faceStarts[++face] = size;
  }
  return newPolytope(vertices, planes, topologyOf(vertices.length / 3, faceStarts, faceVertices));
}
