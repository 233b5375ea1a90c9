// Shared by Carom's own packages, which release together. Not part of the public API.
export * from './blocks.js';
export * from './check.js';
export * from './error.js';
export * from './limits.js';
export * from './points.js';
export * from './pose.js';
export * from './read.js';
export * from './trig.js';
export type * from './types.js';
