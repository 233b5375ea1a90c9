import {
  checkLimit,
  checkList,
  checkReach,
  checkRecord,
  copyNumbers,
  type Dimension,
  type IdList,
  invalid,
  invalidAabb,
  isList,
  MAX_PARTS,
  type RayVisitor,
  readAabb,
  type ReadonlyAabb,
  type ReadonlyVector,
  readNumbers,
} from '@carom/core/internal';
import { createTree, type Tree } from './build-layout.js';
import { buildFixedTree } from './build.js';
import { queryBoxes } from './static-query.js';
import { StaticRay } from './static-ray.js';

/** Options for a `StaticBvh`'s `castRay`. */
export interface StaticRayOptions {
  /** The latest time that counts, in multiples of the direction; Infinity by default. */
  readonly maxTime?: number | undefined;
}

const LEAF_SIZE = 4;

const queryBox = new Float64Array(6);

/** A visitor may cast rays of its own, so each cast under way takes one of these. */
const rays: StaticRay[] = [];
let raysInUse = 0;

function readBoxes(boxes: unknown, dimension: Dimension): Float64Array {
  const size = 2 * dimension;
  if (!isList(boxes)) throw invalid('boxes', `a flat array of ${size} numbers a box`, boxes);
  if (boxes.length % size !== 0) throw invalid('boxes.length', `a multiple of ${size}`, boxes.length);
  checkLimit(boxes.length / size, MAX_PARTS, 'boxes');
  const copy = new Float64Array(boxes.length);
  copyNumbers(copy, 0, boxes, boxes.length);
  for (let at = 0; at < copy.length; at += size) {
    for (let low = at; low < at + dimension; low++) {
      if (copy[low] <= copy[low + dimension]) continue;
      throw invalidAabb(`box ${at / size} of boxes`, copy.subarray(at, at + size), dimension);
    }
  }
  return copy;
}

/** What `StaticBvh` is in either dimension. */
export class StaticBoxes<D extends Dimension> {
  /** Whether its boxes are 2D or 3D. */
  readonly dimension: D;
  /** How many boxes it holds. */
  readonly size: number;
  private readonly boxes: Float64Array;
  private readonly tree: Tree;

  /** @internal */
  constructor(dimension: D, boxes: ArrayLike<number>) {
    this.dimension = dimension;
    this.boxes = readBoxes(boxes, dimension);
    this.size = this.boxes.length / (2 * dimension);
    this.tree = buildFixedTree(createTree(dimension, LEAF_SIZE), this.boxes);
  }

  /** Lists the indices of exactly the boxes that meet a box. Touching counts. Returns `out`. */
  query(out: IdList, aabb: ReadonlyAabb): IdList {
    checkList(out, 'createIdList');
    readAabb(queryBox, 0, aabb, this.dimension, 'aabb');
    queryBoxes(out, this.tree, this.boxes, queryBox);
    return out;
  }

  /**
   * Visits, roughly from near to far, each box that the ray `origin + direction * time` meets between time 0
   * and its `maxTime`. The visitor may lower `ray.maxTime`, call `ray.stop()`, or run any query.
   */
  castRay(
    origin: ReadonlyVector,
    direction: ReadonlyVector,
    visit: RayVisitor,
    options?: StaticRayOptions,
  ): void {
    const ray = (rays[raysInUse] ??= new StaticRay());
    ray.direction[2] = 0;
    readNumbers(ray.origin, 0, origin, this.dimension, 'origin');
    readNumbers(ray.direction, 0, direction, this.dimension, 'direction');
    if (ray.direction[0] === 0 && ray.direction[1] === 0 && ray.direction[2] === 0) {
      throw invalid('direction', 'nonzero', direction);
    }
    if (typeof visit !== 'function') throw invalid('visit', 'a function', visit);
    if (options !== undefined) checkRecord(options, 'options');
    ray.maxTime = Infinity;
    if (options?.maxTime !== undefined) ray.maxTime = checkReach(options.maxTime, 'options.maxTime');

    raysInUse++;
    try {
      ray.cast(this.tree, this.boxes, visit);
    } finally {
      raysInUse--;
    }
  }
}
