import type { CompositeShape, PointLayout, Points } from '@carom/core';
import { checkKeys, checkLayout, clearBox } from '@carom/math/internal';
import { centerOn } from '../../../composite/centered-tree.js';
import { EDITS } from '../../../composite/composite.js';
import { buildMesh, draftOf, isSolid } from '../build.js';
import { MESH_KEYS, type MeshData, readMesh, rereadPositions, type TriangleMeshOptions } from '../data.js';
import { MeshShape } from '../mesh.js';
import { findShells } from '../solid/shells.js';
import { Decay } from './decay.js';
import { Joins } from './joins.js';
import { refit } from './refit.js';

/** A triangle mesh whose vertices can move. Worlds and wrappers follow it with no further call. */
export interface DeformableMesh extends CompositeShape {
  /** Marks it as a deformable mesh. */
  readonly type: 'deformableMesh';
  /** Whether what it encloses counts as part of it. */
  readonly solid: boolean;
  /** Rises with each `setPositions`. */
  readonly version: number;
  /**
   * Moves every vertex, refits the tree in O(n), and rebuilds the parts of it that have decayed. `positions` is
   * copied. It holds as many vertices as the mesh was made with.
   *
   * @param layout - By default, the `stride` and `offset` that the mesh was made with.
   * @throws `INVALID_GEOMETRY` if it is `solid`, and would be torn into sheets.
   */
  setPositions(positions: Points, layout?: PointLayout): void;
}

/** Positions are float64 from the start, since any edit may need that. */
type WideMesh = MeshData & { readonly positions: Float64Array };

class Deformable extends MeshShape implements DeformableMesh {
  readonly type = 'deformableMesh';
  version = 0;
  readonly clock = EDITS;
  private readonly layout: PointLayout;
  /** The mesh as an edit would leave it, until nothing more can throw. */
  private readonly staged: WideMesh;
  /** The vertices that belong to a triangle. */
  private readonly used: Uint32Array;
  private readonly decay: Decay;
  /** The joins of a solid as it was made, which it takes again when a tear closes, and as it is now. */
  private readonly firstJoins: Joins | undefined;
  private joins: Joins | undefined;

  constructor(data: WideMesh, solid: boolean, layout: PointLayout) {
    const draft = draftOf(data, solid);
    super(buildMesh(draft));
    this.layout = layout;
    this.staged = { ...data, positions: data.positions.slice() };
    this.used = usedVertices(data);
    this.decay = new Decay(this.data, this.tree);
    this.joins = this.firstJoins = solid ? new Joins(data, draft.shells ?? []) : undefined;
  }

  setPositions(positions: Points, layout?: PointLayout): void {
    const { staged, inside } = this;
    rereadPositions(staged.positions, positions, layout === undefined ? this.layout : checkLayout(layout));
    if (inside !== undefined) {
      const joins = this.sealStaged();
      inside.follow(joins.shells, joins === this.joins);
      this.joins = joins;
    }

    this.data.positions.set(staged.positions);
    this.fitBounds();
    centerOn(this.tree, this.localBounds);
    refit(this.rays);
    if (this.decay.repair()) this.rays.isOutdated = true;
    this.sweeps.outdate();
    this.version++;
    EDITS.version++;
  }

  private sealStaged(): Joins {
    const { staged, firstJoins, joins } = this;
    if (firstJoins?.seal(staged)) return firstJoins;
    if (joins !== firstJoins && joins?.seal(staged)) return joins;
    const shells = findShells(staged);
    return new Joins(staged, shells);
  }

  private fitBounds(): void {
    const { used, localBounds } = this;
    const { positions } = this.staged;
    clearBox(localBounds, 3);
    for (let i = 0; i < used.length; i++) {
      const x = positions[3 * used[i]];
      const y = positions[3 * used[i] + 1];
      const z = positions[3 * used[i] + 2];
      if (x < localBounds[0]) localBounds[0] = x;
      if (y < localBounds[1]) localBounds[1] = y;
      if (z < localBounds[2]) localBounds[2] = z;
      if (x > localBounds[3]) localBounds[3] = x;
      if (y > localBounds[4]) localBounds[4] = y;
      if (z > localBounds[5]) localBounds[5] = z;
    }
  }
}

function usedVertices({ positions, indices }: MeshData): Uint32Array {
  const isUsed = new Uint8Array(positions.length / 3).fill(indices === undefined ? 1 : 0);
  indices?.forEach((vertex) => (isUsed[vertex] = 1));
  return new Uint32Array(isUsed.length).map((_, vertex) => vertex).filter((vertex) => isUsed[vertex] === 1);
}

/**
 * Makes a mesh for skinning, cloth or morphs. It is as {@link triangleMesh}, but its vertices can move.
 *
 * @throws `INVALID_GEOMETRY` if it is `solid` but encloses nothing, as one sheet does.
 *
 * @example
 * ```ts
 * import { deformableMesh } from '@carom/concave';
 *
 * const positions = new Float32Array([0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1]);
 * const flag = deformableMesh({ positions, indices: [0, 1, 2, 0, 2, 3] });
 * positions[7] = 0.5;
 * flag.setPositions(positions);
 * ```
 */
export function deformableMesh(options: TriangleMeshOptions): DeformableMesh {
  checkKeys(options, MESH_KEYS, 'options', 'deformableMesh');
  const data = readMesh(options);
  const { stride, offset } = options;
  const wide = { ...data, positions: new Float64Array(data.positions) };
  return new Deformable(wide, isSolid(options), { stride, offset });
}
