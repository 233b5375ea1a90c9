import type { Part } from '@carom/core';
import type { CompositeShape, ConvexShape, PointLayout, Points } from '@carom/core/2d';
import { checkBoolean, checkKeys, checkSize, invalid, readPoints } from '@carom/math/internal';
import { distanceToSide, nestPoints } from '@carom/shapes/internal';
import { createScratchPolygon, setPolygon } from '@carom/shapes/internal/2d';
import { scratchParts } from '../../composite/composite.js';
import { TreeComposite } from '../../composite/tree-composite.js';
import { SPACE } from '../composite/space.js';

/** What {@link chain} takes. */
export interface ChainOptions extends PointLayout {
  /**
   * Two or more points in the shape's frame, or with a `radius` one, for a dot. The segment from point `i` to the next
   * is `part` `i` in results.
   */
  readonly points: Points;
  /** Whether the last point is joined to the first; false by default. */
  readonly closed?: boolean | undefined;
  /** Half its thickness: all within this of a segment is solid, so its ends and joints are round. 0 by default. */
  readonly radius?: number | undefined;
}

const LEAF_SIZE = 2;

const scratchSegment = /* @__PURE__ */ scratchParts(() => createScratchPolygon(2));

/** Segments of a stroke are neighbours if there is less of it between them than the tightest U-turn would take. */
function neighborsAlong(path: Float64Array, closed: boolean, radius: number): CompositeShape['areNeighbors'] {
  const travel = new Float64Array(path.length / 2);
  for (let i = 1; i < travel.length; i++) travel[i] = travel[i - 1] + distanceToSide(path, i, i - 1, i - 1);
  const lap = closed ? travel[travel.length - 1] : Infinity;
  return (first, second) => {
    const [early, late] = [Math.min(first, second), Math.max(first, second)];
    return (
      Math.min(travel[late] - travel[early + 1], lap + travel[early] - travel[late + 1]) < Math.PI * radius
    );
  };
}

/** @internal */
export class Chain extends TreeComposite<2> {
  readonly type = 'chain';
  /** The points, and then the first again. */
  readonly path: Float64Array;
  readonly radius: number;
  readonly areNeighbors: CompositeShape['areNeighbors'];
  private readonly closed: boolean;
  private readonly scratch: (out: Part<2>) => ConvexShape;

  constructor(points: Float64Array, closed: boolean, radius: number) {
    const hasGap = points.at(-2) !== points[0] || points.at(-1) !== points[1];
    super(SPACE, points.length / 2 - (closed && hasGap ? 0 : 1), LEAF_SIZE);
    this.path = new Float64Array(points.length + 2);
    this.path.set(points);
    this.path.set(points.subarray(0, 2), points.length);
    this.closed = closed;
    this.radius = radius;
    this.scratch = radius > 0 ? scratchParts(() => createScratchPolygon(2, radius)) : scratchSegment;
    this.areNeighbors = radius > 0 ? neighborsAlong(this.path, closed, radius) : undefined;
    this.buildTree();
  }

  protected writePart(out: Part<2>, index: number): void {
    setPolygon(this.scratch(out), this.path, 2 * index);
  }

  protected writePartBox(out: Float64Array, at: number, index: number): void {
    const { path, radius } = this;
    for (let axis = 0; axis < 2; axis++) {
      out[at + axis] = Math.min(path[2 * index + axis], path[2 * index + 2 + axis]) - radius;
      out[at + 2 + axis] = Math.max(path[2 * index + axis], path[2 * index + 2 + axis]) + radius;
    }
  }

  toJSON(): object {
    const { type, path, closed, radius } = this;
    return { type, points: nestPoints(path.subarray(0, -2), 2), closed, ...(radius > 0 && { radius }) };
  }
}

/**
 * Makes a line of segments, such as terrain or a race track's wall; or, with a `radius`, a stroke or a road. It blocks
 * from both sides and may cross itself. What a closed one surrounds is not inside it.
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
  checkKeys(options, ['points', 'closed', 'radius', 'stride', 'offset'], 'options', 'chain');
  const { points, closed = false, radius = 0 } = options;
  const path = readPoints(points, 2, 'points', options);
  if (path.length < 4 && radius === 0) throw invalid('points', 'a list of at least two points', points);
  return new Chain(
    path.length < 4 ? Float64Array.of(...path, ...path) : path,
    checkBoolean(closed, 'closed'),
    checkSize(radius, 'radius'),
  );
}
