// The pool's calls, on the calling thread. Each checks what can be checked in O(1), copies its input once, and leaves
// the rest to the worker that leads it.
import { MAX_UNCUT } from '@carom/broad-phase/internal';
import {
  type MeshGeometry,
  shapeFromJSON,
  type TriangleMesh,
  type TriangleMeshOptions,
} from '@carom/concave';
import { checkMeshOptions, meshOf, readMesh } from '@carom/concave/internal/3d';
import type { CompositeShape, RayOptions, ReadonlyPose, Shape, WritableNumbers } from '@carom/core';
import type { DecomposeOptions } from '@carom/decompose';
import { readSettings } from '@carom/decompose/internal/3d';
import { checkKeys, checkLimit, countPoints, invalid, isList } from '@carom/math/internal';
import { castRays, type RaysOptions } from '@carom/queries';
import { CALL_KEYS, type CallOptions, readCallOptions } from './call-options.js';
import { isTypedArray, snapshot } from './memory.js';
import { canShareMemory, countCores } from './platform.js';
import { Scheduler } from './scheduler.js';
import { ShapeLedger } from './shape-ledger.js';
import { RAY_SIZE, RAYS_PER_TASK, type Rays } from './worker/rays.js';

/** What {@link createPool} takes. */
export interface PoolOptions {
  /** How many workers to run, from 1 to 256; by default one for each core, up to 8. */
  readonly workers?: number | undefined;
}

/**
 * What a pool's `castRays` takes: the options of `castRays`, and those of every call.
 *
 * @example
 * ```ts
 * import { createPose, sphere } from '@carom/shapes';
 * import { createPool } from '@carom/workers';
 *
 * const pool = createPool({ workers: 2 });
 * const times = new Float64Array(1);
 * const signal = AbortSignal.timeout(60_000);
 * await pool.castRays(times, [-5, 0, 0, 1, 0, 0], sphere({ radius: 1 }), createPose(), { maxTime: 10, signal });
 * console.log(times[0]); // 4
 * await pool.close();
 * ```
 */
export interface PoolRaysOptions extends RaysOptions, CallOptions {}

/**
 * Workers that answer as the calls of the same names do, and reject with the same errors. A call copies its input
 * before it returns, so arrays and shapes may be changed at once, and nothing is ever detached.
 */
export interface Pool {
  /** How many workers it runs. */
  readonly workers: number;
  /** Makes the very mesh that `triangleMesh` would, with its tree built across the workers. */
  triangleMesh(options: TriangleMeshOptions, callOptions?: CallOptions): Promise<TriangleMesh>;
  /**
   * Casts a batch of rays at a built-in shape, across the workers, and resolves to how many hit. `outTimes` and
   * `outParts` are written at the end. The workers keep the shape until it changes or is collected.
   */
  castRays(
    outTimes: WritableNumbers,
    rays: ArrayLike<number>,
    shape: Shape,
    pose: ReadonlyPose,
    options?: PoolRaysOptions,
  ): Promise<number>;
  /** Makes the compound that `decompose` would, on one worker. */
  decompose(options: DecomposeOptions, callOptions?: CallOptions): Promise<CompositeShape>;
  /** Ends the workers. Calls that have not ended, and later ones, reject with `CLOSED`. */
  close(): Promise<void>;
}

const MAX_WORKERS = 256;

/** Beyond this, the steps of a build that one thread must take outweigh the rest. */
const MAX_DEFAULT_WORKERS = 8;

/** Without shared memory, each further worker on a build costs a copy of the mesh. */
const MAX_COPYING_BUILDERS = 4;

const RAYS_KEYS = [...CALL_KEYS, 'maxTime', 'solid', 'touching', 'outParts'] as const;

/**
 * Starts a pool of workers, in Node or in a browser. While it is idle, it does not keep Node running.
 *
 * @example
 * ```ts
 * import { createPool } from '@carom/workers';
 *
 * const pool = createPool();
 * const mesh = await pool.triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] });
 * console.log(mesh.partCount); // 1
 * await pool.close();
 * ```
 */
