// `transformed` for any shape. A composite's triangles, segments and tiles are mapped corner by corner as they are
// loaded. Any other part is mapped as a convex shape when it is first touched, and kept.
import type { CompositeShape, ConvexShape, Dimension, HalfSpace, Part, Shape } from '@carom/core';
import { isHalfSpace } from '@carom/core/kit/common';
import { checkShape, isComposite } from '@carom/core/internal';
import { CaromError, checkKeys, checkNumber, dot, length } from '@carom/math/internal';
import {
  type Affine,
  compose,
  determinantOf,
  geometryOf,
  innerJSON,
  inverseOf,
  multiplyTransposed,
} from '@carom/shapes/internal';
import { moveToOrigin, type Space } from '../composite/composite.js';
import { MappedComposite } from '../composite/mapped-composite.js';
import { checkComposite, depthOf, mapOfPose } from '../composite/member.js';
import { ROUNDING } from '../composite/wrapper.js';

/** One shape keeps at most this many mapped parts, and then starts afresh. */
const MAX_KEPT = 1 << 14;

/** What `transformed` needs from its dimension. */
export interface TransformKit<D extends Dimension> {
  readonly space: Space<D>;
  readMap(matrix: unknown): Affine;
  convex(record: { shape: ConvexShape<D>; matrix: ArrayLike<number> }): ConvexShape<D>;
  halfSpace(record: { normal: Float64Array }): HalfSpace<D>;
  /** Whether `writeCorners` takes a polytope with this many vertices. */
  hasScratch(count: number): boolean;
  /** Loads the polytope with these vertices as a part. It may overwrite `corners`. */
  writeCorners(out: Part<D>, corners: Float64Array, count: number): void;
}

const ORIGIN = new Float64Array(3);
const corners = new Float64Array(9);
const placed = new Float64Array(3);
const transform = new Float64Array(12);

export class Transformed<D extends Dimension> extends MappedComposite<D> {
  readonly type = 'transformed';
  declare readonly loadBlock?: (out: Part<D>, index: number) => void;
  private readonly kit: TransformKit<D>;
  private readonly isMirror: boolean;
  private kept: Map<number, ConvexShape<D>> | undefined = undefined;

  constructor(kit: TransformKit<D>, inner: CompositeShape<D>, map: Affine) {
    super(kit.space, inner, map, depthOf(inner) + 1);
    this.kit = kit;
    if (this.inverse && inner.loadBlock) this.loadBlock = this.loadMappedBlock;
    this.isMirror = determinantOf(map) < 0;
    this.refresh();
    for (const bound of this.localBounds) checkNumber(bound, 'each coordinate under matrix');
  }

  compositeOf(child: number): CompositeShape<D> | undefined {
    const inner = this.inner.compositeOf?.(child);
    return inner && new Transformed(this.kit, inner, this.map);
  }

  protected override refit(): void {
    this.kept = undefined;
    super.refit();
  }

  protected writePart(out: Part<D>, index: number): void {
    this.inner.loadPart(out, index);
    this.mapPart(out, index);
  }

  private loadMappedBlock(out: Part<D>, index: number): void {
    this.refresh();
    this.inner.loadBlock?.(out, index);
    this.mapPart(out, index);
  }

  private mapPart(out: Part<D>, index: number): void {
    const { dimension, kit } = this;
    this.space.readTransform(transform, out.pose, "a part's pose");
    const { polytope, radius } = out.shape;
    const count = polytope === undefined || radius > 0 ? Infinity : polytope.vertices.length / dimension;
    // Flattened, a polygon is a polygon no more.
    if (polytope && kit.hasScratch(count) && (this.inverse !== undefined || count <= dimension)) {
      // Under a mirror the corners go the other way round, so that the outside stays the outside.
      for (let i = 0; i < count; i++) this.mapCorner(this.isMirror ? count - 1 - i : i, polytope.vertices, i);
      return kit.writeCorners(out, corners, count);
    }
    this.mapCorner(0, ORIGIN, 0);
    moveToOrigin(out);
    for (let axis = 0; axis < dimension; axis++) out.pose.position[axis] = corners[axis];
    out.shape = this.kept?.get(index) ?? this.keep(index);
  }

