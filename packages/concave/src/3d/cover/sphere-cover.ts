import { type CompositeShape, createPose } from '@carom/core';
import { checkBoolean, checkKeys } from '@carom/math/internal';
import { sphere } from '@carom/shapes';
import { checkBallCount, coverPieces, coverTriangles, cutsFor } from '../../cover/cover.js';
import { compound } from '../compound/compound.js';
import { buildMesh, draftOf } from '../mesh/build.js';
import { loadCorners, MESH_KEYS, type MeshGeometry, readMesh } from '../mesh/data.js';
import { Mesh } from '../mesh/mesh.js';
import { dice } from './dice.js';

/** What {@link sphereCover} takes. */
export interface SphereCoverOptions extends MeshGeometry {
  /** The most spheres to use, from 1 to 10,000. More fit more closely. */
  readonly count: number;
  /** Whether to hold the inside too, as a `solid` triangle mesh has it; false by default. */
  readonly solid?: boolean | undefined;
}

/**
 * Makes a compound of spheres that holds every point of every triangle of a mesh: a cheap stand-in that never
 * misses what the mesh would touch. With `solid` it holds the inside too; without, it may be hollow.
 *
 * @example
 * ```ts
 * import { sphereCover } from '@carom/concave';
 *
 * const plank = { positions: [0, 0, 0, 8, 0, 0, 8, 0, 1, 0, 0, 1], indices: [0, 1, 2, 0, 2, 3] };
 * console.log(sphereCover({ ...plank, count: 6 }).partCount); // 6
 * ```
 */
export function sphereCover(options: SphereCoverOptions): CompositeShape {
  checkKeys(options, [...MESH_KEYS, 'count'], 'options');
  const mesh = readMesh(options);
  const count = checkBallCount(options.count);
  const solid = options.solid !== undefined && checkBoolean(options.solid, 'solid');
  const corners = new Float64Array(9 * mesh.triangleCount);
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    loadCorners(corners.subarray(9 * triangle), mesh, triangle);
  }
  const balls = solid
    ? coverPieces(dice(corners, new Mesh(buildMesh(draftOf(mesh, true))), cutsFor(count)), 3, count, () => 1)
    : coverTriangles(corners, 3, count);
  return compound({
    children: balls.map((ball) => ({
      shape: sphere({ radius: ball.radius }),
      pose: createPose(ball.centre),
    })),
  });
}
