import {
  type BatchedMesh,
  type InstancedMesh,
  type Intersection,
  Matrix4,
  type Mesh,
  type Raycaster,
} from 'three';
import { batchRangeOf, instanceCountOf, isBatched, isInstanced, isSkinned, slotsOf } from '../kinds.js';
import { MeshCast } from './mesh-cast.js';
import { isOutOfReach } from './reach.js';

declare module 'three' {
  interface Raycaster {
    /** If true, `acceleratedRaycast` gives only the nearest hit on each mesh or instance, which is faster. */
    firstHitOnly?: boolean;
  }
}

const matrix = /* @__PURE__ */ new Matrix4();

/**
 * A faster `raycast` for any kind of mesh, with the same intersections as three's own. It builds a geometry's tree when
 * a ray first comes near, follows `needsUpdate`, morphs and bones, and changes nothing in the geometry. Set
 * `raycaster.firstHitOnly` for only the nearest hit on each mesh or instance.
 *
 * @example
 * ```ts
 * import { acceleratedRaycast } from '@carom/three';
 * import { BoxGeometry, Mesh, Raycaster, Vector3 } from 'three';
 *
 * Mesh.prototype.raycast = acceleratedRaycast;
 *
 * const raycaster = new Raycaster(new Vector3(0.1, 0.2, 5), new Vector3(0, 0, -1));
 * console.log(raycaster.intersectObject(new Mesh(new BoxGeometry()))[0].distance); // 4.5
 * ```
 */
export function acceleratedRaycast(this: Mesh, raycaster: Raycaster, intersects: Intersection[]): void {
  const { geometry, matrixWorld } = this;
  if (this.material === undefined || geometry.attributes.position === undefined) return;
  if (isInstanced(this)) castInstances(intersects, this, raycaster);
  else if (isBatched(this)) castBatch(intersects, this, raycaster);
  else if (isSkinned(this) || !isOutOfReach(raycaster.ray, this, matrixWorld)) {
    new MeshCast(this, matrixWorld, geometry.drawRange, raycaster).run(intersects);
  }
}

function castInstances(out: Intersection[], mesh: InstancedMesh, raycaster: Raycaster): void {
  for (let instance = 0; instance < instanceCountOf(mesh); instance++) {
    mesh.getMatrixAt(instance, matrix);
    if (isOutOfReach(raycaster.ray, mesh, matrix.premultiply(mesh.matrixWorld))) continue;
    const first = out.length;
    new MeshCast(mesh, matrix, mesh.geometry.drawRange, raycaster).run(out);
    for (let i = first; i < out.length; i++) out[i].instanceId = instance;
  }
}

function castBatch(out: Intersection[], batch: BatchedMesh, raycaster: Raycaster): void {
  slotsOf(batch).forEach(({ active, visible, geometryIndex }, instance) => {
    if (!active || !visible) return;
    batch.getMatrixAt(instance, matrix).premultiply(batch.matrixWorld);
    if (isOutOfReach(raycaster.ray, batch, matrix)) return;
    const first = out.length;
    new MeshCast(batch, matrix, batchRangeOf(batch, geometryIndex), raycaster).run(out);
    for (let i = first; i < out.length; i++) out[i].batchId = instance;
  });
}
