/**
 * Builds trees over 3D boxes, and finds their pairs, in WebGPU compute shaders.
 *
 * @module
 */
export type { TriangleMesh, TriangleMeshOptions } from '@carom/concave';
export { CaromError, createPairList } from '@carom/core';
export type { CaromErrorCode, PairList } from '@carom/core';
export type { GpuBoxTree } from '../box-tree.js';
export type { GpuBoxes } from '../types.js';
export { GpuBvh } from './bvh.js';
export { gpuTriangleMesh } from './mesh.js';
