/**
 * Fixed-radius near neighbours, by the cell lists of molecular dynamics (Allen and Tildesley 1987, "Computer
 * Simulation of Liquids").
 *
 * A counting sort puts the points into a spatial hash whose cells are as wide as the radius, so that a point's
 * neighbours lie in the cells around its own. Each point then scans the half of those that lie ahead.
 */
import type { Dimension, PairList } from '@carom/core';
import { checkList, copyFront, withRoom } from '@carom/core/internal';
import {
  checkKeys,
  checkLimit,
  checkReach,
  checkUint32,
  invalid,
  isList,
  MAX_COORDINATE,
  MAX_POINTS,
} from '@carom/math/internal';
import { accumulate, powerOfTwoAbove } from '../counts.js';
import { treeScratch } from '../kernels.js';
import { checkPairCount, reservePairs } from '../proxies/pair-list.js';
import { writePair } from '../proxies/proxies.js';
import { AxisSummary, cellAt, measureSpread } from '../sample.js';
import { releaseIdleMemory, SharedMemory } from '../shared-memory.js';

/**
 * Where `neighborPairs` finds the points in its array. All count elements or points, never bytes.
 *
 * @example
 * ```ts
 * import { createPairList, neighborPairs } from '@carom/broad-phase';
 *
 * // Each particle is x, y, z and a mass.
 * const particles = new Float32Array([0, 0, 0, 7, 0.5, 0, 0, 9]);
 * console.log(neighborPairs(createPairList(), particles, 1, { stride: 4 }).count); // 1
 * ```
 */
export interface NeighborOptions {
  /** How many points to take; by default, all that the array holds. */
  readonly count?: number | undefined;
  /** How many elements lie from the start of one point to the next; by default, the number of axes. */
  readonly stride?: number | undefined;
  /** The element at which the first point starts; 0 by default. */
  readonly offset?: number | undefined;
}

/** `neighborPairs`, in either dimension. */
export function findNeighbors(
  out: PairList,
  positions: ArrayLike<number>,
  radius: number,
  options: NeighborOptions | undefined,
  dimension: Dimension,
): PairList {
  checkList(out, 'createPairList');
  ring.radius = checkReach(radius, 'radius');
  reader.read(positions, dimension, options);
  memory.use(BYTES_PER_POINT * reader.count);
  ring.fill(reader, dimension);
  out.count = 0;
  if (!scanWithSimd(out, dimension)) scan(out, dimension);
  releaseIdleMemory();
  return out;
}

const OPTION_KEYS = ['stride', 'offset', 'count'] as const;

/** A checked copy of the caller's points, packed as float64. */
class PointReader {
  points = new Float64Array(0);
  count = 0;

  read(positions: ArrayLike<number>, dimension: Dimension, options: NeighborOptions | undefined): void {
    if (!isList(positions)) throw invalid('positions', 'a flat array of numbers', positions);
    if (options !== undefined) checkKeys(options, OPTION_KEYS, 'options');
    const stride = options?.stride === undefined ? dimension : checkUint32(options.stride, 'options.stride');
    const offset = options?.offset === undefined ? 0 : checkUint32(options.offset, 'options.offset');
    if (stride < dimension) throw invalid('options.stride', `at least ${dimension}`, stride);
    const length = positions.length - offset;
    if (length < 0)
      throw invalid('options.offset', `at most ${positions.length}, the length of positions`, offset);
    const held = Math.floor((length + stride - dimension) / stride);
    if (options?.count === undefined && stride === dimension && held * stride !== length) {
      throw invalid('positions', `a flat array of ${dimension} numbers for each point`, positions);
    }
    const count = options?.count === undefined ? held : checkUint32(options.count, 'options.count');
    if (count > held)
      throw invalid('options.count', `at most ${held}, which is all that positions holds`, count);
    checkLimit(count, MAX_POINTS, 'points');

    this.count = count;
    const points = (this.points = withRoom(this.points, dimension * count));
    for (let axis = 0; axis < dimension; axis++)
      this.copyAxis(positions, offset + axis, stride, axis, dimension);
    for (let at = 0; at < dimension * count; at++) {
      if (Math.abs(points[at]) <= MAX_COORDINATE) continue;
      const place = offset + Math.floor(at / dimension) * stride + (at % dimension);
      throw invalid(`positions[${place}]`, `a finite number within ±${MAX_COORDINATE}`, positions[place]);
    }
  }

