// Tessellation. A polytope gives its faces. A curved shape is the hull of points on its surface or, if it is the
// image of a simpler one, the image of that one's faces. A shape that is put together from others gives them all.
import type { CompositeShape, Dimension, Shape } from '@carom/core';
import { withRoom } from '@carom/core/internal';
import { isConvex } from '@carom/core/kit/common';
import { checkKeys, checkLimit, invalid, MAX_POINTS } from '@carom/math/internal';
import {
  type Affine,
  asImage,
  compose,
  determinantOf,
  type Geometry,
  geometryOf,
  mapPoint,
  scaling,
} from '@carom/shapes/internal';
import { mapOfPose } from '../composite/member.js';
import { checkBounded, type Core, cosSinOf, type MeasureKit, membersOf, partsOf } from './pieces.js';
import type { GeometryOptions, ShapeGeometry } from './types.js';

const DEFAULT_DETAIL = 24;
const MAX_DETAIL = 1024;

/** What tessellation needs from its dimension. */
export interface GeometryKit<D extends Dimension> extends MeasureKit<D> {
  /** The triangles or segments round a polytope, as indices of its vertices. */
  indicesOf(polytope: Core<D>): Uint32Array;
  /** Points on a curved geometry's surface, among them the corners of its flat sides. */
  surfacePoints(geometry: Geometry<D>, detail: number): Float64Array[];
  /** The geometry of a composite that keeps its own. */
  ownGeometry(shape: Shape<D>, detail: number): ShapeGeometry | undefined;
  /** Takes out what lies between neighbours, from the geometry of all of a composite's parts. */
  trim?(parts: ShapeGeometry): ShapeGeometry;
}

export function tessellate<D extends Dimension>(
  shape: Shape<D>,
  options: GeometryOptions | undefined,
  kit: GeometryKit<D>,
): ShapeGeometry {
  const { dimension } = kit.space;
  checkBounded(shape, dimension);
  if (options !== undefined) checkKeys(options, ['detail'], 'options');
  const { detail = DEFAULT_DETAIL } = options ?? {};
  if (!Number.isInteger(detail) || detail < 3)
    throw invalid('options.detail', 'an integer of 3 or more', detail);
  checkLimit(detail, MAX_DETAIL, 'pieces to a circle (options.detail)');

  const plan = new Tessellator(kit, detail).plan(shape);
  checkLimit(plan.size / dimension, MAX_POINTS, 'vertices');
  const builder = new Builder(dimension);
  builder.addPlan(plan, scaling(new Float64Array(dimension).fill(1)));
  return builder.finish();
}

/** `count` unit vectors, evenly spaced round a circle from +x. */
export function circleOf(count: number): Float64Array[] {
  return Array.from({ length: count }, (_, i) => cosSinOf((2 * Math.PI * i) / count));
}

/** A geometry that is not yet written out, so that what is shared is made once, and too much is refused early. */
interface Plan {
  /** How many coordinates it will have. */
  readonly size: number;
  readonly geometry?: ShapeGeometry;
  readonly members?: readonly { readonly plan: Plan; readonly map: Affine }[];
}

class Tessellator<D extends Dimension> {
  private readonly kit: GeometryKit<D>;
  private readonly detail: number;
  private readonly plans = new Map<Shape<D>, Plan>();

  constructor(kit: GeometryKit<D>, detail: number) {
    this.kit = kit;
    this.detail = detail;
  }

  plan(shape: Shape<D>): Plan {
    const plan = this.plans.get(shape) ?? this.makePlan(shape);
    this.plans.set(shape, plan);
    return plan;
  }

  private makePlan(shape: Shape<D>): Plan {
    const own = isConvex(shape) ? this.ofConvex(geometryOf(shape)) : this.kit.ownGeometry(shape, this.detail);
    const members = own
      ? undefined
      : membersOf(shape)?.map(({ shape, map }) => ({ plan: this.plan(shape), map }));
    if (members) return { size: members.reduce((sum, { plan }) => sum + plan.size, 0), members };
    const geometry = own ?? this.ofParts(shape as CompositeShape<D>);
    return { size: geometry.positions.length, geometry };
  }

  private ofConvex(geometry: Geometry<D>): ShapeGeometry {
    const { kit, detail } = this;
    const image = asImage(geometry);
    if (image) return new Builder(kit.space.dimension).add(this.ofConvex(image.source), image.map).finish();
    const isCurved = geometry.polytope === undefined || geometry.radius > 0;
    const { polytope } = isCurved ? kit.hull({ points: kit.surfacePoints(geometry, detail) }) : geometry;
    return { positions: (polytope as Core<D>).vertices, indices: kit.indicesOf(polytope as Core<D>) };
  }

  private ofParts(composite: CompositeShape<D>): ShapeGeometry {
    const { kit } = this;
    const builder = new Builder(composite.dimension);
    for (const { shape, pose } of partsOf(composite, kit)) {
      builder.add(this.ofConvex(geometryOf(shape)), mapOfPose(kit.space, pose));
    }
    const parts = builder.finish();
    return kit.trim?.(parts) ?? parts;
  }
}

class Builder {
  private positions = new Float64Array(0);
  private indices = new Uint32Array(0);
  private vertexCount = 0;
  private indexCount = 0;
  private readonly point: Float64Array;
  private readonly image: Float64Array;

  constructor(dimension: Dimension) {
    this.point = new Float64Array(dimension);
    this.image = new Float64Array(dimension);
  }

  addPlan({ geometry, members = [] }: Plan, map: Affine): void {
    if (geometry) this.add(geometry, map);
    for (const member of members) this.addPlan(member.plan, compose(map, member.map));
  }

  add({ positions, indices }: ShapeGeometry, map: Affine): this {
    const { point, image } = this;
    const size = point.length;
    // A mirror would turn it inside out.
    const isMirror = determinantOf(map) < 0;
    this.indices = withRoom(this.indices, this.indexCount + indices.length);
    for (let i = 0; i < indices.length; i++) {
      this.indices[this.indexCount++] =
        this.vertexCount + indices[isMirror ? i + size - 1 - 2 * (i % size) : i];
    }
    this.positions = withRoom(this.positions, size * this.vertexCount + positions.length);
    for (let at = 0; at < positions.length; at += size) {
      for (let axis = 0; axis < size; axis++) point[axis] = positions[at + axis];
      this.positions.set(mapPoint(image, map, point), size * this.vertexCount++);
    }
    return this;
  }

  finish(): ShapeGeometry {
    return {
      positions: this.positions.slice(0, this.point.length * this.vertexCount),
      indices: this.indices.slice(0, this.indexCount),
    };
  }
}