  /** Carries a vertex of a part through `transform` and the map, to a place in `corners`. */
  private mapCorner(corner: number, vertices: Float64Array, vertex: number): void {
    const size = this.dimension;
    const { linear, offset } = this.map;
    for (let row = 0; row < size; row++) {
      let sum = 0;
      for (let axis = 0; axis < size; axis++)
        sum += transform[row * size + axis] * vertices[vertex * size + axis];
      placed[row] = sum + transform[size * size + row];
    }
    for (let row = 0; row < size; row++) {
      let sum = 0;
      for (let axis = 0; axis < size; axis++) sum += linear[axis * size + row] * placed[axis];
      corners[corner * size + row] = sum + offset[row];
    }
  }

  /** Maps a part about its own origin. It takes a record of its own, since a record's shape may be reused. */
  private keep(index: number): ConvexShape<D> {
    const part = this.space.createPart();
    this.inner.loadPart(part, index);
    const { linear } = compose(this.map, mapOfPose(this.space, part.pose));
    const matrix = matrixOf({ linear, offset: new Float64Array(this.dimension) });
    const shape = this.kit.convex({ shape: withoutVersion(part.shape), matrix });
    if (this.kept === undefined || this.kept.size === MAX_KEPT) this.kept = new Map();
    this.kept.set(index, shape);
    return shape;
  }

  get matrix(): number[] {
    return matrixOf(this.map);
  }

  toJSON(): object {
    return { type: this.type, shape: innerJSON(this.inner), matrix: this.matrix };
  }
}

/** A part as it is now. Its changes are those of the composite, which drop all that is kept. */
function withoutVersion<D extends Dimension>(shape: ConvexShape<D>): ConvexShape<D> {
  if (shape.version === undefined) return shape;
  const { kind, type, dimension } = shape;
  return {
    ...geometryOf(shape),
    kind,
    type,
    dimension,
    support: shape.support.bind(shape),
    bounds: shape.bounds.bind(shape),
  };
}

/** A map as a column-major matrix with one more row and column. */
function matrixOf({ linear, offset }: Affine): number[] {
  const size = offset.length;
  const columns = Array.from(offset, (_, axis) => [...linear.subarray(size * axis, size * (axis + 1)), 0]);
  return [...columns.flat(), ...offset, 1];
}

/** A half-space's plane passes through its origin, so only a map that keeps it there gives another. */
function mapHalfSpace<D extends Dimension>(
  shape: HalfSpace<D>,
  map: Affine,
  kit: TransformKit<D>,
): HalfSpace<D> {
  const inverse = inverseOf(map);
  const normal = new Float64Array(shape.dimension);
  if (inverse) multiplyTransposed(normal, inverse, Float64Array.from(shape.normal));
  if (inverse && Math.abs(dot(normal, map.offset)) <= ROUNDING * length(normal) * length(map.offset)) {
    return kit.halfSpace({ normal });
  }
  const problem = 'matrix must not flatten a half-space, or move its plane off the origin';
  throw new CaromError('INVALID_ARGUMENT', `${problem}. Put the translation in the pose.`);
}

export function transformShape<D extends Dimension>(
  record: { readonly shape: Shape<D>; readonly matrix: ArrayLike<number> },
  kit: TransformKit<D>,
): Shape<D> {
  checkKeys(record, ['shape', 'matrix'], 'record', 'transformed');
  const { shape, matrix } = record;
  checkShape(shape, kit.space.dimension, 'shape');
  if (isHalfSpace(shape)) return mapHalfSpace(shape, kit.readMap(matrix), kit);
  if (!isComposite(shape)) return kit.convex({ shape: shape as ConvexShape<D>, matrix });
  checkComposite(shape, 'shape');
  return new Transformed(kit, shape, kit.readMap(matrix));
}
