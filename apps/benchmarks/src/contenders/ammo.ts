/// <reference types="ammojs-typed/ambient" />
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { triples } from '../glue/values.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { ShapeSpec } from '../scenes/shapes.js';
import type { Contenders, SetUp } from './contender.js';

type Api = typeof Ammo & { wrapPointer<T>(pointer: unknown, type: abstract new () => T): T };

function loadAmmo(): Promise<Api> {
  const require = createRequire(import.meta.url);
  const start = require('ammojs-typed/wasm') as (options: { wasmBinary: Buffer }) => Promise<Api>;
  return start.call({}, { wasmBinary: readFileSync(require.resolve('ammojs-typed/ammo.wasm.wasm')) });
}

/** A margin of 0 makes the geometry the same as everyone else's. */
function makeShape(A: Api, spec: ShapeSpec): Ammo.btCollisionShape {
  const sharp = <Shape extends Ammo.btCollisionShape>(shape: Shape): Shape => {
    shape.setMargin(0);
    return shape;
  };
  if (spec.type === 'capsule') return new A.btCapsuleShape(spec.radius, 2 * spec.halfHeight);
  if (spec.type === 'box') return sharp(new A.btBoxShape(new A.btVector3(...spec.half)));
  if (spec.type === 'cone') return sharp(new A.btConeShape(spec.radius, 2 * spec.halfHeight));
  if (spec.type === 'cylinder') {
    return sharp(new A.btCylinderShape(new A.btVector3(spec.radius, spec.halfHeight, spec.radius)));
  }
  const hull = sharp(new A.btConvexHullShape());
  const points = triples('points' in spec ? spec.points : []);
  points.forEach((point, i) => hull.addPoint(new A.btVector3(...point), i === points.length - 1));
  return hull;
}

/** `contactPairTest` is its only pair query. */
const ammo: SetUp<NarrowScene> = async (scene) => {
  if (scene.query !== 'contact') return undefined;
  const A = await loadAmmo();
  const { ops, out } = scene;
  const config = new A.btDefaultCollisionConfiguration();
  const world = new A.btDiscreteDynamicsWorld(
    new A.btCollisionDispatcher(config),
    new A.btDbvtBroadphase(),
    new A.btSequentialImpulseConstraintSolver(),
    config,
  );
  const shapes = scene.shapes.map((spec) => makeShape(A, spec));
  const sets = posed(scene, (id, [x, y, z, qx, qy, qz, qw]) => {
    const object = new A.btGhostObject();
    object.setCollisionShape(shapes[id]);
    object.setWorldTransform(new A.btTransform(new A.btQuaternion(qx, qy, qz, qw), new A.btVector3(x, y, z)));
    return object;
  });

  let at = 0;
  const callback = new A.ConcreteContactResultCallback();
  callback.addSingleResult = (pointer) => {
    const point = A.wrapPointer(pointer, A.btManifoldPoint);
    const depth = -point.getDistance();
    if (depth > out[at]) {
      const normal = point.get_m_normalWorldOnB();
      out[at] = depth;
      out[at + 1] = normal.x();
      out[at + 2] = normal.y();
      out[at + 3] = normal.z();
    }
    return 0;
  };
  return () => {
    const objects = sets[scene.set];
    let hits = 0;
    for (let i = 0; i < ops; i++) {
      at = 4 * i;
      world.contactPairTest(objects[2 * i], objects[2 * i + 1], callback as never);
      if (out[at] > 0) hits++;
    }
    return hits;
  };
};

export const contenders: Contenders = { narrow3d: { ammo } };
