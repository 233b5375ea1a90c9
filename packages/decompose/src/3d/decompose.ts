// Approximate convex decomposition, after CoACD (Wei, Liu, Ling and Su 2022). Pieces are cut by planes
// until all are within the tolerance, and then neighbours that can share a hull are joined. The triangles themselves
// are cut, with no voxels, so the hulls hold the whole mesh and flat faces stay flat.
import { compound, type CompositeShape, type MeshGeometry } from '@carom/concave';
import { MESH_KEYS } from '@carom/concave/internal/3d';
import { checkBoolean, checkKeys, checkLimit, checkSize, invalid } from '@carom/math/internal';
import { hull } from '@carom/shapes';
import { excessOf, isWithin } from './concavity.js';
import { chooseCut } from './cut.js';
import { mergePieces } from './merge.js';
import { Model } from './model.js';
import { type Piece, splitPiece, wholePiece } from './piece.js';

/** What {@link decompose} takes. */
export interface DecomposeOptions extends MeshGeometry {
  /** How far a hull's surface may be from the mesh, as a share of the diagonal of the mesh's box; 0.02 by default. */
  readonly tolerance?: number | undefined;
  /** The most hulls to make, from 1 to 1,024; 64 by default. It wins where the tolerance needs more. */
  readonly maxHulls?: number | undefined;
  /**
   * Whether to hold the inside too, as a `solid` triangle mesh has it; true by default. Pass false for a vessel whose
   * walls have no thickness, which would count as a solid with a hole.
   */
  readonly solid?: boolean | undefined;
}

const MAX_HULLS = 1024;

/** Cutting goes on to this many times `maxHulls`, and a few more, since merging then undoes the least useful cuts. */
const OVERCUT = 1.5;
const SPARE_CUTS = 4;

/** About this fraction of the time goes to cutting. */
const CUTTING = 0.8;

/** No tolerance is finer than this many slacks, so that rounding cannot make a convex mesh concave. */
const MIN_LIMIT = 16;

/**
 * Makes a compound of convex hulls that holds a mesh and its inside, and keeps its openings: a stand-in that can be a
 * moving body. The mesh may be open, unwelded, wound either way, or made of shells that overlap.
 *
 * @example
 * ```ts
 * import { decompose } from '@carom/decompose';
 *
 * // A floor, and a wall along its edge.
 * const positions = [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1];
 * const indices = [0, 1, 2, 1, 3, 2, 0, 4, 1, 1, 4, 5];
 * console.log(decompose({ positions, indices }).partCount); // 2
 * ```
 */
export function decompose(options: DecomposeOptions): CompositeShape {
  return decomposeWithProgress(options, () => {});
}

/** Checks all but the geometry, and fills in the defaults. */
export function readSettings(options: DecomposeOptions): {
  tolerance: number;
  maxHulls: number;
  solid: boolean;
} {
  checkKeys(options, [...MESH_KEYS, 'tolerance', 'maxHulls'], 'options');
  const { tolerance = 0.02, maxHulls = 64, solid = true } = options;
  checkSize(tolerance, 'tolerance');
  if (!Number.isInteger(maxHulls) || maxHulls < 1)
    throw invalid('maxHulls', 'an integer from 1 up', maxHulls);
  checkLimit(maxHulls, MAX_HULLS, 'hulls');
  return { tolerance, maxHulls, solid: checkBoolean(solid, 'solid') };
}

/** As `decompose`, but tells `onProgress` roughly what fraction of the work is done. */
export function decomposeWithProgress(
  options: DecomposeOptions,
  onProgress: (fraction: number) => void,
): CompositeShape {
  const { tolerance, maxHulls, solid } = readSettings(options);
  const model = new Model(options, solid);

  const limit = Math.max(tolerance * model.diagonal, MIN_LIMIT * model.slack);
  const maxCuts = maxHulls === 1 ? 0 : OVERCUT * maxHulls + SPARE_CUTS;
  const pieces = cutIntoPieces(model, limit, maxCuts, (fraction) => onProgress(CUTTING * fraction));
  const hulls = mergePieces(
    model,
    pieces.map(({ points }) => points),
    limit,
    maxHulls,
  );
  return compound({ children: hulls.map((points) => ({ shape: hull({ points }) })) });
}

/** Cuts the pieces that are too concave, those with the most excess first, in case the cuts run out. */
function cutIntoPieces(
  model: Model,
  limit: number,
  maxCuts: number,
  onProgress: (fraction: number) => void,
): Piece[] {
  const done: Piece[] = [];
  const waiting = [{ piece: wholePiece(model), excess: 0, fraction: 1 }];
  let cuts = 0;
  let fractionDone = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { piece, fraction } = next;
    if (cuts >= maxCuts || isWithin(model, piece.points, limit)) {
      done.push(piece);
      fractionDone += fraction;
      continue;
    }
    for (const half of splitPiece(model, piece, chooseCut(model, piece))) {
      waiting.push({ piece: half, excess: excessOf(model, half.points), fraction: fraction / 2 });
    }
    waiting.sort((a, b) => a.excess - b.excess);
    cuts++;
    onProgress(Math.max(fractionDone, cuts / (maxCuts + 1)));
  }
  return done;
}
