// A 2D manifold from one contact. Each shape turns a side toward the normal; both are laid in a frame whose x is that
// normal, where clipping one to the other is the overlap of two intervals, and the overlap's ends are the points.
import type { ReadonlyPose } from '@carom/math/2d';
import { checkNumber, checkRecord, invalid } from '@carom/math/internal';
import { readVector } from '@carom/math/internal/2d';
import type { ContactOptions } from '../../api/narrow-phase.js';
import { pinnedNumbers } from '../../memory/arrays.js';
import { ScratchGuard } from '../../memory/pool.js';
import { ArgumentChecks } from '../../pair/checks.js';
import {
  namePoint,
  PACKED_COUNT,
  PACKED_DISTANCE,
  PACKED_HEAD_SIZE,
  PACKED_NORMAL,
  PACKED_ON_A,
  unpackManifold,
} from '../../pair/packed-manifold.js';
import { createContact } from '../api/records.js';
import type { Contact, ConvexShape, Manifold, PairFrame, Shape } from '../api/types.js';
import { createPairFrame } from '../pair/frame.js';
import { Isometry } from '../pair/isometry.js';
import { PairBounds } from '../pair/separation.js';
import { rotate, transformPoint, unrotate, untransformPoint } from '../pair/space.js';
import { ContactSide, FEATURE_BITS, MAX_BEND } from './contact-side.js';

/** A slope below this is taken for level: it is far above the error in a normal, and too small to see. */
const LEVEL_SLOPE = 1e-10;

/** The fraction of the patch by which a contact's two points may miss each other, far from the origin. */
const FACING_FRACTION = 1e-6;

/**
 * Corners that lie together, as in a stack of equal boxes, would take turns to end the patch. So A's names the
 * point until it overhangs by this fraction of the patch: a number too odd for bodies to be placed at by design.
 */
const OVERHANG_FRACTION = 0.0173;

/** How far a normal's length may be from 1. It lets through one that was kept in float32. */
const UNIT_TOLERANCE = 1e-5;

// The rest of a 2D point, once it is packed.
const PACKED_ON_B = PACKED_ON_A + 2;
const PACKED_SIZE = PACKED_ON_B + 2;

/** A point of the manifold, on A and in the contact's frame. The fields start as NaN so that they hold doubles. */
class Point {
  height = NaN;
  place = NaN;
  distance = NaN;
  id = 0;
}

// The contact's frame shares A's origin, and its x is the normal.
const contactFromA = /* @__PURE__ */ new Isometry();
const contactFromB = /* @__PURE__ */ new Isometry();
/** The contact's own two points, and the ends of the stretch over which the sides face each other. */
const witnessA = /* @__PURE__ */ new Point();
const witnessB = /* @__PURE__ */ new Point();
const first = /* @__PURE__ */ new Point();
const second = /* @__PURE__ */ new Point();
const sideA = /* @__PURE__ */ new ContactSide();
const sideB = /* @__PURE__ */ new ContactSide();
const bInA = /* @__PURE__ */ new Isometry();
const bounds = /* @__PURE__ */ new PairBounds();
const checks = /* @__PURE__ */ new ArgumentChecks(
  2,
  'buildManifold',
  'convex',
  'Pass one convex part at a time.',
);
const ownFrame = /* @__PURE__ */ createPairFrame();
const local = /* @__PURE__ */ createContact();
/** The normal and a point, in the world. */
const worldNormal = /* @__PURE__ */ pinnedNumbers(2);
const worldPoint = /* @__PURE__ */ pinnedNumbers(2);
/** What records are filled from. */
const packed = /* @__PURE__ */ pinnedNumbers(PACKED_HEAD_SIZE + 2 * PACKED_SIZE);
const guard = /* @__PURE__ */ new ScratchGuard();

/**
 * Grows one contact into a manifold of one or two points, by clipping the sides that face each other along its
 * normal. With it, a narrow phase need only find the contact.
 *
 * @param out - Receives the manifold in world space, with the contact's normal.
 * @param contact - In world space. Its `distance` must be the gap along its `normal`.
 * @returns Whether the contact lies within `options.maxDistance`.
 * @example
 * ```ts
 * import { createContact, createManifold, createPose } from '@carom/core/2d';
 * import { buildManifold } from '@carom/core/kit/2d';
 * import { contact } from '@carom/narrow-phase-sat/2d';
 * import { box } from '@carom/shapes/2d';
 *
 * const crate = box({ halfExtents: [1, 1] });
 * const [below, above] = [createPose(), createPose([0.5, 1.9])];
 * const found = createContact();
 * const out = createManifold();
 * if (contact(found, crate, below, crate, above)) buildManifold(out, found, crate, below, crate, above);
 * console.log(out.count); // 2
 * ```
 */
