/**
 * The shortest push that takes the shape clear of every surface, and through none.
 *
 * It is a branch and bound search. A node is a few planes, and its candidate is the shortest push beyond them all.
 * If the way there meets a surface that the shape started clear of, that one's plane is added. If the candidate
 * leaves the shape in a surface, the node branches on the ways out of that surface.
 */
import type { Dimension } from '@carom/core';
import { copyRange, SAME_DIRECTION } from '@carom/core/internal';
import { OFFSET, PlaneSolver } from '@carom/queries/internal';
import { type MoveContact, newMoveContact } from '../records.js';
import { copyMoveContact } from './state.js';
import type { Surface } from './surface.js';
import type { Sweeper } from './sweeper.js';
import { add, by, copy, dot, length, scale } from './vectors.js';

/** How many nodes one search may visit, and how many planes each may have. It then takes its best so far. */
const MAX_NODES = 256;
const MAX_PLANES = 16;
/** A way out that turns by over 120° from the side that the shape is on would lead through the surface. */
const THROUGH = -0.5;

/** A plane of the search, as the contact that it would make. */
interface Level {
  readonly contact: MoveContact;
  /** For the surface that is branched on: the side that the shape is on, and the first way out that was tried. */
  readonly side: Float64Array;
  /** The side that it was on before the surface moved into it, or else `side`. */
  readonly lastSide: Float64Array;
  readonly first: Float64Array;
}

export class WayOut<D extends Dimension> {
  /** The longest push to accept; after `find`, the length of the one that it found. */
  limit = Infinity;
  readonly push: Float64Array;
  private isFound = false;
  private nodes = 0;
  private firstContact = 0;
  private readonly sweeper: Sweeper<D>;
  private readonly solver: PlaneSolver;
  private readonly levels: Level[];
  /** A motion of zero. */
  private readonly still: Float64Array;
  private readonly start: Float64Array;
  private readonly normal: Float64Array;
  private readonly point: Float64Array;

  constructor(sweeper: Sweeper<D>) {
    const dimension = sweeper.mover.up.length;
    const vector = (): Float64Array => new Float64Array(dimension);
    this.sweeper = sweeper;
    this.solver = new PlaneSolver(dimension);
    this.levels = Array.from({ length: MAX_PLANES + 1 }, () => ({
      contact: newMoveContact(dimension),
      side: vector(),
      lastSide: vector(),
      first: vector(),
    }));
    this.push = vector();
    this.still = vector();
    this.start = vector();
    this.normal = vector();
    this.point = vector();
  }

  /** Starts a search from where the shape is, and gathers all that a push within `limit` could meet. */
  begin(): void {
    const { mover, state, surroundings } = this.sweeper;
    copy(this.start, state.position);
    this.solver.count = 0;
    this.solver.tolerance = mover.touch / 4;
    surroundings.coverAround(this.limit + state.clearance);
  }

  /** Has every push go at least `depth` along a contact's normal. */
  require(contact: MoveContact, depth: number): void {
    const { solver } = this;
    if (solver.count === MAX_PLANES) return;
    copyMoveContact(this.levels[solver.count].contact, contact);
    const at = solver.add();
    copyRange(solver.rows, at, contact.normal, 0, contact.normal.length);
    solver.rows[at + OFFSET] = depth;
  }

  /** Finds the push that regains the clearance, lists the contacts that make it, and returns whether there is one. */
  find(): boolean {
    const { sweeper } = this;
    this.isFound = false;
    this.nodes = 0;
    this.firstContact = sweeper.state.contactCount;
    sweeper.passesOverlaps = true;
    this.search();
    sweeper.passesOverlaps = false;
    copy(sweeper.state.position, this.start);
    return this.isFound;
  }

  /** The surface that the shape is deepest in, of those that are nearer than its clearance. */
  findDeepest(): Surface<D> | undefined {
    const { sweeper } = this;
    let deepest: Surface<D> | undefined;
    for (let i = 0, count = sweeper.listNear(this.still); i < count; i++) {
      const surface = sweeper.surroundings.near[i];
      if (!sweeper.isTooNear(surface) || (deepest !== undefined && surface.gap >= deepest.gap)) continue;
      if (!surface.isOneWay || this.holdsUp(surface)) deepest = surface;
    }
    return deepest;
  }

  /** Whether a one-way surface has a say: the shape is on its solid side, or was until it moved. */
  private holdsUp(surface: Surface<D>): boolean {
    const { normal } = this;
    const { sides } = this.sweeper.surroundings;
    if (surface.gap < -this.sweeper.mover.touch && sides?.recall(normal, surface))
      return surface.blocks(normal);
    return surface.blocks(surface.normal);
  }

