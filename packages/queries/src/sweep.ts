import { type Dimension, type Hit, type ReadonlyPose } from '@carom/core/internal';
import { Motion } from './motion.js';
import { Slide } from './slide.js';
import { copy, normalize, scale, subtract } from './vector.js';
import type { Workspace } from './workspace.js';

const START = { time: 0 };

/** `castShape` and `timeOfImpact` over the parts of the loaded pair. The options are in `work.first`. */
export class Sweep<D extends Dimension> {
  private readonly motionA: Motion<D>;
  private readonly motionB: Motion<D>;
  private readonly slide: Slide<D>;
  private readonly options = { maxTime: Infinity, margin: Infinity };
  private readonly escape: Float64Array;
  private readonly work: Workspace<D>;

  constructor(work: Workspace<D>) {
    this.work = work;
    this.motionA = new Motion(work.space, work.pair.a);
    this.motionB = new Motion(work.space, work.pair.b);
    this.slide = new Slide(work);
    this.escape = new Float64Array(work.space.dimension);
  }

  castShape(out: Hit<D>, translation: unknown): boolean {
    const { space, first, pair, search } = this.work;
    space.readVector(first.velocity, 0, translation, 'translation');
    pair.anchor.world.directionIn(first.velocity, first.velocity);
    search.bounds.guestTurn = search.bounds.anchorTurn = 0;
    this.findHit('castShape');
    return first.toWorld(out);
  }

  /** The pair's frame is the anchor's at the start. It stays behind as the anchor moves. */
  timeOfImpact(out: Hit<D>, toA: ReadonlyPose<D>, toB: ReadonlyPose<D>): boolean {
    const { motionA, motionB } = this;
    const { first, pair, search } = this.work;
    motionA.load(pair.anchor.world, toA, 'toA');
    motionB.load(pair.anchor.world, toB, 'toB');
    subtract(first.velocity, motionA.translation, motionB.translation);
    search.bounds.guestTurn = pair.a.isAnchor ? motionB.turn : motionA.turn;
    search.bounds.anchorTurn = pair.a.isAnchor ? motionA.turn : motionB.turn;
    this.findHit('timeOfImpact');
    return first.toWorld(out);
  }

  private findHit(method: 'castShape' | 'timeOfImpact'): void {
    const { slide } = this;
    const { first, nearest, search, pair } = this.work;
    first.measure();
    nearest.reach = first.margin + first.slack;
    const isTouching = nearest.find('contact');
    if (nearest.isEnclosed) return this.startInside();
    const isStraight = search.bounds.guestTurn + search.bounds.anchorTurn === 0;
    const canSlide = isTouching && isStraight && pair.guest.whole.kind !== 'halfSpace';
    if (canSlide) slide.start(nearest.contact.normal);

    first.start();
    while (search.next()) {
      if (!this.castParts(method) || (canSlide && slide.passes(first.candidate))) continue;
      if (first.candidate.startedInside && isTouching) return this.startInside();
      first.offer();
    }
    if (canSlide && first.hit.time > 0 && slide.isInSeamAfter(START)) this.hitAtStart(slide.way, false);
  }

  private castParts(method: 'castShape' | 'timeOfImpact'): boolean {
    const { options, motionA, motionB } = this;
    const { first, phases, pair, search } = this.work;
    const { a, b } = pair;
    const { candidate } = first;
    options.maxTime = search.limit;
    options.margin = first.margin;
    if (method === 'castShape') {
      const phase = phases.choose(method, a.shape, b.shape);
      return phase.castShape(candidate, a.shape, a.pose, first.velocity, b.shape, b.pose, options);
    }
    motionA.follow();
    motionB.follow();
    const { shape, from, to } = motionA;
    const phase = phases.choose(method, shape, motionB.shape);
    return phase.timeOfImpact(candidate, shape, from, to, motionB.shape, motionB.from, motionB.to, options);
  }

  /** Reports the deepest contact, with the normal that leads out of the whole rather than into the next part. */
  private startInside(): void {
    const { escape } = this;
    const { builtIn, nearest, pair } = this.work;
    const { a, b, guest } = pair;

    const isFreed =
      guest.composite === undefined &&
      builtIn.separate(escape, a.whole, a.frame.pose, b.whole, b.frame.pose) === 'separated';
    if (isFreed) normalize(escape, escape);
    else scale(escape, nearest.contact.normal, -1);
    this.hitAtStart(escape, true);
  }

  private hitAtStart(normal: Float64Array, isInside: boolean): void {
    const { hit } = this.work.first;
    const { contact } = this.work.nearest;
    copy(hit.normal, normal);
    copy(hit.point, contact.pointB);
    hit.time = 0;
    hit.part = contact.partB;
    hit.startedInside = isInside;
    hit.converged = contact.converged;
  }
}
