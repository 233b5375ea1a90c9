// Makes all that a mesh consists of: its triangles are read and sealed, a tree is built, and a solid's interior is
// found. The tree may come from anywhere, and the result is plain data, so the work may be done on another thread.
import { buildInBuckets, type Items } from '@carom/broad-phase/internal';
import { checkBoolean, checkKeys, clearBox } from '@carom/math/internal';
import { centerAmong, type CenteredTree, createCenteredTree } from '../../composite/centered-tree.js';
import { writeTriangleBox } from '../composite/triangle.js';
import {
  loadCorners,
  MESH_KEYS,
  type MeshData,
  readMesh,
  type TriangleMeshOptions,
  vertexAt,
} from './data.js';
import { MeshRays } from './ray/mesh-rays.js';
import { findShells, type Shell } from './solid/shells.js';
import { findInterior, type Interior } from './solid/solid.js';

/** A mesh that waits for its tree. */
export interface MeshDraft {
  readonly data: MeshData;
  /** Empty, but for its origin. A builder fills it, and numbers its nodes depth first. */
  readonly tree: CenteredTree;
  /** Undefined unless it is solid. */
  readonly shells: readonly Shell[] | undefined;
}

/** All of a mesh, as data that structured cloning carries. */
export interface BuiltMesh {
  readonly data: MeshData;
  readonly tree: CenteredTree;
  readonly bounds: Float64Array;
  /** Undefined unless it is solid. */
  readonly interior: Interior | undefined;
}

export const LEAF_SIZE = 4;

/** Each of the two steps to a bound is off by at most 1.5 steps of float64 at the largest coordinate. */
const SPAN_ROUNDING = 4 * Number.EPSILON;

const corners = new Float64Array(9);
const box = new Float64Array(6);

/** Checks the options of `triangleMesh`. `isOwn` is as in `readMesh`. */
export function draftMesh(options: TriangleMeshOptions, isOwn = false): MeshDraft {
  const solid = checkMeshOptions(options);
  return draftOf(readMesh(options, isOwn), solid);
}

/** Checks all but the geometry, and returns `solid`. */
export function checkMeshOptions(options: TriangleMeshOptions): boolean {
  checkKeys(options, MESH_KEYS, 'options', 'triangleMesh');
  return isSolid(options);
}

export function isSolid({ solid = false }: TriangleMeshOptions): boolean {
  return checkBoolean(solid, 'solid');
}

/** Takes `data` for its own. */
export function draftOf(data: MeshData, solid: boolean): MeshDraft {
  // Sealing moves vertices, so it comes before the tree.
  const shells = solid ? findShells(data) : undefined;
  const tree = createCenteredTree(3, LEAF_SIZE);
  centerAmong(tree, data.triangleCount, (triangle) => {
    loadCorners(corners, data, triangle);
    writeTriangleBox(box, 0, corners);
    return box;
  });
  return { data, tree, shells };
}

/** Builds a draft's tree on this thread, and completes it. */
export function buildMesh(draft: MeshDraft): BuiltMesh {
  buildInBuckets(draft.tree, new TriangleBoxes(draft.data, draft.tree.origin));
  return completeMesh(draft);
}

/** For a draft whose tree has been filled. */
export function completeMesh({ data, tree, shells }: MeshDraft, bounds = boundsOf(data)): BuiltMesh {
  return { data, tree, bounds, interior: shells && findInterior(new MeshRays(data, tree, bounds), shells) };
}

/** The box of the vertices that belong to a triangle. */
export function boundsOf({ positions, indices }: MeshData): Float64Array {
  const isUsed = new Uint8Array(positions.length / 3);
  if (indices === undefined) isUsed.fill(1);
  else for (let corner = 0; corner < indices.length; corner++) isUsed[indices[corner]] = 1;
  const bounds = new Float64Array(6);
  clearBox(bounds, 3);
  for (let vertex = 0; vertex < isUsed.length; vertex++) {
    if (isUsed[vertex] === 0) continue;
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * vertex + axis];
      if (value < bounds[axis]) bounds[axis] = value;
      if (value > bounds[3 + axis]) bounds[3 + axis] = value;
    }
  }
  return bounds;
}

/** A mesh's triangles, as a builder takes them. */
export class TriangleBoxes implements Items {
  readonly count: number;
  private readonly data: MeshData;
  private readonly origin: Float64Array;

  constructor(data: MeshData, origin: Float64Array) {
    this.count = data.triangleCount;
    this.data = data;
    this.origin = origin;
  }

  writeBoxes(out: Float64Array, ids: Uint32Array): void {
    const { data, origin } = this;
    const { positions } = data;
    const x = origin[0];
    const y = origin[1];
    const z = origin[2];
    for (let i = 0, at = 0; i < ids.length; i++, at += 6) {
      const a = 3 * vertexAt(data, 3 * ids[i]);
      const b = 3 * vertexAt(data, 3 * ids[i] + 1);
      const c = 3 * vertexAt(data, 3 * ids[i] + 2);
      writeSpan(out, at, positions[a] - x, positions[b] - x, positions[c] - x);
      writeSpan(out, at + 1, positions[a + 1] - y, positions[b + 1] - y, positions[c + 1] - y);
      writeSpan(out, at + 2, positions[a + 2] - z, positions[b + 2] - z, positions[c + 2] - z);
    }
  }
}

/**
 * Writes a box's two bounds on one axis, around three coordinates. The lesser of two numbers is their mean less half
 * their gap, which takes no branch and is four times as fast as `Math.min`. The bounds are widened by its rounding.
 */
function writeSpan(out: Float64Array, at: number, p: number, q: number, r: number): void {
  const gap = Math.abs(p - q);
  const lower = (p + q - gap) / 2;
  const higher = (p + q + gap) / 2;
  const low = (lower + r - Math.abs(lower - r)) / 2;
  const high = (higher + r + Math.abs(higher - r)) / 2;
  const rounding = SPAN_ROUNDING * (Math.abs(low) + Math.abs(high));
  out[at] = low - rounding;
  out[at + 3] = high + rounding;
}
