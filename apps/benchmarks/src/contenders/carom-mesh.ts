import { type CompositeShape, deformableMesh, triangleMesh } from '@carom/concave';
import { castRay, castRays, createContact, createHit, createPose, distance } from '@carom/queries';
import { makePose } from '../glue/carom.js';
import type { RaysScene } from '../scenes/mesh.js';
import type { Contenders } from './contender.js';

const atOrigin = createPose();
const hit = createHit();

function castBatch({ rays, out }: RaysScene, mesh: CompositeShape): number {
  const hits = castRays(out, rays, mesh, atOrigin);
  for (let i = 0; i < out.length; i++) if (out[i] === Infinity) out[i] = 0;
  return hits;
}

export const contenders: Contenders = {
  meshBuild: {
    carom({ positions, indices }) {
      // The first ray is timed too, so that nothing is left to be built lazily.
      return () => {
        castRay(hit, [0, 12, 50], [0, 0, -1], triangleMesh({ positions, indices }), atOrigin);
        return indices.length / 3;
      };
    },
  },
  meshRays: {
    'carom single'({ ops, positions, indices, rays, out }) {
      const mesh = triangleMesh({ positions, indices });
      const origin = new Float64Array(3);
      const direction = new Float64Array(3);
      return () => {
        let hits = 0;
        for (let i = 0; i < ops; i++) {
          for (let axis = 0; axis < 3; axis++) {
            origin[axis] = rays[6 * i + axis];
            direction[axis] = rays[6 * i + 3 + axis];
          }
          if (!castRay(hit, origin, direction, mesh, atOrigin)) continue;
          out[i] = hit.time;
          hits++;
        }
        return hits;
      };
    },
    'carom batch'(scene) {
      const mesh = triangleMesh({ positions: scene.positions, indices: scene.indices });
      return () => castBatch(scene, mesh);
    },
  },
  meshRefit: {
    carom(scene) {
      const mesh = deformableMesh({ positions: scene.positions, indices: scene.indices });
      return () => {
        mesh.setPositions(scene.positions);
        return castBatch(scene, mesh);
      };
    },
  },
  meshDistance: {
    carom({ positions, indices, poses, out }) {
      const [a, b] = [0, 1].map(() => triangleMesh({ positions, indices }));
      const posesB = poses.map(makePose);
      const found = createContact();
      return () => {
        posesB.forEach((pose, i) => (out[i] = Math.max(0, distance(found, a, atOrigin, b, pose))));
        return poses.length;
      };
    },
  },
};
