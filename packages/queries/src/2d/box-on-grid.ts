/**
 * The contact of a box with a grid of polygons, such as a body on a tile map, from the few parts near it.
 *
 * The separating axis test gives each part's exits: the planes that a push must pass to free the box of it. The search
 * is that of `ShortestPush`, depth first. It takes each exit of the deepest part in turn, finds the shortest push
 * beyond that and the exits taken before (as in Seidel's incremental linear programming), and tests again from there.
 * What it cannot settle in a few steps it leaves to the general method. All is in the grid's frame.
 */
import {
  type CompositeShape,
  type Contact,
  type ContactOptions,
  type ConvexShape,
  createIdList,
  createPart,
  type Polytope,
  type ReadonlyPose,
  type Shape,
} from '@carom/core/2d';
import { LOCAL_ERROR, readMaxDistance, WORLD_ERROR } from '@carom/core/internal';
import { Isometry, NO_PART } from '@carom/core/kit/2d';
import type { GridContacts } from '../pair/space.js';
import { BAND } from '../penetration/clearance.js';

/** The most that the box's bounds may reach from its centre, in cells; and the most parts that they may hold. */
const MAX_REACH = 4;
const MAX_PARTS = 48;
const MAX_SIDES = 8;
/** The most tests in one search, and the most exits that one push may pass. */
const MAX_TESTS = 24;
const MAX_DEPTH = 6;

/** A box that only touches is given this many tolerances of room, and may be pushed this many to find them. */
const TOUCH_GAP = 2 * BAND;
const TOUCH_PUSH = 8 * TOUCH_GAP;

/** A side whose slope to a plane is less than this lies along it. */
const PARALLEL = 1e-12;

// An exit's row: a unit normal, and how far along it a push must go.
const OFFSET = 2;
const EXIT_SIZE = 3;

/** A push to test, and what the test finds in its way. */
class Step {
  x = NaN;
  y = NaN;
  /** The exit that it was the last to pass, and the part that has it. */
  normalX = NaN;
  normalY = NaN;
  offset = NaN;
  part = NO_PART;

  /** The deepest part in its way, if it is deeper than the tolerance, and that one's exits. */
  depth = NaN;
  blocker = NO_PART;
  readonly exits = new Float64Array(EXIT_SIZE * (MAX_SIDES + 4));
  exitCount = 0;
}

export class BoxOnGrid implements GridContacts<2> {
  /** Whether `find` found a contact. */
  isNear = false;

  private readonly request = { maxDistance: NaN };
  private readonly poseA = new Isometry();
  private readonly poseB = new Isometry();
  /** The box, in the grid's frame. */
  private readonly box = new Isometry();
  private halfX = NaN;
  private halfY = NaN;
  private tolerance = NaN;
  /** How far beyond the box's bounds a test looks, and the gap that a push must leave. */
  private reach = NaN;
  private margin = NaN;

  private readonly steps = Array.from({ length: MAX_DEPTH + 1 }, () => new Step());
  private readonly best = new Step();
  private bestLength = NaN;
  private tests = 0;

  private readonly bounds = new Float64Array(4);
  private readonly parts = createIdList();
  private readonly part = createPart();
  /** A part that is an upright box, and the same as a polygon. */
  private readonly tile = new Float64Array(4);
  private readonly tilePolygon: Polytope = {
    vertices: new Float64Array(8),
    planes: Float64Array.of(0, -1, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0),
  };

  find(
    out: Contact,
    a: Shape,
    poseA: ReadonlyPose,
    b: Shape,
    poseB: ReadonlyPose,
    options: ContactOptions | undefined,
  ): boolean {
    const isSwapped = b?.kind !== 'composite';
    const grid = (isSwapped ? a : b) as CompositeShape;
    const box = (isSwapped ? b : a) as ConvexShape | undefined;
    const half = box?.polytope?.halfExtents;
    if (grid.cellSize === undefined || half?.length !== 2 || box?.radius !== 0) return false;
    if (grid.dimension !== 2 || grid.enclosesPoint !== undefined) return false;
    this.poseA.read(poseA, 'poseA');
    this.poseB.read(poseB, 'poseB');
    readMaxDistance(this.request, options);
    if (!this.load(grid, half, isSwapped) || !this.settle(out, grid)) return false;
    if (this.isNear) this.toWorld(out, isSwapped);
    return true;
  }

