// How Carom's other packages reach a mesh, whose classes are left out of the published types.
import type { CompositeShape } from '@carom/core';
import type { BuiltMesh } from './build.js';
import { Mesh, type MeshShape, type TriangleMesh } from './mesh.js';
import type { TriangleRay, TriangleVisitor } from './ray/triangle-ray.js';

/** Visits the triangles of a rigid or deformable mesh near a ray, for a caller that has its own rule for a hit. */
export function walkMesh(ray: TriangleRay, mesh: CompositeShape, visitor: TriangleVisitor): void {
  (mesh as MeshShape).rays.walk(ray, visitor);
}

/** The shape of a mesh that was built anywhere, in O(1). It takes the arrays for its own. */
export function meshOf(built: BuiltMesh): TriangleMesh {
  return new Mesh(built);
}
