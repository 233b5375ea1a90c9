/**
 * What the author of a 3D broad or narrow phase needs.
 *
 * @module
 */
export { pushId, pushPair } from '../lists.js';
export { buildManifold, clipFaces, reducePoints } from './manifold-kit.js';
export { createPatch, type Patch } from './patch.js';
