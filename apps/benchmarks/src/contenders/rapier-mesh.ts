import { type Build, createWorld, loadRapier } from '../glue/rapier.js';
import type { BuildScene, RaysScene } from '../scenes/mesh.js';
import type { Contenders, SetUp } from './contender.js';

const building =
  (build: Build): SetUp<BuildScene> =>
  async ({ positions, indices }) => {
    const R = await loadRapier(build);
    let world = createWorld(R);
    const run = (): number => {
      world.createCollider(R.ColliderDesc.trimesh(positions, indices));
      return indices.length / 3;
    };
    const cleanUp = (): void => {
      world.free();
      world = createWorld(R);
    };
    return Object.assign(run, { cleanUp });
  };

const casting =
  (build: Build): SetUp<RaysScene> =>
  async ({ ops, positions, indices, rays, far, out }) => {
    const R = await loadRapier(build);
    const mesh = createWorld(R).createCollider(R.ColliderDesc.trimesh(positions, indices));
    const origin = { x: 0.5, y: 0.5, z: 0.5 };
    const direction = { ...origin };
    const ray = new R.Ray(origin, direction);
    return () => {
      let hits = 0;
      for (let i = 0, at = 0; i < ops; i++) {
        origin.x = rays[at++];
        origin.y = rays[at++];
        origin.z = rays[at++];
        direction.x = rays[at++];
        direction.y = rays[at++];
        direction.z = rays[at++];
        const time = mesh.castRay(ray, far, false);
        if (time <= 0) continue;
        out[i] = time;
        hits++;
      }
      return hits;
    };
  };

export const contenders: Contenders = {
  meshBuild: { rapier3d: building('rapier3d'), 'rapier3d-simd': building('rapier3d-simd') },
  meshRays: { rapier3d: casting('rapier3d'), 'rapier3d-simd': casting('rapier3d-simd') },
};