  private load(grid: CompositeShape, half: Float64Array, isSwapped: boolean): boolean {
    const { box } = this;
    const cellSize = grid.cellSize as number;
    const world = isSwapped ? this.poseB : this.poseA;
    box.relate(isSwapped ? this.poseA : this.poseB, world);
    this.halfX = half[0];
    this.halfY = half[1];
    const size = Math.max(half[0], half[1]);
    this.tolerance =
      LOCAL_ERROR * (Math.abs(box.x) + Math.abs(box.y) + size + cellSize) +
      WORLD_ERROR * (Math.abs(world.x) + Math.abs(world.y));
    this.reach = this.request.maxDistance + BAND * this.tolerance;
    this.margin = this.tests = 0;
    // A box about as thin as the tolerance could hide in the joint between two parts.
    const isThick = Math.min(half[0], half[1]) > TOUCH_PUSH * this.tolerance;
    return isThick && size + this.reach <= MAX_REACH * cellSize;
  }

  /** Sets `isNear` and writes the contact, with the box as A, or returns false. */
  private settle(out: Contact, grid: CompositeShape): boolean {
    const { best, tolerance } = this;
    const start = this.steps[0];
    start.x = start.y = 0;
    if (!this.test(start, grid)) return false;
    const { depth } = start;
    this.isNear = depth >= -this.reach;
    if (!this.isNear) return true;
    if (depth < 0)
      return depth < -BAND * tolerance && -depth <= this.request.maxDistance && this.settleApart(out, grid);

    // At a joint, the normal of a touch is that of the push that opens a gap.
    const isTouching = depth <= BAND * tolerance;
    this.margin = isTouching ? TOUCH_GAP * tolerance : 0;
    this.reach = this.margin - tolerance;
    this.bestLength = isTouching ? TOUCH_PUSH * tolerance : Infinity;
    best.part = NO_PART;
    if (!this.branch(0, grid) || best.part === NO_PART) return false;
    out.distance = 0 - (isTouching ? depth : this.bestLength);
    out.normal[0] = 0 - best.x / this.bestLength;
    out.normal[1] = 0 - best.y / this.bestLength;
    return this.findPoints(out, grid);
  }

  /** No part is nearer than its widest gap along an axis. So the least such gap is the distance, if it is straight across. */
  private settleApart(out: Contact, grid: CompositeShape): boolean {
    const { best } = this;
    const start = this.steps[0];
    this.listExits(start, grid, start.blocker);
    const at = nearestExit(start);
    best.normalX = start.exits[at];
    best.normalY = start.exits[at + 1];
    best.x = best.normalX * start.depth;
    best.y = best.normalY * start.depth;
    best.part = start.blocker;
    out.distance = -start.depth;
    out.normal[0] = 0 - best.normalX;
    out.normal[1] = 0 - best.normalY;
    return this.findPoints(out, grid);
  }

  /** Tries each exit of what blocks a step, the nearest first. Returns false if the work runs out. */
  private branch(level: number, grid: CompositeShape): boolean {
    const { best, steps } = this;
    if (level === MAX_DEPTH) return false;
    const step = steps[level];
    const next = steps[level + 1];
    const { exits } = step;
    this.listExits(step, grid, step.blocker);
    for (let left = step.exitCount; left > 0; left--) {
      const at = nearestExit(step);
      next.normalX = exits[at];
      next.normalY = exits[at + 1];
      next.offset = exits[at + OFFSET] + this.margin;
      exits[at + OFFSET] = Infinity;
      const limit = this.bestLength - this.tolerance;
      if (next.offset >= limit) break;
      if (!this.solve(level + 1)) continue;
      const length = Math.sqrt(next.x * next.x + next.y * next.y);
      if (length >= limit) continue;
      if (++this.tests > MAX_TESTS || !this.test(next, grid)) return false;
      if (next.depth + this.margin > this.tolerance) {
        if (!this.branch(level + 1, grid)) return false;
        continue;
      }
      this.bestLength = length;
      best.x = next.x;
      best.y = next.y;
      best.normalX = next.normalX;
      best.normalY = next.normalY;
      best.part = step.blocker;
    }
    return true;
  }

  /** Sets a step's push to the shortest on its own exit's plane that passes those before, if there is one. */
  private solve(level: number): boolean {
    const step = this.steps[level];
    const { normalX, normalY, offset } = step;
    let low = -Infinity;
    let high = Infinity;
    for (let i = 1; i < level; i++) {
      const other = this.steps[i];
      const slope = other.normalY * normalX - other.normalX * normalY;
      const lack = other.offset - offset * (other.normalX * normalX + other.normalY * normalY);
      if (slope > PARALLEL) low = Math.max(low, lack / slope);
      else if (slope < -PARALLEL) high = Math.min(high, lack / slope);
      else if (lack > this.tolerance) return false;
    }
    const along = Math.min(Math.max(0, low), high);
    step.x = offset * normalX - along * normalY;
    step.y = offset * normalY + along * normalX;
    return low <= high + this.tolerance;
  }

