import '../glue/web-worker.js';
import { triangleMesh } from '@carom/concave';
import { createPool } from '@carom/workers';
import { BufferAttribute, BufferGeometry } from 'three';
import { SAH } from 'three-mesh-bvh';
import { ParallelMeshBVHWorker } from 'three-mesh-bvh/worker';
import { dragon, type Triangles } from '../scenes/mesh.js';
import type { Figure } from '../targets.js';

const WORKERS = 2;
const DRAGONS = 10;

/** Dragons that crowd one another on a spiral, as one mesh of 2,025,200 triangles. */
function herd(): Triangles {
  const one = dragon();
  const positions = new Float32Array(DRAGONS * one.positions.length);
  const indices = new Uint32Array(DRAGONS * one.indices.length);
  for (let i = 0; i < DRAGONS; i++) {
    const shift = [12 * Math.cos(i), 2 * i, 12 * Math.sin(i)];
    const first = i * one.positions.length;
    positions.set(
      one.positions.map((x, at) => x + shift[at % 3]),
      first,
    );
    indices.set(
      one.indices.map((vertex) => vertex + first / 3),
      i * one.indices.length,
    );
  }
  return { positions, indices };
}

/** The wall time of a call, and how long it keeps this thread's event loop busy. */
async function timed(call: () => unknown): Promise<{ wall: number; busy: number }> {
  const before = performance.eventLoopUtilization();
  await call();
  const { active, idle } = performance.eventLoopUtilization(before);
  return { wall: active + idle, busy: active };
}

/** The best of some rounds, taken in turns. It needs two idle cores. */
export async function parallel(rounds: number): Promise<Figure[]> {
  const mesh = herd();
  const pool = createPool({ workers: WORKERS });
  const peer = Object.assign(new ParallelMeshBVHWorker(), { maxWorkerCount: WORKERS });
  let [alone, pooled, busy, theirs] = [Infinity, Infinity, Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    // Its build reorders the indices.
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(mesh.positions, 3))
      .setIndex(new BufferAttribute(mesh.indices.slice(), 1));
    theirs = Math.min(theirs, (await timed(() => peer.generate(geometry, { strategy: SAH }))).wall);
    alone = Math.min(alone, (await timed(() => triangleMesh(mesh))).wall);
    const times = await timed(() => pool.triangleMesh(mesh));
    pooled = Math.min(pooled, times.wall);
    busy = Math.min(busy, times.busy);
  }
  peer.dispose();
  await pool.close();
  return [
    { label: 'Two million triangles on one thread', value: alone, unit: 'ms' },
    { label: 'On two workers', value: pooled, unit: 'ms' },
    { label: "On two of three-mesh-bvh's workers, by SAH", value: theirs, unit: 'ms' },
    { label: 'Lead over one thread', value: alone / pooled, unit: '×', atLeast: 1.5 },
    { label: 'Lead over three-mesh-bvh', value: theirs / pooled, unit: '×', atLeast: 3 },
    {
      label: "The calling thread's busy time, beside one thread's build",
      value: (100 * busy) / alone,
      unit: '%',
      atMost: 10,
    },
  ];
}
