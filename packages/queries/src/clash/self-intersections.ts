/**
 * The parts of one composite that cross. Neighbours are known by where they lie, not by shared indices: two flat
 * parts cross if one reaches the other anywhere but on its rim, and a thick part crosses what overlaps it. So does a child
 * that encloses a solid.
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
import { SolidChild } from './solid-child.js';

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
    const solids = this.findSolidChildren(shape);
    for (const child of solids.keys()) this.addPartsWithin(shape, solids, child);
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
        if (this.partsCross(solids.get(child), solids.get(other))) found.add(child, other);
      }
    }
    return found.writeTo(out);
  }

  private findSolidChildren(shape: CompositeShape<D>): Map<number, SolidChild<D>> {
    const solids = new Map<number, SolidChild<D>>();
    if (shape.childOf === undefined || shape.enclosesPoint === undefined) return solids;
    for (const child of new Set(Array.from(this.all, shape.childOf, shape))) {
      const composite = shape.compositeOf?.(child);
      if (composite?.enclosesPoint === undefined) continue;
      composite.bounds(this.box, this.identity.pose);
      solids.set(child, new SolidChild(composite, this.box.slice()));
    }
    return solids;
  }

  /** Adds the children that have the middle of a part in a solid one, whose surface they need not cross. */
  private addPartsWithin(shape: CompositeShape<D>, solids: Map<number, SolidChild<D>>, child: number): void {
    const { b } = this.pair;
    const solid = solids.get(child) as SolidChild<D>;
    const done = new Set([child]);
    for (const part of shape.queryParts(this.near, solid.box)) {
      const other = childOf(shape, part);
      if (done.has(other)) continue;
      b.select(part);
      const center = b.place().findInnerPoint().slice();
      const owner = solids.get(other);
      const isFace = owner !== undefined && isFlat(b.part.shape) && this.second.load(b).planeCount > 0;
      const isWithin =
        solid.holds(center) || (isFace && solid.holdsBeside(center, this.second.planes[FRONT].normal, owner));
      if (!isWithin) continue;
      done.add(other);
      this.found.add(Math.min(child, other), Math.max(child, other));
    }
  }

  /** Takes the solids, if any, of which the selected parts are faces. */
  private partsCross(solidA: SolidChild<D> | undefined, solidB: SolidChild<D> | undefined): boolean {
    const { contact, first, second } = this;
    const { a, b, phases } = this.pair;
    if (!isFlat(a.part.shape) || !isFlat(b.part.shape)) {
      return phases.contact(contact, a.shape, a.pose, b.shape, b.pose) && contact.distance < -this.weld;
    }
    second.load(b);
    if (solidA ?? solidB)
      return Boolean(solidA?.isEnteredAt(first, second) || solidB?.isEnteredAt(second, first));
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
