import type { Polytope } from '@carom/core';
import { pickPoints } from '../../points.js';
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
  readonly normals: Float64Array;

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

  /** The triangles that lie flat with a neighbour. */
  findSeeds(): number[] {
    const seeds: number[] = [];
    for (let seed = 0, edge = 0; seed < this.outlines.length; seed++, edge += 3) {
      if (
        this.isFlatBeyond(edge, seed) ||
        this.isFlatBeyond(edge + 1, seed) ||
        this.isFlatBeyond(edge + 2, seed)
      )
        seeds.push(seed);
    }
    return seeds;
  }

  /** Whether the triangle beyond a half-edge lies in the plane of triangle `seed`. */
  private isFlatBeyond(edge: number, seed: number): boolean {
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
      const tail = corners[edge];
      const head = corners[next[edge]];
      const apex = corners[fromApex];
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

/** The faces of a surface. Each keeps the number and the normal of the triangle that it grew from. */
interface Faces {
  readonly outlines: Int32Array;
  readonly next: Int32Array;
  readonly normals: Float64Array;
}

export function mergeFaces(grid: Grid, surface: Surface, { normals, areas }: Facets): Faces {
  const merger = new FaceMerger(grid, surface, normals);
  // The largest triangles go first, since rounding tilts their planes least.
  for (const seed of merger.findSeeds().sort((a, b) => areas[b] - areas[a])) merger.grow(seed);
  return merger;
}

/** Makes a polytope of a surface's faces. `corners` lists the points that are on it. */
export function solidPolytope(
  points: Float64Array,
  corners: number[],
  surface: Surface,
  faces: Faces,
): Polytope {
  const { outlines, next, normals } = faces;
  const vertexAt = new Int32Array(points.length / 3);
  for (let vertex = 0; vertex < corners.length; vertex++) vertexAt[corners[vertex]] = vertex;
  const planes = new Float64Array(4 * outlines.length);
  const faceStarts = new Int32Array(outlines.length + 1);
  const faceVertices = new Int32Array(next.length);
  let face = 0;
  let size = 0;
  for (let triangle = 0; triangle < outlines.length; triangle++) {
    let edge = outlines[triangle];
    if (edge < 0) continue;
    do faceVertices[size++] = vertexAt[surface.corners[edge]];
    while ((edge = next[edge]) !== outlines[triangle]);
    for (let axis = 0; axis < 3; axis++) {
      planes[4 * face + axis] = normals[3 * triangle + axis];
      planes[4 * face + 3] += normals[3 * triangle + axis] * points[3 * surface.corners[3 * triangle] + axis];
    }
    faceStarts[++face] = size;
  }
  const topology = topologyOf(corners.length, faceStarts.slice(0, face + 1), faceVertices.slice(0, size));
  return newPolytope(pickPoints(points, corners, 3), planes.slice(0, 4 * face), topology);
}
