import { CaromError } from '@carom/core';
import { checkKeys } from '@carom/math/internal';
import { point } from '@carom/shapes';
import { type BodyOptions, World } from '@carom/world';
import type { Mesh, Object3D } from 'three';
import { checkObject, checkWorld } from '../checks.js';
import { checkType, type ShapeType } from '../geometry/shape-from-geometry.js';
import { isMesh } from '../kinds.js';
import type { Registry } from './linked-body.js';
import { LinkedMesh, type Recipe } from './linked-mesh.js';
import { updateBones, updateTree } from './matrices.js';
import { SharedShapes } from './shared-shapes.js';

/** What each body beneath an object gets: the options of `world.add`, and a type of shape. */
export interface LinkOptions<Data = unknown> extends BodyOptions<Data> {
  /** The kind of shape; `'mesh'` by default. */
  readonly type?: ShapeType | undefined;
}

/** An object that was added. */
interface Root extends Recipe {
  readonly object: Object3D;
  /** The objects beneath it that were removed by name. */
  readonly excluded: WeakSet<Object3D>;
}

const KEYS = ['type', 'static', 'sensor', 'group', 'mask', 'oneWay', 'data'] as const;

/**
 * Keeps a body in a world for each mesh and instance beneath some three.js objects. The scene leads, and the world
 * follows at each `sync`.
 *
 * @typeParam Data - The type of the `data` that the world's bodies carry.
 * @example
 * ```ts
 * import { SceneLink } from '@carom/three';
 * import { createBodyHit, World } from '@carom/world';
 * import { BoxGeometry, Mesh } from 'three';
 *
 * const world = new World();
 * const link = new SceneLink(world);
 * const crate = new Mesh(new BoxGeometry());
 * link.add(crate, { type: 'hull' });
 *
 * crate.position.x = 5;
 * link.sync();
 * const hit = createBodyHit();
 * world.castRay(hit, [0, 0, 0], [1, 0, 0]);
 * console.log(hit.time, link.objectOf(hit.body) === crate); // 4.5 true
 * ```
 */
export class SceneLink<Data = unknown> {
  private readonly registry: Registry;
  private readonly shapes = new SharedShapes();
  private readonly roots = new Map<Object3D, Root>();
  private readonly meshes = new Map<Object3D, LinkedMesh>();
  /** Checks and copies options before any body needs them. */
  private readonly probe = new World();
  private syncCount = 0;
  /** How many meshes the sync under way has found, and what it has caught. */
  private found = 0;
  private readonly errors: unknown[] = [];

  /** Makes a link to a 3D world, which may hold other bodies too. There is nothing to free. */
  constructor(world: World<Data>) {
    checkWorld(world);
    this.registry = { world, bodies: new Map() };
  }

  /**
   * Adds a body for each mesh and instance at or beneath an object, and returns their ids in the order of `traverse`.
   * What was added earlier keeps its own bodies and options. If any mesh is bad, nothing is added.
   *
   * @throws `DUPLICATE_ID` if the object was added before, or has bodies through one above it.
   */
  add(object: Object3D, options: LinkOptions<Data> = {}): number[] {
    checkObject(object);
    const root = { ...this.readRecipe(options), object, excluded: new WeakSet() };
    const added = this.listMeshes([], object, root);
    const hasBodies = this.rootOf(object) !== undefined && added.some(({ mesh }) => this.meshes.has(mesh));
    if (hasBodies || this.roots.has(object)) {
      const problem = `The object "${object.name || object.uuid}" is linked already`;
      throw new CaromError('DUPLICATE_ID', `${problem}. To give it other options, remove it first.`);
    }
    updateTree(object);
    for (const linked of added) {
      updateBones(linked.mesh);
      linked.aim();
    }
    try {
      for (const linked of added) linked.commit();
    } catch (error) {
      for (const linked of added) linked.leave();
      throw error;
    }
    for (const linked of added) this.keep(linked);
    this.roots.set(object, root);
    return added.flatMap(idsOf);
  }

  /**
   * Brings the bodies up to date with the scene: poses, scales, instances, bones, morphs, geometry, and meshes that
   * have come or gone beneath what was added. It updates the world matrices that it reads.
   *
   * A bad mesh keeps the bodies that it had. The rest are brought up to date before its error is thrown.
   */
  sync(): void {
    this.syncCount++;
    this.found = 0;
    this.roots.forEach(this.syncRoot);
    if (this.found < this.meshes.size) this.dropUnseen();
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }

