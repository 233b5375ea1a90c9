import { createRequire } from 'node:module';
import type * as Check2d from 'check2d';
import { pairsByQuery, tightOverlap } from '../glue/pairs.js';
import { outline, writeAnswer } from '../glue/values.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ShapeSpec } from '../scenes/shapes.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

const { System } = createRequire(import.meta.url)('check2d') as typeof Check2d;

function addBody(
  system: Check2d.System,
  spec: ShapeSpec,
  [x, y, angle]: Iterable<number>,
  padding: number,
): Check2d.Body {
  return spec.type === 'circle'
    ? system.createCircle({ x, y }, spec.radius, { padding })
    : system.createPolygon({ x, y }, outline(spec), { angle, padding });
}

const pairs: SetUp<PairsScene> = (scene) => {
  const { count, boxes, moved } = scene;
  // It takes several seconds a frame on more.
  if (moved.length > 10_000) return undefined;
  const system = new System();
  const overlap = tightOverlap(scene);
  const bodies = Array.from({ length: count }, (_, i) => {
    const [x, y, maxX, maxY] = boxes.subarray(4 * i, 4 * i + 4);
    return Object.assign(system.createBox({ x, y }, maxX - x, maxY - y, { padding: 0.2 }), { userData: i });
  });
  const list = pairsByQuery(scene, (i, visit) => {
    for (const { userData } of system.search(bodies[i].bbox)) if (overlap(i, userData)) visit(userData);
  });
  return () => {
    for (let m = 0; m < moved.length; m++)
      bodies[moved[m]].setPosition(boxes[4 * moved[m]], boxes[4 * moved[m] + 1]);
    return list();
  };
};

const narrow: SetUp<NarrowScene> = (scene) => {
  const system = new System();
  const { response } = system;
  const sets = posed(scene, (id, pose) => addBody(system, scene.shapes[id], pose, 0));
  return () => {
    const all = sets[scene.set];
    let hits = 0;
    for (let i = 0; i < scene.ops; i++) {
      if (!system.checkCollision(all[2 * i + 1], all[2 * i])) continue;
      writeAnswer(scene.out, i, response.overlap, response.overlapN);
      hits++;
    }
    return hits;
  };
};

/** `checkAll` tests each pair twice, so this asks with `search`, and tests each once. */
const bodies: SetUp<WorldScene> = ({ count, ids, poses, shapes, out }) => {
  const system = new System();
  const { response } = system;
  const all = Array.from(ids, (id, i) =>
    Object.assign(addBody(system, shapes[id], poses.subarray(3 * i, 3 * i + 3), 0.3), { userData: i }),
  );
  const run = (): number => {
    for (let i = 0; i < count; i++) {
      if (shapes[ids[i]].type !== 'circle') all[i].setAngle(poses[3 * i + 2], false);
      all[i].setPosition(poses[3 * i], poses[3 * i + 1]);
    }
    let found = 0;
    for (let i = 0; i < count; i++) {
      for (const other of system.search(all[i].bbox)) {
        if (other.userData > i && system.checkCollision(all[i], other)) {
          writeAnswer(out, found++, response.overlap, response.overlapN);
        }
      }
    }
    return found;
  };
  return Object.assign(run, { isReference: true });
};

export const contenders: Contenders = {
  pairs2d: { check2d: pairs },
  narrow2d: { check2d: narrow },
  world2d: { check2d: bodies },
  manifolds2d: { 'check2d (no manifolds)': bodies },
};
