// Weighs any shape: a convex one by the closed form of its core, and a composite as the sum of what it is made of.
import type { CompositeShape, Dimension, Shape } from '@carom/core';
import { isConvex } from '@carom/core/kit/common';
import { addScaled, checkKeys, checkSize, invalid, length } from '@carom/math/internal';
import {
  asImage,
  directionsAround,
  type Geometry,
  geometryOf,
  minus,
  plusScaled,
  pointAt,
} from '@carom/shapes/internal';
import { mapOfPose } from '../composite/member.js';
import { Moments } from './moments.js';
import { checkBounded, extremeOf, type MeasureKit, membersOf, partsOf } from './pieces.js';
import type { MassOptions, ShapeGeometry } from './types.js';

/** A core with no closed form is weighed as the hull of its extremes along a lattice this fine. */
const LATTICE_STEPS = { 2: 512, 3: 24 };

/** What weighing needs from its dimension. */
export interface MassKit<D extends Dimension> extends MeasureKit<D> {
  /** The moments of a core with its rounding, if they have a closed form, as those of every polytope do. */
  weighConvex(geometry: Pick<Geometry<D>, 'polytope' | 'form' | 'radius'>): Moments | undefined;
  /** The moments of a composite whose inside is not that of its parts. */
  weighSolid?(shape: Shape<D>): Moments | undefined;
  toGeometry(shape: Shape<D>): ShapeGeometry;
  /** The area of a triangle, or in 2D the length of a segment, from the sides at one corner. */
  sizeOf(sides: Float64Array[]): number;
}

/** The mass, the centroid, and the integral of xxᵀ about it. */
export function weigh<D extends Dimension>(
  shape: Shape<D>,
  options: MassOptions | undefined,
  kit: MassKit<D>,
): { mass: number; centroid: Float64Array; spread: Float64Array } {
  const { dimension } = kit.space;
  checkBounded(shape, dimension);
  if (options !== undefined) checkKeys(options, ['density'], 'options');
  const density = options?.density === undefined ? 1 : checkSize(options.density, 'options.density');
  const moments = momentsOf(shape, kit, new Map());
  if (!(moments.volume > 0)) {
    return {
      mass: 0,
      centroid: middleOfSurface(shape, kit),
      spread: new Float64Array(dimension * dimension),
    };
  }
  const { centroid, spread } = moments.aboutCentroid();
  return { mass: density * moments.volume, centroid, spread: spread.map((value) => density * value) };
}

function momentsOf<D extends Dimension>(
  shape: Shape<D>,
  kit: MassKit<D>,
  known: Map<Shape<D>, Moments>,
): Moments {
  const moments =
    known.get(shape) ??
    (isConvex(shape) ? weighConvex(geometryOf(shape), kit) : kit.weighSolid?.(shape)) ??
    membersOf(shape)?.reduce(
      (sum, member) => sum.addImage(momentsOf(member.shape, kit, known), member.map),
      new Moments(shape.dimension),
    ) ??
    weighParts(shape as CompositeShape<D>, kit);
  known.set(shape, moments);
  return moments;
}

function weighConvex<D extends Dimension>(geometry: Geometry<D>, kit: MassKit<D>): Moments {
  const { dimension } = kit.space;
  const image = asImage(geometry);
  if (image) return new Moments(dimension).addImage(weighConvex(image.source, kit), image.map);
  const exact = kit.weighConvex(geometry);
  if (exact) return exact;
  const points = directionsAround(dimension, LATTICE_STEPS[dimension]).map((way) => extremeOf(geometry, way));
  return kit.weighConvex({ polytope: kit.hull({ points }).polytope, radius: geometry.radius }) as Moments;
}

function weighParts<D extends Dimension>(composite: CompositeShape<D>, kit: MassKit<D>): Moments {
  if (composite.enclosesPoint !== undefined) {
    throw invalid(
      'shape',
      'one whose inside is its parts, or a solid triangleMesh of its surface',
      composite.type,
    );
  }
  const sum = new Moments(composite.dimension);
  // Only parts with no thickness have a ray cast of their own.
  if (composite.castLocalRay !== undefined) return sum;
  for (const { shape, pose } of partsOf(composite, kit)) {
    sum.addImage(weighConvex(geometryOf(shape), kit), mapOfPose(kit.space, pose));
  }
  return sum;
}

/** The centroid of a shape's triangles or segments or, if they have no size, of its vertices. */
function middleOfSurface<D extends Dimension>(shape: Shape<D>, kit: MassKit<D>): Float64Array {
  const { dimension } = shape;
  const { positions, indices } = kit.toGeometry(shape);
  const weights = new Float64Array(positions.length / dimension);
  for (let at = 0; at < indices.length; at += dimension) {
    const vertices = Array.from(indices.subarray(at, at + dimension));
    const [first, ...others] = vertices.map((vertex) => pointAt(positions, vertex, dimension));
    const size = kit.sizeOf(others.map((corner) => minus(corner, first)));
    for (const vertex of vertices) weights[vertex] += size;
  }
  if (length(weights) === 0) weights.fill(1);
  const sum = new Float64Array(dimension);
  if (weights.length === 0) return sum;
  const origin = pointAt(positions, 0, dimension);
  weights.forEach((weight, i) =>
    addScaled(sum, sum, minus(pointAt(positions, i, dimension), origin), weight),
  );
  return plusScaled(origin, sum, 1 / weights.reduce((total, weight) => total + weight));
}
