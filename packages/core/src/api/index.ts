// What the 2D and 3D entries both export as it is.
export type { BoxOptions, BoxRayOptions, MaskOptions, RayControl, RayVisitor } from './broad-phase.js';
export { createIdList, createPairList, type IdList, type PairList } from './lists.js';
export {
  type CastOptions,
  type ContactOptions,
  createPairCache,
  type DistanceOptions,
  type PairCache,
  type RayOptions,
} from './narrow-phase.js';
export type { ManifoldPoint } from './results.js';
export type {
  Chord,
  Face,
  LocalRay,
  MovingBox,
  PartNodes,
  ShapeBase,
  TriangleSweep,
  Versioned,
} from './shape.js';
