import {
  checkOutArray,
  checkShape,
  type CompositeShape,
  type ConvexShape,
  createIdList,
  type Dimension,
  invalid,
  isComposite,
  isConvex,
  isList,
  type Part,
  readPoints,
  type Shape,
  type WritableNumbers,
} from '@carom/core/internal';
import { addScaled, directionsAround, lengthOf, subtract } from './algebra.js';
import { Convex, type Geometry } from './convex.js';

/** A curved shape with no formula is measured by its extremes along a lattice this fine. */
const LATTICE_STEPS = { 2: 256, 3: 12 };

/** A piece of a figure: a volume, area, length or point, for `rank` 3, 2, 1 or 0. */
export interface Piece {
  readonly rank: number;
  readonly size: number;
  readonly centre: number[];
}

/** What measuring needs from its dimension. */
export interface MeasureKit<D extends Dimension> {
  readonly dimension: D;
  hullGeometry(points: Float64Array, radius: number): Geometry<D>;
  /**
   * The terms of Steiner's formula: growing the polytope by r adds, for each piece, its size times r to the
   * power that brings it to full rank. What lies off the pieces' centres cancels over the whole surface.
   */
  piecesOf(polytope: NonNullable<Geometry<D>['polytope']>): Piece[];
  createPart(): Part<D>;
  /** Carries a point out of a part's frame. */
  place(part: Part<D>, point: number[]): number[];
}

/** Joins pieces into one. Those of lower rank weigh nothing beside those of the highest. */
function join(pieces: Piece[]): Piece {
  const rank = pieces.reduce(
    (highest, piece) => (piece.size > 0 ? Math.max(highest, piece.rank) : highest),
    0,
  );
  const origin = pieces[0].centre;
  let size = 0;
  let moment = origin.map(() => 0);
  for (const piece of pieces) {
    if (piece.rank !== rank) continue;
    size += piece.size;
    moment = addScaled(moment, subtract(piece.centre, origin), piece.size);
  }
  return { rank, size, centre: origin.map((value, axis) => value + (size > 0 ? moment[axis] / size : 0)) };
}

function grow(piece: Piece, radius: number): Piece {
  const { rank, size, centre } = piece;
  return radius > 0 && rank < centre.length
    ? grow({ rank: rank + 1, size: size * radius, centre }, radius)
    : piece;
}

function measure<D extends Dimension>(
  core: Pick<Geometry<D>, 'polytope' | 'radius'>,
  kit: MeasureKit<D>,
): Piece | undefined {
  return core.polytope && join(kit.piecesOf(core.polytope).map((piece) => grow(piece, core.radius)));
}

function measureConvex<D extends Dimension>(shape: ConvexShape<D>, kit: MeasureKit<D>): Piece {
  const { dimension } = kit;
  const exact = measure(shape, kit);
  if (exact) return exact;
  const extremes = directionsAround(dimension, LATTICE_STEPS[dimension]).flatMap((direction) => {
    const point = new Float64Array(dimension);
    shape.support(point, Float64Array.from(direction));
    return [...point];
  });
  const sampled = measure(
    kit.hullGeometry(readPoints(extremes, dimension, 'support'), shape.radius),
    kit,
  ) as Piece;
  const known =
    shape instanceof Convex &&
    shape.centroid?.((inner) => Float64Array.from(measureConvex(inner, kit).centre));
  return known ? { ...sampled, centre: [...known] } : sampled;
}

function measureComposite<D extends Dimension>(shape: CompositeShape<D>, kit: MeasureKit<D>): Piece {
  const everywhere = new Float64Array(2 * kit.dimension).fill(-Infinity).fill(Infinity, kit.dimension);
  const part = kit.createPart();
  const pieces = Array.from(shape.queryParts(createIdList(), everywhere), (index) => {
    shape.loadPart(part, index);
    const piece = measureConvex(part.shape, kit);
    return { ...piece, centre: kit.place(part, piece.centre) };
  });
  if (pieces.length === 0) throw invalid('shape', 'a shape with at least one part', shape.type);
  return join(pieces);
}

/** Writes the centroid of a shape, or of the hull of a list of points. */
export function writeCentroid<D extends Dimension>(
  out: WritableNumbers,
  figure: unknown,
  kit: MeasureKit<D>,
): void {
  const { dimension } = kit;
  checkOutArray(out, dimension, 'out');
  let piece: Piece | undefined;
  if (isList(figure)) piece = measure(kit.hullGeometry(readPoints(figure, dimension, 'points'), 0), kit);
  else {
    const shape = figure as Shape<D>;
    checkShape(shape, dimension, 'shape');
    if (isConvex(shape)) piece = measureConvex(shape, kit);
    else if (isComposite(shape)) piece = measureComposite(shape, kit);
  }
  if (!piece) throw invalid('shape', 'bounded, to have a centroid', (figure as Shape<D>).type);
  piece.centre.forEach((value, axis) => (out[axis] = value));
}

/** The mean of some points. */
export function meanOf(...points: number[][]): number[] {
  return points[0].map(
    (first, axis) => first + points.reduce((sum, point) => sum + (point[axis] - first), 0) / points.length,
  );
}

/** A straight piece whose length counts `weight` times. */
export function lineBetween(tail: number[], head: number[], weight: number): Piece {
  return { rank: 1, size: weight * lengthOf(subtract(head, tail)), centre: meanOf(tail, head) };
}
