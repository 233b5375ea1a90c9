import type { Dimension, Pose } from '@carom/math/internal';
import type { ConvexShape, Part } from './shape.js';

/** The most corners in a `Face`, and the most children in a `PartNodes`. */
export const MAX_FACE_POINTS = 16;
export const MAX_CHILDREN = 16;

/** A record for `loadPart` to fill. Until then it holds a point at the origin. */
export function newPart<D extends Dimension>(dimension: D, pose: Pose<D>): Part<D> {
  const shape: ConvexShape<D> = {
    kind: 'convex',
    type: 'point',
    dimension,
    radius: 0,
    support(out): void {
      for (let axis = 0; axis < dimension; axis++) out[axis] = 0;
    },
    bounds(out, { position }): Float64Array {
      out.set(position);
      out.set(position, dimension);
      return out;
    },
  };
  return { shape, pose };
}
