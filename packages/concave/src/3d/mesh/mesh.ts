import { nodeStride, RayWalker } from '@carom/broad-phase/internal';
import type { CompositeShape, Hit, IdList, LocalRay, Part, TriangleSweep } from '@carom/core';
import { NO_PART } from '@carom/core/kit/common';
import { TreeComposite } from '../../composite/tree-composite.js';
import { SPACE } from '../composite/space.js';
import { writeFacingNormal, writeTriangleBox, writeTrianglePart } from '../composite/triangle.js';
import { buildMesh, type BuiltMesh, draftMesh, LEAF_SIZE } from './build.js';
import { loadCorners, type MeshData, type TriangleMeshOptions, vertexAt } from './data.js';
import { MeshRays } from './ray/mesh-rays.js';
import { SolidRays } from './ray/solid-rays.js';
import { Solid } from './solid/solid.js';

/** Two-sided triangles in a tree. A triangle's index, in the order given, is its `part` in results. */
export interface TriangleMesh extends CompositeShape {
  /** Marks it as a triangle mesh. */
  readonly type: 'triangleMesh';
  /** Whether what it encloses counts as part of it. */
  readonly solid: boolean;
}

const corners = new Float64Array(9);
const oneRay = new Float64Array(6);
const oneTime = new Float64Array(1);
const onePart = new Int32Array(1);
/** Keeps the compiler from dropping reads whose values go unused. */
const sink = new Float64Array(1);

/**
 * What a rigid and a deformable mesh share.
 *
 * @internal
 */
export abstract class MeshShape extends TreeComposite<3> {
  readonly solid: boolean;
  readonly data: MeshData;
  readonly enclosesPoint: ((point: Float64Array) => boolean) | undefined;
  readonly rays: MeshRays;
  protected readonly sweeps: RayWalker<TriangleSweep>;
  protected readonly inside: Solid | undefined;
  private readonly solidRays: SolidRays | undefined;

  /** Takes the arrays for its own. Their records are made anew, since a clone has another hidden class. */
  constructor({ data: { positions, indices, triangleCount }, tree, bounds, interior }: BuiltMesh) {
    super(SPACE, triangleCount, LEAF_SIZE);
    this.data = { positions, indices, triangleCount };
    this.solid = interior !== undefined;
    Object.assign(this.tree, tree);
    this.localBounds.set(bounds);
    this.rays = new MeshRays(this.data, this.tree, this.localBounds);
    this.sweeps = new RayWalker(this, this.tree, this.tree.origin, nodeStride(3));
    const inside = (this.inside = interior && new Solid(this.rays, interior));
    this.enclosesPoint = inside?.encloses.bind(inside);
    this.solidRays = inside && new SolidRays(this.rays, inside);
  }

  /** What it consists of now. The arrays are its own, not copies. */
  get built(): BuiltMesh {
    return { data: this.data, tree: this.tree, bounds: this.localBounds, interior: this.inside?.interior };
  }

  castLocalRay(out: Hit, ray: LocalRay): boolean {
    for (let axis = 0; axis < 3; axis++) {
      oneRay[axis] = ray.origin[axis];
      oneRay[3 + axis] = ray.direction[axis];
    }
    oneTime[0] = ray.maxTime;
    this.rays.cast(oneTime, onePart, oneRay, 1);
    if (onePart[0] === NO_PART) return false;
    out.time = oneTime[0];
    out.part = onePart[0];
    if (this.solidRays !== undefined)
      return this.solidRays.correct(out, oneRay, 0) && out.time <= ray.maxTime;
    this.rays.loadHit(corners, onePart[0]);
    out.backFace = writeFacingNormal(out.normal, corners, ray.direction);
    return true;
  }

  castLocalRays(times: Float64Array, parts: Int32Array, rays: Float64Array, count: number): void {
    (this.solidRays ?? this.rays).cast(times, parts, rays, count);
  }

  loadTriangle(out: Float64Array, index: number): void {
    loadCorners(out, this.data, index);
  }

  sweepTriangles(sweep: TriangleSweep): void {
    this.sweeps.walk(sweep);
  }

  offerLeaf(sweep: TriangleSweep, first: number, count: number): void {
    const { order } = this.tree;
    for (let i = first; i < first + count; i++) sweep.visit(order[i]);
  }

  protected writePart(out: Part, index: number): void {
    loadCorners(corners, this.data, index);
    writeTrianglePart(out, corners);
  }

  protected override prefetch({ ids, count }: IdList): void {
    const { data } = this;
    const { positions } = data;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      sum += positions[3 * vertexAt(data, 3 * ids[i])] + positions[3 * vertexAt(data, 3 * ids[i] + 2)];
    }
    sink[0] = sum;
  }

  /** Reads the corners in place, with no branch to mispredict. */
  protected override meetsBox(index: number, box: Float64Array): boolean {
    const { data } = this;
    const { positions } = data;
    const a = 3 * vertexAt(data, 3 * index);
    const b = 3 * vertexAt(data, 3 * index + 1);
    const c = 3 * vertexAt(data, 3 * index + 2);
    let misses = 0;
    for (let axis = 0; axis < 3; axis++) {
      const p = positions[a + axis];
      const q = positions[b + axis];
      const r = positions[c + axis];
      const low = box[axis];
      const high = box[3 + axis];
      misses |= (+(p < low) & +(q < low) & +(r < low)) | (+(p > high) & +(q > high) & +(r > high));
    }
    return misses === 0;
  }

  protected writePartBox(out: Float64Array, at: number, index: number): void {
    loadCorners(corners, this.data, index);
    writeTriangleBox(out, at, corners);
  }

  toJSON(): object {
    const { positions, indices } = this.data;
    return {
      type: this.type,
      positions: Array.from(positions),
      ...(indices && { indices: Array.from(indices) }),
      ...(this.solid && { solid: true }),
    };
  }
}

/** @internal */
export class Mesh extends MeshShape implements TriangleMesh {
  readonly type = 'triangleMesh';
}

/**
 * Makes a shape of triangles, and builds its tree. They are two-sided, and may be unwelded, repeated, wound either
 * way or of zero area. A surface has no inside unless it is `solid`.
 *
 * @throws `INVALID_GEOMETRY` if it is `solid` but encloses nothing, as one sheet does.
 *
 * @example
 * ```ts
 * import { triangleMesh } from '@carom/concave';
 *
 * const floor = triangleMesh({
 *   positions: [-5, 0, -5, 5, 0, -5, 5, 0, 5, -5, 0, 5],
 *   indices: [0, 1, 2, 0, 2, 3],
 * });
 * console.log(floor.partCount); // 2
 * ```
 */
export function triangleMesh(options: TriangleMeshOptions): TriangleMesh {
  return new Mesh(buildMesh(draftMesh(options)));
}
