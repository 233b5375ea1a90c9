import { CaromError, type Shape } from '@carom/core';
import type { BodyOptions } from '@carom/world';
import {
  type BatchedMesh,
  type GeometryGroup,
  type InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
} from 'three';
import { isDeformed } from '../geometry/deformation.js';
import { LiveShape } from '../geometry/live-shape.js';
import type { ShapeType } from '../geometry/shape-from-geometry.js';
import { cornerCountOf, drawnRanges, type Range } from '../geometry/triangles.js';
import { batchRangeOf, instanceCountOf, isBatched, isInstanced, isSkinned, slotsOf } from '../kinds.js';
import { Watch } from '../watch.js';
import { LinkedBody, type Registry } from './linked-body.js';
import type { SharedShapes } from './shared-shapes.js';

/** How the meshes beneath one added object become bodies. */
export interface Recipe {
  readonly registry: Registry;
  readonly shapes: SharedShapes;
  readonly type: ShapeType;
  readonly options: BodyOptions;
  /** The meshes that follow it now. */
  readonly members: Set<Object3D>;
}

const NO_MATRICES = /* @__PURE__ */ new Float64Array(0);

const matrix = /* @__PURE__ */ new Matrix4();

/** The bodies of one mesh: its own, or one for each instance. As with those, `aim` comes first and then `commit`. */
export class LinkedMesh {
  readonly mesh: Mesh;
  readonly recipe: Recipe;
  readonly bodies: LinkedBody[] = [];
  /** The last sync that found it in the scene. */
  seenAt = 0;
  private readonly layout = new Watch();
  private ranges: readonly Range[] = [];
  private shared: LiveShape | undefined = undefined;
  /** The shapes that are its alone: by instance if they are deformed, or by geometry in a batch. */
  private own: (LiveShape | undefined)[] = [];
  /** What bears on every instance; and their own matrices, as last aimed at. */
  private readonly instances = new Watch();
  private readonly matrices = new Watch();
  private lastMatrices = NO_MATRICES;
  private standIn: Mesh | undefined = undefined;
  /** The bodies to commit are the first so many of these. */
  private readonly pending: LinkedBody[] = [];
  private pendingCount = 0;

  constructor(mesh: Mesh, recipe: Recipe) {
    this.mesh = mesh;
    this.recipe = recipe;
  }

  aim(): void {
    const { mesh } = this;
    try {
      if (isBatched(mesh)) return this.aimBatch(mesh);
      this.followRanges();
      if (isInstanced(mesh)) this.aimInstances(mesh);
      else this.aimBody(0, this.shapeOf(mesh, 0), mesh.matrixWorld);
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      throw new CaromError(error.code, `In the mesh "${mesh.name || mesh.uuid}": ${error.message}`);
    }
  }

  commit(): void {
    for (let i = 0; i < this.pendingCount; i++) this.pending[i].commit();
    this.pendingCount = 0;
  }

  leave(): void {
    for (const body of this.bodies) body.leave();
  }

  private aimBody(index: number, shape: Shape | undefined, placedBy: Matrix4): void {
    const { mesh, recipe } = this;
    if (index === this.bodies.length) {
      const instance = isInstanced(mesh) || isBatched(mesh) ? index : undefined;
      this.bodies.push(new LinkedBody(recipe.registry, recipe.options, mesh, instance));
    }
    const body = this.bodies[index];
    const wasPending = body.isPending;
    body.aim(shape, placedBy);
    if (body.isPending && !wasPending) this.pending[this.pendingCount++] = body;
  }

  private hideFrom(first: number): void {
    for (let i = first; i < this.bodies.length; i++) this.aimBody(i, undefined, matrix);
  }

