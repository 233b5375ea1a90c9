// One contender on one workload. It sets up, warms up, then answers the parent's requests.
import { GCProfiler } from 'node:v8';
import type { SetUp } from '../contenders/contender.js';
import { loadContenders } from '../contenders/index.js';
import type { Scene } from '../scenes/scene.js';
import { EXTRAS, RACES } from '../workloads.js';
import { now } from './clock.js';
import { heldBytes } from './memory.js';
import type { Check, Entry, Footprint, Request, Round } from './messages.js';

const CHECKED_FRAMES = 64;

/** A whole cycle of the scenes' motion, after which every buffer has reached its size. */
const SETTLING_FRAMES = 240;

const entry = JSON.parse(process.argv[2]) as Entry;
const workload = RACES.get(entry.workload) ?? EXTRAS.get(entry.workload);
if (!workload) throw new Error(`There is no workload ${entry.workload}.`);
const scene = workload.makeScene();
const setUp = (await loadContenders(entry.file))[workload.family]?.[entry.name] as SetUp<Scene>;
// The packages' code is no part of what an item takes.
if (entry.file.startsWith('carom'))
  await Promise.all(
    ['world', 'broad-phase', 'shapes']
      .flatMap((name) => [`@carom/${name}`, `@carom/${name}/2d`])
      .map((entry) => import(entry)),
  );
const bytesBefore = heldBytes();
const run = await setUp(scene);
const checks: Check[] = [];
let frame = 0;

function timeRound(needsMore: (ms: number, frames: number) => boolean): Round | undefined {
  if (!run) return undefined;
  const ops = run.ops ?? scene.ops;
  let ms = 0;
  let frames = 0;
  do {
    scene.step();
    const start = now();
    const written = run();
    ms += now() - start;
    frames++;
    if (checks.length < CHECKED_FRAMES && !(run.lags && frame++ === 0)) {
      const count = run.readBack?.() ?? written;
      checks.push({ count, ...scene.digest(count, ops) });
    }
    run.cleanUp?.();
  } while (needsMore(ms, frames));
  return { ms: ms / frames, frames, ops, checks, isReference: run.isReference ?? false };
}

function runFrames(frames: number): void {
  for (let i = 0; i < frames; i++) {
    scene.step();
    run?.();
  }
}

function measureFootprint(frames: number): Footprint {
  runFrames(Math.min(frames, SETTLING_FRAMES));
  const bytes = heldBytes() - bytesBefore;
  const profiler = new GCProfiler();
  profiler.start();
  runFrames(frames);
  return { bytes, collections: profiler.stop().statistics.length };
}

process.on('disconnect', () => process.exit());
process.on('message', (request: Request) => {
  const reply =
    request.kind === 'round' ? timeRound((ms) => ms < request.ms) : measureFootprint(request.frames);
  process.send?.({ reply });
});
// Long enough for the JIT to settle, and for fattened boxes to start escaping at their steady rate.
process.send?.({ reply: timeRound((ms, frames) => ms < 300 || (frames < 12 && ms < 1200)) });
