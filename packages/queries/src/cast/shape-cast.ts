/**
 * Linear casts of composites. The traversal brings pairs of parts in the order in which their boxes meet, a narrow
 * phase casts each, the rule for internal edges judges each hit, and the collector keeps the earliest. For a
 * convex shape on a mesh, a sweep of the bare triangles stands in for the traversal.
 */
import type { Contact, Dimension, Hit } from '@carom/core';
import { newContact } from '@carom/core/internal';
import { addScaled, copy, scale, tryNormalizeInto } from '@carom/math/internal';
import { Graze } from '../internal-edges/graze.js';
import { InternalEdges } from '../internal-edges/internal-edges.js';
import type { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import { isFlat } from '../pair/posed-convex.js';
import { copyContact } from '../pair/records.js';
import type { Space } from '../pair/space.js';
import { Transform } from '../pair/transform.js';
import type { SweptTriangles, TriangleCast } from '../pair/triangles.js';
import { Penetration } from '../penetration/penetration.js';
import { Proximity } from '../proximity/proximity.js';
import { ClosestHitCollector } from '../traversal/closest-hit.js';
import type { Traversal } from '../traversal/traversal.js';

const START = { time: 0 };

/** How many tolerances into a seam a shape must be for `separate` to be sure of it. */
const SEAM_DEPTH = 1024;

/** `castShape` over the parts of the loaded pair. The options are in `collector`. */
export class ShapeCast<D extends Dimension> implements TriangleCast<D> {
  protected readonly options = { maxTime: Infinity, margin: Infinity };
  readonly pair: Pair<D>;
  readonly collector: ClosestHitCollector<D>;
  protected readonly traversal: Traversal<D>;
  private readonly proximity: Proximity<D>;
  private readonly penetration: Penetration<D>;
  private readonly edges: InternalEdges<D>;
  private readonly graze: Graze<D>;
  private readonly moved: Transform<D>;
  private readonly way: Float64Array;
  private readonly overlap: Contact<D>;
  private readonly triangles: SweptTriangles | undefined;
  /** Whether the rule for internal edges applies, and whether the shapes start in touch. */
  private isJudged = false;
  private isTouching = false;

  constructor(space: Space<D>, phases: Phases<D>) {
    this.proximity = new Proximity(space, phases);
    this.traversal = this.proximity.traversal;
    this.pair = this.proximity.pair;
    this.collector = new ClosestHitCollector(this.traversal);
    this.penetration = new Penetration(space, space.builtIn);
    this.edges = new InternalEdges(this.pair);
    this.graze = new Graze(this.pair, this.collector);
    this.moved = new Transform(space);
    this.way = new Float64Array(space.dimension);
    this.overlap = newContact(space.dimension);
    this.triangles = space.createSweptTriangles?.(this);
  }

  castShape(out: Hit<D>, translation: unknown): boolean {
    const { collector, pair, traversal } = this;
    pair.space.readVector(collector.velocity, 0, translation, 'translation');
    pair.anchor.world.directionIn(collector.velocity, collector.velocity);
    traversal.bounds.guestTurn = traversal.bounds.anchorTurn = 0;
    this.findHit();
    return collector.toWorld(out);
  }

  /** Casts the selected parts, and writes their hit to `collector.candidate`. */
  protected castParts(): boolean {
    const { collector, pair } = this;
    const { a, b } = pair;
    const phase = this.pair.phases.choose('castShape', a.shape, b.shape);
    return phase.castShape(
      collector.candidate,
      a.shape,
      a.pose,
      collector.velocity,
      b.shape,
      b.pose,
      this.options,
    );
  }

  protected findHit(): void {
    const { collector, proximity, traversal, pair } = this;
    const { guest, anchor } = pair;
    // A half-space has one normal, and no plane parts shapes that turn.
    this.isJudged =
      traversal.bounds.guestTurn + traversal.bounds.anchorTurn === 0 && guest.whole.kind !== 'halfSpace';
    const isSwept =
      this.isJudged && guest.composite === undefined && anchor.composite?.sweepTriangles !== undefined;
    const triangles = isSwept ? this.triangles : undefined;
    collector.measure();
    this.options.margin = collector.margin;
    triangles?.load(collector);
    if (triangles !== undefined && this.sweepFromClear(triangles)) return;

    proximity.reach = collector.margin + collector.slack;
    const isTouching = (this.isTouching = proximity.find('contact'));
    const mayBeInside = (isTouching && pair.mayCross) || proximity.containment.holdsAnyPart();
    if (mayBeInside && this.findOverlap()) return this.hitFromInside();
    if (this.isJudged) this.graze.start(isTouching ? proximity.contact.normal : undefined);

    collector.start();
    if (triangles !== undefined) triangles.sweep(false);
    else for (traversal.start(collector); traversal.next();) this.castSelected();
    if (this.isJudged && isTouching && collector.hit.time > 0 && this.isInSeamAfter(START))
      this.hitAtStart(this.way, false);
  }

  /** Most casts start in the clear, and need no contact. Returns false if this one may not. */
  private sweepFromClear(triangles: SweptTriangles): boolean {
    this.isTouching = false;
    this.graze.start(undefined);
    this.collector.start();
    return triangles.sweep(true) && !this.proximity.containment.holdsAnyPart();
  }

  get limit(): number {
    return this.traversal.limit;
  }

  castSelected(): void {
    const { collector, traversal, isJudged, isTouching } = this;
    this.options.maxTime = traversal.limit;
    if (!this.castParts()) return;
    if (collector.candidate.startedInside && isTouching) {
      if (isJudged && this.onlyGrazes()) return;
      this.startInside();
      traversal.limit = -Infinity;
    } else if (collector.isContender) {
      if (isJudged) this.judge(isTouching);
      else collector.offer(true);
    }
  }

  /** Admits, snaps or drops the candidate. A shape that starts in touch may slide over real edges too. */
  private judge(isSliding: boolean): void {
    const { collector, edges } = this;
    if (isSliding && this.onlyGrazes()) return;
    if (edges.isRealHit(collector)) collector.offer(true);
    else if (isSliding || !this.onlyGrazes()) collector.offer(edges.snapHit(collector));
  }

  private onlyGrazes(): boolean {
    return this.graze.passes() && !this.isInSeamAfter(this.collector.candidate);
  }

  /**
   * Whether a shape with no thickness has slipped in between two flush parts, though it is inside neither, just
   * after a time. If so, `way` leads back out.
   */
  private isInSeamAfter({ time }: { readonly time: number }): boolean {
    const { way, penetration, collector, pair, moved } = this;
    const { a, b, guest } = pair;
    if (collector.margin > 0 || guest.composite !== undefined || !isFlat(guest.place().shape)) return false;
    addScaled(way, a.frame.pose.position, collector.velocity, time);
    addScaled(way, way, this.graze.heading, SEAM_DEPTH * pair.tolerance);
    moved.place(a.frame.pose, way);
    const outcome = penetration.separate(way, a.whole, moved.pose, b.whole, b.frame.pose);
    return outcome === 'separated' && tryNormalizeInto(way, way);
  }

  /** Finds the contact of the wholes at the start, and says whether they overlap. */
  private findOverlap(): boolean {
    const { penetration, overlap } = this;
    const { a, b } = this.pair;
    penetration.pair.load(a.whole, a.frame.pose, b.whole, b.frame.pose);
    penetration.findDistance(overlap);
    penetration.pair.release();
    return overlap.distance < -this.collector.slack;
  }

  private startInside(): void {
    this.findOverlap();
    this.hitFromInside();
  }

  private hitFromInside(): void {
    const { overlap } = this;
    copyContact(this.proximity.contact, overlap);
    scale(overlap.normal, overlap.normal, -1);
    this.hitAtStart(overlap.normal, true);
  }

  private hitAtStart(normal: Float64Array, isInside: boolean): void {
    const { hit } = this.collector;
    const { contact } = this.proximity;
    copy(hit.normal, normal);
    copy(hit.point, contact.pointB);
    hit.time = 0;
    hit.part = contact.partB;
    hit.startedInside = isInside;
    hit.backFace = false;
    hit.converged = contact.converged;
  }
}
