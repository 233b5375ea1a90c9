/**
 * One signed distance for any two shapes. Apart, it is that of their nearest parts. In overlap it is minus the
 * penetration depth: the length of the shortest translation that frees A from all of B.
 *
 * No push is shorter than the deepest parts' own, so if that frees everything, as it usually does, it is the
 * answer. Only otherwise is there a search.
 */
import type {
  Contact,
  ConvexShape,
  Dimension,
  PairCache,
  ReadonlyPose,
  Shape,
  WritableNumbers,
} from '@carom/core';
import { checkContact, copyRange } from '@carom/core/internal';
import { NO_PART } from '@carom/core/kit/common';
import {
  addScaled,
  copy,
  largestMagnitude,
  length,
  MAX_COORDINATE,
  scale,
  subtract,
  tryNormalizeInto,
} from '@carom/math/internal';
import type { Separation } from '../api.js';
import type { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import { copyContact } from '../pair/records.js';
import type { GridContacts, Space } from '../pair/space.js';
import { Proximity } from '../proximity/proximity.js';
import { BAND, Clearance, EXACT_OFFSET, FREE } from './clearance.js';
import { THIN_CLEARANCE } from './exits.js';
import { OFFSET } from './plane-solver.js';
import { ShortestPush } from './shortest-push.js';
import { StandingContact } from './standing-contact.js';
import type { WayOut } from './way-out.js';

/** Shapes only touch if a push of a few times this many tolerances opens a gap of as many. */
const TOUCH_GAP = 2 * BAND;
const TOUCH_PUSH = 8 * TOUCH_GAP;

/** A cached gap is taken to have grown by at most this factor, until that proves wrong. */
const GAP_GROWTH = 1.5;

export class Penetration<D extends Dimension> {
  readonly proximity: Proximity<D>;
  readonly pair: Pair<D>;
  /** Absent if the phases are a user's, which must be asked about every part. */
  readonly grid: GridContacts<D> | undefined;

  /** Whether the push that was found is the deepest parts' own, and whether it is known to be the shortest. */
  private isDeepestPush = false;
  private isShortest = false;
  private readonly standing: StandingContact<D>;
  private readonly clearance: Clearance<D>;
  private readonly search: ShortestPush<D>;
  private readonly best: WayOut<D>;
  private readonly zero: Float64Array;

  constructor(space: Space<D>, phases: Phases<D>) {
    this.proximity = new Proximity(space, phases);
    this.pair = this.proximity.pair;
    this.grid = phases === space.builtIn ? space.createGridContacts?.() : undefined;
    this.standing = new StandingContact(this.pair);
    this.clearance = new Clearance(this.proximity);
    this.search = new ShortestPush(this.clearance, this.proximity.containment);
    this.best = this.search.best;
    this.zero = new Float64Array(space.dimension);
  }

  /**
   * Fills `out`, in the world, if the loaded pair is within `proximity.reach`. A cache holds the last answer's
   * `normal * distance`, which bounds the traversal, and is the first straight push that a search tries.
   */
  findContact(out: Contact<D>, method: 'contact' | 'distance', cache?: PairCache): boolean {
    const { standing } = this;
    if (standing.find()) this.pair.contactToWorld(out, standing.contact);
    else if (this.askForWayOut()) this.writeSearched(out);
    else if (!this.findAmongParts(out, method, cache)) return false;
    for (let axis = 0; cache !== undefined && axis < out.normal.length; axis++) {
      cache.data[cache.offset + axis] = out.normal[axis] * out.distance;
    }
    return true;
  }

  /** Whether A knows the shortest push itself, which is then in `best`. */
  private askForWayOut(): boolean {
    const { a, b } = this.pair;
    this.isShortest = a.composite?.findWayOut?.(this.best.push, a.world.pose, b.whole, b.world.pose) ?? false;
    return this.isShortest;
  }

  private findAmongParts(
    out: Contact<D>,
    method: 'contact' | 'distance',
    cache: PairCache | undefined,
  ): boolean {
    const { proximity, pair, best } = this;
    const { contact, reach } = proximity;
    const last = best.guesses[0];
    if (cache !== undefined) copyRange(last, 0, cache.data, cache.offset, last.length);
    if (cache === undefined || !(largestMagnitude(last) <= MAX_COORDINATE)) copy(last, this.zero);
    proximity.reach = Math.min(reach, GAP_GROWTH * length(last) || reach);
    proximity.traversal.record();
    if (!proximity.find(method) && proximity.reach < reach) {
      proximity.reach = reach;
      proximity.traversal.record();
      proximity.find(method);
    }

    const isApart = contact.distance > BAND * pair.tolerance && !proximity.containment.holdsAnyPart();
    if (!isApart && !this.onlyTouches() && this.solve(false) && !this.isDeepestPush) this.writeSearched(out);
    else if (contact.distance < Infinity) pair.contactToWorld(out, contact);
    else return false;
    return true;
  }

  /** Fills `out`, in the world, however far apart the shapes are. */
  findDistance(out: Contact<D>, cache?: PairCache): void {
    const { a, b, space } = this.pair;
    checkContact(out, space.dimension);
    this.proximity.reach = Infinity;
    if (this.findContact(out, 'distance', cache)) return;
    // One of the two has no parts.
    out.distance = Infinity;
    out.normal.fill(0)[0] = 1;
    copy(out.pointA, a.world.pose.position);
    copy(out.pointB, b.world.pose.position);
    out.partA = out.partB = NO_PART;
    out.converged = true;
  }

  separate(
    out: WritableNumbers,
    a: Shape<D>,
    poseA: ReadonlyPose<D>,
    b: Shape<D>,
    poseB: ReadonlyPose<D>,
  ): Separation {
    const { proximity, best, pair } = this;
    pair.load(a, poseA, b, poseB);
    // That push only leaves them touching, so here it is a first guess.
    copy(best.guesses[0], this.askForWayOut() ? best.push : this.zero);
    proximity.reach = 0;
    proximity.traversal.record();
    proximity.find('contact');
    const isClear = proximity.contact.distance > 0 && !proximity.containment.holdsAnyPart();
    const outcome = isClear || this.onlyTouches() ? 'clear' : this.solve(true) ? 'separated' : 'stuck';
    pair.release();
    return this.writePush(out, outcome);
  }

  private start(mustClear: boolean): void {
    const { clearance, best } = this;
    clearance.exits.margin = clearance.planes.count = this.search.least = 0;
    best.length = Infinity;
    best.isFound = this.isDeepestPush = false;
    best.mustClear = mustClear;
    copy(best.guesses[1], this.zero);
  }

  /**
   * Whether the nearest parts touch and nothing overlaps. If so, it gives their contact the normal of the whole,
   * which at a seam theirs is not.
   */
  private onlyTouches(): boolean {
    const { clearance, best } = this;
    const { contact } = this.proximity;
    const { tolerance, anchor } = this.pair;
    if (!(contact.distance >= -tolerance && contact.distance <= BAND * tolerance)) return false;
    this.start(false);
    clearance.exits.margin = TOUCH_GAP * tolerance;
    best.length = TOUCH_PUSH * tolerance;
    this.selectDeepest();
    if (this.findPush(true)) {
      anchor.world.directionIn(contact.normal, best.tested);
      scale(contact.normal, contact.normal, -1);
      return tryNormalizeInto(contact.normal, contact.normal);
    }
    // There is no room for a gap in a slot that fits exactly.
    this.start(false);
    return clearance.test(this.zero) === FREE;
  }

  /** Finds the push for the loaded pair, whose deepest parts are in `proximity`. */
  private solve(mustClear: boolean): boolean {
    const { proximity, pair } = this;
    const { guest, tolerance } = pair;
    this.start(mustClear);
    this.clearance.startPair();
    pair.moveA(this.zero);
    const core = guest.composite === undefined ? (guest.whole as ConvexShape<D>).polytope : undefined;
    const isBall = core?.vertices.length === pair.space.dimension;
    // A compound may have thick parts beside its solids, and the centre may be within one of those too.
    const isAmongParts = proximity.contact.distance >= -guest.radius - tolerance;
    if (isBall && isAmongParts && proximity.containment.holdsAnyPart()) return this.pushBallOut();
    const isDeep =
      proximity.contact.distance < -BAND * tolerance ||
      (!pair.mayCross && proximity.contact.distance < -tolerance);
    if (isDeep) this.selectDeepest();
    return this.findPush(isDeep);
  }

  private selectDeepest(): void {
    const { contact } = this.proximity;
    this.clearance.startPair();
    this.pair.select(contact.partA, contact.partB);
    copyContact(this.clearance.exits.contact, contact);
  }

  /** Tries the push of the selected parts, if they overlap, and then searches. */
  private findPush(isBlocked: boolean): boolean {
    const { clearance } = this;
    const { planes, exits } = clearance;
    if (isBlocked) {
      const at = planes.add();
      clearance.writePlane(planes.rows, at, exits.contact.normal);
      // Near touch, a thin part's own normal may be no way out at all.
      if (exits.contact.distance < exits.margin - BAND * clearance.tolerance || !exits.isThin)
        return this.tryThenSearch();
    }
    this.isShortest = this.search.search();
    return this.best.isFound;
  }

  /** A ball whose centre is inside a solid must take it through the nearest surface, and a radius beyond. */
  private pushBallOut(): boolean {
    const { proximity, pair } = this;
    const { contact } = proximity;
    const { planes } = this.clearance;
    const { radius } = pair.guest;
    proximity.reach = Infinity;
    if (contact.distance === Infinity) proximity.find('contact');
    const { normal, pointA, pointB } = contact;
    contact.distance = -contact.distance - 2 * radius;
    scale(normal, normal, -1);
    if (pair.guest === pair.a) addScaled(pointA, pointB, normal, -contact.distance);
    else addScaled(pointB, pointA, normal, contact.distance);

    const at = planes.add();
    pair.anchor.world.directionOut(planes.point, normal);
    for (let axis = 0; axis < normal.length; axis++) planes.rows[at + axis] = 0 - planes.point[axis];
    planes.rows[at + EXACT_OFFSET] = -contact.distance;
    planes.rows[at + OFFSET] = -contact.distance + (pair.mayCross ? THIN_CLEARANCE * pair.tolerance : 0);
    return this.tryThenSearch();
  }

  /** Takes the clearance's one plane as a lower bound, and as the answer if its push frees A. */
  private tryThenSearch(): boolean {
    const { clearance, search, best } = this;
    const { planes } = clearance;
    const push = best.guesses[1];
    planes.solve();
    copy(push, planes.point);
    search.least = length(push);
    if (search.least > best.length) return false;
    // A half-space has one normal, and nothing lies deeper behind it.
    const isWall = this.pair.guest.whole.kind === 'halfSpace' && best.length === Infinity;
    this.isDeepestPush = isWall || clearance.test(push) === FREE;
    if (this.isDeepestPush) best.accept(push);
    else this.isShortest = search.search();
    return best.isFound;
  }

  /** Fills a contact from a push that the search found, with the parts that touch once A has been moved by it. */
  private writeSearched(out: Contact<D>): void {
    const { proximity, pair } = this;
    const { push, tested } = this.best;
    pair.moveA(push);
    proximity.reach = Infinity;
    proximity.find('contact');
    pair.contactToWorld(out, proximity.contact);
    // The pair's frame has moved with A, if it is A's.
    if (pair.anchor === pair.a) addScaled(out.pointB, out.pointB, push, 1);
    subtract(out.pointA, out.pointB, push);
    out.distance = 0 - length(push);
    if (tryNormalizeInto(out.normal, push) || tryNormalizeInto(out.normal, tested))
      scale(out.normal, out.normal, -1);
    out.converged &&= this.isShortest;
  }

  private writePush(out: WritableNumbers, outcome: Separation): Separation {
    const { push } = this.best;
    for (let axis = 0; axis < push.length; axis++) out[axis] = outcome === 'separated' ? push[axis] + 0 : 0;
    return outcome;
  }
}
