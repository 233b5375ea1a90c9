// Finds every contact among 10,000 moving bodies: `npm start`, or `npm start -- model.obj`.
import { basename, resolve } from 'node:path';
import { usesSimd } from '@carom/broad-phase';
import { type Model, type PreciseModel, resized } from '@carom/model-loader';
import { readModelFile } from '@carom/model-loader/node';
import { bunny, teapot } from '@carom/model-loader/samples';
import { box, capsule, type ConvexShape, hull, sphere } from '@carom/shapes';
import { World } from '@carom/world';
import { compareWithBruteForce } from './brute-force.js';
import { Swarm } from './swarm.js';
import { TimedHash } from './timed-hash.js';

const BODIES = 10_000;
const WARM_UP_FRAMES = 60;
const FRAMES = 120;

type NamedModel = [name: string, model: Model | PreciseModel];

const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
const print = (label: string, value: string): void => console.log(`  ${label.padEnd(22)}${value}`);

async function loadModels(paths: string[]): Promise<NamedModel[]> {
  if (paths.length === 0) return Object.entries({ 'Stanford bunny': bunny, 'Utah teapot': teapot });
  // Scripts run in the root of the project; the launcher tells where the user was.
  const folder = process.env.CAROM_CWD ?? '.';
  return Promise.all(paths.map(async (path) => [basename(path), await readModelFile(resolve(folder, path))]));
}

function makeShapes(models: NamedModel[]): ConvexShape[] {
  console.log('Shapes: spheres, boxes, capsules and the convex hulls of');
  const hulls = models.map(([name, model]) => {
    const shape = hull({ points: resized(model, 1.3).positions });
    const vertices = (shape.polytope?.vertices.length ?? 0) / 3;
    print(`${name} `, `${whole(model.positions.length / 3)} points, ${whole(vertices)} on the hull`);
    return shape;
  });
  const primitives = [
    sphere({ radius: 0.5 }),
    box({ halfExtents: [0.6, 0.4, 0.5] }),
    capsule({ radius: 0.3, halfHeight: 0.4 }),
  ];
  return [...primitives, ...hulls];
}

function run(shapes: ConvexShape[]): boolean {
  const swarm = new Swarm(BODIES);
  const broadPhase = new TimedHash();
  const world = new World({ broadPhase });
  for (let id = 0; id < BODIES; id++)
    world.add({ id, shape: shapes[id % shapes.length], pose: swarm.poseOf(id) });

  const totals = { pairs: 0, contacts: 0, bounds: 0, broad: 0, narrow: 0 };
  for (let frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
    swarm.step();
    const start = performance.now();
    world.setPoses(swarm.poses);
    const contacts = world.update();
    const end = performance.now();
    const { ms, pairsEnd, pairCount } = broadPhase.takeReading();
    if (frame < 0) continue;
    totals.pairs += pairCount;
    totals.contacts += contacts.length;
    totals.bounds += pairsEnd - start - ms;
    totals.broad += ms;
    totals.narrow += end - pairsEnd;
  }

  const perFrame = (total: number): string => `${(total / FRAMES).toFixed(2)} ms`;
  console.log(`\nMean of ${FRAMES} frames, in which every body moves and turns:`);
  print('bodies', whole(world.size));
  print('candidate pairs', whole(totals.pairs / FRAMES));
  print('contacts', whole(totals.contacts / FRAMES));
  print('poses and bounds', perFrame(totals.bounds));
  print('broad phase', perFrame(totals.broad));
  print('narrow phase, events', perFrame(totals.narrow));
  print('whole frame', perFrame(totals.bounds + totals.broad + totals.narrow));
  print('code path', usesSimd() ? 'WebAssembly SIMD' : 'TypeScript (no WebAssembly SIMD here)');

  const { expected, differences } = compareWithBruteForce(world, world.update());
  const verdict = differences === 0 ? 'the same pairs and depths' : `${differences} DIFFER`;
  console.log(`\nLast frame against brute force over all ${whole((BODIES * (BODIES - 1)) / 2)} pairs:`);
  console.log(`  ${whole(expected)} contacts, ${verdict}`);
  return differences === 0;
}

try {
  process.exitCode = run(makeShapes(await loadModels(process.argv.slice(2)))) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
