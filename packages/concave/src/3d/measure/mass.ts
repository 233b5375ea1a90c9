import type { Shape } from '@carom/core';
import { length } from '@carom/math/internal';
import { crossOf } from '@carom/shapes/internal/3d';
import { type MassKit, weigh } from '../../measure/mass.js';
import type { MassOptions } from '../../measure/types.js';
import { MeshShape } from '../mesh/mesh.js';
import { weighFrustum, weighPolytope } from './convex-moments.js';
import { toGeometry } from './geometry.js';
import { KIT } from './kit.js';
import { weighMesh } from './mesh-moments.js';

/** What {@link massProperties} gives, in the shape's frame. */
export interface MassProperties {
  /** Its volume times the density. */
  readonly mass: number;
  /** The centre of mass. */
  readonly centroid: Float64Array;
  /** The inertia tensor about the centroid: a symmetric 3×3 matrix, as nine numbers. */
  readonly inertia: Float64Array;
}

/**
 * Weighs any bounded shape of even density. It is exact for polytopes, spheres, capsules, cylinders and cones, rounded
 * or not, and for solid meshes, under any matrix. A `convex` shape, or one rounded after an uneven scale, is sampled.
 *
 * A solid mesh weighs as the union of its shells, and a compound as the sum of its children, overlapping or not. A shape
 * with no inside, such as a mesh that is not `solid`, has no mass or inertia, and its centroid is that of its area.
 *
 * @example
 * ```ts
 * import { massProperties } from '@carom/concave';
 * import { box } from '@carom/shapes';
 *
 * const { mass, inertia } = massProperties(box({ halfExtents: [1, 2, 3] }), { density: 2 });
 * console.log(Math.round(mass), Math.round(inertia[0])); // 96 416
 * ```
 */
export function massProperties(shape: Shape, options?: MassOptions): MassProperties {
  const kit: MassKit<3> = {
    ...KIT,
    weighConvex({ polytope, form, radius }) {
      if (form && 'halfHeight' in form) return weighFrustum(form, radius);
      return polytope && weighPolytope(polytope, radius);
    },
    weighSolid: (mesh) => (mesh instanceof MeshShape && mesh.solid ? weighMesh(mesh) : undefined),
    toGeometry,
    sizeOf: ([u, v]) => length(crossOf(u, v)) / 2,
  };
  const { mass, centroid, spread } = weigh(shape, options, kit);
  const inertia = spread.map((value) => 0 - value);
  // Summing the other two, not taking this one from the trace, keeps a thin rod's small moment exact.
  for (let at = 0; at < 9; at += 4) inertia[at] = spread[(at + 4) % 12] + spread[(at + 8) % 12];
  return { mass, centroid, inertia };
}