export function createPool(options: PoolOptions = {}): Pool {
  checkKeys(options, ['workers'], 'options');
  const { workers = Math.min(countCores(), MAX_DEFAULT_WORKERS) } = options;
  if (!Number.isInteger(workers) || workers < 1) throw invalid('workers', 'an integer from 1 up', workers);
  checkLimit(workers, MAX_WORKERS, 'workers');
  const scheduler = new Scheduler(workers);
  const ledger = new ShapeLedger(scheduler.threads);

  return {
    workers,

    async triangleMesh(options, callOptions = {}) {
      scheduler.checkOpen();
      const call = readCallOptions(callOptions, CALL_KEYS, 'callOptions');
      const solid = checkMeshOptions(options);
      const geometry = snapshot(geometryOf(options), scheduler.isFree);
      const builders =
        countTriangles(geometry) <= MAX_UNCUT ? 1 : canShareMemory() ? workers : MAX_COPYING_BUILDERS;
      return meshOf(
        await scheduler.run(builders, call, ({ leader, ports }) =>
          leader.buildMesh(ports, { ...geometry, solid }),
        ),
      );
    },

    async castRays(outTimes, rays, shape, pose, options = {}) {
      scheduler.checkOpen();
      checkRays(outTimes, rays, shape, pose, options);
      const call = readCallOptions(options, RAYS_KEYS, 'options');
      const { maxTime, solid, touching, outParts } = options;
      const parcel = ledger.parcelOf(shape);
      const batch = {
        rays: snapshot((isTypedArray(rays) ? rays : Float64Array.from(rays)) as Rays, scheduler.isFree),
        shapeId: parcel.label.id,
        pose: { position: Array.from(pose.position), rotation: Array.from(pose.rotation) },
        options: { maxTime, solid, touching } satisfies Record<keyof RayOptions, unknown>,
      };
      const wanted = Math.max(Math.ceil(rays.length / RAY_SIZE / RAYS_PER_TASK), 1);
      const { times, parts, hits } = await scheduler.run(wanted, call, ({ threads, leader, ports }) =>
        ledger.deliver(parcel, threads, (deliveries) => leader.castRays(ports, deliveries, batch)),
      );
      write(outTimes, times);
      if (outParts !== undefined) write(outParts, parts);
      return hits;
    },

    async decompose(options, callOptions = {}) {
      scheduler.checkOpen();
      const call = readCallOptions(callOptions, CALL_KEYS, 'callOptions');
      const input = { ...readSettings(options), ...snapshot(geometryOf(options), scheduler.isFree) };
      return shapeFromJSON(
        await scheduler.run(1, call, ({ leader }) => leader.decompose(input)),
      ) as CompositeShape;
    },

    close: () => scheduler.close(),
  };
}

/** The geometry in typed arrays, which may be the caller's. What comes in those is left for a worker to check. */
function geometryOf(options: MeshGeometry): MeshGeometry {
  const { positions, indices, stride, offset } = options;
  countPoints(positions, 3, 'positions', options);
  if (
    isTypedArray(positions) &&
    (indices === undefined || indices === null || (isTypedArray(indices) && indices.length > 0))
  ) {
    return { positions, indices, stride, offset };
  }
  const data = readMesh(options);
  return { positions: data.positions, indices: data.indices };
}

function countTriangles(geometry: MeshGeometry): number {
  return (geometry.indices?.length ?? countPoints(geometry.positions, 3, 'positions', geometry)) / 3;
}

/** Has `castRays` itself refuse what is wrong, short of looking into a typed array. */
function checkRays(
  outTimes: WritableNumbers,
  rays: ArrayLike<number>,
  shape: Shape,
  pose: ReadonlyPose,
  options: RaysOptions,
): void {
  castRays(outTimes, [], shape, pose, options);
  const room = Math.min(outTimes.length, options.outParts?.length ?? Infinity);
  const fits = isList(rays) && rays.length % RAY_SIZE === 0 && rays.length <= RAY_SIZE * room;
  if (!fits || !(isTypedArray(rays) || Array.prototype.every.call(rays, Number.isFinite))) {
    castRays(outTimes, rays, shape, pose, options);
  }
}

function write(out: WritableNumbers, values: Float64Array | Int32Array): void {
  if (isTypedArray(out)) out.set(values);
  else for (let i = 0; i < values.length; i++) out[i] = values[i];
}
