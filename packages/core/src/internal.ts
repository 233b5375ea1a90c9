// Shared by Carom's own packages, which release together. Not part of the public API.
// The public entries have the two makers too, but code for both dimensions would load all of one with them.
export { checkList, createIdList, createPairList, reserveIds } from './api/lists.js';
export { MAX_CHILDREN, MAX_FACE_POINTS } from './api/part.js';
export type { Polygon } from './api/shape.js';
export { newContact, newHit, newManifold } from './api/results.js';
export { copyFront, copyRange, copyVector, doubled, withRoom } from './memory/arrays.js';
export { Headroom } from './memory/headroom.js';
export { ScratchPool } from './memory/pool.js';
export { type Kernel, kernelMaker } from './memory/wasm.js';
export {
  checkContact,
  checkHit,
  checkShape,
  isComposite,
  readCastOptions,
  readMaxDistance,
  readRayOptions,
  unsupportedPair,
} from './pair/checks.js';
export { clipByKernel, type Line } from './pair/clip-line.js';
export {
  PACKED_COUNT,
  PACKED_DISTANCE,
  PACKED_HEAD_SIZE,
  PACKED_ID,
  PACKED_NORMAL,
  PACKED_ON_A,
  PACKED_PART_A,
  PACKED_PART_B,
  packManifold,
} from './pair/packed-manifold.js';
export {
  LOCAL_ERROR,
  MAX_WELD,
  PLANARITY_TOLERANCE,
  SAME_DIRECTION,
  TOUCH,
  WELD,
  WORLD_ERROR,
} from './pair/tolerances.js';
export { addFlatBounds, flatBoundsOf } from './pair/flat-bounds.js';
