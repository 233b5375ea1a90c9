/**
 * Ray casts at a composite. One that has a ray cast of its own answers by that. Otherwise the ray is a moving point,
 * and the traversal brings the parts in the order in which it may meet them.
 */
import type { CompositeShape, Contact, Dimension, Hit, LocalRay, Part } from '@carom/core';
import { newContact, newHit } from '@carom/core/internal';
import { addScaled, copy, dot, invalid, length, scale, tryNormalizeInto } from '@carom/math/internal';
import { InternalEdges } from '../internal-edges/internal-edges.js';
import type { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import { isFlat, PosedConvex } from '../pair/posed-convex.js';
import { copyHit } from '../pair/records.js';
import type { Space } from '../pair/space.js';
import { Transform } from '../pair/transform.js';
import { Penetration } from '../penetration/penetration.js';
import { ClosestHitCollector } from '../traversal/closest-hit.js';
import { Traversal } from '../traversal/traversal.js';

/** Finds one ray's first hit on a composite, touch included. Fill the ray, `options` and `transform`, then `cast`. */
export class RayCast<D extends Dimension> {
  /** The ray and the composite's pose, in the world. */
  readonly origin: Float64Array;
  readonly direction: Float64Array;
  readonly transform: Transform<D>;
  readonly options = { maxTime: Infinity, solid: true, touching: false };
  /** The ray in the composite's frame, as of the last `cast`. */
  readonly local: LocalRay;
  readonly pair: Pair<D>;

  /** How deep the last origin lies in its part or, after `leadOut`, in the whole. NaN if outside or not known. */
  protected depth = NaN;
  protected readonly identity: Transform<D>;
  private readonly parts: RayParts<D>;
  private readonly part: Part<D>;
  private readonly posed: PosedConvex<D>;
  private readonly contact: Contact<D>;
  private readonly home: Float64Array;
  private readonly onward: Hit<D>;
  private readonly escape: Float64Array;
  private readonly atOrigin: Transform<D>;
  private readonly collector: ClosestHitCollector<D>;
  /** For a ray from inside. */
  private readonly penetration: Penetration<D>;

  constructor(space: Space<D>, phases: Phases<D>) {
    const vector = (): Float64Array => new Float64Array(space.dimension);
    const traversal = new Traversal(space, phases);
    this.pair = traversal.pair;
    this.collector = new ClosestHitCollector(traversal);
    this.penetration = new Penetration(space, space.builtIn);
    this.identity = new Transform(space);
    this.atOrigin = new Transform(space);
    this.origin = vector();
    this.direction = vector();
    this.transform = this.pair.b.world;
    this.local = { origin: vector(), direction: vector(), maxTime: Infinity };
    this.parts = new RayParts(traversal, this.collector);
    this.part = space.createPart();
    this.posed = new PosedConvex(space);
    this.contact = newContact(space.dimension);
    this.home = vector();
    this.onward = newHit(space.dimension);
    this.escape = vector();
  }

  read(origin: unknown, direction: unknown): void {
    this.pair.space.readVector(this.origin, 0, origin, 'origin');
    this.pair.space.readVector(this.direction, 0, direction, 'direction');
    if (isZero(this.direction)) throw invalid('direction', 'a nonzero vector', direction);
  }

  protected localize(): void {
    const { local, transform } = this;
    transform.pointIn(local.origin, this.origin);
    transform.directionIn(local.direction, this.direction);
    local.maxTime = this.options.maxTime;
  }

  /** Fills `out` in world space, except for the normal of a solid hit from inside: `leadOut` finds that. */
  cast(out: Hit<D>, composite: CompositeShape<D>): boolean {
    if (!this.castOnce(out, composite)) return false;
    const hasSolidChild = composite.childOf !== undefined && composite.enclosesPoint !== undefined;
    return !hasSolidChild || this.options.solid || !out.startedInside || this.leaveChildren(out, composite);
  }

  /** Where a ray leaves one child of a compound, it may still be within another. If so, it is cast on from there. */
  private leaveChildren(out: Hit<D>, composite: CompositeShape<D>): boolean {
    const { origin, direction, options, home, onward } = this;
    const { pair } = this.penetration;
    const { maxTime } = options;
    pair.loadPoint(origin, composite, this.transform.pose);
    pair.release();
    copy(home, origin);
    options.maxTime = Infinity;
    for (let step = (STEP * pair.tolerance) / length(direction); out.time <= maxTime;) {
      const time = out.time + step;
      addScaled(origin, home, direction, time);
      if (!this.castOnce(onward, composite) || !onward.startedInside) break;
      // A ray that runs along a surface meets it again at once.
      if (onward.time <= step) step *= 2;
      copyHit(out, onward);
      out.time += time;
    }
    copy(origin, home);
    options.maxTime = maxTime;
    return out.time <= maxTime;
  }

  private castOnce(out: Hit<D>, composite: CompositeShape<D>): boolean {
    const { local } = this;
    this.localize();
    this.depth = NaN;
    const isEnclosed = composite.enclosesPoint !== undefined && composite.enclosesPoint(local.origin);
    if (isEnclosed && this.options.solid) {
      this.hitFromInside(out, composite);
    } else if (composite.castLocalRay !== undefined) {
      const written: { backFace: boolean | undefined } = out;
      written.backFace = undefined;
      if (!composite.castLocalRay(out, local)) return false;
      written.backFace ??= isEnclosed || this.isFromBehind(out, composite);
      out.startedInside = isEnclosed;
      out.converged = true;
    } else if (!this.castFromParts(out, composite, isEnclosed)) {
      return false;
    }
    this.transform.directionOut(out.normal, out.normal);
    for (let axis = 0; axis < local.origin.length; axis++) {
      out.point[axis] = this.origin[axis] + this.direction[axis] * out.time;
    }
    return true;
  }

  /** Takes the composite's short way if it has one, unless the phases are a user's, which are asked about every part. */
  private castFromParts(out: Hit<D>, composite: CompositeShape<D>, isEnclosed: boolean): boolean {
    const { phases, space } = this.pair;
    const written: { backFace: boolean | undefined } = out;
    written.backFace = undefined;
    const mayBePlain = phases === space.builtIn && !isEnclosed;
    const isHit = mayBePlain ? composite.castPlainRay?.(out, this.local, this.origin) : undefined;
    written.backFace ??= isHit === true && this.isFromBehind(out, composite);
    if (isHit !== undefined) {
      out.startedInside = false;
      out.converged = true;
      return isHit;
    }
    if (!this.castAtParts(out, composite)) return false;
    out.startedInside ||= isEnclosed;
    out.backFace = out.startedInside ? !this.options.solid : this.isFromBehind(out, composite);
    return true;
  }

  /** Turns the normal of a hit from inside a part, which may lead into the next, out of the whole. */
  leadOut(out: Hit<D>, composite: CompositeShape<D>): void {
    if (composite.enclosesPoint?.(this.local.origin) || !this.isBuried(composite)) return;
    tryNormalizeInto(out.normal, this.escape);
    this.depth = length(this.escape);
  }

  /** Whether a ray from outside met the back of a flat part. A solid's winding says nothing, and may be mixed. */
  private isFromBehind(hit: Hit<D>, composite: CompositeShape<D>): boolean {
    const { part, local, escape: vector } = this;
    composite.loadPart(part, hit.part);
    const posed = this.posed.load(part.shape, part.pose);
    if (!isFlat(part.shape) || posed.faceCount === 0) return false;
    posed.faceNormal(vector, 0);
    if (dot(vector, local.direction) <= 0) return false;
    scale(vector, vector, posed.measure().weld);
    addScaled(vector, vector, local.direction, hit.time);
    addScaled(vector, vector, local.origin, 1);
    return !composite.enclosesPoint?.(vector);
  }

  private hitFromInside(out: Hit<D>, composite: CompositeShape<D>): void {
    const { contact, penetration, identity } = this;
    penetration.pair.loadPoint(this.local.origin, composite, identity.pose);
    penetration.findDistance(contact);
    penetration.pair.release();
    for (let axis = 0; axis < out.normal.length; axis++) out.normal[axis] = 0 - contact.normal[axis];
    out.time = 0;
    out.part = contact.partB;
    out.startedInside = contact.distance < 0;
    this.depth = -contact.distance;
    out.backFace = false;
    out.converged = contact.converged;
  }

  private castAtParts(out: Hit<D>, composite: CompositeShape<D>): boolean {
    const { local, collector, pair } = this;
    const { hit, velocity } = collector;
    pair.a.world.place(this.transform.pose, this.origin);
    pair.loadShapes(pair.point, composite);
    this.parts.findFirst(local);
    if (hit.time === Infinity) return false;

    // On a cut between two parts, a point is inside neither.
    const isTouching = hit.time * Math.sqrt(dot(velocity, velocity)) <= pair.tolerance;
    const isInside = hit.startedInside || (isTouching && this.isBuried(composite));
    if (isInside) hit.time = 0;
    if (isInside) this.depth = hit.startedInside ? this.parts.depth : 0;
    if (isInside && !this.options.solid) this.parts.findExit(local);
    copyHit(out, hit);
    out.startedInside = isInside;
    return hit.time <= local.maxTime;
  }

  /** Whether the origin needs a push to leave the composite. If so, `escape` holds it, in the world. */
  private isBuried(composite: CompositeShape<D>): boolean {
    const { penetration, pair, atOrigin, transform } = this;
    copy(atOrigin.pose.position, this.origin);
    return (
      penetration.separate(this.escape, pair.point, atOrigin.pose, composite, transform.pose) === 'separated'
    );
  }
}

/** Not by `dot`, whose result V8 boxes wherever it does not inline the call. */
function isZero(vector: Float64Array): boolean {
  let squared = 0;
  for (let axis = 0; axis < vector.length; axis++) squared += vector[axis] * vector[axis];
  return squared === 0;
}

/** A step over a cut, in tolerances: enough that every phase finds the point inside the next part. */
const STEP = 256;

/** Ways to step off a cut that the ray runs along. Unrelated ratios, so that no cut holds both. */
const ASIDE = [
  [0, 0, 0],
  [0.61, 0.37, 0.23],
  [-0.29, 0.53, -0.41],
];

const FROM_INSIDE = { solid: false, touching: true };

/** Casts a ray at a composite part by part. The loaded pair is a point against it; hits go to the collector. */
class RayParts<D extends Dimension> {
  /** How deep the origin lies in the part that `findFirst` found it in. */
  depth = NaN;
  private readonly options = { maxTime: Infinity, touching: true };
  private readonly edges: InternalEdges<D>;
  private readonly exit: Hit<D>;
  private readonly inward: Float64Array;
  /** A ray from some point along the caller's. */
  private readonly scout: LocalRay;
  private readonly traversal: Traversal<D>;
  private readonly collector: ClosestHitCollector<D>;
  private readonly pair: Pair<D>;

  constructor(traversal: Traversal<D>, collector: ClosestHitCollector<D>) {
    const { dimension } = traversal.pair.space;
    this.traversal = traversal;
    this.collector = collector;
    this.pair = traversal.pair;
    this.edges = new InternalEdges(this.pair);
    this.exit = newHit(dimension);
    this.inward = new Float64Array(dimension);
    this.scout = {
      origin: new Float64Array(dimension),
      direction: new Float64Array(dimension),
      maxTime: Infinity,
    };
  }

  /** Finds the first hit, or a part that holds the origin. */
  findFirst({ origin, direction, maxTime }: LocalRay): void {
    const { collector, edges, pair, traversal } = this;
    const { a, b } = pair;
    const { hit, candidate } = collector;
    a.frame.moveTo(origin);
    a.deselect();
    copy(collector.velocity, direction);
    collector.margin = traversal.bounds.guestTurn = traversal.bounds.anchorTurn = 0;
    collector.maxTime = maxTime;
    collector.measure();
    collector.start();
    traversal.start(collector);
    while (traversal.next()) {
      this.options.maxTime = traversal.limit;
      const phase = this.pair.phases.choose('castRay', b.shape, b.shape);
      if (!phase.castRay(candidate, origin, direction, b.shape, b.pose, this.options)) continue;
      if (candidate.startedInside) {
        scale(this.inward, candidate.normal, -1);
        pair.measureGap(this.inward);
        this.depth = -pair.gap;
        hit.time = Infinity;
        return collector.offer(true);
      }
      if (collector.isContender) collector.offer(edges.isRealHit(collector) || edges.snapHit(collector));
    }
  }

  /** After `findFirst` from inside: follows the ray from part to part, to where it leaves them all. */
  findExit(ray: LocalRay): void {
    const { exit, scout, collector, pair } = this;
    const step = STEP * pair.tolerance;
    const stepTime = step / Math.sqrt(dot(ray.direction, ray.direction));
    copyHit(exit, collector.hit);
    copy(scout.origin, ray.origin);
    this.crossParts(ray, 0, 0);
    for (let tries = 0; tries < ASIDE.length && exit.time <= ray.maxTime;) {
      const before = exit.time;
      addScaled(scout.origin, ray.origin, ray.direction, before + stepTime);
      for (let axis = 0; axis < scout.origin.length; axis++) scout.origin[axis] += ASIDE[tries][axis] * step;
      // A step aside may only have gone back in where the ray left.
      this.crossParts(ray, before + stepTime, tries > 0 ? STEP * stepTime : 0);
      tries = exit.time > before ? 0 : tries + 1;
    }

    // Looking back from just outside undoes any step aside, and sees no seam's normal.
    const beyond = exit.time + STEP * stepTime;
    addScaled(scout.origin, ray.origin, ray.direction, beyond);
    scale(scout.direction, ray.direction, -1);
    scout.maxTime = 2 * STEP * stepTime;
    this.findFirst(scout);
    const { hit } = collector;
    if (hit.time === 0 || hit.time === Infinity) return copyHit(hit, exit);
    hit.time = Math.max(0, beyond - hit.time);
    scale(hit.normal, hit.normal, -1);
  }

  /** Moves `exit` to the latest of the parts that hold the scout, at `time`, for at least `least` longer. */
  private crossParts(ray: LocalRay, time: number, least: number): void {
    const { origin } = this.scout;
    const { collector, pair, traversal } = this;
    const { a, b } = pair;
    const { candidate } = collector;
    a.frame.moveTo(origin);
    a.deselect();
    traversal.limit = 0;
    traversal.start();
    while (traversal.next()) {
      const phase = this.pair.phases.choose('castRay', b.shape, b.shape);
      if (!phase.castRay(candidate, origin, ray.direction, b.shape, b.pose, FROM_INSIDE)) continue;
      if (!candidate.startedInside || candidate.time < least) continue;
      candidate.time += time;
      candidate.part = b.index;
      if (candidate.time > this.exit.time) copyHit(this.exit, candidate);
    }
  }
}
