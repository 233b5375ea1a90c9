// Reads a caller's triangles, in any of the layouts that exporters write, into packed arrays.
import { CaromError, type PointLayout, type Points } from '@carom/core';
import {
  checkLimit,
  checkNumber,
  copyNumbers,
  countPoints,
  invalid,
  isFlat,
  isList,
  MAX_COORDINATE,
  MAX_PARTS,
  readPoints,
  show,
} from '@carom/math/internal';

/** Triangles as exporters write them. They are copied, and the arrays are never changed. */
export interface MeshGeometry extends PointLayout {
  /** The vertices, in the shape's frame: flat numbers, nested arrays, or `{x, y, z}` objects. */
  readonly positions: Points;
  /**
   * Three vertex indices a triangle, flat or nested, in either winding. Without them, each three vertices in
   * turn make a triangle.
   */
  readonly indices?: ArrayLike<number> | readonly ArrayLike<number>[] | undefined;
}

/** What {@link triangleMesh} and {@link deformableMesh} take. */
export interface TriangleMeshOptions extends MeshGeometry {
  /**
   * Whether what the mesh encloses counts as part of it; false by default. It may have T-junctions, small holes,
   * inner walls and mixed winding. Where shells overlap it is solid, and a shell wholly within another is a cavity.
   */
  readonly solid?: boolean | undefined;
}

/** The keys of a {@link MeshGeometry} and `solid`, which every factory that takes one has. */
export const MESH_KEYS = ['positions', 'indices', 'stride', 'offset', 'solid'] as const;

/** Checked triangles, in the caller's order. */
export interface MeshData {
  /** Packed x, y, z; as float32 if that loses nothing. */
  readonly positions: Float32Array | Float64Array;
  /** Undefined if they would be 0, 1, 2 and so on. */
  readonly indices: Uint32Array | undefined;
  readonly triangleCount: number;
}

/** The vertex at a corner; triangle `t` has corners `3t` to `3t + 2`. */
export function vertexAt({ indices }: MeshData, corner: number): number {
  return indices === undefined ? corner : indices[corner];
}

/** Writes the nine coordinates of a triangle. */
export function loadCorners(out: Float64Array, mesh: MeshData, triangle: number): void {
  const { positions } = mesh;
  for (let corner = 0; corner < 3; corner++) {
    const at = 3 * vertexAt(mesh, 3 * triangle + corner);
    out[3 * corner] = positions[at];
    out[3 * corner + 1] = positions[at + 1];
    out[3 * corner + 2] = positions[at + 2];
  }
}

/**
 * Copies the caller's triangles, or throws an error that says where they are wrong. With `isOwn`, nobody else has the
 * arrays, so one that has the right form is checked and kept.
 */
export function readMesh(geometry: MeshGeometry, isOwn = false): MeshData {
  const positions = readPositions(geometry.positions, geometry, isOwn);
  const vertexCount = positions.length / 3;
  // three.js and Babylon.js give null for a mesh with no indices.
  if (geometry.indices !== undefined && geometry.indices !== null) {
    const indices = readIndices(geometry.indices, vertexCount, isOwn);
    const isPlain = indices.length === vertexCount && indices.every((vertex, corner) => vertex === corner);
    return { positions, indices: isPlain ? undefined : indices, triangleCount: indices.length / 3 };
  }
  if (vertexCount % 3 !== 0) {
    const problem = `positions holds ${vertexCount} vertices, which is not three for each triangle`;
    throw new CaromError('INVALID_ARGUMENT', `${problem}. Pass indices, or check stride and offset.`);
  }
  return { positions, indices: undefined, triangleCount: vertexCount / 3 };
}

/** The same numbers in half the memory, if float32 holds them all exactly. */
export function narrowed(values: Float64Array): Float32Array | Float64Array {
  for (let i = 0; i < values.length; i++) if (Math.fround(values[i]) !== values[i]) return values;
  return new Float32Array(values);
}

function readPositions(positions: Points, layout: PointLayout, isOwn: boolean): Float32Array | Float64Array {
  const length = 3 * countPoints(positions, 3, 'positions', layout);
  if (!isFlat(positions)) return narrowed(readPoints(positions, 3, 'positions'));
  if (positions instanceof Float32Array) {
    const isKept = isOwn && positions.length === length;
    return packVertices(isKept ? positions : new Float32Array(length), positions, layout);
  }
  return narrowed(packVertices(new Float64Array(length), positions, layout));
}

/** Fills `out` with the caller's vertices, of which there must be just that many. It may throw half way. */
export function rereadPositions(out: Float64Array, positions: Points, layout: PointLayout): void {
  const count = countPoints(positions, 3, 'positions', layout);
  if (3 * count !== out.length) {
    const problem = `positions holds ${count} vertices at stride ${layout.stride ?? 3}, but the mesh has ${out.length / 3}`;
    throw new CaromError('INVALID_ARGUMENT', `${problem}. Pass them all, or make a new mesh.`);
  }
  if (isFlat(positions)) packVertices(out, positions, layout);
  else out.set(readPoints(positions, 3, 'positions'));
}

function packVertices<Out extends Float32Array | Float64Array>(
  out: Out,
  positions: ArrayLike<unknown>,
  { stride = 3, offset = 0 }: PointLayout,
): Out {
  for (let to = 0, from = offset; to < out.length; to += 3, from += stride) {
    const x = positions[from];
    const y = positions[from + 1];
    const z = positions[from + 2];
    if (!(isCoordinate(x) && isCoordinate(y) && isCoordinate(z))) refuseVertex(positions, from, to / 3);
    out[to] = x as number;
    out[to + 1] = y as number;
    out[to + 2] = z as number;
  }
  return out;
}

function isCoordinate(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

function refuseVertex(positions: ArrayLike<unknown>, at: number, vertex: number): void {
  for (let axis = 0; axis < 3; axis++) {
    checkNumber(positions[at + axis], `positions[${at + axis}] (the ${'xyz'[axis]} of vertex ${vertex})`);
  }
}

function readIndices(source: unknown, vertexCount: number, isOwn: boolean): Uint32Array {
  if (!isList(source) || source.length === 0)
    throw invalid('indices', 'a list of at least one triangle', source);
  const isNested = isList(source[0]);
  checkLimit(isNested ? source.length : Math.floor(source.length / 3), MAX_PARTS, 'triangles');
  const flat = isNested ? flatten(source) : source;
  if (flat.length % 3 !== 0) throw invalid('indices.length', 'a multiple of 3', flat.length);

  const indices = isOwn && flat instanceof Uint32Array ? flat : new Uint32Array(flat.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = flat[corner];
    if (typeof vertex === 'number' && vertex >>> 0 === vertex && vertex < vertexCount) {
      indices[corner] = vertex;
      continue;
    }
    const triangle = Math.floor(corner / 3);
    const name = isNested ? `indices[${triangle}][${corner % 3}]` : `indices[${corner}]`;
    const problem = `${name} (in triangle ${triangle}) is ${show(vertex)}, but positions holds ${vertexCount} vertices`;
    throw new CaromError('INVALID_ARGUMENT', `${problem}. Use integers from 0 to ${vertexCount - 1}.`);
  }
  return indices;
}

function flatten(triangles: ArrayLike<unknown>): Float64Array {
  const flat = new Float64Array(3 * triangles.length);
  for (let i = 0; i < triangles.length; i++) {
    if (!copyNumbers(flat, 3 * i, triangles[i], 3)) {
      throw invalid(`indices[${i}]`, 'three vertex indices (split other faces into triangles)', triangles[i]);
    }
  }
  return flat;
}
