// The tolerances that decide whether a pair touches. Carom has no unit of length, so they are fractions of a size.
// They bound different errors, and so differ. One that only steers a single algorithm lies in that one's file.

/** What the narrow phases allow for rounding and iteration. Each is a fraction of the pair's size, unless it says. */
export const tolerances = /* @__PURE__ */ Object.freeze({
  /** Rounding in a 2D gap, 4ε: it takes about eight roundings of ε/2, of numbers no larger than the pair. */
  rounding2d: 4 * Number.EPSILON,
  /** Rounding in a 3D gap along one axis, 8ε: a few roundings in each of a transform, a normal and a dot product. */
  axisRounding: 8 * Number.EPSILON,
  /** Rounding in a gap from GJK, 32ε: a few dozen operations, each off by half an ulp of the largest length. */
  gjkRounding: 32 * Number.EPSILON,
  /** The shortest gap that gives a normal, 1e-8: near √ε, where its direction's error, ε / gap, overtakes it. */
  shortestDirection: 1e-8,
  /** How far the corners of a hull's merged face may lie off its plane, 1e-12. */
  mergedFace: 1e-12,
  /** How near iteration comes to a curved surface, 4e-7: a fifth of the error promised, 1e-6 of the two radii. */
  curved: 4e-7,
  /** How finely casts measure a curve, 1e-10, since a gap's error is magnified in the time of a glancing hit. */
  cast: 1e-10,
  /** How far off a position is that an earlier cast gave, 8ε of that position: a few of its own ulps. */
  positionRounding: 8 * Number.EPSILON,
  /** How near a surface a ray's origin is in touch with it, 1e-11: well above what a hit's point is off by. */
  rayTouch: 1e-11,
  /** How much of its partner's size a point borrows, 1/1024, having none to be accurate against. */
  minSizeRatio: 1 / 1024,
  /** An absolute length, 1e-36. Shorter ones count as 0, since their eighth powers, which GJK forms, underflow. */
  gjkMinLength: 1e-36,
  /** An absolute squared length, 1e-290. A smaller one has lost bits to underflow, and gives no unit direction. */
  minSquaredLength: 1e-290,
});

/** How far off one plane, as a fraction of their coordinates, faces may lie and be one: a few float32 roundings. */
export const PLANARITY_TOLERANCE = 3e-7;

// For queries among the parts of composites.

/** A few thousand roundings of the largest length in the pair's frame: what a narrow phase may lose. */
export const LOCAL_ERROR = 1e-12;

/** A few roundings of a world position, which is as finely as the caller can place a shape. */
export const WORLD_ERROR = 4 * Number.EPSILON;

/** Casts leave curved shapes up to 1.3e-8 of their size from touching, and call that touching. */
export const TOUCH = 2e-8;

/** Parts this near, for their coordinates, are flush: two ulps of the float32 that meshes are stored in. */
export const WELD = 2.4e-7;

/** The most that the weld may be of a part's size, for small parts far from their composite's origin. */
export const MAX_WELD = 1e-4;

/** A normal whose cosine with a face's is above this, about a microradian off, is that face's. */
export const SAME_DIRECTION = 1 - 1e-12;
