import type * as broad from '../../api/broad-phase.js';
import type * as narrow from '../../api/narrow-phase.js';
import type * as results from '../../api/results.js';
import type * as shapes from '../../api/shape.js';

export type { Polygon as Polytope } from '../../api/shape.js';

/** Anything that can collide in 2D. It lives in its own frame, and changes only if it has a `version`. */
export type Shape = ConvexShape | HalfSpace | CompositeShape;

/** A solid convex 2D shape: a core, grown by `radius`. Only `radius` and `support` are needed. */
export interface ConvexShape extends shapes.ConvexShape<2> {}

/** A wall or floor without end: all that lies behind a line through the local origin. */
export interface HalfSpace extends shapes.HalfSpace<2> {}

/** A 2D shape made of convex parts, such as a concave polygon or a tile map. */
export interface CompositeShape extends shapes.CompositeShape<2> {}

/** One convex part of a 2D composite. It is valid until the record is loaded again. */
export interface Part extends shapes.Part<2> {}

/** Where two 2D shapes are nearest, or overlap most. Moving A by `normal * distance` leaves them touching. */
export interface Contact extends results.Contact<2> {}

/** The stretch over which two 2D shapes touch: one or two points that share a normal. */
export interface Manifold extends results.Manifold<2> {}

/** A manifold for each normal along which two 2D shapes touch. */
export interface ManifoldList extends results.ManifoldList<2> {}

/** Where a 2D ray or moving shape first meets a shape. */
export interface Hit extends results.Hit<2> {}

/** Where two 2D shapes lie, as a narrow phase solves them: in A's frame. Its transforms are x, y, cos and sin. */
export interface PairFrame extends narrow.PairFrame<2> {}

/** Exact tests between two posed 2D shapes. */
export interface NarrowPhase extends narrow.NarrowPhase<2> {}

/** A set of 2D axis-aligned boxes that finds which overlap, and misses none. */
export interface BroadPhase extends broad.BroadPhase<2> {}