  /** Removes the bodies at or beneath an object, until it is added again. It may lie beneath one that was added. */
  remove(object: Object3D): void {
    checkObject(object);
    object.traverse((member) => {
      // A mesh may have left a root since the last sync.
      this.roots.get(member)?.members.forEach((mesh) => this.drop(mesh));
      this.drop(member);
      this.roots.delete(member);
    });
    this.rootOf(object)?.excluded.add(object);
  }

  /** The mesh that a body stands for, or undefined if the body is not the link's. */
  objectOf(id: number): Mesh | undefined {
    const body = this.registry.bodies.get(id);
    return body?.id === id ? body.mesh : undefined;
  }

  /** Which instance of an `InstancedMesh` or a `BatchedMesh` a body stands for; otherwise undefined. */
  instanceOf(id: number): number | undefined {
    const body = this.registry.bodies.get(id);
    return body?.id === id ? body.instance : undefined;
  }

  /** The ids of the bodies at or beneath an object, as of the last `add` or `sync`. */
  idsOf(object: Object3D): number[] {
    checkObject(object);
    const members: LinkedMesh[] = [];
    object.traverse((member) => {
      const linked = this.meshes.get(member);
      if (linked !== undefined) members.push(linked);
    });
    return members.flatMap(idsOf);
  }

  private readRecipe(options: LinkOptions<Data>): Recipe {
    checkKeys(options, KEYS, 'options');
    const { registry, shapes, probe } = this;
    const { type, ...rest } = options;
    const id = probe.add({ ...rest, shape: point() });
    const settings = probe.getOptions(id);
    probe.remove(id);
    return { registry, shapes, type: checkType(type), options: settings, members: new Set() };
  }

  /** The added object, at or above this one, that covers it. */
  private rootOf(object: Object3D): Root | undefined {
    const path: Object3D[] = [];
    for (let at: Object3D | null = object; at !== null; at = at.parent) {
      const root = this.roots.get(at);
      if (root !== undefined) return path.some((step) => root.excluded.has(step)) ? undefined : root;
      path.push(at);
    }
    return undefined;
  }

  private listMeshes(out: LinkedMesh[], object: Object3D, root: Root): LinkedMesh[] {
    if (isMesh(object)) out.push(new LinkedMesh(object, root));
    for (const child of object.children) if (!this.roots.has(child)) this.listMeshes(out, child, root);
    return out;
  }

  /** A field, so that `forEach` needs no new closure, and the map no iterator. */
  private readonly syncRoot = (root: Root): void => {
    updateTree(root.object);
    this.syncTree(root.object, root);
  };

  private syncTree(object: Object3D, root: Root): void {
    if (isMesh(object)) this.syncMesh(object, root);
    const { children } = object;
    for (let i = 0; i < children.length; i++) {
      if (!this.roots.has(children[i]) && !root.excluded.has(children[i])) this.syncTree(children[i], root);
    }
  }

  private syncMesh(mesh: Mesh, root: Root): void {
    let linked = this.meshes.get(mesh);
    if (linked?.recipe !== root) this.keep((linked = new LinkedMesh(mesh, root)));
    linked.seenAt = this.syncCount;
    this.found++;
    try {
      updateBones(mesh);
      linked.aim();
      linked.commit();
    } catch (error) {
      this.errors.push(error);
    }
  }

  /** The mesh may have come from beneath another root, whose bodies for it go. */
  private keep(linked: LinkedMesh): void {
    this.drop(linked.mesh);
    this.meshes.set(linked.mesh, linked);
    linked.recipe.members.add(linked.mesh);
  }

  private drop(mesh: Object3D): void {
    const linked = this.meshes.get(mesh);
    linked?.leave();
    linked?.recipe.members.delete(mesh);
    this.meshes.delete(mesh);
  }

  private dropUnseen(): void {
    for (const { mesh, seenAt } of this.meshes.values()) if (seenAt !== this.syncCount) this.drop(mesh);
  }
}

function idsOf({ bodies }: LinkedMesh): number[] {
  return bodies.map(({ id }) => id).filter((id) => id !== undefined);
}
