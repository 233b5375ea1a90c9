export * from '@carom/broad-phase/2d';
export * from '@carom/concave/2d';
export * from '@carom/core/2d';
export * from '@carom/math/2d';
export * from '@carom/queries/2d';
export * from '@carom/shapes/2d';
export * from '@carom/tiled/2d';
export * from '@carom/world/2d';
// Where two packages have one name, the one that takes every shape wins.
export { shapeFromJSON, transformed } from '@carom/concave/2d';
