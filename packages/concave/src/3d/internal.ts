// Shared by Carom's own packages, which release together. Not part of the public API.
export type { CenteredTree } from '../composite/centered-tree.js';
export {
  boundsOf,
  type BuiltMesh,
  checkMeshOptions,
  completeMesh,
  draftMesh,
  type MeshDraft,
  TriangleBoxes,
} from './mesh/build.js';
export { type MeshData, MESH_KEYS, readMesh, vertexAt } from './mesh/data.js';
export { meshOf, walkMesh } from './mesh/access.js';
export { TriangleRay, type TriangleVisitor } from './mesh/ray/triangle-ray.js';
export { type PackedShape, packShape, unpackShape } from './pack.js';
