import { transformed } from '@carom/concave';
import { createPose, type Shape } from '@carom/core';
import type { BodyOptions, World } from '@carom/world';
import { Matrix4, type Mesh } from 'three';
import { Placement } from './placement.js';

/** A world, and which of its bodies stand for meshes. */
export interface Registry {
  readonly world: World;
  readonly bodies: Map<number, LinkedBody>;
}

const IDENTITY = /* @__PURE__ */ new Matrix4();
const placement = /* @__PURE__ */ new Placement();

/** A shape under the rest of a matrix. */
interface Scaled {
  readonly shape: Shape;
  readonly rest: Matrix4;
}

/** Copies that come one after another often have one scale, and then share a shape. */
const lastScaled = /* @__PURE__ */ new WeakMap<Shape, Scaled>();

/** A shape under the rest that `placement` holds. */
function scaled(source: Shape): Scaled {
  if (placement.hasRest(IDENTITY)) return { shape: source, rest: IDENTITY };
  let last = lastScaled.get(source);
  if (last === undefined || !placement.hasRest(last.rest)) {
    const rest = placement.rest.clone();
    lastScaled.set(source, (last = { shape: transformed({ shape: source, matrix: rest.elements }), rest }));
  }
  return last;
}

/**
 * The body of one mesh or instance. `aim` works out what it should be, and may throw; `commit` tells the world. While
 * it has no area it is out of the world, and it comes back with the id and options that it had.
 */
export class LinkedBody {
  readonly mesh: Mesh;
  readonly instance: number | undefined;
  /** Whether it has been aimed anew since the last `commit`. */
  isPending = false;
  private readonly registry: Registry;
  private options: BodyOptions;
  private lastId: number | undefined = undefined;
  /** What it was last aimed at. */
  private source: Shape | undefined = undefined;
  private readonly matrix = new Matrix4();
  /** `source` under `rest`, or undefined while it has no area. */
  private shape: Shape | undefined = undefined;
  private rest = IDENTITY;
  private readonly pose = createPose();
  /** The shape that the world was last given. */
  private committed: Shape | undefined = undefined;

  constructor(registry: Registry, options: BodyOptions, mesh: Mesh, instance: number | undefined) {
    this.registry = registry;
    this.options = options;
    this.mesh = mesh;
    this.instance = instance;
  }

  /** Its id, if it is in the world. The world's owner may have removed it. */
  get id(): number | undefined {
    const { lastId } = this;
    return this.committed !== undefined && this.registry.world.has(lastId as number) ? lastId : undefined;
  }

  /** Takes a shape in the geometry's frame, or undefined if nothing is drawn, and the matrix from there to the world. */
  aim(source: Shape | undefined, matrix: Matrix4): void {
    if (source === this.source && (source === undefined || matrix.equals(this.matrix))) return;
    if (source !== undefined && placement.split(matrix)) this.place(source);
    else this.shape = undefined;
    this.source = source;
    this.matrix.copy(matrix);
    this.isPending = true;
  }

  commit(): void {
    const { shape, id } = this;
    if (shape === undefined) this.leave();
    else if (this.committed === undefined) this.enter(shape);
    else if (id !== undefined) {
      if (shape !== this.committed) this.registry.world.setShape(id, shape);
      this.registry.world.setPose(id, this.pose);
      this.committed = shape;
    }
    this.isPending = false;
  }

  leave(): void {
    if (this.committed === undefined) return;
    const { world, bodies } = this.registry;
    const { id } = this;
    if (id !== undefined) {
      this.options = world.getOptions(id);
      world.remove(id);
    }
    bodies.delete(this.lastId as number);
    this.committed = undefined;
  }

  private enter(shape: Shape): void {
    const { world, bodies } = this.registry;
    const id = this.lastId === undefined || world.has(this.lastId) ? undefined : this.lastId;
    this.lastId = world.add({ ...this.options, id, shape, pose: this.pose });
    bodies.set(this.lastId, this);
    this.committed = shape;
  }

  private place(source: Shape): void {
    if (this.shape === undefined || source !== this.source || !placement.hasRest(this.rest)) {
      ({ shape: this.shape, rest: this.rest } = scaled(source));
    }
    const { position, rotation } = this.pose;
    for (let i = 0; i < 3; i++) position[i] = placement.pose.position[i];
    for (let i = 0; i < 4; i++) rotation[i] = placement.pose.rotation[i];
  }
}
