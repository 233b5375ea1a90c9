// Offsets into `Polytope.edges`. An edge is its two ends, then the faces on each side of it.

export const TAIL = 0;
export const HEAD = 1;
/** The face whose loop runs from tail to head, and the face whose loop runs back. */
export const LEFT_FACE = 2;
export const RIGHT_FACE = 3;
export const EDGE_SIZE = 4;
