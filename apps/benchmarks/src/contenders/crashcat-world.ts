import type { ContactManifold, RigidBody, RigidBodySettings, World } from 'crashcat';
import { type Api, collideWith, DepthCollector, loadCrashcat, makeShape } from '../glue/crashcat.js';
import { pairsByQuery, type Visit } from '../glue/pairs.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

type Triple = [number, number, number];
type Body = Pick<RigidBodySettings, 'shape' | 'position' | 'quaternion' | 'userData'>;

function createWorld(api: Api): { world: World; add: (body: Body, moves: boolean) => RigidBody } {
  const settings = api.createWorldSettings();
  // Sleepers get a tree of their own.
  const [moving, still] = [0, 1].map(() => api.addObjectLayer(settings, api.addBroadphaseLayer(settings)));
  api.enableCollision(settings, moving, moving);
  settings.gravityEnabled = false;
  settings.sleeping.allowSleeping = false;
  settings.narrowphase.speculativeContactDistance = 0;
  settings.narrowphase.useBodyPairContactCache = false;
  const world = api.createWorld(settings);
  const kinematic = { motionType: api.MotionType.KINEMATIC, collideKinematicVsNonDynamic: true };
  return {
    world,
    add: (body, moves) =>
      api.rigidBody.create(world, { ...body, ...kinematic, objectLayer: moves ? moving : still }),
  };
}

const pairs =
  (byQuery: boolean): SetUp<PairsScene> =>
  async (scene) => {
    const { count, boxes, moved, isMover, out } = scene;
    // Its own pair finder leaves out pairs of two sleepers.
    if (!byQuery && scene.kind === 'sleepy') return undefined;
    const api = await loadCrashcat();
    const { world, add } = createWorld(api);
    const { optimize, intersectAABB } = api.broadphase;
    const { setPosition } = api.rigidBody;
    const centre: Triple = [0.5, 0.5, 0.5];
    const centreOf = (i: number): Triple => {
      for (let axis = 0; axis < 3; axis++) centre[axis] = (boxes[6 * i + axis] + boxes[6 * i + 3 + axis]) / 2;
      return centre;
    };
    const bodies = Array.from({ length: count }, (_, i) => {
      if (i % 1024 === 64) optimize(world.broadphase);
      const half = centreOf(i).map((x, axis) => x - boxes[6 * i + axis]) as Triple;
      const shape = makeShape(api, { type: 'box', half });
      return add({ shape, position: [...centre], quaternion: [0, 0, 0, 1], userData: i }, isMover[i] === 1);
    });
    const update = (): void => {
      for (let m = 0; m < moved.length; m++) setPosition(world, bodies[moved[m]], centreOf(moved[m]), false);
      optimize(world.broadphase);
    };
    // Each call rebuilds one of the two trees.
    update();
    update();

    if (byQuery) {
      let visit: Visit;
      const filter = api.filter.create(world.settings.layers);
      const visitor = {
        shouldExit: false,
        visit: (body: RigidBody): boolean => visit(body.userData as number),
      };
      const list = pairsByQuery(scene, (i, onBox) => {
        visit = onBox;
        intersectAABB(world, bodies[i].aabb, filter, visitor);
      });
      return () => {
        update();
        return list();
      };
    }
    return () => {
      update();
      api.pairs.findCollidingPairs(world, 0, undefined);
      const { collidingPairs, collidingPairCount } = world.pairs;
      for (let k = 0; k < collidingPairCount; k++) {
        out[2 * k] = collidingPairs[3 * k];
        out[2 * k + 1] = collidingPairs[3 * k + 1];
      }
      return collidingPairCount;
    };
  };

/** The engine's whole step with no time passing, or else its two phases alone, without manifolds. */
const bodies =
  (isWholeStep: boolean): SetUp<WorldScene> =>
  async ({ count, ids, poses, shapes: specs, out }) => {
    const api = await loadCrashcat();
    const { world, add } = createWorld(api);
    const { setTransform } = api.rigidBody;
    const shapes = specs.map((spec) => makeShape(api, spec));
    const position: Triple = [0.5, 0.5, 0.5];
    const rotation: [...Triple, number] = [0.5, 0.5, 0.5, 0.5];
    const loadPose = (at: number): void => {
      for (let k = 0; k < 3; k++) position[k] = poses[at + k];
      for (let k = 0; k < 4; k++) rotation[k] = poses[at + 3 + k];
    };
    const all = Array.from(ids, (id, i) => {
      loadPose(7 * i);
      return add(
        { shape: shapes[id], position: [...position], quaternion: [...rotation], userData: i },
        true,
      );
    });

    const collector = new DepthCollector(out);
    const collide = collideWith(api, collector);
    const onContact = (_a: RigidBody, _b: RigidBody, manifold: ContactManifold): void => {
      const at = 4 * collector.hits++;
      out[at] = manifold.penetrationDepth;
      for (let axis = 0; axis < 3; axis++) out[at + 1 + axis] = manifold.worldSpaceNormal[axis];
    };
    const listener = { onContactAdded: onContact, onContactPersisted: onContact };
    const runPhases = (): void => {
      api.broadphase.optimize(world.broadphase);
      api.pairs.findCollidingPairs(world, 0, undefined);
      const { collidingPairs, collidingPairCount } = world.pairs;
      for (let k = 0; k < collidingPairCount; k++) {
        const i = collidingPairs[3 * k];
        const j = collidingPairs[3 * k + 1];
        collector.index = collector.hits;
        collide(all[i].shape, 7 * i, all[j].shape, 7 * j, poses);
      }
    };
    const run = (): number => {
      for (let i = 0; i < count; i++) {
        loadPose(7 * i);
        setTransform(world, all[i], position, rotation, false);
      }
      collector.hits = 0;
      if (isWholeStep) api.updateWorld(world, listener, 0);
      else runPhases();
      return collector.hits;
    };
    return Object.assign(run, { isReference: !isWholeStep });
  };

export const contenders: Contenders = {
  pairs3d: { 'crashcat pairs': pairs(false), 'crashcat query': pairs(true) },
  world3d: { 'crashcat updateWorld': bodies(true), 'crashcat pairs+collide': bodies(false) },
  manifolds3d: { 'crashcat updateWorld': bodies(true), 'crashcat (no manifolds)': bodies(false) },
};
