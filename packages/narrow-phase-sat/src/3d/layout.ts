// Offsets into flat arrays. Read them as `const { END } = layout`: V8 folds a local constant, but not an
// import.

/** Four numbers make a plane in `Polytope.planes`, and an edge in `Polytope.edges`. */
export const PLANE_SIZE = 4;
export const EDGE_SIZE = 4;
export const TAIL = 0;
export const HEAD = 1;
export const LEFT_FACE = 2;
export const RIGHT_FACE = 3;

/** A segment is the coordinates of its start, then those of its end. A point is a segment of no length. */
export const END = 3;
export const SEGMENT_SIZE = 6;

/** Stands for a feature that took no part in an axis. */
export const NONE = -1;
