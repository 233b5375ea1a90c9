/**
 * The parts of one composite that cross. Neighbours are known by where they lie, not by shared indices: two flat
 * parts cross if one reaches the other anywhere but on its rim, and a thick part crosses what overlaps it.
 */
import type { CompositeShape, Contact, Dimension, PairList } from '@carom/core';
import { createIdList, newContact } from '@carom/core/internal';
import { childOf } from '../pair/children.js';
import { BACK, Facets, FRONT } from '../pair/facets.js';
import { Pair } from '../pair/pair.js';
import type { Phases } from '../pair/phases.js';
import { isFlat } from '../pair/posed-convex.js';
import type { Space } from '../pair/space.js';
import { Transform } from '../pair/transform.js';
import { cellOfFacets, cutCell } from './cell.js';
import { listParts } from './parts.js';
import { PartPairs } from './part-pairs.js';

export class SelfIntersections<D extends Dimension> {
  readonly pair: Pair<D>;

  private readonly all = createIdList();
  private readonly near = createIdList();
  private readonly found = new PartPairs();
  private readonly first: Facets<D>;
  private readonly second: Facets<D>;
  private readonly contact: Contact<D>;
  private readonly box: Float64Array;
  private readonly identity: Transform<D>;
  /** How far from a rim, or how deep in a part, is more than flush. */
  private weld = Infinity;

  constructor(space: Space<D>, phases: Phases<D>) {
    this.pair = new Pair(space, phases);
    this.first = new Facets(space);
    this.second = new Facets(space);
    this.contact = newContact(space.dimension);
    this.box = new Float64Array(2 * space.dimension);
    this.identity = new Transform(space);
  }

  find(out: PairList, shape: CompositeShape<D>): PairList {
    const { pair, all, near, found, box, identity } = this;
    const { a, b } = pair;
    pair.load(shape, identity.pose, shape, identity.pose);
    listParts(all, b);
    found.start();
    for (let i = 0; i < all.count; i++) {
      a.select(all.ids[i]);
      if (isFlat(a.part.shape)) this.first.load(a);
      const child = childOf(shape, a.index);
      const { weld } = a.place().measure();
      shape.queryParts(near, a.part.shape.bounds(box, a.part.pose));
      for (let j = 0; j < near.count; j++) {
        const other = childOf(shape, near.ids[j]);
        if (other <= child || shape.areNeighbors?.(a.index, near.ids[j])) continue;
        b.select(near.ids[j]);
        this.weld = Math.max(weld, b.place().measure().weld, 2 * pair.tolerance);
        if (this.partsCross()) found.add(child, other);
      }
    }
    return found.writeTo(out);
  }

  private partsCross(): boolean {
    const { contact, first, second } = this;
    const { a, b, phases } = this.pair;
    if (!isFlat(a.part.shape) || !isFlat(b.part.shape)) {
      return phases.contact(contact, a.shape, a.pose, b.shape, b.pose) && contact.distance < -this.weld;
    }
    second.load(b);
    return this.reachesFace(first, second) || this.reachesFace(second, first);
  }

  /** Whether anything is left of one flat part when it is clipped to the other, less a weld round its rim. */
  private reachesFace(part: Facets<D>, { planes, planeCount }: Facets<D>): boolean {
    if (planeCount === 0) return false;
    for (let i = FRONT; i < planeCount; i++) if (part.liesAbove(planes[i], this.liftOf(i))) return false;
    let cell = cellOfFacets(part);
    for (let i = FRONT; i < planeCount && cell.length > 0; i++)
      [cell] = cutCell(cell, planes[i], this.liftOf(i), 0);
    return cell.length > 0;
  }

  private liftOf(plane: number): number {
    return plane > BACK ? -this.weld : this.pair.tolerance;
  }
}