  /** Each kind of array has a loop of its own, so that every load stays monomorphic. */
  private copyAxis(
    source: ArrayLike<number>,
    from: number,
    stride: number,
    axis: number,
    dimension: number,
  ): void {
    const { points } = this;
    const end = dimension * this.count;
    if (source instanceof Float32Array) {
      for (let to = axis, at = from; to < end; to += dimension, at += stride) points[to] = source[at];
    } else if (source instanceof Float64Array) {
      for (let to = axis, at = from; to < end; to += dimension, at += stride) points[to] = source[at];
    } else {
      for (let to = axis, at = from; to < end; to += dimension, at += stride) {
        const value = source[at];
        points[to] = typeof value === 'number' ? value : NaN;
      }
    }
  }
}

let reader = new PointReader();

/** Cells are this much wider than the radius, so that rounding cannot put neighbours two cells apart. */
const CELL_SLACK = 1.00001;

/** However small the radius, the bulk of the points spans at most this many cells, well within what `cellAt` counts. */
const MAX_CELLS_ACROSS = 0x100000;

/** Enough that the 27 cells around any one are all different. */
const MIN_RING = 64;

/**
 * Points sorted into a grid that is wound, row after row, onto a ring of cells. Any place has a cell, and the cells
 * around it are always the same steps away. The start of the ring is repeated after its end, so no step wraps.
 */
class Ring {
  radius = 0.5;
  count = 0;
  /** The steps to the next cell along y and along z. */
  stepY = 0;
  stepZ = 0;
  /** Where each cell's points start, and for each point in that order, its cell, its index and its coordinates. */
  starts = new Int32Array(0);
  cells = new Int32Array(0);
  indices = new Int32Array(0);
  points = new Float64Array(0);
  /** How much of `starts` and `points` is in use. */
  startsLength = 0;
  pointsLength = 0;
  private size = 0;
  private inverse = 0.5;
  private readonly axes = [new AxisSummary(), new AxisSummary(), new AxisSummary()];
  private keys = new Int32Array(0);

  fill(reader: PointReader, dimension: Dimension): void {
    const count = (this.count = reader.count);
    this.plan(reader.points, dimension);
    const { size } = this;
    const repeatedCells = this.stepZ + this.stepY + 2;
    this.startsLength = size + repeatedCells + 1;
    const starts = (this.starts = withRoom(this.starts, this.startsLength)).fill(0, 0, size + 1);
    this.countCells(reader.points, dimension);
    accumulate(starts, 0, size + 1, 0);

    const repeated = starts[repeatedCells - 1];
    this.cells = withRoom(this.cells, count);
    this.indices = withRoom(this.indices, count + repeated);
    this.pointsLength = dimension * (count + repeated);
    this.points = withRoom(this.points, this.pointsLength);
    this.scatter(reader.points, dimension);
    this.indices.copyWithin(count, 0, repeated);
    this.points.copyWithin(dimension * count, 0, dimension * repeated);
    for (let cell = 1; cell <= repeatedCells; cell++) starts[size + cell] = count + starts[cell];
  }

  private plan(source: Float64Array, dimension: Dimension): void {
    const { axes, count } = this;
    let width = this.radius * CELL_SLACK;
    for (let axis = 0; axis < dimension; axis++) {
      measureSpread(axes[axis], source, count, dimension, axis);
      width = Math.max(width, axes[axis].span / MAX_CELLS_ACROSS);
    }
    this.inverse = 1 / width < Infinity ? 1 / width : 1;
    this.size = powerOfTwoAbove(Math.max(count, MIN_RING));
    // Rows are odd, so they never fall in step with the ring, and short enough that no step goes half way round it.
    const longest = dimension === 3 ? Math.sqrt(this.size / 4) : this.size / 4;
    this.stepY = Math.min(axes[0].span * this.inverse + 3, longest - 1) | 1;
    this.stepZ =
      dimension === 3 ? this.stepY * (Math.min(axes[1].span * this.inverse + 3, longest - 1) | 1) : 0;
  }

