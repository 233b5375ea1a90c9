import type { Collider, Rotation, TempContactManifold } from '@dimforge/rapier3d-compat';
import { type Build, createWorld, describeShape, loadRapier, rapierPose } from '../glue/rapier.js';
import { writeAnswer } from '../glue/values.js';
import { poseSize } from '../scenes/scene.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

/**
 * Kinematic bodies with every collision type active, so that there is nothing to solve; fixed bodies and bare
 * colliders give no contacts at all. `next` is cheaper, but gives the contacts of the frame before.
 */
const world =
  (build: Build, { next = false, readsBack = true } = {}): SetUp<WorldScene> =>
  async ({ dimension, count, ids, poses, shapes, out }) => {
    const R = await loadRapier(build);
    const engine = createWorld(R);
    engine.integrationParameters.normalizedPredictionDistance = 0;
    engine.numSolverIterations = 1;
    engine.maxCcdSubsteps = 0;
    const described = shapes.map((spec) =>
      describeShape(R, spec).setActiveCollisionTypes(R.ActiveCollisionTypes.ALL).setSolverGroups(0),
    );
    const size = poseSize(dimension);
    const starts = Array.from(ids, (_, i) => rapierPose([...poses.subarray(i * size, (i + 1) * size)]));
    const bodies = starts.map(({ position: { x, y, z }, rotation }) =>
      engine.createRigidBody(
        R.RigidBodyDesc.kinematicPositionBased()
          .setCanSleep(false)
          .setTranslation(x, y, z)
          .setRotation(rotation),
      ),
    );
    const colliders = bodies.map((body, i) => engine.createCollider(described[ids[i]], body));

    const { position, rotation } = starts[0];
    const step = (): number => {
      for (let i = 0, at = 0; i < count; i++, at += size) {
        position.x = poses[at];
        position.y = poses[at + 1];
        if (dimension === 3) {
          position.z = poses[at + 2];
          rotation.x = poses[at + 3];
          rotation.y = poses[at + 4];
          rotation.z = poses[at + 5];
          rotation.w = poses[at + 6];
        }
        const turn = dimension === 3 ? rotation : (poses[at + 2] as unknown as Rotation);
        if (next) {
          bodies[i].setNextKinematicTranslation(position);
          bodies[i].setNextKinematicRotation(turn);
        } else {
          bodies[i].setTranslation(position, false);
          bodies[i].setRotation(turn, false);
        }
      }
      engine.step();
      return readsBack ? read() : NaN;
    };

    const normal = { ...position };
    let found = 0;
    let current = colliders[0];
    const onManifold = (manifold: TempContactManifold): void => {
      let deepest = 0;
      for (let k = manifold.numContacts(); k--;) deepest = Math.min(deepest, manifold.contactDist(k));
      if (deepest < 0) writeAnswer(out, found++, -deepest, manifold.normal(normal));
    };
    const onPair = (other: Collider): void => {
      if (other.handle > current.handle) engine.contactPair(current, other, onManifold);
    };
    const read = (): number => {
      found = 0;
      for (let i = 0; i < count; i++) engine.contactPairsWith((current = colliders[i]), onPair);
      return found;
    };
    return Object.assign(step, { lags: next, readBack: readsBack ? undefined : read });
  };

function rows(plain: Build, simd: Build, fastest: Build): Record<string, SetUp<WorldScene>> {
  return {
    [plain]: world(plain),
    [simd]: world(simd),
    [`${fastest} next`]: world(fastest, { next: true }),
    [`${fastest} next (no readback)`]: world(fastest, { next: true, readsBack: false }),
  };
}

const rows3d = rows('rapier3d', 'rapier3d-simd', 'rapier3d-simd');
const rows2d = rows('rapier2d', 'rapier2d-simd', 'rapier2d');

export const contenders: Contenders = {
  world3d: rows3d,
  manifolds3d: rows3d,
  world2d: rows2d,
  manifolds2d: rows2d,
};
