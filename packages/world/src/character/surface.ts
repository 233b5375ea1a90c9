/**
 * A piece of the world, as the mover sees it: a gap, and the plane that bounds it.
 *
 * The gap between the two is a convex function of the mover's position. So the plane that touches that function
 * where it was last measured bounds it from below everywhere, and most questions need no new measurement. When one
 * is needed, cheap bounds come first: `estimate`, then `refine`, and only then the narrow phase.
 */
import type { Dimension, HalfSpace } from '@carom/core';
import { SAME_DIRECTION } from '@carom/core/internal';
import type { Mover } from './mover.js';
import { BOX, Piece, TRIANGLE } from './piece.js';
import { by, copy, dot, scale } from './vectors.js';

/** A bound is exact if it is within this fraction of the mover's `touch`. */
const EXACT = 1e-4;

const ANY_GAP = { maxDistance: Infinity };

export class Surface<D extends Dimension> extends Piece<D> {
  /** The gap at any position is at least `dot(normal, position) - offset`. The normal faces the mover. */
  readonly normal: Float64Array;
  offset = Infinity;
  /** That bound, where it was last taken; and, if it was exact, the nearest point of the surface. */
  gap = Infinity;
  readonly point: Float64Array;

  /** If it is one-way, it blocks only with normals that have at least this cosine with that direction. */
  isOneWay = false;
  readonly oneWay: Float64Array;
  leastFacing = Infinity;
  /** The widest gap that it asks the mover to keep. */
  room = Infinity;
  /** Whether sweeps pass through it. */
  isIgnored = false;
  wasHit = false;
  /** Whether its plane took more than an estimate, and so is worth keeping while it serves. */
  isRefined = false;
  /** The point of the mover's core that was last found nearest, in the world. */
  private readonly nearest: Float64Array;

  constructor(mover: Mover<D>) {
    super(mover);
    const { space } = mover.dispatcher;
    this.normal = new Float64Array(space.dimension);
    this.point = new Float64Array(space.dimension);
    this.oneWay = new Float64Array(space.dimension);
    this.nearest = new Float64Array(space.dimension);
  }

  /** Whether it stops a mover that meets it with this normal. */
  blocks(normal: Float64Array): boolean {
    return !this.isOneWay || dot(normal, this.oneWay).value >= this.leastFacing;
  }

  /** Makes the plane exact at a position. */
  measure(position: Float64Array): void {
    if (!this.estimate(position) && !this.refine(position)) this.measureInFull(position);
  }

  /** Takes the cheapest bound at a position, if there is one, and returns whether it is exact. */
  estimate(position: Float64Array): boolean {
    this.isRefined = false;
    if (this.isTriangle()) return this.measureFace(position);
    if (this.form === BOX) this.measureBox(position);
    else this.gap = -Infinity;
    return this.form === BOX;
  }

  /** Takes a bound from a triangle's sides, after an estimate that was not exact. Returns whether this is. */
  refine(position: Float64Array): boolean {
    this.isRefined = true;
    return this.form === TRIANGLE && (this.measureSides(position) || this.measureSides(position));
  }

  measureInFull(position: Float64Array): void {
    const { shape, pose, contact, dispatcher } = this.mover;
    this.loadShape();
    copy(pose.position, position);
    dispatcher.contact(contact, shape, pose, this.shape, this.pose, ANY_GAP);
    scale(this.normal, contact.normal, by(-1));
    copy(this.point, contact.pointB);
    this.gap = contact.distance;
    this.offset = dot(this.normal, position).value - contact.distance;
  }

  /** Takes the plane with a given unit normal, and its bound at a position. */
  measureAlong(normal: Float64Array, position: Float64Array): void {
    const { nearest, mover } = this;
    const posed = this.asConvex();
    if (posed === undefined && this.isHalfSpaceNormal(normal)) return this.measureInFull(position);
    copy(this.normal, normal);
    posed?.farthest(this.point, normal);
    mover.findNearest(nearest, normal);
    this.offset = posed
      ? dot(normal, this.point).value - dot(normal, nearest).value + mover.radius
      : Infinity;
    this.gap = dot(normal, position).value - this.offset;
  }

