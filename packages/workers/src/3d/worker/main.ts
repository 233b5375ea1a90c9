// What a worker runs. It either leads a call, or helps the one that does. Large arrays pass between the workers
// directly, so that the calling thread handles only the input and the result.
import type { TriangleMeshOptions } from '@carom/concave';
import type { BuiltMesh } from '@carom/concave/internal/3d';
import type { DecomposeOptions } from '@carom/decompose';
import { decomposeWithProgress } from '@carom/decompose/internal/3d';
import { link } from '../link.js';
import { type ChannelPort, parentPort } from '../platform.js';
import { Crew, help, Progress } from './crew.js';
import { buildMesh, createMeshTasks } from './mesh.js';
import { castBatch, createRayTasks, type RayBatch, type RayResults } from './rays.js';
import { type Delivery, forgetShape } from './shapes.js';

export interface CallerFunctions {
  report(fraction: number): void;
}

export interface WorkerFunctions {
  buildMesh(helpers: ChannelPort[], options: TriangleMeshOptions): Promise<BuiltMesh>;
  castRays(helpers: ChannelPort[], deliveries: Delivery[], batch: RayBatch): Promise<RayResults>;
  /** Returns the compound's JSON. */
  decompose(options: DecomposeOptions): unknown;
  help(leader: ChannelPort): void;
  forgetShape(id: number): void;
}

const functions: WorkerFunctions = {
  buildMesh: (helpers, options) =>
    Crew.run(helpers, createMeshTasks(), (crew) => buildMesh(crew, options, startProgress())),
  castRays: (helpers, deliveries, batch) =>
    Crew.run(helpers, createRayTasks(), (crew) => castBatch(crew, deliveries, batch, startProgress())),
  decompose(options) {
    const progress = startProgress();
    const shape = decomposeWithProgress(options, (fraction) => progress.reach(fraction));
    return (shape as unknown as { toJSON(): unknown }).toJSON();
  },
  help: (leader) => help(leader, { ...createMeshTasks(), ...createRayTasks() }),
  forgetShape,
};

const caller = link<CallerFunctions>(parentPort(), functions, true);

function startProgress(): Progress {
  return new Progress(caller.report);
}
