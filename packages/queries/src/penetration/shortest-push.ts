/**
 * The shortest translation that frees A from all of B, by best-first branch and bound over half-spaces
 * (disjunctive programming; Balas 1979).
 *
 * To be free of a convex part is to lie beyond one of its exits. A node is a few half-spaces, and its candidate is
 * their nearest point, whose length bounds the node from below. If the candidate frees A, it is the answer. If
 * not, parts that still overlap give a child for each exit, less what their elder siblings cover. A push across a
 * seam runs into the next part and loses to one that does not, so seams need no care.
 *
 * Among polytopes that is exact. A curve has a child for each of several tangent planes, which turn about it until
 * the candidate settles. In 2D, the first curve hands the search to `RoundPush`, which is exact too.
 */
import type { Dimension } from '@carom/core';
import { copyRange, doubled, withRoom } from '@carom/core/internal';
import { SlotHeap } from '@carom/core/kit/common';
import { copy, length, subtract } from '@carom/math/internal';
import type { Containment } from '../proximity/containment.js';
import {
  BAND,
  BLOCKED,
  type Clearance,
  ENCLOSED,
  EXACT_OFFSET,
  FREE,
  MAY_TURN,
  PLANE_SIZE,
  ROUNDNESS,
} from './clearance.js';
import { OFFSET, PlaneSolver } from './plane-solver.js';
import { Room } from './room.js';
import { RoundPush } from './round-push.js';
import { LEAST_GAIN, WayOut } from './way-out.js';

/** The bound on a search's work: pairs of parts looked at, and exits measured. */
const MAX_WORK = 24_000;

/**
 * The work grows about as the square of the length that it proves. From this much on, a search stops if by that
 * it would overrun several times. One that has proved next to nothing is still among parts that only touch.
 */
const HOPELESS_AFTER = 1200;
const HOPELESS_WORK = 8 * MAX_WORK;
const MAX_SHORTFALL = 1000;

/** Most searches end within this much work, and so are spared the straight pushes. */
const UNBOUNDED_WORK = 800;

/** Only so many siblings are kept out of later ones, since each adds a plane to them. */
const MAX_EXCLUDED = 12;

/**
 * A curve falls away from its tangent. Before another tangent takes over, it falls by at most this share of its
 * radius, and this share of the way along it.
 */
const MAX_SAG = 0.45;
const MAX_SLOPE = 0.5;

/** Tangents start all round a curve, and each keeps to its own side. */
const SAME_SIDE = { cosine: 0.5 };
const MAX_TURNS = 32;

/** Only a candidate that frees A is worth settling to the end. */
const ROUGHLY = { leastGain: 1e-3 };
const FINELY = { leastGain: LEAST_GAIN };

/**
 * The sides of a curve overlap, so many nodes settle within this fraction of one another. Their children differ a
 * little, and are all followed up to this much work. Past it, they would multiply with each curve.
 */
const SAME_CANDIDATE = 0.02;
const THOROUGH_WORK = 600;

/** A link of the tree is a plane's row, then the link before it, then a node's candidate. */
const PREVIOUS = PLANE_SIZE;
const CANDIDATE = PLANE_SIZE + 1;
const LINK_SIZE = PLANE_SIZE + 4;
const ROOT = 0;

export class ShortestPush<D extends Dimension> {
  readonly best: WayOut<D>;
  /** No push is shorter than this. */
  least = Infinity;

  private links = new Float64Array(64 * LINK_SIZE);
  private linkCount = 0;
  private readonly heap = new SlotHeap(64);
  /** The exits of the parts at hand, and their order. */
  private readonly exits: PlaneSolver;
  private readonly order = new SlotHeap(64);
  /** Whether the node at hand has a tangent, and whether all of those have turned as far as they would. */
  private isCurved = false;
  private isSettled = false;
  /** The candidates of the curved nodes so far. */
  private settled = new Float64Array(48);
  private settledEnd = 0;
  private readonly loose: PlaneSolver;
  private readonly point: Float64Array;
  private readonly normal: Float64Array;
  private readonly room: Room<D>;
  private readonly round: RoundPush<D> | undefined;
  private readonly clearance: Clearance<D>;
  private readonly containment: Containment<D>;

  constructor(clearance: Clearance<D>, containment: Containment<D>) {
    const { space } = clearance.pair;
    this.clearance = clearance;
    this.containment = containment;
    this.best = new WayOut(clearance);
    this.room = new Room(space);
    this.room.maxWork = MAX_WORK;
    this.round = space.createObstacles && new RoundPush(clearance, space.createObstacles());
    this.exits = new PlaneSolver(space.dimension, PLANE_SIZE);
    this.loose = new PlaneSolver(space.dimension);
    this.point = new Float64Array(space.dimension);
    this.normal = new Float64Array(space.dimension);
  }

