/**
 * Collision shapes from the maps of the Tiled editor.
 *
 * @module
 */
export { CaromError, createPose } from '@carom/concave/2d';
export type { CaromErrorCode, Pose, Shape, TileMap } from '@carom/concave/2d';
export type { TiledFiles } from './files.js';
export { fromTiled, type TiledBody, type TiledOptions } from './from-tiled.js';
