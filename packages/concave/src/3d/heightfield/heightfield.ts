// A heightfield: two triangles to a cell, made as they are asked for.
import type { CompositeShape, Hit, LocalRay, Part, PartNodes } from '@carom/core';
import { NO_PART } from '@carom/core/kit/common';
import {
  checkBoolean,
  checkKeys,
  checkLimit,
  checkNumber,
  checkUint32,
  copyNumbers,
  invalid,
  isList,
  MAX_COORDINATE,
  MAX_PARTS,
} from '@carom/math/internal';
import { writeFacingNormal, writeTriangleBox, writeTrianglePart } from '../composite/triangle.js';
import { narrowed } from '../mesh/data.js';
import { TriangleRay, type TriangleVisitor } from '../mesh/ray/triangle-ray.js';
import { type Grid, GridComposite } from './grid-composite.js';
import { walkGrid } from './grid-walk.js';

/** What {@link heightfield} takes. */
export interface HeightfieldOptions {
  /** The y of each sample, row by row: sample `r * columns + c` lies `c` cells along x and `r` along z. */
  readonly heights: ArrayLike<number>;
  /** How many samples there are along z; 2 or more. */
  readonly rows: number;
  /** How many samples there are along x; 2 or more. */
  readonly columns: number;
  /** The distance between neighbouring samples, in the shape's units: one number, or `[x, z]`; more than 0. */
  readonly cellSize: number | ArrayLike<number>;
  /**
   * A flag for each cell, row by row: cell `r * (columns - 1) + c` has no triangles if its flag is true or nonzero.
   * The other triangles keep their indices.
   */
  readonly holes?: ArrayLike<number> | ArrayLike<boolean> | undefined;
}

/** Terrain that can be edited. An edit takes O(log n), and worlds and wrappers follow it with no further call. */
export interface Heightfield extends CompositeShape {
  /** Marks it as a heightfield. */
  readonly type: 'heightfield';
  /** Rises with each edit that changes it. */
  readonly version: number;
  /** How many samples there are along z. */
  readonly rows: number;
  /** How many samples there are along x. */
  readonly columns: number;
  /** Returns the y of a sample. */
  getHeight(row: number, column: number): number;
  /** Moves a sample to another y. */
  setHeight(row: number, column: number, height: number): void;
  /** Whether the cell from this sample to `(row + 1, column + 1)` is a hole. */
  isHole(row: number, column: number): boolean;
  /** Opens or closes the cell from this sample to `(row + 1, column + 1)`. */
  setHole(row: number, column: number, isHole: boolean): void;
}

const ray = /* @__PURE__ */ new TriangleRay();
const corners = new Float64Array(9);

class Terrain extends GridComposite implements Heightfield, TriangleVisitor {
  readonly type = 'heightfield';
  readonly rows: number;
  readonly columns: number;
  private readonly heights: Float32Array | Float64Array;
  /** What float32 `heights` lose of edits. To widen them instead would make one edit cost O(n). */
  private remainders: Float64Array | undefined = undefined;
  private holes: Uint8Array | undefined;

  constructor(grid: Grid, heights: Float32Array | Float64Array, holes: Uint8Array | undefined) {
    super(grid);
    this.rows = grid.rows + 1;
    this.columns = grid.columns + 1;
    this.heights = heights;
    this.holes = holes;
    this.buildTree();
  }

  getHeight(row: number, column: number): number {
    return this.heightAt(indexOf(row, column, this));
  }

  setHeight(row: number, column: number, height: number): void {
    const { heights } = this;
    const sample = indexOf(row, column, this);
    if (checkNumber(height, 'height') === this.heightAt(sample)) return;
    if (heights instanceof Float32Array && Math.fround(height) !== height) {
      this.remainders ??= new Float64Array(heights.length);
    }
    heights[sample] = height;
    if (this.remainders !== undefined) this.remainders[sample] = height - heights[sample];
    this.refit(row - 1, column - 1, row, column);
  }

  isHole(row: number, column: number): boolean {
    const cell = indexOf(row, column, this.grid);
    return this.holes?.[cell] === 1;
  }

  setHole(row: number, column: number, isHole: boolean): void {
    const { rows, columns } = this.grid;
    if (this.isHole(row, column) === checkBoolean(isHole, 'isHole')) return;
    (this.holes ??= new Uint8Array(rows * columns))[row * columns + column] = +isHole;
    this.refit(row, column, row, column);
  }

  castLocalRay(out: Hit, { origin, direction, maxTime }: LocalRay): boolean {
    ray.origin.set(origin);
    ray.direction.set(direction);
    ray.time = maxTime;
    ray.aim(this.localBounds);
    walkGrid(ray, this, this);
    if (ray.part === NO_PART) return false;
    out.time = ray.time;
    out.part = ray.part;
    this.loadPartCorners(ray.part);
    out.backFace = writeFacingNormal(out.normal, corners, direction);
    return true;
  }

  visit(ray: TriangleRay, part: number): void {
    this.loadPartCorners(part);
    ray.test(corners, part);
  }

  loadTriangle(out: Float64Array, index: number): void {
    this.loadPartCorners(index);
    for (let i = 0; i < 9; i++) out[i] = corners[i];
  }

  protected writePart(out: Part, index: number): void {
    this.loadPartCorners(index);
    writeTrianglePart(out, corners);
  }

  protected appendCell(out: PartNodes, row: number, column: number): void {
    const cell = row * this.grid.columns + column;
    if (this.holes?.[cell] === 1) return;
    for (let half = 0; half < 2; half++) {
      this.loadCorners(row, column, half);
      writeTriangleBox(out.boxes, 6 * out.count, corners);
      out.links[out.count++] = ~(2 * cell + half);
    }
  }

