// Offsets into flat arrays.

export { EDGE_SIZE, HEAD, LEFT_FACE, RIGHT_FACE, TAIL } from '@carom/core/internal/3d';

/** A plane in `Polytope.planes` is a normal, then an offset. */
export const PLANE_SIZE = 4;

/** A segment is the coordinates of its start, then those of its end. A point is a segment of no length. */
export const END = 3;
export const SEGMENT_SIZE = 6;

/** Stands for a feature that took no part in an axis. */
export const NONE = -1;
