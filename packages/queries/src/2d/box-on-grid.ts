/**
 * The contact of a box with a grid of polygons, such as a body on a tile map, from the few parts near it.
 *
 * The search is that of `ShortestPush`, depth first, over each part's `Exits`. It takes each exit of the deepest part
 * in turn, finds the shortest push beyond that and the exits taken before (as in Seidel's incremental linear
 * programming), and tests again from there. What it cannot settle in a few steps it leaves to the general method. All
 * is in the grid's frame.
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
import { EXIT_SIZE, Exits, MAX_SIDES, OFFSET, PlacedBox } from './exits.js';

/** The most that the box's bounds may reach from its centre, in cells; and the most parts that they may hold. */
const MAX_REACH = 4;
const MAX_PARTS = 48;
/** Parts are gathered this much of a cell beyond the box, which serves the tests of a short push too. */
const SPARE = 1 / 16;
/** The most tests in one search, and the most exits that one push may pass. */
const MAX_TESTS = 24;
const MAX_DEPTH = 6;

/** A box that only touches is given this many tolerances of room, and may be pushed this many to find them. */
const TOUCH_GAP = 2 * BAND;
const TOUCH_PUSH = 8 * TOUCH_GAP;

/** A side whose slope to a plane is less than this lies along it. */
const PARALLEL = 1e-12;

const NONE = -1;

/** A push to test, and what the test finds in its way. */
class Step {
  x = NaN;
  y = NaN;
  /** The exit that it was the last to pass, and the part that has it, by its place among those gathered. */
  normalX = NaN;
  normalY = NaN;
  offset = NaN;
  part = NONE;

  /** The deepest part in its way. */
  depth = NaN;
  blocker = 0;
}

export class BoxOnGrid implements GridContacts<2> {
  /** Whether `find` found a contact. */
  isNear = false;

  private readonly request = { maxDistance: NaN };
  private readonly poseA = new Isometry();
  private readonly poseB = new Isometry();
  private readonly box = new PlacedBox();
  private tolerance = NaN;
  /** How far beyond the box's bounds a test looks, and the gap that a push must leave. */
  private reach = NaN;
  private margin = NaN;

  private readonly steps = Array.from({ length: MAX_DEPTH + 1 }, () => new Step());
  private readonly best = new Step();
  private bestLength = NaN;
  private tests = 0;

  /** The parts that have been gathered, and their exits. More are added when a test looks beyond `region`. */
  private readonly ids = new Int32Array(MAX_PARTS);
  private readonly exits = Array.from({ length: MAX_PARTS }, () => new Exits());
  private count = 0;
  private readonly region = new Float64Array(4);
  private readonly parts = createIdList();
  private readonly part = createPart();
  private readonly tile = new Float64Array(4);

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
    box.place(isSwapped ? this.poseA : this.poseB, world, half);
    const size = Math.max(half[0], half[1]);
    this.tolerance =
      LOCAL_ERROR * (Math.abs(box.pose.x) + Math.abs(box.pose.y) + size + cellSize) +
      WORLD_ERROR * (Math.abs(world.x) + Math.abs(world.y));
    this.reach = this.request.maxDistance + BAND * this.tolerance;
    this.margin = this.tests = this.count = 0;
    this.region[0] = Infinity;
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
    this.isNear = depth > -this.reach;
    if (!this.isNear) return true;
    if (depth < 0)
      return depth < -BAND * tolerance && -depth <= this.request.maxDistance && this.settleApart(out);