  private search(): void {
    const { sweeper, solver } = this;
    if (++this.nodes > MAX_NODES || !solver.solve()) return;
    if (length(solver.point).value >= this.limit - (this.isFound ? sweeper.mover.touch : 0)) return;
    copy(sweeper.state.position, this.start);
    if (sweeper.sweep(solver.point)) return this.avoid(sweeper.surface as Surface<D>);
    const deepest = this.findDeepest();
    if (deepest === undefined) this.accept();
    else this.branch(deepest);
  }

  /** Keeps out of a surface in the way, unless it is flush with one that the shape is leaving, as the next tile is. */
  private avoid(surface: Surface<D>): void {
    const { solver, levels, sweeper } = this;
    const { hit, mover, state } = sweeper;
    for (let i = 0; i < solver.count; i++) {
      const depth = solver.rows[i * (OFFSET + 1) + OFFSET];
      surface.measureAlong(levels[i].contact.normal, this.start);
      if (depth <= 0 || Math.abs(state.clearance - surface.gap - depth) > mover.skin) continue;
      surface.isIgnored = true;
      this.search();
      surface.isIgnored = false;
      return;
    }
    surface.measureAlong(hit.normal, this.start);
    copy(surface.point, hit.point);
    this.tryPlane(surface);
  }

  /** Tries the nearest way out from here, the nearest from the start, and each face of the surface and the shape. */
  private branch(surface: Surface<D>): void {
    const { normal, start } = this;
    const { posed } = this.sweeper.mover;
    const level = this.levels[this.solver.count];
    const { side, first } = level;
    copy(first, surface.normal);
    this.findSide(level, surface);
    if (dot(first, side).value < SAME_DIRECTION) this.tryExit(surface, first, level);
    surface.measureAlong(side, start);
    this.tryPlane(surface);

    const faces = surface.asConvex();
    if (faces === undefined) return;
    for (let face = -posed.faceCount, count = faces.faceCount; face < count; face++) {
      if (face >= 0) faces.faceNormal(normal, face);
      else posed.faceNormal(normal, ~face);
      if (face < 0) scale(normal, normal, by(-1));
      if (Math.max(dot(normal, side).value, dot(normal, first).value) < SAME_DIRECTION)
        this.tryExit(surface, normal, level);
    }
  }

  /** The shape is on the side that is nearest, unless it remembers another and could not have come round. */
  private findSide({ side, lastSide }: Level, surface: Surface<D>): void {
    const { surroundings, mover } = this.sweeper;
    surface.measure(this.start);
    const isRecalled = surface.gap < -mover.touch && surroundings.sides?.recall(lastSide, surface);
    if (!isRecalled) copy(lastSide, surface.normal);
    const isNearestOpen = dot(lastSide, surface.normal).value > THROUGH && surface.blocks(surface.normal);
    copy(side, isRecalled && isNearestOpen && this.reachesPast(surface) ? surface.normal : lastSide);
  }

  /** Any other way out must be past a plane that the shape already reaches beyond. So a crusher squirts nothing out. */
  private tryExit(surface: Surface<D>, normal: Float64Array, { side, lastSide }: Level): void {
    const { touch, leastClearance } = this.sweeper.mover;
    // Deep in a triangle the nearest way out is sideways, which does not tell its two faces apart.
    if (Math.min(dot(normal, side).value, dot(normal, lastSide).value) <= THROUGH || !surface.blocks(normal))
      return;
    surface.measureAlong(normal, this.start);
    // For the sake of its skin alone, it goes round no corner: that might be off the ledge that it stands on.
    if (this.sweeper.state.clearance > leastClearance && surface.gap < -2 * touch) return;
    if (surface.offset < Infinity && this.reachesPast(surface)) this.tryPlane(surface);
  }

  /** Whether any of the shape lies beyond a surface's plane, as measured at the start. */
  private reachesPast({ normal, point: onPlane }: Surface<D>): boolean {
    const { point } = this;
    const { posed, touch } = this.sweeper.mover;
    posed.farthest(point, normal);
    add(point, point, this.start);
    return dot(normal, point).value >= dot(normal, onPlane).value - touch;
  }

  /** Searches on with a surface's plane, as measured at the start. */
  private tryPlane(surface: Surface<D>): void {
    const { solver } = this;
    const depth = Math.min(this.sweeper.state.clearance, surface.room) - surface.gap;
    if (depth >= this.limit || solver.count === MAX_PLANES) return;
    this.require(surface, depth);
    this.search();
    solver.count--;
  }

  private accept(): void {
    const { sweeper, solver, push } = this;
    this.isFound = true;
    copy(push, solver.point);
    this.limit = length(push).value;
    sweeper.state.contactCount = this.firstContact;
    for (let i = 0; i < solver.count; i++) {
      const { contact } = this.levels[i];
      const spare = dot(contact.normal, push).value - solver.rows[i * (OFFSET + 1) + OFFSET];
      if (spare <= sweeper.mover.touch) sweeper.addContact(contact);
    }
  }
}
