export type { BroadPhase } from '../broad-phase.js';
export type { NarrowPhase } from '../narrow-phase.js';
export type { Polyhedron as Polytope } from '../polytope.js';
export type { Contact, Hit, Manifold, ManifoldList } from '../results.js';
export type { CompositeShape, ConvexShape, HalfSpace, Part, Shape } from '../shape.js';