  /** Improves on `best`, and says whether it has proved that nothing is shorter. */
  search(): boolean {
    const { clearance, best, heap, point } = this;
    let isBounded = best.isFound;
    let { round } = this;
    clearance.work = heap.size = this.settledEnd = 0;
    this.linkCount = ROOT + 1;
    heap.keys[ROOT] = this.least;
    heap.push(ROOT);
    while (heap.size > 0) {
      const node = heap.pop();
      this.least = heap.keys[node];
      if (this.least >= (1 - LEAST_GAIN) * best.length - clearance.tolerance) break;
      const { work } = clearance;
      if (isBounded && this.isHopeless()) return false;
      if (!this.loadNode(node)) continue;

      let verdict = clearance.test(point);
      if (round !== undefined && verdict === BLOCKED && clearance.exits.isCurved) {
        if (round.find(best)) return true;
        round = undefined;
        clearance.work = work;
        verdict = clearance.test(point);
      }
      if (verdict === FREE && this.isCurved) {
        if (!this.settle(FINELY)) continue;
        verdict = clearance.test(point);
      }
      if (verdict === FREE) {
        if (this.isCurved && !this.isSettled) best.refine(point);
        else best.accept(point);
        isBounded = true;
      } else if (!isBounded && (verdict === ENCLOSED || work > UNBOUNDED_WORK)) {
        best.guess(this);
        isBounded = true;
        clearance.work = work;
        if (this.isCurved) this.settledEnd -= point.length;
        heap.push(node);
      } else if (this.listExits(verdict)) {
        this.branch(node);
      } else {
        return false;
      }
    }
    return true;
  }

  private isHopeless(): boolean {
    const { work } = this.clearance;
    const shortfall = this.best.length / this.least;
    if (work > MAX_WORK) return true;
    return work > HOPELESS_AFTER && shortfall < MAX_SHORTFALL && work * shortfall * shortfall > HOPELESS_WORK;
  }

  /** Gives the clearance a node's planes, and sets `point`. Returns false if it is not worth testing. */
  private loadNode(node: number): boolean {
    const { planes } = this.clearance;
    this.loadPlanes(node);
    copyRange(this.point, 0, this.links, node * LINK_SIZE + CANDIDATE, this.point.length);
    if (!this.isCurved) return true;
    // Settling only shortens a push that already clears the curves. The loose candidate is for where none does.
    if (planes.solve() && length(planes.point) < this.best.length) copy(this.point, planes.point);
    return this.settle(ROUGHLY) && !this.isRepeat();
  }

  private loadPlanes(node: number): void {
    const { links } = this;
    const { planes } = this.clearance;
    this.isCurved = false;
    planes.count = 0;
    for (let link = node; link !== ROOT; link = links[link * LINK_SIZE + PREVIOUS] | 0) planes.add();
    for (let link = node, at = planes.count; at-- > 0; link = links[link * LINK_SIZE + PREVIOUS] | 0) {
      copyRange(planes.rows, at * PLANE_SIZE, links, link * LINK_SIZE, PLANE_SIZE);
      this.isCurved ||= links[link * LINK_SIZE + MAY_TURN] !== 0;
    }
  }