  /** As three draws it, groups count only under an array of materials, and only those that have one. */
  private followRanges(): void {
    const { layout } = this;
    const { geometry, material } = this.mesh;
    const { drawRange, groups } = geometry;
    const limit = cornerCountOf(geometry);
    const hasGroups = Array.isArray(material);
    const groupCount = hasGroups ? groups.length : -1;
    layout.start().see(geometry).see(groupCount);
    // A count may be Infinity, which a call would box.
    layout.see(drawRange.start).see(Math.min(drawRange.count, limit) | 0);
    for (let i = 0; hasGroups && i < groups.length; i++) {
      const { start, count, materialIndex = 0 } = groups[i];
      layout.see(start).see(material[materialIndex] ? Math.min(count, limit) | 0 : 0);
    }
    if (!layout.hasChanged) return;
    this.ranges = drawnRanges(geometry, hasGroups ? groupsWithMaterial(groups, material) : undefined);
    this.shared = this.standIn = undefined;
    this.own = [];
    layout.hasChanged = false;
  }

  /** A mesh shares its geometry's shape until it is first deformed. */
  private shapeOf(mesh: Mesh, index: number): Shape | undefined {
    const { shapes, type } = this.recipe;
    // At a scale of 0, three leaves this matrix all zeros, and draws nothing.
    if (isSkinned(mesh) && mesh.bindMatrixInverse.elements[15] === 0) return undefined;
    if (this.own[index] !== undefined || isDeformed(mesh)) {
      return (this.own[index] ??= new LiveShape(type, this.ranges)).follow(mesh.geometry, mesh);
    }
    return (this.shared ??= shapes.get(mesh.geometry, type, this.ranges)).follow(mesh.geometry);
  }

  private aimInstances(mesh: InstancedMesh): void {
    const { instances, matrices } = this;
    const count = instanceCountOf(mesh);
    const isMorphed = mesh.morphTexture !== null;
    const shape = isMorphed ? undefined : this.shapeOf(mesh, 0);
    instances.start().see(count).see(shape).seeNumbers(mesh.matrixWorld.elements);
    const aimsAll = instances.hasChanged || isMorphed;
    if (!matrices.start().seeAttribute(mesh.instanceMatrix).hasChanged && !aimsAll) return;

    const { array } = mesh.instanceMatrix;
    if (this.lastMatrices.length !== array.length) {
      this.lastMatrices = new Float64Array(array.length).fill(NaN);
    }
    for (let i = 0; i < count; i++) {
      if (!aimsAll && haveSameMatrix(array, this.lastMatrices, i)) continue;
      mesh.getMatrixAt(i, matrix);
      matrix.premultiply(mesh.matrixWorld);
      this.aimBody(i, isMorphed ? this.shapeOf(this.morphed(mesh, i), i) : shape, matrix);
      for (let at = 16 * i; at < 16 * (i + 1); at++) this.lastMatrices[at] = array[at];
    }
    this.hideFrom(count);
    instances.hasChanged = matrices.hasChanged = false;
  }

  /** A mesh with the morph weights of one instance. */
  private morphed(mesh: InstancedMesh, instance: number): Mesh {
    const standIn = (this.standIn ??= new Mesh(mesh.geometry, mesh.material));
    mesh.getMorphAt(instance, standIn);
    return standIn;
  }

  private aimBatch(batch: BatchedMesh): void {
    const slots = slotsOf(batch);
    for (let i = 0; i < slots.length; i++) {
      const { active, visible, geometryIndex } = slots[i];
      if (active) batch.getMatrixAt(i, matrix).premultiply(batch.matrixWorld);
      this.aimBody(i, active && visible ? this.batchedShape(batch, geometryIndex) : undefined, matrix);
    }
    this.hideFrom(slots.length);
  }

  private batchedShape(batch: BatchedMesh, id: number): Shape | undefined {
    const { start, count } = batchRangeOf(batch, id);
    let shape = this.own[id];
    if (shape?.ranges[0][0] !== start || shape.ranges[0][1] !== start + count) {
      shape = this.own[id] = new LiveShape(this.recipe.type, [[start, start + count]]);
    }
    return shape.follow(batch.geometry);
  }
}

function groupsWithMaterial(groups: GeometryGroup[], materials: Material[]): GeometryGroup[] {
  return groups.filter(({ materialIndex = 0 }) => materials[materialIndex]);
}

function haveSameMatrix(a: ArrayLike<number>, b: Float64Array, instance: number): boolean {
  for (let at = 16 * instance; at < 16 * (instance + 1); at++) if (a[at] !== b[at]) return false;
  return true;
}