  /** Finds the deepest part within reach of the box once it is pushed. Returns false if they are no simple polygons. */
  private test(step: Step, grid: CompositeShape): boolean {
    const { box, bounds, parts, halfX, halfY, reach } = this;
    const extentX = Math.abs(box.cos) * halfX + Math.abs(box.sin) * halfY + reach;
    const extentY = Math.abs(box.sin) * halfX + Math.abs(box.cos) * halfY + reach;
    bounds[0] = box.x + step.x - extentX;
    bounds[1] = box.y + step.y - extentY;
    bounds[2] = box.x + step.x + extentX;
    bounds[3] = box.y + step.y + extentY;
    grid.queryParts(parts, bounds);
    step.depth = -Infinity;
    if (parts.count > MAX_PARTS) return false;
    let deepest = -Infinity;
    for (let i = 0; i < parts.count; i++) {
      if (grid.loadBox?.(this.tile, parts.ids[i])) this.measureTile(step);
      else if (!this.listExits(step, grid, parts.ids[i])) return false;
      if (step.depth <= deepest) continue;
      deepest = step.depth;
      step.blocker = parts.ids[i];
    }
    step.depth = deepest;
    return true;
  }

  /** Sets a step's depth in `tile`, along the axes of both boxes. */
  private measureTile(step: Step): void {
    const { box, tile, halfX, halfY } = this;
    const { cos, sin } = box;
    const absCos = Math.abs(cos);
    const absSin = Math.abs(sin);
    const x = box.x + step.x;
    const y = box.y + step.y;
    const alongX = (x - tile[0] < tile[2] - x ? x - tile[0] : tile[2] - x) + absCos * halfX + absSin * halfY;
    const alongY = (y - tile[1] < tile[3] - y ? y - tile[1] : tile[3] - y) + absSin * halfX + absCos * halfY;
    step.depth = alongX < alongY ? alongX : alongY;
    if (sin === 0) return;
    const tileX = (tile[2] - tile[0]) / 2;
    const tileY = (tile[3] - tile[1]) / 2;
    const offsetX = tile[0] - x + tileX;
    const offsetY = tile[1] - y + tileY;
    const acrossX = halfX + absCos * tileX + absSin * tileY - Math.abs(cos * offsetX + sin * offsetY);
    const acrossY = halfY + absSin * tileX + absCos * tileY - Math.abs(cos * offsetY - sin * offsetX);
    if (acrossX < step.depth) step.depth = acrossX;
    if (acrossY < step.depth) step.depth = acrossY;
  }

  /** A part, if it has an inside, a few sharp corners, and no pose of its own. */
  private loadPolygon(grid: CompositeShape, index: number): Polytope | undefined {
    const { tile, tilePolygon } = this;
    if (grid.loadBox?.(tile, index)) {
      const { vertices, planes } = tilePolygon;
      planes[11] = -(vertices[0] = vertices[6] = tile[0]);
      planes[2] = -(vertices[1] = vertices[3] = tile[1]);
      planes[5] = vertices[2] = vertices[4] = tile[2];
      planes[8] = vertices[5] = vertices[7] = tile[3];
      return tilePolygon;
    }
    grid.loadPart(this.part, index);
    const { shape, pose } = this.part;
    const { polytope } = shape;
    const sides = polytope === undefined || shape.radius > 0 ? 0 : polytope.vertices.length >> 1;
    const isAtOrigin =
      pose.position[0] === 0 && pose.position[1] === 0 && pose.rotation[0] === 1 && pose.rotation[1] === 0;
    return sides > 2 && sides <= MAX_SIDES && isAtOrigin ? polytope : undefined;
  }

