import { createAabb, createPose, type Shape } from '@carom/core';
import type { World } from '@carom/world';
import type { Vector } from '../vectors.js';

const [X, Z] = [4.2, 3];
/** Off the floor by this much, a flat model still shows. */
const PLINTH = 0.005;
/** Left between a model and what is moved out of its way. */
const GAP = 0.3;

/** The place in the level where a model stands. */
export class Statue {
  readonly pose = createPose();
  private readonly world: World;
  private readonly box = createAabb();
  private id: number | undefined;

  constructor(world: World) {
    this.world = world;
  }

  /** Stands a mesh on the floor, in place of the last. */
  stand(mesh: Shape, rotation: number[]): void {
    const { world, pose } = this;
    const [, lowest] = mesh.bounds(this.box, createPose([0, 0, 0], rotation));
    pose.position.set([X, PLINTH - lowest, Z]);
    pose.rotation.set(rotation);
    mesh.bounds(this.box, pose);
    if (this.id !== undefined) world.remove(this.id);
    this.id = world.add({ shape: mesh, pose, static: true });
  }

  /**
   * If a shape is in the model's way, where it can stand in front of it. This goes by their boxes: a file need
   * not have an inside, and a shape may be shut in without touching a triangle.
   */
  wayOut(shape: Shape, position: Vector): number[] | undefined {
    const { box } = this;
    const own = shape.bounds(createAabb(), createPose());
    const isClear = [0, 1, 2].some(
      (axis) => position[axis] + own[axis] > box[axis + 3] || position[axis] + own[axis + 3] < box[axis],
    );
    return isClear ? undefined : [position[0], PLINTH - own[1], box[5] + GAP - own[2]];
  }
}
