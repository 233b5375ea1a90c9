import type { Part } from '@carom/core';
import type { CompositeShape, PointLayout, Points } from '@carom/core/2d';
import { checkBoolean, checkKeys, invalid, readPoints } from '@carom/math/internal';
import { nestPoints } from '@carom/shapes/internal';
import { createScratchPolygon, setPolygon } from '@carom/shapes/internal/2d';
import { scratchParts } from '../../composite/composite.js';
import { TreeComposite } from '../../composite/tree-composite.js';
import { SPACE } from '../composite/space.js';

/** What {@link chain} takes. */
export interface ChainOptions extends PointLayout {
  /** Two or more points in the shape's frame. The segment from point `i` to the next is `part` `i` in results. */
  readonly points: Points;
  /** Whether the last point is joined to the first; false by default. */
  readonly closed?: boolean | undefined;
}

const LEAF_SIZE = 2;

const scratchSegment = /* @__PURE__ */ scratchParts(() => createScratchPolygon(2));

class Chain extends TreeComposite<2> {
  readonly type = 'chain';
  /** The points, and then the first again. */
  private readonly path: Float64Array;
  private readonly closed: boolean;

  constructor(points: Float64Array, closed: boolean) {
    const hasGap = points.at(-2) !== points[0] || points.at(-1) !== points[1];
    super(SPACE, points.length / 2 - (closed && hasGap ? 0 : 1), LEAF_SIZE);
    this.path = new Float64Array(points.length + 2);
    this.path.set(points);
    this.path.set(points.subarray(0, 2), points.length);
    this.closed = closed;
    this.buildTree();
  }

  protected writePart(out: Part<2>, index: number): void {
    setPolygon(scratchSegment(out), this.path, 2 * index);
  }

  protected writePartBox(out: Float64Array, at: number, index: number): void {
    const { path } = this;
    for (let axis = 0; axis < 2; axis++) {
      out[at + axis] = Math.min(path[2 * index + axis], path[2 * index + 2 + axis]);
      out[at + 2 + axis] = Math.max(path[2 * index + axis], path[2 * index + 2 + axis]);
    }
  }

  toJSON(): object {
    return { type: this.type, points: nestPoints(this.path.subarray(0, -2), 2), closed: this.closed };
  }
}

/**
 * Makes a line of segments with no thickness, such as terrain or a race track's wall. It blocks from both
 * sides, may cross itself, and has no inside even when closed.
 *
 * @example
 * ```ts
 * import { chain } from '@carom/concave/2d';
 *
 * const hills = chain({ points: [0, 0, 40, 10, 80, 5, 120, 25] });
 * console.log(hills.partCount); // 3
 * ```
 */
export function chain(options: ChainOptions): CompositeShape {
  checkKeys(options, ['points', 'closed', 'stride', 'offset'], 'options', 'chain');
  const { points, closed = false } = options;
  const path = readPoints(points, 2, 'points', options);
  if (path.length < 4) throw invalid('points', 'a list of at least two points', points);
  return new Chain(path, checkBoolean(closed, 'closed'));
}