  /** Gives a step the exits of a part, and its depth in that. Returns false if the part is no simple polygon. */
  private listExits(step: Step, grid: CompositeShape, index: number): boolean {
    const polygon = this.loadPolygon(grid, index);
    if (polygon === undefined) return false;
    const { vertices, planes } = polygon;
    const { halfX, halfY } = this;
    const { x, y, cos, sin } = this.box;
    const { exits } = step;
    let end = 0;
    /** A bit for each of the box's faces that gives the same exit as one of the polygon's. */
    let shared = 0;
    for (let at = 0; at < planes.length; at += 3, end += EXIT_SIZE) {
      const normalX = (exits[end] = planes[at]);
      const normalY = (exits[end + 1] = planes[at + 1]);
      const alongX = normalX * cos + normalY * sin;
      const alongY = normalY * cos - normalX * sin;
      const height = planes[at + 2] - normalX * x - normalY * y;
      exits[end + OFFSET] = height + halfX * Math.abs(alongX) + halfY * Math.abs(alongY);
      if (alongY === 0) shared |= alongX > 0 ? 1 : 4;
      else if (alongX === 0) shared |= alongY > 0 ? 2 : 8;
    }
    for (let face = 0; face < 4; face++) {
      if (shared & (1 << face)) continue;
      const sign = face < 2 ? 1 : -1;
      const normalX = (exits[end] = sign * (face & 1 ? -sin : cos));
      const normalY = (exits[end + 1] = sign * (face & 1 ? cos : sin));
      let highest = -Infinity;
      for (let at = 0; at < vertices.length; at += 2) {
        const height = normalX * (vertices[at] - x) + normalY * (vertices[at + 1] - y);
        if (height > highest) highest = height;
      }
      exits[end + OFFSET] = highest + (face & 1 ? halfY : halfX);
      end += EXIT_SIZE;
    }
    let least = Infinity;
    for (let at = 0; at < end; at += EXIT_SIZE) {
      const depth = exits[at + OFFSET] - exits[at] * step.x - exits[at + 1] * step.y;
      if (depth < least) least = depth;
    }
    step.depth = least;
    step.exitCount = (end / EXIT_SIZE) | 0;
    return true;
  }

  /** Writes the middle of where the pushed box meets the part of the best push's last exit, if it does meet it. */
  private findPoints(out: Contact, grid: CompositeShape): boolean {
    const { best, box, halfX, halfY, tolerance } = this;
    const { normalX, normalY } = best;
    const x = box.x + best.x;
    const y = box.y + best.y;
    const alongX = normalX * box.cos + normalY * box.sin;
    const alongY = normalY * box.cos - normalX * box.sin;
    const isFlatX = halfX * Math.abs(alongX) <= tolerance;
    const isFlatY = halfY * Math.abs(alongY) <= tolerance;

    // Each side's nearest corner or face, as a stretch of the plane, measured from the box's centre.
    const middle =
      (isFlatX ? 0 : halfX * Math.sign(alongX) * alongY) - (isFlatY ? 0 : halfY * Math.sign(alongY) * alongX);
    const spread = (isFlatX ? halfX * Math.abs(alongY) : 0) + (isFlatY ? halfY * Math.abs(alongX) : 0);
    const height = -halfX * Math.abs(alongX) - halfY * Math.abs(alongY) - this.margin;
    const { vertices } = this.loadPolygon(grid, best.part) as Polytope;
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < vertices.length; at += 2) {
      if (normalX * (vertices[at] - x) + normalY * (vertices[at + 1] - y) < height - tolerance) continue;
      const along = normalX * (vertices[at + 1] - y) - normalY * (vertices[at] - x);
      if (along < low) low = along;
      if (along > high) high = along;
    }
    low = Math.max(low, middle - spread);
    high = Math.min(high, middle + spread);
    out.pointB[0] = x + height * normalX - ((low + high) / 2) * normalY;
    out.pointB[1] = y + height * normalY + ((low + high) / 2) * normalX;
    return low <= high + tolerance;
  }

  private toWorld(out: Contact, isSwapped: boolean): void {
    const { x, y, cos, sin } = isSwapped ? this.poseA : this.poseB;
    const { normal, pointA, pointB, distance } = out;
    const normalX = cos * normal[0] - sin * normal[1];
    const normalY = sin * normal[0] + cos * normal[1];
    const pointX = x + (cos * pointB[0] - sin * pointB[1]);
    const pointY = y + (sin * pointB[0] + cos * pointB[1]);
    const onGrid = isSwapped ? pointA : pointB;
    const onBox = isSwapped ? pointB : pointA;
    onGrid[0] = pointX;
    onGrid[1] = pointY;
    onBox[0] = pointX - normalX * distance;
    onBox[1] = pointY - normalY * distance;
    normal[0] = isSwapped ? 0 - normalX : normalX + 0;
    normal[1] = isSwapped ? 0 - normalY : normalY + 0;
    out.partA = isSwapped ? this.best.part : NO_PART;
    out.partB = isSwapped ? NO_PART : this.best.part;
    out.converged = true;
  }
}

/** Where the row lies of the exit that is nearest to no push at all. */
function nearestExit({ exits, exitCount }: Step): number {
  let nearest = 0;
  for (let at = EXIT_SIZE; at < EXIT_SIZE * exitCount; at += EXIT_SIZE) {
    if (exits[at + OFFSET] < exits[nearest + OFFSET]) nearest = at;
  }
  return nearest;
}