  private countCells(source: Float64Array, dimension: number): void {
    const { count, starts, inverse, stepY, stepZ, size, axes } = this;
    const keys = (this.keys = withRoom(this.keys, count));
    const x = axes[0].middle;
    const y = axes[1].middle;
    const z = axes[2].middle;
    for (let i = 0, at = 0; i < count; i++, at += dimension) {
      let key = cellAt((source[at] - x) * inverse) + Math.imul(cellAt((source[at + 1] - y) * inverse), stepY);
      if (dimension === 3) key += Math.imul(cellAt((source[at + 2] - z) * inverse), stepZ);
      starts[(keys[i] = key & (size - 1))]++;
    }
  }

  private scatter(source: Float64Array, dimension: number): void {
    const { keys, starts, cells, indices, points } = this;
    for (let i = this.count - 1; i >= 0; i--) {
      const place = --starts[keys[i]];
      cells[place] = keys[i];
      indices[place] = i;
      points[dimension * place] = source[dimension * i];
      points[dimension * place + 1] = source[dimension * i + 1];
      if (dimension === 3) points[3 * place + 2] = source[3 * i + 2];
    }
  }
}

let ring = new Ring();

/** About what the reader and the ring take. */
const BYTES_PER_POINT = 64;

const memory = /* @__PURE__ */ new SharedMemory(() => {
  reader = new PointReader();
  ring = new Ring();
});

/** Looking only ahead finds each pair once: along a point's own row, the next row, and three rows of the next slice. */
function scan(out: PairList, dimension: Dimension): void {
  const { count, cells, starts, points, indices, stepY, stepZ, radius } = ring;
  for (let i = 0; i < count; i++) {
    const x = points[dimension * i];
    const y = points[dimension * i + 1];
    const z = dimension === 3 ? points[3 * i + 2] : 0;
    for (let row = 0; row < (dimension === 3 ? 5 : 2); row++) {
      const cell = cells[i] + (row < 2 ? row * stepY : stepZ + (row - 3) * stepY);
      for (let j = row === 0 ? i + 1 : starts[cell - 1], to = starts[cell + 2]; j < to; j++) {
        const dx = points[dimension * j] - x;
        const dy = points[dimension * j + 1] - y;
        const dz = dimension === 3 ? points[3 * j + 2] - z : 0;
        if (dx * dx + dy * dy + dz * dz > radius * radius) continue;
        writePair(reservePairs(out, 1), 2 * out.count++, indices[i], indices[j]);
        checkPairCount(out);
      }
    }
  }
}

/** The kernel's memory starts with the squared radius, its progress, and where each list lies. The points follow. */
const LIMIT = 0;
const NEXT_POINT = 2;
const STARTS_AT = 3;
const CELLS_AT = 4;
const FIRSTS_AT = 5;
const SECONDS_AT = 6;
const POINTS = 8;

/** The kernel pauses after the point that brings it to 2048 pairs, and writes four at a time. */
const BATCH_ROOM = 2052;

/** Does what `scan` does, or returns false if SIMD cannot be had. */
function scanWithSimd(out: PairList, dimension: Dimension): boolean {
  const { count, pointsLength, startsLength, indices } = ring;
  if (treeScratch(0).kernels === undefined) return false;
  const startsAt = POINTS + 2 * pointsLength;
  const cellsAt = startsAt + startsLength;
  const firstsAt = cellsAt + count;
  const secondsAt = firstsAt + BATCH_ROOM + count;
  const { ints, doubles, kernels } = treeScratch(secondsAt + BATCH_ROOM + count);
  if (kernels === undefined) return false;
  doubles[LIMIT] = ring.radius * ring.radius;
  ints[NEXT_POINT] = 0;
  ints[STARTS_AT] = startsAt;
  ints[CELLS_AT] = cellsAt;
  ints[FIRSTS_AT] = firstsAt;
  ints[SECONDS_AT] = secondsAt;
  copyFront(doubles, POINTS / 2, ring.points, pointsLength);
  copyFront(ints, startsAt, ring.starts, startsLength);
  copyFront(ints, cellsAt, ring.cells, count);
  while (ints[NEXT_POINT] < count) {
    const found = kernels.scanRing(dimension, count, ring.stepY, ring.stepZ);
    const ids = reservePairs(out, found);
    for (let i = 0, at = 2 * out.count; i < found; i++, at += 2) {
      writePair(ids, at, indices[ints[firstsAt + i]], indices[ints[secondsAt + i]]);
    }
    out.count += found;
    checkPairCount(out);
  }
  return true;
}