  private loadPartCorners(part: number): void {
    const cell = part >> 1;
    this.loadCorners((cell / this.grid.columns) | 0, cell % this.grid.columns, part & 1);
  }

  /** Both halves of a cell wind counter-clockwise as seen from above. */
  private loadCorners(row: number, column: number, half: number): void {
    this.loadSample(0, row, column);
    this.loadSample(3, row + 1, column + half);
    this.loadSample(6, row + 1 - half, column + 1);
  }

  private loadSample(at: number, row: number, column: number): void {
    const { grid, remainders } = this;
    const sample = row * this.columns + column;
    corners[at] = column * grid.columnWidth;
    corners[at + 1] = this.heights[sample];
    if (remainders !== undefined) corners[at + 1] += remainders[sample];
    corners[at + 2] = row * grid.rowWidth;
  }

  private heightAt(sample: number): number {
    const { heights, remainders } = this;
    return remainders === undefined ? heights[sample] : heights[sample] + remainders[sample];
  }

  toJSON(): object {
    const { columnWidth, rowWidth } = this.grid;
    return {
      type: this.type,
      heights: Array.from(this.heights, (_, sample) => this.heightAt(sample)),
      rows: this.rows,
      columns: this.columns,
      cellSize: columnWidth === rowWidth ? rowWidth : [columnWidth, rowWidth],
      ...(this.holes?.includes(1) && { holes: Array.from(this.holes) }),
    };
  }
}

/** Checks a place in a table of samples or cells, and returns its index. */
function indexOf(row: number, column: number, { rows, columns }: Pick<Grid, 'rows' | 'columns'>): number {
  if (!(Number.isInteger(row) && row >= 0 && row < rows))
    throw invalid('row', `an integer from 0 to ${rows - 1}`, row);
  if (!(Number.isInteger(column) && column >= 0 && column < columns)) {
    throw invalid('column', `an integer from 0 to ${columns - 1}`, column);
  }
  return row * columns + column;
}

function readGrid({ rows, columns, cellSize }: HeightfieldOptions): Grid {
  if (checkUint32(rows, 'rows') < 2) throw invalid('rows', '2 or more', rows);
  if (checkUint32(columns, 'columns') < 2) throw invalid('columns', '2 or more', columns);
  const sizes = isList(cellSize) ? cellSize : [cellSize, cellSize];
  if (sizes.length !== 2) throw invalid('cellSize', 'a number, or [x, z]', cellSize);
  checkLimit(2 * (rows - 1) * (columns - 1), MAX_PARTS, 'triangles');
  const [columnWidth, rowWidth] = [columns, rows].map((samples, axis) => {
    const size = checkNumber(sizes[axis], 'cellSize');
    if (size <= 0) throw invalid('cellSize', 'more than 0', cellSize);
    checkNumber((samples - 1) * size, "The heightfield's length, its cells × cellSize,");
    return size;
  });
  return { rows: rows - 1, columns: columns - 1, columnWidth, rowWidth };
}

function readHoles(holes: unknown, { rows, columns }: Grid): Uint8Array | undefined {
  if (holes === undefined) return undefined;
  if (!isList(holes)) throw invalid('holes', 'a flat array or typed array', holes);
  if (holes.length !== rows * columns) {
    throw invalid(
      'holes.length',
      `one for each cell, (rows - 1) × (columns - 1) = ${rows * columns}`,
      holes.length,
    );
  }
  return new Uint8Array(holes.length).map((_, cell) => {
    const flag = holes[cell];
    if (typeof flag === 'boolean' || Number.isFinite(flag)) return flag ? 1 : 0;
    throw invalid(`holes[${cell}]`, 'a boolean or a number', flag);
  });
}

function readHeights(heights: unknown, rows: number, columns: number): Float64Array {
  if (!isList(heights)) throw invalid('heights', 'a flat array or typed array', heights);
  if (heights.length !== rows * columns) {
    throw invalid('heights.length', `rows × columns = ${rows * columns}`, heights.length);
  }
  const copy = new Float64Array(heights.length);
  copyNumbers(copy, 0, heights, heights.length);
  for (let i = 0; i < copy.length; i++) {
    if (Math.abs(copy[i]) <= MAX_COORDINATE) continue;
    checkNumber(heights[i], `heights[${i}] (row ${Math.floor(i / columns)}, column ${i % columns})`);
  }
  return copy;
}

/**
 * Makes a two-sided surface from a grid of heights. It has no inside. The cell from sample `(r, c)` to
 * `(r + 1, c + 1)` is split along that diagonal: part `2 * (r * (columns - 1) + c)` is the triangle with the
 * corner `(r + 1, c)`, and the next part is the other.
 *
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 *
 * const hill = heightfield({ heights: [0, 0, 0, 0, 1, 0, 0, 0, 0], rows: 3, columns: 3, cellSize: 2 });
 * console.log(hill.partCount); // 8
 * hill.setHeight(1, 1, -0.5); // now a crater
 * ```
 */
export function heightfield(options: HeightfieldOptions): Heightfield {
  checkKeys(options, ['heights', 'rows', 'columns', 'cellSize', 'holes'], 'options', 'heightfield');
  const grid = readGrid(options);
  const heights = narrowed(readHeights(options.heights, grid.rows + 1, grid.columns + 1));
  return new Terrain(grid, heights, readHoles(options.holes, grid));
}
