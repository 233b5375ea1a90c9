// Casts a batch of rays, with runs of them shared among a crew.
import type { RayOptions, ReadonlyPose } from '@carom/core';
import { castRays } from '@carom/queries';
import type { Crew, Progress } from './crew.js';
import { type Delivery, receiveShapes, shapeOf } from './shapes.js';

export type Rays = Float32Array | Float64Array;

export interface RayBatch {
  readonly rays: Rays;
  readonly shapeId: number;
  readonly pose: ReadonlyPose;
  readonly options: RayOptions;
}

export interface RayResults {
  readonly times: Float64Array;
  readonly parts: Int32Array;
  readonly hits: number;
}

export interface RayTasks {
  receiveShapes(deliveries: readonly Delivery[]): void;
  cast(batch: RayBatch): RayResults;
}

export const RAY_SIZE = 6;

/** A few milliseconds of work on a mesh, which outweighs the messages. */
export const RAYS_PER_TASK = 4096;

export function createRayTasks(): RayTasks {
  return { receiveShapes, cast };
}

function cast({ rays, shapeId, pose, options }: RayBatch): RayResults {
  const times = new Float64Array(rays.length / RAY_SIZE);
  const parts = new Int32Array(times.length);
  return {
    times,
    parts,
    hits: castRays(times, rays, shapeOf(shapeId), pose, { ...options, outParts: parts }),
  };
}

export async function castBatch(
  crew: Crew<RayTasks>,
  deliveries: readonly Delivery[],
  batch: RayBatch,
  progress: Progress,
): Promise<RayResults> {
  if (deliveries.length > 0) await crew.all((member) => member.receiveShapes(deliveries));
  const times = new Float64Array(batch.rays.length / RAY_SIZE);
  const parts = new Int32Array(times.length);
  let hits = 0;
  try {
    await crew.map(
      Math.ceil(times.length / RAYS_PER_TASK),
      async (member, task) => {
        const first = task * RAYS_PER_TASK;
        const rays = batch.rays.slice(RAY_SIZE * first, RAY_SIZE * (first + RAYS_PER_TASK));
        const run = await member.cast({ ...batch, rays });
        times.set(run.times, first);
        parts.set(run.parts, first);
        hits += run.hits;
      },
      progress.between(0, 1),
    );
  } catch (error) {
    // A bad ray's error gives its place in its run. Casting them all here gives the first, by its place in the batch.
    cast(batch);
    throw error;
  }
  return { times, parts, hits };
}
