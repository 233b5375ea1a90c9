// One convex piece of what fills a cell, and how it becomes a part of the grid.
import type { ConvexShape, Part, Polytope } from '@carom/core/2d';
import { copy } from '@carom/math/internal';
import { createScratchPolygon, setPolygon } from '@carom/shapes/internal/2d';
import { moveToOrigin } from '../../composite/composite.js';

/** Cells from the origin on. */
export interface Cells {
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
}

/** For each record, a polygon of each number of corners that is its alone to overwrite. */
const scratchPolygons = /* @__PURE__ */ new WeakMap<Part, ConvexShape[]>();

/**
 * Where a coordinate of a cell's own frame lies in the grid's. Neighbours get the very same corners, which adding a
 * cell's size to its origin would not give.
 */
export function inGrid(coordinate: number, line: number, size: number): number {
  return coordinate === size ? (line + 1) * size : line * size + coordinate;
}

export class Piece {
  /** Its bounds in the cell's frame. */
  readonly box = new Float64Array(4);
  /** Whether it fills them. */
  readonly isBox: boolean = false;
  /** Whether it has an inside, and straight sides. `sides` has a unit normal and an offset for each, or for its box's. */
  readonly isPolygon: boolean = false;
  readonly sides: Float64Array;
  private readonly part: Part;
  /** The piece in the cell's frame, if it has sides and sharp corners. */
  private readonly polygon: ConvexShape | undefined;

  /** It keeps the record. */
  constructor(part: Part) {
    const { shape, pose } = part;
    const vertices = shape.radius === 0 ? shape.polytope?.vertices : undefined;
    this.part = part;
    shape.bounds(this.box, pose);
    const [left, low, right, high] = this.box;
    this.sides = Float64Array.of(0, -1, -low, 1, 0, right, 0, 1, high, -1, 0, -left);
    if (vertices === undefined || vertices.length < 4) return;
    const [cos, sin] = pose.rotation;
    const corners = vertices.map((value, i) =>
      i % 2 === 0
        ? cos * value - sin * vertices[i + 1] + pose.position[0]
        : sin * vertices[i - 1] + cos * value + pose.position[1],
    );
    this.polygon = createScratchPolygon(corners.length / 2);
    setPolygon(this.polygon, corners, 0);
    this.isPolygon = corners.length > 4;
    if (this.isPolygon) this.sides = (this.polygon.polytope as Polytope).planes;
    this.isBox =
      corners.length === 8 &&
      corners.every((value, i) => value === this.box[i % 2] || value === this.box[2 + (i % 2)]);
  }

  load(out: Part, cells: Cells, column: number, row: number): void {
    if (this.polygon !== undefined) return loadPolygon(out, this.polygon, cells, column, row);
    const { shape, pose } = this.part;
    out.shape = shape;
    out.pose.position[0] = inGrid(pose.position[0], column, cells.cellWidth);
    out.pose.position[1] = inGrid(pose.position[1], row, cells.cellHeight);
    copy(out.pose.rotation, pose.rotation);
  }
}

/** Moves a copy of a polygon to a cell. Its normals stay as they are, so slopes in line have the very same. */
function loadPolygon(out: Part, polygon: ConvexShape, cells: Cells, column: number, row: number): void {
  const { cellWidth, cellHeight } = cells;
  const source = polygon.polytope as Polytope;
  const count = source.vertices.length >> 1;
  let polygons = scratchPolygons.get(out);
  if (polygons === undefined) scratchPolygons.set(out, (polygons = []));
  const shape = (out.shape = polygons[count] ??= createScratchPolygon(count));
  const { vertices, planes } = shape.polytope as Polytope;
  for (let i = 0; i < count; i++) {
    const x = (vertices[2 * i] = inGrid(source.vertices[2 * i], column, cellWidth));
    const y = (vertices[2 * i + 1] = inGrid(source.vertices[2 * i + 1], row, cellHeight));
    const normalX = (planes[3 * i] = source.planes[3 * i]);
    const normalY = (planes[3 * i + 1] = source.planes[3 * i + 1]);
    planes[3 * i + 2] = normalX * x + normalY * y;
  }
  const ball = shape.boundingBall as Float64Array;
  const sourceBall = polygon.boundingBall as Float64Array;
  ball[0] = column * cellWidth + sourceBall[0];
  ball[1] = row * cellHeight + sourceBall[1];
  ball[2] = sourceBall[2] + 2 * Number.EPSILON * (Math.abs(ball[0]) + Math.abs(ball[1]));
  moveToOrigin(out);
}

/** The piece that fills a whole cell. */
export function fullPiece({ cellWidth, cellHeight }: Cells, part: Part): Piece {
  part.shape = createScratchPolygon(4);
  setPolygon(part.shape, Float64Array.of(0, 0, cellWidth, 0, cellWidth, cellHeight, 0, cellHeight), 0);
  return new Piece(part);
}
