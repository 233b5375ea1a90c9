/**
 * Tests A, moved by a trial push, against B, and turns the parts that block it into planes that
 * a push must pass. Pushes and planes are in the world's axes.
 */
import type { Dimension } from '@carom/core';
import { addScaled, copy, dot, reject, scale, tryNormalizeInto } from '@carom/math/internal';
import type { Pair } from '../pair/pair.js';
import type { Proximity } from '../proximity/proximity.js';
import { Exits } from './exits.js';
import { OFFSET, PlaneSolver } from './plane-solver.js';

/** What a test finds: nothing in the way, two parts that overlap, or a part wholly inside a solid. */
export const FREE = 0;
export const BLOCKED = 1;
export const ENCLOSED = 2;

/** A plane's row, after its normal and offset: the offset with no care for thin parts, */
export const EXACT_OFFSET = 4;
/** 1 if it is a tangent, which may be turned about the two parts that follow, and 0 if it is fixed, */
export const MAY_TURN = 5;
const PART_A = 6;
const PART_B = 7;
/** the radius of the curve that it is a tangent of, and the normal that it started with. */
export const ROUNDNESS = 8;
const FIRST_NORMAL = 9;
export const PLANE_SIZE = 12;

/** Thin parts may be judged up to this many tolerances nearer or farther than they are. */
export const BAND = 32;

/** How many more pairs of parts a test tries after one has blocked, in search of a deeper. */
const PATIENCE = 6;

/** A narrow phase may misjudge the depth of a curve by this share of the shapes' extent. */
const CURVE_NOISE = 1e-5;

const ANY_GAP = { maxDistance: Infinity };

export class Clearance<D extends Dimension> {
  /** The planes that the push at hand was solved from. */
  readonly planes: PlaneSolver;
  readonly exits: Exits<D>;
  readonly pair: Pair<D>;
  /** The push that A is moved by. */
  readonly push: Float64Array;
  /** The pair's tolerance. */
  tolerance = Infinity;
  /** How many pairs of parts have been looked at. */
  work = 0;

  private readonly reach = { maxDistance: Infinity };
  private readonly heading: Float64Array;
  private readonly normal: Float64Array;
  private readonly trial: Float64Array;
  private readonly vector: Float64Array;
  private readonly proximity: Proximity<D>;

  constructor(proximity: Proximity<D>) {
    const { space } = proximity.pair;
    const vector = (): Float64Array => new Float64Array(space.dimension);
    this.proximity = proximity;
    this.pair = proximity.pair;
    this.exits = new Exits(this.pair);
    this.planes = new PlaneSolver(space.dimension, PLANE_SIZE);
    this.push = vector();
    this.heading = vector();
    this.normal = vector();
    this.trial = vector();
    this.vector = vector();
  }

  /** Starts on the loaded pair, with no push. */
  startPair(): void {
    this.tolerance = this.pair.tolerance;
    this.planes.tolerance = this.tolerance / 2;
    for (let axis = 0; axis < this.push.length; axis++) this.push[axis] = 0;
  }

  /** Moves A, and finds what is in its way. What blocks it is left selected, with its contact in `exits`. */
  test(push: Float64Array, patience = PATIENCE): number {
    const { pair, exits, heading, reach } = this;
    const { traversal } = this.proximity;
    let isBlocked = false;
    let partA = 0;
    let partB = 0;
    let deepest = Infinity;
    this.moveTo(push);
    pair.anchor.world.directionIn(heading, push);
    scale(heading, heading, -1);
    const hasHeading = tryNormalizeInto(heading, heading);
    reach.maxDistance = exits.margin + (pair.mayCross ? BAND * pair.tolerance : 0);
    traversal.limit = reach.maxDistance;
    traversal.resume(push);
    while ((!isBlocked || patience-- > 0) && traversal.next()) {
      this.work++;
      // Most parts lie behind the plane across the push, which two supports can tell.
      if (hasHeading && !exits.isWall && exits.measure(heading)) continue;
      if (!exits.findContact(reach) || exits.contact.distance >= deepest || !this.isBlocking()) continue;
      traversal.limit = deepest = exits.contact.distance;
      isBlocked = true;
      partA = pair.a.index;
      partB = pair.b.index;
    }
    if (!isBlocked) return this.proximity.containment.holdsAnyPart() ? ENCLOSED : FREE;
    pair.select(pair.a.blockAround(partA), pair.b.blockAround(partB));
    exits.findContact(ANY_GAP);
    return BLOCKED;
  }

