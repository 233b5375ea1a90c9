// Which vertices of a deforming solid lie together. Its shells rest on that, and so hold whenever it does.
import { copyRange } from '@carom/core/internal';
import type { MeshData } from '../data.js';
import { isNear, toleranceOf, weldExactly } from '../topology/adjacency.js';
import type { Shell } from '../solid/shells.js';

export class Joins {
  readonly shells: readonly Shell[];
  /** Pairs of a vertex, and the first that is at the same place. */
  private readonly pairs: Int32Array;

  /** The mesh must be sealed. */
  constructor({ positions }: MeshData, shells: readonly Shell[]) {
    this.shells = shells;
    const pairs: number[] = [];
    weldExactly(positions).forEach((first, vertex) => first !== vertex && pairs.push(vertex, first));
    this.pairs = Int32Array.from(pairs);
  }

  /** Closes the cracks that rounding has opened. Returns false, with nothing moved, if the shells do not hold. */
  seal(mesh: MeshData & { readonly positions: Float64Array }): boolean {
    const { pairs } = this;
    const { positions } = mesh;
    if (this.shells.length === 0) return false;
    if (pairs.length === 0) return true;
    const tolerance = toleranceOf(mesh);
    for (let i = 0; i < pairs.length; i += 2)
      if (!isNear(positions, pairs[i], pairs[i + 1], tolerance)) return false;
    for (let i = 0; i < pairs.length; i += 2)
      copyRange(positions, 3 * pairs[i], positions, 3 * pairs[i + 1], 3);
    return true;
  }
}
