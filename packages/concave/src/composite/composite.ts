// What every built-in composite shares: world bounds, the checks at its public calls, and parts that are made
// as they are asked for.
import type {
  Aabb,
  CompositeShape,
  ConvexShape,
  Dimension,
  IdList,
  Part,
  PartNodes,
  ReadonlyAabb,
  ReadonlyPose,
} from '@carom/core';
import { checkList } from '@carom/core/internal';
import { clearBox, invalid, narrowBounds, readAabb } from '@carom/math/internal';
import { newPartNodes } from './part-nodes.js';

/** What the code that serves both dimensions needs to know about one. */
export interface Space<D extends Dimension> {
  readonly dimension: D;
  readonly createPart: () => Part<D>;
  /** The rotation that applies `second`, then `first`. */
  readonly multiplyRotations: (out: Float64Array, first: Float64Array, second: Float64Array) => void;
  /** Checks a pose, and copies it flat: its position, then its rotation. */
  readonly readPose: (out: Float64Array, at: number, pose: ReadonlyPose<D> | undefined, name: string) => void;
  /** Checks a pose, and writes its rotation matrix by rows, then its translation. */
  readonly readTransform: (out: Float64Array, pose: ReadonlyPose<D>, name: string) => void;
}

/** The `clock` of every shape that can be edited. An edit raises its version along with the shape's own. */
export const EDITS = { version: 0 };

const transform = new Float64Array(12);
const whole = new Float64Array(6);
const pieces = new Float64Array(6);
const queryBox = new Float64Array(6);
const children = newPartNodes();

/** Grows `box` to hold the one at `boxes[at]` after `transform`, summing in the order that a point would. */
function growTransformed(box: Float64Array, boxes: Float64Array, at: number, dimension: Dimension): void {
  for (let row = 0; row < dimension; row++) {
    let low = 0;
    let high = 0;
    for (let axis = 0; axis < dimension; axis++) {
      const weight = transform[row * dimension + axis];
      if (weight === 0) continue;
      low += weight * boxes[at + (weight > 0 ? axis : dimension + axis)];
      high += weight * boxes[at + (weight > 0 ? dimension + axis : axis)];
    }
    const shift = transform[dimension * dimension + row];
    box[row] = Math.min(box[row], low + shift);
    box[dimension + row] = Math.max(box[dimension + row], high + shift);
  }
}

function isTurned(dimension: Dimension): boolean {
  for (let axis = 0; axis < dimension; axis++) if (transform[axis * (dimension + 1)] !== 1) return true;
  return false;
}

export abstract class Composite<D extends Dimension> implements CompositeShape<D> {
  readonly kind = 'composite';
  abstract readonly type: string;
  readonly dimension: D;
  readonly partCount: number;
  /** The box of all the parts, in the shape's frame. With no parts, it is a point. */
  readonly localBounds: Float64Array;
  readonly space: Space<D>;
  /** How many shapes lie nested within. */
  depth = 0;

  constructor(space: Space<D>, partCount: number) {
    this.space = space;
    this.dimension = space.dimension;
    this.partCount = partCount;
    this.localBounds = new Float64Array(2 * space.dimension);
  }

  bounds(out: Aabb, pose: ReadonlyPose<D>): Aabb {
    const { dimension } = this;
    if (!(out instanceof Float64Array) || out.length !== 2 * dimension) return narrowBounds(out, this, pose);
    this.space.readTransform(transform, pose, 'pose');
    clearBox(whole, dimension);
    growTransformed(whole, this.localBounds, 0, dimension);

    // The root's children hug a turned shape better, but may be rounded outward; take the best of both.
    if (isTurned(dimension)) this.loadChildren(children, 0);
    else children.count = 0;
    clearBox(pieces, dimension);
    for (let i = 0; i < children.count; i++)
      growTransformed(pieces, children.boxes, 2 * dimension * i, dimension);
    const tight = children.count > 0 ? pieces : whole;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      out[low] = Math.max(whole[low], tight[low]);
      out[high] = Math.min(whole[high], tight[high]);
    }
    return out;
  }

  loadPart(out: Part<D>, index: number): void {
    if (out?.pose?.position?.length !== this.dimension) {
      throw invalid('out', `a record from the ${this.dimension}D createPart()`, out);
    }
    if (!(Number.isInteger(index) && index >= 0 && index < this.partCount)) {
      throw invalid('index', `an integer from 0 to ${this.partCount - 1}`, index);
    }
    this.writePart(out, index);
  }

  queryParts(out: IdList, localAabb: ReadonlyAabb): IdList {
    checkList(out, 'createIdList');
    readAabb(queryBox, 0, localAabb, this.dimension, 'localAabb');
    out.count = 0;
    this.findParts(out, queryBox);
    return out;
  }

  /** The numbers of its nodes lie below this. */
  abstract get nodeCount(): number;

  abstract loadChildren(out: PartNodes, node: number): void;

  /** Does `loadPart`, whose arguments are checked. */
  protected abstract writePart(out: Part<D>, index: number): void;

  /** Fills an empty list with the parts whose bounds meet a checked box. */
  protected abstract findParts(out: IdList, box: Float64Array): void;
}

/**
 * For parts that are made as they are asked for. The function returned gives a record a shape that is its
 * alone to overwrite, at the composite's origin, so that any number of records can be loaded at once.
 */
export function scratchParts<D extends Dimension, S extends ConvexShape<D>>(
  create: () => S,
): (out: Part<D>) => S {
  const shapes = new WeakMap<Part<D>, S>();
  return (out) => {
    let shape = shapes.get(out);
    if (shape === undefined) shapes.set(out, (shape = create()));
    out.shape = shape;
    moveToOrigin(out);
    return shape;
  };
}

/** Puts a part at its composite's origin, unturned. */
export function moveToOrigin({ pose: { position, rotation } }: Part<Dimension>): void {
  for (let i = 0; i < position.length; i++) position[i] = 0;
  for (let i = 0; i < rotation.length; i++) rotation[i] = 0;
  rotation[position.length === 3 ? 3 : 0] = 1;
}
