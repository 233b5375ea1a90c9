/**
 * The part of the kit that has no dimension, for code that is written once for 2D and 3D. Both kits include it.
 *
 * @module
 */
export { PAIR_CACHE_SIZE } from './api/narrow-phase.js';
export { pushId, pushPair } from './api/lists.js';
export { createPointShape } from './api/part.js';
export { NO_PART } from './api/results.js';
export { pinnedNumbers } from './memory/arrays.js';
export { SlotHeap } from './memory/heap.js';
export { ScratchGuard } from './memory/pool.js';
export { ArgumentChecks, invalidArgument, isConvex, isHalfSpace } from './pair/checks.js';
export { RayStart } from './pair/ray-start.js';
export { type Angles, angles, MAX_COORDINATE, type Space } from './pair/space.js';
export { boundingBallOf, readSupport, supportVertexOf } from './pair/support.js';
export { tolerances } from './pair/tolerances.js';
export * as vectors from './pair/vectors.js';
