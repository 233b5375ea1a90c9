// The kinds of object in a scene. three's flags tell them apart even where an app holds two copies of three.
import type { BatchedMesh, InstancedMesh, Mesh, Object3D, SkinnedMesh } from 'three';

type BatchRange = NonNullable<ReturnType<BatchedMesh['getGeometryRangeAt']>>;

const range = {} as BatchRange;

export const isMesh = (object: Object3D): object is Mesh => (object as Mesh).isMesh === true;
export const isInstanced = (mesh: Mesh): mesh is InstancedMesh =>
  (mesh as InstancedMesh).isInstancedMesh === true;
export const isBatched = (mesh: Mesh): mesh is BatchedMesh => (mesh as BatchedMesh).isBatchedMesh === true;

/** Whether bones move it, which they do only once it is bound. */
export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  return (mesh as SkinnedMesh).isSkinnedMesh === true && (mesh as SkinnedMesh).skeleton !== undefined;
}

/** How many instances are drawn. */
export function instanceCountOf(mesh: InstancedMesh): number {
  return Math.min(mesh.count, mesh.instanceMatrix.count);
}

/** One slot of a `BatchedMesh`. */
export interface BatchSlot {
  readonly active: boolean;
  readonly visible: boolean;
  readonly geometryIndex: number;
}

/** A batch's slots by instance id. three has no public way to list them: its getters throw at a deleted one. */
export function slotsOf(batch: BatchedMesh): readonly BatchSlot[] {
  return (batch as unknown as { _instanceInfo: BatchSlot[] })._instanceInfo;
}

/** The corners of one geometry of a batch, in a record that the next call reuses. */
export function batchRangeOf(batch: BatchedMesh, geometryId: number): BatchRange {
  batch.getGeometryRangeAt(geometryId, range);
  return range;
}