export function buildManifold(
  out: Manifold,
  contact: Contact,
  a: Shape,
  poseA: ReadonlyPose,
  b: Shape,
  poseB: ReadonlyPose,
  options?: ContactOptions,
): boolean {
  checks.manifold(out);
  checks.pair(a, b);
  guard.enter();
  try {
    checks.contactOptions(ownFrame, options);
    ownFrame.read(poseA, poseB);
    readContact(contact);
    measurePair(a, b, ownFrame);
    if (!bounds.settle(local)) return false;
    growContact(packed, 0, local, a, b, ownFrame);
    unpackManifold(out, packed, 2);
    out.converged = local.converged;
    return true;
  } finally {
    guard.leave();
  }
}

/** Checks the caller's contact, and copies it to `local` in A's frame. */
function readContact(contact: Contact): void {
  const { normal, pointA, pointB } = local;
  checkRecord(contact, 'contact');
  readVector(normal, 0, contact.normal, 'contact.normal');
  readVector(pointA, 0, contact.pointA, 'contact.pointA');
  readVector(pointB, 0, contact.pointB, 'contact.pointB');
  if (!Number.isFinite(contact.distance)) checkNumber(contact.distance, 'contact.distance');
  const length = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1]);
  if (Math.abs(length - 1) > UNIT_TOLERANCE) throw invalid('contact.normal', 'of length 1', contact.normal);

  normal[0] /= length;
  normal[1] /= length;
  unrotate(normal, ownFrame.worldFromA, normal);
  untransformPoint(pointA, ownFrame.worldFromA, pointA);
  untransformPoint(pointB, ownFrame.worldFromA, pointB);
  local.distance = contact.distance;
  local.converged = contact.converged !== false;
}

/**
 * Does as `buildManifold` with no checks, for a contact in A's frame that lies within `frame.maxDistance`, such as
 * `contactInFrame` gives.
 *
 * @param out - Receives the manifold in world space, with at least one point.
 */
export function fillManifold(out: Manifold, contact: Contact, a: Shape, b: Shape, frame: PairFrame): void {
  writeManifold(packed, 0, contact, a, b, frame);
  unpackManifold(out, packed, 2);
  out.converged = contact.converged;
}

/** Does as `fillManifold`, but packs the manifold from `out[at]` on. Returns where it ends. */
export function writeManifold(
  out: Float64Array,
  at: number,
  contact: Contact,
  a: Shape,
  b: Shape,
  frame: PairFrame,
): number {
  guard.enter();
  try {
    if (!isCircle(a) && !isCircle(b)) measurePair(a, b, frame);
    return growContact(out, at, contact, a, b, frame);
  } finally {
    guard.leave();
  }
}

function measurePair(a: Shape, b: Shape, frame: PairFrame): void {
  bounds.maxDistance = frame.maxDistance;
  bounds.measure(a, b, bInA.load(frame.aFromB));
}

function isCircle(shape: Shape): boolean {
  return (shape as ConvexShape).polytope?.vertices.length === 2;
}

function growContact(
  out: Float64Array,
  at: number,
  contact: Contact,
  a: Shape,
  b: Shape,
  frame: PairFrame,
): number {
  const start = at + PACKED_HEAD_SIZE;
  rotate(worldNormal, frame.worldFromA, contact.normal);
  const count =
    isCircle(a) || isCircle(b)
      ? touchCircle(out, start, contact, isCircle(a), frame)
      : touchSides(out, start, contact, a, b, frame);
  out[at + PACKED_COUNT] = count;
  out[at + PACKED_NORMAL] = worldNormal[0];
  out[at + PACKED_NORMAL + 1] = worldNormal[1];
  return start + count * PACKED_SIZE;
}

/** A circle touches at one point, which keeps its id as the circle rolls. It is the circle that says where. */
function touchCircle(
  out: Float64Array,
  at: number,
  contact: Contact,
  isCircleA: boolean,
  { worldFromA }: PairFrame,
): 1 {
  const onCircle = at + (isCircleA ? PACKED_ON_A : PACKED_ON_B);
  const across = at + (isCircleA ? PACKED_ON_B : PACKED_ON_A);
  const step = isCircleA ? contact.distance : -contact.distance;
  transformPoint(worldPoint, worldFromA, isCircleA ? contact.pointA : contact.pointB);
  out[across] = (out[onCircle] = worldPoint[0]) + step * worldNormal[0];
  out[across + 1] = (out[onCircle + 1] = worldPoint[1]) + step * worldNormal[1];
  out[at + PACKED_DISTANCE] = contact.distance;
  namePoint(out, at, 0);
  return 1;
}

/** Packs the points from `out[at]` on, and returns how many there are. */
function touchSides(
  out: Float64Array,
  at: number,
  contact: Contact,
  a: Shape,
  b: Shape,
  frame: PairFrame,
): number {
  loadContactFrame(contact);
  sideA.load(a, contactFromA, 1);
  sideB.load(b, contactFromB, -1);
  let count = 0;
  if (sideA.isStraight && sideB.isStraight && clipSides()) {
    reachDeepest(contact);
    if (bounds.settle(first)) writePoint(out, at + count++ * PACKED_SIZE, first, frame);
    if (bounds.settle(second)) writePoint(out, at + count++ * PACKED_SIZE, second, frame);
  }
  if (count === 0) writePoint(out, at, placeAlone(contact), frame);
  return count || 1;
}

