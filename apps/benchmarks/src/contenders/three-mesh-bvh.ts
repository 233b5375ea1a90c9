import { BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { acceleratedRaycast, CENTER, MeshBVH, type BVHOptions, SAH } from 'three-mesh-bvh';
import { pickWith, toThree } from '../glue/three.js';
import type { BuildScene, MeshDistanceScene, RaysScene, Triangles } from '../scenes/mesh.js';
import type { PickingScene } from '../scenes/picking.js';
import type { Contenders, SetUp } from './contender.js';

function build({ positions, indices }: Triangles, options: BVHOptions): MeshBVH {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry, options);
}

function rows<Scene>(setUpWith: (options: BVHOptions) => SetUp<Scene>): Record<string, SetUp<Scene>> {
  return {
    'three-mesh-bvh SAH': setUpWith({ strategy: SAH }),
    'three-mesh-bvh SAH leaf2': setUpWith({ strategy: SAH, targetLeafSize: 2 }),
    'three-mesh-bvh CENTER': setUpWith({ strategy: CENTER }),
  };
}

const ray = new Ray();

function castAll({ rays, out }: RaysScene, tree: MeshBVH): number {
  let hits = 0;
  for (let i = 0; i < out.length; i++) {
    ray.origin.fromArray(rays, 6 * i);
    ray.direction.fromArray(rays, 6 * i + 3);
    const hit = tree.raycastFirst(ray, DoubleSide);
    if (!hit) continue;
    out[i] = hit.distance;
    hits++;
  }
  return hits;
}

function refitWith(options: BVHOptions): SetUp<RaysScene> {
  return (scene) => {
    const tree = build(scene, options);
    return () => {
      tree.refit();
      return castAll(scene, tree);
    };
  };
}

export const contenders: Contenders = {
  meshBuild: rows<BuildScene>((options) => (scene) => () => {
    build(scene, options);
    return scene.indices.length / 3;
  }),

  meshRays: rows<RaysScene>((options) => (scene) => {
    const tree = build(scene, options);
    return () => castAll(scene, tree);
  }),

  picking: rows<PickingScene>((options) => (scene) => {
    const geometry = toThree(scene);
    geometry.boundsTree = new MeshBVH(geometry, options);
    return pickWith(acceleratedRaycast, geometry, scene);
  }),

  meshRefit: {
    ...rows(refitWith),
    // Larger leaves leave fewer nodes to refit.
    'three-mesh-bvh SAH leaf32': refitWith({ strategy: SAH, targetLeafSize: 32 }),
  },

  meshDistance: rows<MeshDistanceScene>((options) => (scene) => {
    const [a, b] = [0, 1].map(() => build(scene, options));
    // With this, it walks both trees.
    b.geometry.boundsTree = b;
    const matrices = scene.poses.map((pose) =>
      new Matrix4().compose(
        new Vector3().fromArray(pose),
        new Quaternion().fromArray(pose, 3),
        new Vector3(1, 1, 1),
      ),
    );
    return () => {
      matrices.forEach(
        (matrix, i) => (scene.out[i] = a.closestPointToGeometry(b.geometry, matrix)?.distance ?? NaN),
      );
      return matrices.length;
    };
  }),
};
