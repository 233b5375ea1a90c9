import type { Shape } from 'crashcat';
import { type Api, loadCrashcat } from '../glue/crashcat.js';
import type { BuildScene, RaysScene, Triangles } from '../scenes/mesh.js';
import type { Contenders, SetUp } from './contender.js';

type Strategy = 'SAH' | 'CENTER';

function meshBuilder(
  { triangleMesh }: Api,
  { positions, indices }: Triangles,
  strategy: Strategy,
): () => Shape {
  const options = {
    positions: Array.from(positions),
    indices: Array.from(indices),
    bvhSplitStrategy: triangleMesh.BvhSplitStrategy[strategy],
    degenerateTolerance: 1e-12,
  };
  return () => triangleMesh.create(options);
}

const building =
  (strategy: Strategy): SetUp<BuildScene> =>
  async (scene) => {
    const build = meshBuilder(await loadCrashcat(), scene, strategy);
    return () => {
      build();
      return scene.indices.length / 3;
    };
  };

const casting =
  (strategy: Strategy): SetUp<RaysScene> =>
  async (scene) => {
    const api = await loadCrashcat();
    const { ops, rays, far, out } = scene;
    const mesh = meshBuilder(api, scene, strategy)();
    const collector = api.createClosestCastRayCollector();
    const settings = api.createDefaultCastRaySettings();
    settings.collideWithBackfaces = true;
    const { castRayVsShape } = api;
    const { COLLIDING } = api.CastRayStatus;
    return () => {
      let hits = 0;
      for (let i = 0, at = 0; i < ops; i++, at += 6) {
        collector.reset();
        // prettier-ignore
        castRayVsShape(
          collector, settings,
          rays[at], rays[at + 1], rays[at + 2], rays[at + 3], rays[at + 4], rays[at + 5], far,
          mesh, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1,
        );
        if (collector.hit.status !== COLLIDING) continue;
        out[i] = collector.hit.fraction * far;
        hits++;
      }
      return hits;
    };
  };

export const contenders: Contenders = {
  meshBuild: { 'crashcat SAH': building('SAH'), 'crashcat CENTER': building('CENTER') },
  meshRays: { 'crashcat SAH': casting('SAH'), 'crashcat CENTER': casting('CENTER') },
};
