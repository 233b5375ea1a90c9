// three works out world matrices when it renders, so between frames they may be stale.
import type { Mesh, Object3D } from 'three';
import { isSkinned } from '../kinds.js';

/** Updates the world matrices of an object, of all above it and of all beneath it. */
export function updateTree(object: Object3D): void {
  if (object.parent !== null) updateChain(object.parent);
  // Only this way does a skinned mesh update its `bindMatrixInverse`.
  object.updateMatrixWorld(true);
}

/** Updates the world matrices of a mesh's bones, which may lie anywhere in the scene. */
export function updateBones(mesh: Mesh): void {
  if (!isSkinned(mesh)) return;
  const { bones } = mesh.skeleton;
  for (let i = 0; i < bones.length; i++) {
    if (i > 0 && bones[i].parent === bones[i - 1]) updateOne(bones[i]);
    else updateChain(bones[i]);
  }
}

function updateChain(object: Object3D): void {
  if (object.parent !== null) updateChain(object.parent);
  updateOne(object);
}

function updateOne(object: Object3D): void {
  const wasStale = object.matrixWorldNeedsUpdate;
  object.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(false, false);
  // The renderer has yet to pass that on to the object's other children.
  object.matrixWorldNeedsUpdate = wasStale;
}
