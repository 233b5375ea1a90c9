/**
 * Builds trees over 2D boxes, and finds their pairs, in WebGPU compute shaders.
 *
 * @module
 */
export { CaromError, createPairList } from '@carom/core/2d';
export type { CaromErrorCode, PairList } from '@carom/core/2d';
export type { GpuBoxTree } from '../box-tree.js';
export type { GpuBoxes } from '../types.js';
export { GpuBvh } from './bvh.js';
