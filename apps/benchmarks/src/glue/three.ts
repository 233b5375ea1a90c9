import { BufferAttribute, BufferGeometry, Mesh, Raycaster, Scene } from 'three';
import type { Run } from '../contenders/contender.js';
import type { Triangles } from '../scenes/mesh.js';
import type { PickingScene } from '../scenes/picking.js';

/** A geometry with normals and uvs, as a model has, so that each hit must blend them. */
export function toThree({ positions, indices }: Triangles): BufferGeometry {
  const uvs = positions.filter((_, i) => i % 3 < 2);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices.slice(), 1));
  geometry.computeVertexNormals();
  return geometry;
}

/** Casts a scene's rays with this in place of three's own `raycast`. */
export function pickWith(raycast: Mesh['raycast'], geometry: BufferGeometry, picking: PickingScene): Run {
  const { copies, rays, out, firstHitOnly } = picking;
  Mesh.prototype.raycast = raycast;
  const scene = new Scene();
  for (const copy of copies) {
    const mesh = new Mesh(geometry);
    mesh.position.fromArray(copy);
    mesh.quaternion.fromArray(copy, 3);
    mesh.scale.setScalar(copy[7]);
    scene.add(mesh);
  }
  scene.updateMatrixWorld();
  const raycaster = Object.assign(new Raycaster(), { firstHitOnly });
  return () => {
    let hits = 0;
    for (let i = 0; i < out.length; i++) {
      raycaster.ray.origin.fromArray(rays, 6 * i);
      raycaster.ray.direction.fromArray(rays, 6 * i + 3);
      const found = raycaster.intersectObject(scene);
      if (found.length === 0) continue;
      out[i] = found[0].distance;
      hits++;
    }
    return hits;
  };
}
