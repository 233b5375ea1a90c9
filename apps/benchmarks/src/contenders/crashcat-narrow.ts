import type { Support, SupportFunctionMode } from 'crashcat';
import { type Api, collideWith, DepthCollector, loadCrashcat, makeShape } from '../glue/crashcat.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import { conjugate, multiply, rotate, sub } from '../scenes/vectors.js';
import type { Contenders, SetUp } from './contender.js';

type Triple = [number, number, number];

/** It has no cone. */
const canTake = ({ shapes }: NarrowScene): boolean => shapes.every(({ type }) => type !== 'cone');

const collideShapes: SetUp<NarrowScene> = async (scene) => {
  if (scene.query !== 'contact' || !canTake(scene)) return undefined;
  const api = await loadCrashcat();
  const { ops, ids } = scene;
  const shapes = scene.shapes.map((spec) => makeShape(api, spec));
  const collector = new DepthCollector(scene.out);
  const collide = collideWith(api, collector);
  return () => {
    const poses = scene.poses[scene.set];
    collector.hits = 0;
    for (let i = 0; i < ops; i++) {
      collector.index = i;
      collide(shapes[ids[2 * i]], 14 * i, shapes[ids[2 * i + 1]], 14 * i + 7, poses);
    }
    return collector.hits;
  };
};

function makeSupports(api: Api, scene: NarrowScene, mode: SupportFunctionMode): Support[] {
  return scene.shapes.map((spec, id) => {
    const shape = makeShape(api, spec);
    const support = api.createSupport();
    if (shape.type === api.ShapeType.BOX) api.setBoxSupport(support, shape, mode, [1, 1, 1]);
    if (shape.type === api.ShapeType.CAPSULE) api.setCapsuleSupport(support, shape, mode, [1, 1, 1]);
    if (shape.type === api.ShapeType.CONVEX_HULL) api.setHullSupport(support, shape, mode, [1, 1, 1]);
    support.hasTransform = id >= scene.shapes.length / 2;
    return support;
  });
}

/** For each pose set and pair, B's matrix in A's frame, worked out before timing. */
function relativeMatrices(scene: NarrowScene): Support['transform'][][] {
  return posed(scene, (_, pose) => pose).map((poses) =>
    Array.from({ length: scene.ops }, (_, i) => {
      const [a, b] = [poses[2 * i], poses[2 * i + 1]];
      const inverse = conjugate(a.slice(3));
      const q = multiply(inverse, b.slice(3));
      const axes = [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ].flatMap((axis) => [...rotate(q, axis), 0]);
      return [...axes, ...rotate(inverse, sub(b, a)), 1] as Support['transform'];
    }),
  );
}

/** Its exported GJK and EPA steps. A warm start is from last frame's axis. Normals stay in A's frame. */
const gjk =
  (isWarm: boolean): SetUp<NarrowScene> =>
  async (scene) => {
    if (!canTake(scene)) return undefined;
    const api = await loadCrashcat();
    const { ops, ids, out, query } = scene;
    const { gjkClosestPoints, penetrationDepthStepGJK, penetrationDepthStepEPA } = api;
    const { NOT_COLLIDING, INDETERMINATE } = api.PenetrationDepthStatus;
    const cores = makeSupports(api, scene, api.SupportFunctionMode.EXCLUDE_CONVEX_RADIUS);
    const wholes = makeSupports(api, scene, api.SupportFunctionMode.INCLUDE_CONVEX_RADIUS);
    const sets = relativeMatrices(scene);
    const lastAxes = sets[0].map((matrix): Triple => [matrix[12], matrix[13], matrix[14]]);
    const coldAxis: Triple = [0.5, 0.5, 0.5];
    const closest = api.createGjkClosestPoints();
    const depth = api.createPenetrationDepth();
    const simplex = api.createSimplex();
    const copy = (to: Triple, from: ArrayLike<number>, at = 0): void => {
      to[0] = from[at];
      to[1] = from[at + 1];
      to[2] = from[at + 2];
    };
    const keep = (axis: Triple, v: Triple): void => {
      if (isWarm && v[0] * v[0] + v[1] * v[1] + v[2] * v[2] > 1e-10) copy(axis, v);
    };

    return () => {
      const matrices = sets[scene.set];
      let hits = 0;
      for (let i = 0; i < ops; i++) {
        const a = cores[ids[2 * i]];
        const b = cores[ids[2 * i + 1]];
        const axis = isWarm ? lastAxes[i] : coldAxis;
        const radius = a.convexRadius + b.convexRadius;
        b.transform = matrices[i];
        if (!isWarm) copy(axis, b.transform, 12);
        if (query !== 'contact') {
          gjkClosestPoints(closest, a, b, 1e-4, axis, query === 'boolean' ? radius * radius : 1e9);
          keep(axis, closest.penetrationAxis);
          if (query === 'boolean' && closest.squaredDistance > radius * radius) continue;
          out[4 * i] = query === 'boolean' ? 1 : Math.sqrt(closest.squaredDistance) - radius;
          hits++;
          continue;
        }
        copy(depth.penetrationAxis, axis);
        penetrationDepthStepGJK(depth, simplex, a, b, a.convexRadius, b.convexRadius, axis, 1e-4);
        if (depth.status === INDETERMINATE) {
          const wholeB = wholes[ids[2 * i + 1]];
          wholeB.transform = b.transform;
          if (!penetrationDepthStepEPA(depth, wholes[ids[2 * i]], wholeB, 1e-4, simplex)) continue;
        }
        keep(axis, depth.penetrationAxis);
        if (depth.status === NOT_COLLIDING) continue;
        const x = depth.pointA[0] - depth.pointB[0];
        const y = depth.pointA[1] - depth.pointB[1];
        const z = depth.pointA[2] - depth.pointB[2];
        out[4 * i] = Math.sqrt(x * x + y * y + z * z);
        for (let k = 0; k < 3; k++) out[4 * i + 1 + k] = depth.penetrationAxis[k];
        hits++;
      }
      return hits;
    };
  };

export const contenders: Contenders = {
  narrow3d: {
    'crashcat collideShape': collideShapes,
    'crashcat gjk': gjk(false),
    'crashcat gjk (warm)': gjk(true),
  },
};