    // At a joint, the normal of a touch is that of the push that opens a gap.
    const isTouching = depth <= BAND * tolerance;
    this.margin = isTouching ? TOUCH_GAP * tolerance : 0;
    this.reach = this.margin - tolerance;
    this.bestLength = isTouching ? TOUCH_PUSH * tolerance : Infinity;
    best.part = NONE;
    if (!this.branch(0, grid) || best.part === NONE) return false;
    out.distance = 0 - (isTouching ? depth : this.bestLength);
    out.normal[0] = 0 - best.x / this.bestLength;
    out.normal[1] = 0 - best.y / this.bestLength;
    return this.findPoints(out);
  }

  /** No part is nearer than its widest gap along an axis. So the least such gap is the distance, if it is straight across. */
  private settleApart(out: Contact): boolean {
    const { best } = this;
    const start = this.steps[0];
    const exits = this.exits[start.blocker];
    const at = EXIT_SIZE * exits.nearest(0);
    best.normalX = exits.rows[at];
    best.normalY = exits.rows[at + 1];
    best.x = best.normalX * start.depth;
    best.y = best.normalY * start.depth;
    best.part = start.blocker;
    out.distance = -start.depth;
    out.normal[0] = 0 - best.normalX;
    out.normal[1] = 0 - best.normalY;
    return this.findPoints(out);
  }

  /** Tries each exit of what blocks a step, the nearest first. Returns false if the work runs out. */
  private branch(level: number, grid: CompositeShape): boolean {
    const { best, steps } = this;
    if (level === MAX_DEPTH) return false;
    const step = steps[level];
    const next = steps[level + 1];
    const exits = this.exits[step.blocker];
    const { rows } = exits;
    let taken = 0;
    for (let exit = exits.nearest(taken); exit >= 0; exit = exits.nearest((taken |= 1 << exit))) {
      next.normalX = rows[EXIT_SIZE * exit];
      next.normalY = rows[EXIT_SIZE * exit + 1];
      next.offset = rows[EXIT_SIZE * exit + OFFSET] + this.margin;
      const limit = this.bestLength - this.tolerance;
      if (next.offset >= limit) break;
      if (!this.solve(level + 1)) continue;
      const length = Math.sqrt(next.x * next.x + next.y * next.y);
      if (length >= limit) continue;
      if (++this.tests > MAX_TESTS || !this.test(next, grid)) return false;
      if (next.depth > -this.reach) {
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
    const { box, region, reach } = this;
    const left = box.pose.x + step.x - box.extentX - reach;
    const bottom = box.pose.y + step.y - box.extentY - reach;
    const right = box.pose.x + step.x + box.extentX + reach;
    const top = box.pose.y + step.y + box.extentY + reach;
    if (left < region[0] || bottom < region[1] || right > region[2] || top > region[3]) {
      const spare = SPARE * (grid.cellSize as number);
      region[0] = left - spare;
      region[1] = bottom - spare;
      region[2] = right + spare;
      region[3] = top + spare;
      if (!this.gather(grid)) return false;
    }
    step.depth = -reach;
    for (let i = 0; i < this.count; i++) if (this.exits[i].deepen(step)) step.blocker = i;
    return true;
  }

  /** Adds the parts in `region` to those that it has. Returns false if they are too many, or no simple polygons. */
  private gather(grid: CompositeShape): boolean {
    const { parts, ids, tile, box, count: known } = this;
    grid.queryParts(parts, this.region);
    for (let i = 0; i < parts.count; i++) {
      const id = parts.ids[i];
      if (known > 0 && ids.lastIndexOf(id, known - 1) >= 0) continue;
      if (this.count === MAX_PARTS) return false;
      const exits = this.exits[this.count];
      ids[this.count++] = id;
      if (grid.loadBox?.(tile, id)) exits.loadTile(tile, box);
      else {
        const polygon = this.loadPolygon(grid, id);
        if (polygon === undefined) return false;
        exits.loadPolygon(polygon, box);
      }
    }
    return true;
  }

  /** A part, if it has an inside, a few sharp corners, and no pose of its own. */
  private loadPolygon(grid: CompositeShape, index: number): Polytope | undefined {
    grid.loadPart(this.part, index);
    const { shape, pose } = this.part;
    const { polytope } = shape;
    const sides = polytope === undefined || shape.radius > 0 ? 0 : polytope.vertices.length >> 1;
    const isAtOrigin =
      pose.position[0] === 0 && pose.position[1] === 0 && pose.rotation[0] === 1 && pose.rotation[1] === 0;
    return sides > 2 && sides <= MAX_SIDES && isAtOrigin ? polytope : undefined;
  }

  /** Writes the middle of where the pushed box meets the part of the best push's last exit, if it does meet it. */
  private findPoints(out: Contact): boolean {
    const { best, box, tolerance } = this;
    const { halfX, halfY } = box;
    const { normalX, normalY } = best;
    const x = box.pose.x + best.x;
    const y = box.pose.y + best.y;
    const alongX = normalX * box.pose.cos + normalY * box.pose.sin;
    const alongY = normalY * box.pose.cos - normalX * box.pose.sin;
    const isFlatX = halfX * Math.abs(alongX) <= tolerance;
    const isFlatY = halfY * Math.abs(alongY) <= tolerance;

    // Each side's nearest corner or face, as a stretch of the plane, measured from the box's centre.
    const middle =
      (isFlatX ? 0 : halfX * Math.sign(alongX) * alongY) - (isFlatY ? 0 : halfY * Math.sign(alongY) * alongX);
    const spread = (isFlatX ? halfX * Math.abs(alongY) : 0) + (isFlatY ? halfY * Math.abs(alongX) : 0);
    const height = -halfX * Math.abs(alongX) - halfY * Math.abs(alongY) - this.margin;
    const { vertices, vertexEnd } = this.exits[best.part];
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < vertexEnd; at += 2) {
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
    out.partA = isSwapped ? this.ids[this.best.part] : NO_PART;
    out.partB = isSwapped ? NO_PART : this.ids[this.best.part];
    out.converged = true;
  }
}
