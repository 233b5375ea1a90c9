/**
 * 3D shapes that are made of convex parts: triangle meshes, heightfields and compounds. Also the mass of any shape,
 * and geometry to draw it with.
 *
 * @module
 */
export { CaromError, createPose } from '@carom/core';
export type {
  CaromErrorCode,
  CompositeShape,
  ConvexShape,
  PointLayout,
  Points,
  Pose,
  ReadonlyPose,
  Shape,
} from '@carom/core';
export { compound, type CompoundChild, type CompoundOptions } from './compound/compound.js';
export { heightfield, type Heightfield, type HeightfieldOptions } from './heightfield/heightfield.js';
export { shapeFromJSON } from './json.js';
export type { MeshGeometry, TriangleMeshOptions } from './mesh/data.js';
export { deformableMesh, type DeformableMesh } from './mesh/deformable/deformable-mesh.js';
export { triangleMesh, type TriangleMesh } from './mesh/mesh.js';
export { deserializeMesh, serializeMesh } from './mesh/format/serialize.js';
export { sphereCover, type SphereCoverOptions } from './cover/sphere-cover.js';
export type { GeometryOptions, MassOptions, ShapeGeometry } from '../measure/types.js';
export { massProperties, type MassProperties } from './measure/mass.js';
export { toGeometry } from './measure/geometry.js';
export { transformed, type TransformedOptions } from './transformed/transformed.js';
