export * from '@carom/broad-phase';
export * from '@carom/concave';
export * from '@carom/core';
export * from '@carom/decompose';
export * from '@carom/math';
export * from '@carom/queries';
export * from '@carom/shapes';
export * from '@carom/world';
// Where two packages have one name, the one that takes every shape wins.
export { shapeFromJSON, transformed } from '@carom/concave';
