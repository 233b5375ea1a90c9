// Builds a mesh by the steps of the broad phase's buckets.ts, as `triangleMesh` does, but with the sorting and the
// buckets shared among a crew.
import {
  buildBucket,
  buildInBuckets,
  type Cuts,
  joinBuckets,
  MAX_UNCUT,
  planCuts,
  sortIntoBuckets,
  type Tree,
} from '@carom/broad-phase/internal';
import type { TriangleMeshOptions } from '@carom/concave';
import {
  boundsOf,
  type BuiltMesh,
  completeMesh,
  draftMesh,
  type MeshData,
  TriangleBoxes,
} from '@carom/concave/internal/3d';
import { allocate, countShared, share } from '../memory.js';
import type { Crew, Progress } from './crew.js';

export interface MeshTasks {
  openMesh(data: MeshData, origin: Float64Array, cuts: Cuts): void;
  measure(): Float64Array;
  sort(start: number, end: number): Uint32Array[];
  build(ids: Uint32Array, leafSize: number): Tree;
}

/** Each worker sorts about this many ranges of triangles. */
const RANGES_PER_WORKER = 12;

/** About what fraction of the time has gone when each stage ends. A solid spends most of it finding its shells. */
const SURFACE_STAGES = { read: 0.05, sorted: 0.25, built: 0.95 };
const SOLID_STAGES = { read: 0.75, sorted: 0.8, built: 0.95 };

export function createMeshTasks(): MeshTasks {
  let mesh: { data: MeshData; triangles: TriangleBoxes; cuts: Cuts };
  return {
    openMesh: (data, origin, cuts) =>
      void (mesh = { data, triangles: new TriangleBoxes(data, origin), cuts }),
    measure: () => boundsOf(mesh.data),
    sort: (start, end) => sortIntoBuckets(mesh.triangles, mesh.cuts, start, end),
    build: (ids, leafSize) => buildBucket(mesh.triangles, ids, leafSize),
  };
}

/** Takes the arrays of `options` for its own. */
export async function buildMesh(
  crew: Crew<MeshTasks>,
  options: TriangleMeshOptions,
  progress: Progress,
): Promise<BuiltMesh> {
  const { read, sorted, built } = options.solid ? SOLID_STAGES : SURFACE_STAGES;
  const draft = draftMesh(options, true);
  const { data, tree } = draft;
  const triangles = new TriangleBoxes(data, tree.origin);
  const { count } = triangles;
  progress.reach(read);
  if (count <= MAX_UNCUT) {
    buildInBuckets(tree, triangles);
    progress.reach(built);
    return completeMesh(draft);
  }

  const cuts = planCuts(triangles);
  const shared = crew.helpers.length > 0 ? share(data) : data;
  // A helper's tasks come in order, so nobody waits for one that is slow to take in the mesh.
  const opened = crew.all((member) => member.openMesh(shared, tree.origin, cuts));

  const rangeCount = RANGES_PER_WORKER * (crew.helpers.length + 1);
  const startOf = (range: number): number => Math.floor((range * count) / rangeCount);
  const sorting = crew.map(
    rangeCount,
    (member, range) => member.sort(startOf(range), startOf(range + 1)),
    progress.between(read, sorted),
  );
  const [ranges] = await Promise.all([sorting, opened]);

  // The largest go first, so that all end at about the same time.
  const buckets = ranges[0].map((_, index) => ({ index, pieces: ranges.map((range) => range[index]) }));
  buckets.sort((a, b) => sizeOf(b.pieces) - sizeOf(a.pieces));
  const subtrees: Tree[] = [];
  await crew.map(
    buckets.length,
    async (member, turn) => {
      const { index, pieces } = buckets[turn];
      subtrees[index] = await member.build(concatenate(pieces), tree.leafSize);
    },
    progress.between(sorted, built),
  );
  // Joining takes one thread, so this is kept for a helper to do meanwhile.
  const bounds = (crew.helpers[0] ?? crew.own).measure();
  joinBuckets(tree, subtrees, allocate);
  countShared(tree);
  return completeMesh(draft, await bounds);
}

function sizeOf(pieces: readonly Uint32Array[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

function concatenate(pieces: readonly Uint32Array[]): Uint32Array {
  const whole = new Uint32Array(sizeOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
