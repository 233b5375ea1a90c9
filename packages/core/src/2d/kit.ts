/**
 * What the author of a 2D broad or narrow phase needs.
 *
 * @module
 */
export { pushId, pushPair } from '../lists.js';
export { buildManifold } from './build-manifold.js';
