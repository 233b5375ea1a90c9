/**
 * What the author of a 3D broad or narrow phase needs.
 *
 * @module
 */
export { pushId, pushPair } from '../lists.js';