  protected override reset(part: number): void {
    super.reset(part);
    this.offset = this.room = Infinity;
    this.isOneWay = this.isIgnored = this.wasHit = this.isRefined = false;
  }

  private isHalfSpaceNormal(normal: Float64Array): boolean {
    const { nearest, transform, pose } = this;
    for (let axis = 0; axis < nearest.length; axis++)
      nearest[axis] = (this.shape as HalfSpace<D>).normal[axis];
    transform.place(pose, pose.position);
    transform.directionOut(nearest, nearest);
    return dot(nearest, normal).value >= SAME_DIRECTION;
  }

  /** Between upright boxes the gap is taken along the axis where it is widest, so the skin has square corners. */
  private measureBox(position: Float64Array): void {
    const { box, normal, point } = this;
    const own = this.mover.box;
    const dimension = position.length;
    let widest = -Infinity;
    let side = 0;
    for (let low = 0, high = dimension; low < dimension; low++, high++) {
      const below = box[low] - position[low];
      const above = position[low] - box[high];
      if (below > widest || above > widest) {
        side = above > below ? high : low;
        widest = above > below ? above : below;
      }
      normal[low] = 0;
      const middle = position[low] + (own[low] + own[high]) / 2;
      const least = box[low] + own[high];
      const most = box[high] + own[low];
      point[low] = middle < least ? least : middle > most ? most : middle;
    }
    const sign = side < dimension ? -1 : 1;
    const axis = side < dimension ? side : side - dimension;
    normal[axis] = sign;
    point[axis] = box[side] + own[side - sign * dimension];
    this.offset = sign * box[side];
    this.gap = widest;
  }

  /** A triangle's own plane is exact if the mover's nearest point to that lies over the triangle. */
  private measureFace(position: Float64Array): boolean {
    const { triangle, normal, point, nearest, mover } = this;
    const { corners, normal: face } = triangle;
    const { center } = mover.posed;
    const x = position[0] - corners[0];
    const y = position[1] - corners[1];
    const z = position[2] - corners[2];
    const sign =
      face[0] * (x + center[0]) + face[1] * (y + center[1]) + face[2] * (z + center[2]) < 0 ? -1 : 1;
    const nx = (normal[0] = sign * face[0] + 0);
    const ny = (normal[1] = sign * face[1] + 0);
    const nz = (normal[2] = sign * face[2] + 0);
    mover.findNearest(nearest, normal);
    const height = nx * (x + nearest[0]) + ny * (y + nearest[1]) + nz * (z + nearest[2]);
    this.gap = height - mover.radius;
    this.offset = nx * position[0] + ny * position[1] + nz * position[2] - this.gap;
    point[0] = (nearest[0] += position[0]) - nx * height;
    point[1] = (nearest[1] += position[1]) - ny * height;
    point[2] = (nearest[2] += position[2]) - nz * height;
    // Once the core is through the plane, the way out may be past a side.
    return height > 0 && triangle.isUnder(nearest);
  }

  /**
   * The way from the triangle's nearest point to the mover's is the normal of a plane. That is exact if no other
   * point of the mover is nearer to it; otherwise the one that is serves for the next try.
   */
  private measureSides(position: Float64Array): boolean {
    const { triangle, normal, point, nearest, mover } = this;
    if (triangle.isUnder(nearest, point)) return false;
    const x = nearest[0] - point[0];
    const y = nearest[1] - point[1];
    const z = nearest[2] - point[2];
    const distance = Math.sqrt(x * x + y * y + z * z);
    // Rounding would turn a short way too far.
    if (distance < mover.skin / 2) return false;
    const nx = (normal[0] = x / distance);
    const ny = (normal[1] = y / distance);
    const nz = (normal[2] = z / distance);
    mover.findNearest(nearest, normal);
    const height =
      nx * ((nearest[0] += position[0]) - point[0]) +
      ny * ((nearest[1] += position[1]) - point[1]) +
      nz * ((nearest[2] += position[2]) - point[2]);
    this.gap = height - mover.radius;
    this.offset = nx * position[0] + ny * position[1] + nz * position[2] - this.gap;
    return distance - height <= EXACT * mover.touch;
  }
}
