export type { StaticRayOptions } from '../static-boxes.js';
export { StaticBvh } from './static-bvh.js';