  /** Turns the tangents and solves again, in turn. Returns whether the candidate then beats the best. */
  private settle({ leastGain }: { readonly leastGain: number }): boolean {
    const { clearance, point, best } = this;
    const { planes, tolerance } = clearance;
    let before = Infinity;
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const isHeld = clearance.turnPlanes(point, SAME_SIDE);
      if (!planes.solve()) return false;
      copyRange(point, 0, planes.point, 0, point.length);
      const after = length(point);
      const gain = before - after;
      const isStill = Math.abs(gain) <= leastGain * after + tolerance;
      this.isSettled = isStill && !isHeld;
      if (isStill) break;
      if (turn > 1 && after - (MAX_TURNS - turn) * gain > best.length) return false;
      before = after;
    }
    return length(point) < (1 + leastGain - 2 * LEAST_GAIN) * best.length - tolerance;
  }

  /** Whether tangents from other sides have settled here before, and there is no more work to spare for that. */
  private isRepeat(): boolean {
    const { point, settled } = this;
    const near = SAME_CANDIDATE * length(point);
    for (let at = 0; at < this.settledEnd && this.clearance.work > THOROUGH_WORK; at += point.length) {
      let apart = 0;
      for (let axis = 0; axis < point.length; axis++) apart += Math.abs(settled[at + axis] - point[axis]);
      if (apart <= near) return true;
    }
    this.settled = withRoom(settled, this.settledEnd + point.length);
    copyRange(this.settled, this.settledEnd, point, 0, point.length);
    this.settledEnd += point.length;
    return false;
  }

  /** Lists the exits from what the last test found. Returns false if the work runs out first. */
  private listExits(verdict: number): boolean {
    const { clearance, exits, normal } = this;
    exits.count = 0;
    if (verdict === ENCLOSED) {
      this.room.reach = this.best.length;
      return this.room.listWalls(exits, this.containment, clearance);
    }
    clearance.exits.list();
    for (let i = 0; i < clearance.exits.count; i++) {
      const at = exits.add();
      clearance.exits.loadNormal(normal, i);
      clearance.writePlane(exits.rows, at, normal);
    }
    clearance.work += exits.count;
    return true;
  }

  /** Gives a node a child for each exit that leaves room for a better push, the nearest exit first. */
  private branch(node: number): void {
    const { exits, order, point, heap, best } = this;
    const { planes, tolerance } = this.clearance;
    // A tangent that has turned toward this candidate no longer stands for its whole side.
    if (this.isCurved) this.loadPlanes(node);
    order.keys = withRoom(order.keys, exits.count);
    for (let i = 0, at = 0; i < exits.count; i++, at += PLANE_SIZE) {
      order.keys[i] = exits.rows[at + OFFSET];
      for (let axis = 0; axis < point.length; axis++) order.keys[i] -= exits.rows[at + axis] * point[axis];
      order.push(i);
    }
    // No child beats its parent, though a rough settling may have stopped a little long.
    const floor = Math.max(this.least, (this.isCurved ? 1 - SAME_CANDIDATE : 0) * length(point));
    let previous = node;
    let excluded = 0;
    while (order.size > 0) {
      const from = order.pop() * PLANE_SIZE;
      const isFixed = exits.rows[from + MAY_TURN] === 0;
      if (exits.rows[from + OFFSET] * (isFixed ? 1 : MAX_SLOPE) >= best.length) continue;
      const at = planes.add();
      const { rows } = planes;
      copyRange(rows, at, exits.rows, from, PLANE_SIZE);
      const isOpen = this.solveLoosely() && length(planes.point) < best.length;
      if (isOpen) {
        const child = this.addLink(previous);
        heap.keys[child] = Math.max(length(planes.point), floor);
        heap.push(child);
      }
      if (isOpen && isFixed && excluded++ < MAX_EXCLUDED) {
        // Stopping a hair short keeps out the plane itself, and with it any twin of this exit.
        for (let i = 0; i <= EXACT_OFFSET; i++) rows[at + i] = -rows[at + i];
        rows[at + OFFSET] += 1.25 * tolerance;
        rows[at + EXACT_OFFSET] -= BAND * tolerance;
        previous = this.addLink(previous);
      } else {
        planes.count--;
      }
    }
  }

  /** Solves the clearance's planes with each tangent lowered, so that the room behind it is not missed. */
  private solveLoosely(): boolean {
    const { loose, normal, point } = this;
    const { planes } = this.clearance;
    const { rows } = planes;
    const isSolved = planes.solve();
    if (!this.isCurved && rows[(planes.count - 1) * PLANE_SIZE + MAY_TURN] === 0) return isSolved;
    subtract(normal, planes.point, point);
    const fall = MAX_SLOPE * Math.min(isSolved ? length(normal) : Infinity, length(point) + this.best.length);
    loose.count = 0;
    loose.tolerance = planes.tolerance;
    for (let from = 0; from < planes.count * PLANE_SIZE; from += PLANE_SIZE) {
      const at = loose.add();
      copyRange(loose.rows, at, rows, from, OFFSET + 1);
      if (rows[from + MAY_TURN] !== 0)
        loose.rows[at + OFFSET] -= Math.min(fall, MAX_SAG * rows[from + ROUNDNESS]);
    }
    if (!loose.solve()) return false;
    copy(planes.point, loose.point);
    return true;
  }

  /** Stores the clearance's last plane and its solution. */
  private addLink(previous: number): number {
    const { planes } = this.clearance;
    const link = this.linkCount++;
    if (link === this.heap.keys.length) {
      this.links = doubled(this.links);
      this.heap.keys = doubled(this.heap.keys);
    }
    const at = link * LINK_SIZE;
    copyRange(this.links, at, planes.rows, (planes.count - 1) * PLANE_SIZE, PLANE_SIZE);
    this.links[at + PREVIOUS] = previous;
    copyRange(this.links, at + CANDIDATE, planes.point, 0, planes.point.length);
    return link;
  }
}