  /** Writes the plane along a normal of the selected parts, in the pair's frame, as a row. */
  writePlane(rows: Float64Array, at: number, normal: Float64Array): void {
    const { pair, exits, vector } = this;
    exits.measure(normal);
    pair.anchor.world.directionOut(vector, normal);
    rows[at + 2] = rows[at + FIRST_NORMAL + 2] = 0;
    for (let axis = 0; axis < vector.length; axis++) {
      rows[at + axis] = rows[at + FIRST_NORMAL + axis] = 0 - vector[axis];
    }
    const reached = -dot(vector, this.push);
    rows[at + OFFSET] = reached - exits.slack;
    rows[at + EXACT_OFFSET] = reached - exits.exactSlack;
    rows[at + MAY_TURN] = +exits.isCurved;
    rows[at + ROUNDNESS] = exits.roundness;
    rows[at + PART_A] = pair.a.index;
    rows[at + PART_B] = pair.b.index;
  }

  /** Adds the plane that best parts the selected parts at another push, which leaves those two free. */
  addTangent(push: Float64Array): void {
    const { planes, pair, exits, normal, trial } = this;
    const partA = pair.a.index;
    const partB = pair.b.index;
    this.moveTo(push);
    pair.select(partA, partB);
    exits.findContact(ANY_GAP);
    copy(normal, exits.contact.normal);
    if (!exits.measure(normal)) {
      let widest = exits.slack;
      exits.list();
      for (let i = 1; i < exits.count; i++) {
        exits.loadNormal(trial, i);
        exits.measure(trial);
        if (exits.slack > widest) copy(normal, trial);
        widest = Math.max(widest, exits.slack);
      }
    }
    const at = planes.add();
    this.writePlane(planes.rows, at, normal);
    planes.rows[at + MAY_TURN] = 1;
  }

  /**
   * Turns each plane that is not fixed to the tangent nearest a push. A plane stays
   * within the angle of `limit.cosine` of where it started; it returns whether that held one back.
   */
  turnPlanes(push: Float64Array, limit: { readonly cosine: number }): boolean {
    let isHeld = false;
    const { planes, pair, exits, vector, normal } = this;
    const { rows } = planes;
    for (let at = 0; at < planes.count * PLANE_SIZE; at += PLANE_SIZE) {
      if (rows[at + MAY_TURN] === 0) continue;
      this.work++;
      this.moveTo(push);
      pair.select(rows[at + PART_A] | 0, rows[at + PART_B] | 0);
      exits.findContact(ANY_GAP);
      pair.anchor.world.directionOut(vector, exits.contact.normal);
      let slack = -rows[at + OFFSET];
      for (let axis = 0; axis < push.length; axis++) {
        slack += rows[at + axis] * push[axis];
        normal[axis] = -rows[at + FIRST_NORMAL + axis];
      }
      if (dot(vector, normal) < limit.cosine) {
        isHeld = true;
        reject(vector, vector, normal);
        if (!tryNormalizeInto(vector, vector)) continue;
        scale(vector, vector, Math.sqrt(1 - limit.cosine * limit.cosine));
        addScaled(vector, vector, normal, limit.cosine);
      }
      pair.anchor.world.directionIn(normal, vector);
      exits.measure(normal);
      if (exits.slack <= slack) continue;
      for (let axis = 0; axis < push.length; axis++) rows[at + axis] = 0 - vector[axis];
      rows[at + OFFSET] = -dot(vector, push) - exits.slack;
      rows[at + EXACT_OFFSET] = -dot(vector, push) - exits.exactSlack;
    }
    return isHeld;
  }

  private moveTo(push: Float64Array): void {
    copy(this.push, push);
    this.pair.moveA(push);
  }

  /** Near touch a contact cannot tell, and the parts block only if no plane parts them. */
  private isBlocking(): boolean {
    const { pair, exits, normal } = this;
    const { isThin } = exits;
    const depth = exits.margin - exits.contact.distance;
    if (!isThin && depth <= pair.tolerance) return false;
    if (depth > CURVE_NOISE * (pair.a.extent + pair.b.extent) + BAND * pair.tolerance) return true;
    if (exits.measure(exits.contact.normal)) return false;
    if (exits.isCurved && this.isPartedByPlanes()) return false;
    if (!isThin || depth > BAND * pair.tolerance) return true;
    exits.list();
    for (let i = 1; i < exits.count; i++) {
      exits.loadNormal(normal, i);
      if (exits.measure(normal)) return false;
    }
    return true;
  }

  private isPartedByPlanes(): boolean {
    const { planes, normal } = this;
    for (let at = 0; at < planes.count * PLANE_SIZE; at += PLANE_SIZE) {
      for (let axis = 0; axis < normal.length; axis++) normal[axis] = -planes.rows[at + axis];
      this.pair.anchor.world.directionIn(normal, normal);
      if (this.exits.measure(normal)) return true;
    }
    return false;
  }
}