/** Lays both shapes and the contact's points in the contact's frame. */
function loadContactFrame({ normal, pointA, pointB }: Contact): void {
  const x = normal[0];
  const y = normal[1];
  contactFromA.x = contactFromA.y = 0;
  contactFromA.cos = x;
  contactFromA.sin = -y;
  contactFromB.x = x * bInA.x + y * bInA.y;
  contactFromB.y = x * bInA.y - y * bInA.x;
  contactFromB.cos = x * bInA.cos + y * bInA.sin;
  contactFromB.sin = x * bInA.sin - y * bInA.cos;
  witnessA.height = x * pointA[0] + y * pointA[1];
  witnessA.place = x * pointA[1] - y * pointA[0];
  witnessB.height = x * pointB[0] + y * pointB[1];
  witnessB.place = x * pointB[1] - y * pointB[0];
}

/** Finds both ends of the stretch over which the sides face each other, and says whether there is one. */
function clipSides(): boolean {
  const { low: lowA, high: highA } = sideA;
  const { low: lowB, high: highB } = sideB;
  const low = (first.place = lowA.place > lowB.place ? lowA.place : lowB.place);
  const high = (second.place = highA.place < highB.place ? highA.place : highB.place);
  if (!(high - low > bounds.slack)) return false;

  const slopeA = (highA.height - lowA.height) / (highA.place - lowA.place);
  const slopeB = (highB.height - lowB.height) / (highB.place - lowB.place);
  first.height = lowA.height + slopeA * (low - lowA.place);
  first.distance = lowB.height + slopeB * (low - lowB.place) - first.height;
  second.height = highA.height + slopeA * (high - highA.place);
  second.distance = highB.height + slopeB * (high - highB.place) - second.height;
  const overhang = OVERHANG_FRACTION * (high - low);
  first.id = low - lowA.place <= overhang ? joinIds(lowA.id, sideB.id) : joinIds(sideA.id, lowB.id);
  second.id = highA.place - high <= overhang ? joinIds(highA.id, sideB.id) : joinIds(sideA.id, highB.id);
  return true;
}

/** Makes the deeper end exactly as deep as the contact. */
function reachDeepest({ distance }: Contact): void {
  const deepest = second.distance < first.distance ? second : first;
  const other = deepest === first ? second : first;
  const width = second.place - first.place;
  const slope = sideA.isBent || sideB.isBent ? MAX_BEND : LEVEL_SLOPE;

  // A rounded shape that leans is deepest on its curve, just past the end of its side.
  if (deepest.distance - distance > bounds.slack + slope * width) {
    // Points that do not face each other only bound the depth along a normal that the caller chose.
    if (Math.abs(witnessA.place - witnessB.place) > FACING_FRACTION * width + bounds.slack) return;
    deepest.height = witnessA.height;
    deepest.place = witnessA.place;
  }
  deepest.distance = distance;
  if (other.distance < distance) other.distance = distance;
}

/** Makes the contact the only point. Where a side meets a curve, it is the curve that says where. */
function placeAlone({ distance }: Contact): Point {
  if (sideA.isStraight && !sideB.isStraight) witnessA.place = witnessB.place;
  witnessA.distance = distance;
  witnessA.id = joinIds(featureAt(sideA, witnessA), featureAt(sideB, witnessB));
  return witnessA;
}

/** The number of the side that a point lies within, or else of its nearer end. */
function featureAt({ isStraight, low, high, id }: ContactSide, point: Point): number {
  if (!isStraight) return 0;
  const pastLow = point.place - low.place;
  const beforeHigh = high.place - point.place;
  if (Math.min(pastLow, beforeHigh) > bounds.slack) return id;
  const toLow = Math.abs(pastLow) + Math.abs(point.height - low.height);
  const toHigh = Math.abs(beforeHigh) + Math.abs(point.height - high.height);
  return toLow <= toHigh ? low.id : high.id;
}

function joinIds(featureA: number, featureB: number): number {
  return (featureB << FEATURE_BITS) | featureA;
}

/** Packs a point in world space, with its place on B across from that on A. */
function writePoint(
  out: Float64Array,
  at: number,
  { height, place, distance, id }: Point,
  { worldFromA }: PairFrame,
): void {
  const x = worldNormal[0];
  const y = worldNormal[1];
  out[at + PACKED_ON_B] = (out[at + PACKED_ON_A] = height * x - place * y + worldFromA[0]) + distance * x;
  out[at + PACKED_ON_B + 1] =
    (out[at + PACKED_ON_A + 1] = height * y + place * x + worldFromA[1]) + distance * y;
  out[at + PACKED_DISTANCE] = distance;
  namePoint(out, at, id);
}
