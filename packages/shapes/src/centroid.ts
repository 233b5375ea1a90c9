// Centroids. A polytope is cut into simplices, and its rounding is weighed exactly by Steiner's formula. A
// curved shape gives its own centroid, or is measured by the hull of its extremes.
import type {
  CompositeShape,
  ConvexShape,
  Dimension,
  Part,
  PointLayout,
  Shape,
  WritableNumbers,
} from '@carom/core';
import { checkShape, createIdList, isComposite } from '@carom/core/internal';
import { isConvex, readSupport } from '@carom/core/kit/common';
import {
  addScaled,
  checkLayout,
  checkOutArray,
  invalid,
  isList,
  length,
  readPoints,
} from '@carom/math/internal';
import { minus } from './algebra.js';
import { Convex, type Geometry } from './convex.js';
import { directionsAround } from './points.js';

/** A curved shape with no formula is measured by its extremes along a lattice this fine. */
const LATTICE_STEPS = { 2: 256, 3: 12 };

type Core<D extends Dimension> = NonNullable<Geometry<D>['polytope']>;
type Rounded<D extends Dimension> = Pick<Geometry<D>, 'polytope' | 'radius'>;

/** A piece of a figure: a volume, area, length or point, for `rank` 3, 2, 1 or 0. */
export interface Piece {
  readonly rank: number;
  readonly size: number;
  readonly centre: Float64Array;
}

/** What measuring needs from its dimension. */
export interface MeasureKit<D extends Dimension> {
  readonly dimension: D;
  hullGeometry(points: Float64Array, radius: number): Geometry<D>;
  /**
   * The terms of Steiner's formula: growing the polytope by r adds, for each piece, its size times r to the
   * power that brings it to full rank. What lies off the pieces' centres cancels over the whole surface.
   */
  piecesOf(polytope: Core<D>): Piece[];
  createPart(): Part<D>;
  /** Carries a point out of a part's frame, in place. */
  place(point: Float64Array, part: Part<D>): void;
}

/** Joins pieces into one. Those of lower rank weigh nothing beside those of the highest. */
function join(pieces: Piece[]): Piece {
  let rank = 0;
  for (const piece of pieces) if (piece.size > 0) rank = Math.max(rank, piece.rank);
  const origin = pieces[0].centre;
  let size = 0;
  const moment = new Float64Array(origin.length);
  for (const piece of pieces) {
    if (piece.rank !== rank) continue;
    size += piece.size;
    addScaled(moment, moment, minus(piece.centre, origin), piece.size);
  }
  return { rank, size, centre: origin.map((value, axis) => value + (size > 0 ? moment[axis] / size : 0)) };
}

function grow(piece: Piece, radius: number): Piece {
  const { rank, size, centre } = piece;
  return radius > 0 && rank < centre.length
    ? grow({ rank: rank + 1, size: size * radius, centre }, radius)
    : piece;
}

function measurePolytope<D extends Dimension>({ polytope, radius }: Rounded<D>, kit: MeasureKit<D>): Piece {
  return join(kit.piecesOf(polytope as Core<D>).map((piece) => grow(piece, radius)));
}

/** Measures a shape exactly if its core is a polytope, and else by the hull of its extremes. */
function measureConvex<D extends Dimension>(shape: ConvexShape<D>, kit: MeasureKit<D>): Piece {
  const { dimension } = kit;
  if (shape.polytope) return measurePolytope(shape, kit);
  const extremes = directionsAround(dimension, LATTICE_STEPS[dimension]).flatMap((direction) => {
    const point = new Float64Array(dimension);
    readSupport(point, shape, direction);
    return [...point];
  });
  return measurePolytope(kit.hullGeometry(Float64Array.from(extremes), shape.radius), kit);
}

/** The centroid of a convex shape, by its formula if it has one. */
function centreOf<D extends Dimension>(shape: ConvexShape<D>, kit: MeasureKit<D>): Float64Array {
  const formula = shape instanceof Convex ? (shape as Convex<D>).centroid : undefined;
  return formula ? formula((inner) => centreOf(inner, kit)) : measureConvex(shape, kit).centre;
}

function measureComposite<D extends Dimension>(shape: CompositeShape<D>, kit: MeasureKit<D>): Piece {
  const everywhere = new Float64Array(2 * kit.dimension).fill(-Infinity).fill(Infinity, kit.dimension);
  const part = kit.createPart();
  const pieces = Array.from(shape.queryParts(createIdList(), everywhere), (index) => {
    shape.loadPart(part, index);
    const piece = measureConvex(part.shape, kit);
    kit.place(piece.centre, part);
    return piece;
  });
  if (pieces.length === 0) throw invalid('shape', 'a shape with at least one part', shape.type);
  return join(pieces);
}

/** The centroid of a shape, or of the hull of a list of points. */
function centreOfAny<D extends Dimension>(
  figure: unknown,
  kit: MeasureKit<D>,
  layout: PointLayout,
): Float64Array {
  const { dimension } = kit;
  if (isList(figure))
    return measurePolytope(kit.hullGeometry(readPoints(figure, dimension, 'points', layout), 0), kit).centre;
  const shape = figure as Shape<D>;
  checkShape(shape, dimension, 'shape');
  if (isConvex(shape)) return centreOf(shape, kit);
  if (isComposite(shape)) return measureComposite(shape, kit).centre;
  throw invalid('shape', 'bounded, to have a centroid', shape.type);
}

export function writeCentroid<D extends Dimension>(
  out: WritableNumbers,
  figure: unknown,
  kit: MeasureKit<D>,
  layout: PointLayout | undefined,
): void {
  checkOutArray(out, kit.dimension, 'out');
  centreOfAny(figure, kit, checkLayout(layout)).forEach((value, axis) => (out[axis] = value));
}

/** The mean of some points. */
export function meanOf(...points: Float64Array[]): Float64Array {
  const sum = new Float64Array(points[0].length);
  for (let axis = 0; axis < sum.length; axis++) {
    for (const point of points) sum[axis] += point[axis] - points[0][axis];
    sum[axis] = points[0][axis] + sum[axis] / points.length;
  }
  return sum;
}

/** A straight piece whose length counts `weight` times. */
export function lineBetween(tail: Float64Array, head: Float64Array, weight: number): Piece {
  return { rank: 1, size: weight * length(minus(head, tail)), centre: meanOf(tail, head) };
}
