import { deformableMesh, type DeformableMesh } from '@carom/concave';
import type { Shape } from '@carom/core';
import type { BufferGeometry, Mesh } from 'three';
import { Watch } from '../watch.js';
import { deform, watchDeformation } from './deformation.js';
import { rigidShape, type ShapeType } from './shape-from-geometry.js';
import { type Range, readPositions, readTriangles, type Triangles } from './triangles.js';

/**
 * The shape of some ranges of a geometry, kept up to date. It is rigid until its vertices first move, and from then on
 * is refitted. Only new triangles make it build again.
 */
export class LiveShape {
  readonly ranges: readonly Range[];
  private readonly type: ShapeType;
  private readonly layout = new Watch();
  private readonly motion = new Watch();
  private triangles: Triangles = { vertices: new Uint32Array(0), indices: new Uint32Array(0) };
  private positions = new Float64Array(0);
  /** Whether `shape` has yet to be given `positions`. */
  private isBehind = false;
  private shape: Shape | undefined = undefined;
  private deformable: DeformableMesh | undefined = undefined;

  constructor(type: ShapeType, ranges: readonly Range[]) {
    this.type = type;
    this.ranges = ranges;
  }

  /**
   * Returns the shape as the geometry now stands, or undefined if the ranges hold no triangle.
   *
   * @param deformed - A mesh of this geometry whose morphs and bones are to move it, at every call or at none.
   */
  follow(geometry: BufferGeometry, deformed?: Mesh): Shape | undefined {
    const { layout, motion } = this;
    const { position } = geometry.attributes;
    layout.start().seeAttribute(geometry.index).see(position?.count);
    if (layout.hasChanged) this.followTriangles(geometry);
    if (this.positions.length === 0) return undefined;
    motion.start().seeAttribute(position);
    if (deformed !== undefined) watchDeformation(motion, deformed);
    if (motion.hasChanged) this.followVertices(geometry, deformed);
    return this.shape;
  }

  /** A buffer may hold other geometries or attributes too, so a new version may bring nothing new. */
  private followTriangles(geometry: BufferGeometry): void {
    const triangles = readTriangles(geometry, this.ranges);
    if (!areEqual(triangles.indices, this.triangles.indices)) {
      this.positions = new Float64Array(3 * triangles.vertices.length);
      this.shape = this.deformable = undefined;
      this.isBehind = true;
    }
    this.triangles = triangles;
    this.layout.hasChanged = false;
    this.motion.hasChanged = true;
  }

  private followVertices(geometry: BufferGeometry, deformed: Mesh | undefined): void {
    const { positions, triangles } = this;
    if (readPositions(positions, geometry, triangles.vertices) || deformed !== undefined)
      this.isBehind = true;
    if (deformed !== undefined) deform(positions, deformed, triangles.vertices);
    if (this.isBehind) this.reshape(deformed !== undefined || this.shape !== undefined);
    this.isBehind = this.motion.hasChanged = false;
  }

  private reshape(isMoving: boolean): void {
    const { type, positions } = this;
    const { indices } = this.triangles;
    if (this.deformable !== undefined) this.deformable.setPositions(positions);
    else if (!isMoving || type === 'hull') this.shape = rigidShape(type, positions, indices);
    else this.shape = this.deformable = deformableMesh({ positions, indices, solid: type === 'solid' });
  }
}

function areEqual(a: Uint32Array, b: Uint32Array): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
