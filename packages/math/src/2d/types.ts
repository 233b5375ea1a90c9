import type * as shared from '../types.js';

/** Where a 2D shape is, as an input. Any object with a position and a `[cos, sin]` rotation will do. */
export interface ReadonlyPose extends shared.ReadonlyPose<2> {}

/** A rigid placement in 2D: a shape is turned by `rotation`, then moved to `position`. */
export interface Pose extends shared.Pose<2> {}
