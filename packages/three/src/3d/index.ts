/**
 * Carom for three.js: shapes from geometry, a world that follows a scene, and fast ray casts.
 *
 * @module
 */
export { CaromError } from '@carom/core';
export type { CaromErrorCode, CompositeShape, ConvexShape, Shape } from '@carom/core';
export { type DebugLines, debugLines } from './debug-lines.js';
export { shapeFromGeometry, type ShapeOptions, type ShapeType } from './geometry/shape-from-geometry.js';
export { type LinkOptions, SceneLink } from './link/scene-link.js';
export { acceleratedRaycast } from './raycast/raycast.js';
