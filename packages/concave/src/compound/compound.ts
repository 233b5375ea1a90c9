import type { ConvexShape, Dimension, Part, ReadonlyPose, Shape } from '@carom/core';
import { checkShape, copyRange, isComposite } from '@carom/core/internal';
import { checkKeys, checkLimit, invalid, MAX_PARTS, normalizeRotation } from '@carom/math/internal';
import type { Space } from '../composite/composite.js';
import { checkComposite, depthOf, mapOfPose, type Member } from '../composite/member.js';
import { TreeComposite } from '../composite/tree-composite.js';

export interface Child<D extends Dimension> {
  readonly shape: Shape<D>;
  readonly pose?: ReadonlyPose<D> | undefined;
}

const CHILD_KEYS = ['shape', 'pose'] as const;

/** A flat pose is a position, then a rotation of 2 numbers in 2D and 4 in 3D. */
function poseSize(dimension: Dimension): number {
  return 3 * dimension - 2;
}

/** Refuses `children` that are no list of a size that a compound can have. */
export function checkChildren(children: unknown): asserts children is readonly unknown[] {
  if (!Array.isArray(children) || children.length === 0) {
    throw invalid('children', 'an array of at least one { shape, pose }', children);
  }
  checkLimit(children.length, MAX_PARTS, 'children');
}

/** Shapes in a tree, each at a pose of its own. It is a composite itself only if all of them are convex. */
export class Compound<D extends Dimension> extends TreeComposite<D> {
  readonly type: string = 'compound';
  readonly shapes: Shape<D>[] = [];
  private readonly poses: Float64Array;
  private readonly boxes: Float64Array;

  constructor(space: Space<D>, children: readonly Child<D>[]) {
    checkChildren(children);
    super(space, children.length, 1);
    this.poses = new Float64Array(children.length * poseSize(space.dimension));
    this.boxes = new Float64Array(children.length * 2 * space.dimension);
    for (let index = 0; index < children.length; index++) this.addChild(space, children[index], index);
    this.buildTree();
  }

  private addChild({ dimension, readPose }: Space<D>, child: Child<D>, index: number): void {
    const name = `children[${index}]`;
    checkKeys(child, CHILD_KEYS, name);
    const { shape, pose } = child;
    checkShape(shape, dimension, `${name}.shape`);
    if (isComposite(shape)) checkComposite(shape, `${name}.shape`);
    else if (shape.kind !== 'convex')
      throw invalid(`${name}.shape`, 'bounded (make a half-space a body of its own)', shape.type);
    if (typeof shape.bounds !== 'function') throw invalid(`${name}.shape.bounds`, 'a function', shape.bounds);
    this.shapes.push(shape);
    this.depth = Math.max(this.depth, depthOf(shape) + 1);

    const at = index * poseSize(dimension);
    if (pose === undefined) this.poses[at + (dimension === 3 ? 6 : 2)] = 1;
    else readPose(this.poses, at, pose, `${name}.pose`);
    normalizeRotation(this.poses, at + dimension, poseSize(dimension) - dimension);

    const box = this.boxOf(index);
    shape.bounds(box, this.poseOf(index));
    if (!box.every(Number.isFinite)) throw invalid(`The bounds of ${name}.shape`, 'finite', box);
  }

  /** Takes in the changes to its children. */
  refit(): void {
    const changeable = this.shapes.flatMap((shape, index) => (shape.version === undefined ? [] : [index]));
    for (const index of changeable) this.shapes[index].bounds(this.boxOf(index), this.poseOf(index));
    if (changeable.length > 0) this.buildTree();
  }

  boxOf(index: number): Float64Array {
    return this.boxes.subarray(2 * this.dimension * index, 2 * this.dimension * (index + 1));
  }

  poseOf(index: number): { position: number[]; rotation: number[] } {
    const size = poseSize(this.dimension);
    const flat = Array.from(this.poses.subarray(index * size, (index + 1) * size));
    return { position: flat.slice(0, this.dimension), rotation: flat.slice(this.dimension) };
  }

  members(): Member<D>[] {
    return this.shapes.map((shape, index) => ({ shape, map: mapOfPose(this.space, this.poseOf(index)) }));
  }

  protected writePart(out: Part<D>, index: number): void {
    const { dimension, poses } = this;
    const { position, rotation } = out.pose;
    const at = index * poseSize(dimension);
    for (let i = 0; i < dimension; i++) position[i] = poses[at + i];
    for (let i = 0; i < rotation.length; i++) rotation[i] = poses[at + dimension + i];
    out.shape = this.shapes[index] as ConvexShape<D>;
  }

  protected writePartBox(out: Float64Array, at: number, index: number): void {
    copyRange(out, at, this.boxes, 2 * this.dimension * index, 2 * this.dimension);
  }

  toJSON(): object {
    const records = new Map<Shape<D>, unknown>();
    const children = this.shapes.map((shape, index) => {
      if ('toJSON' in shape && typeof shape.toJSON === 'function') {
        if (!records.has(shape)) records.set(shape, shape.toJSON());
        return { shape: records.get(shape), pose: this.poseOf(index) };
      }
      throw invalid(`children[${index}].shape`, 'a shape with a toJSON method, to be stored', shape.type);
    });
    return { type: this.type, children };
  }
}
