// A 3D manifold from one contact, in one shot. Each shape gives the face that looks along the normal; both are laid in
// the contact's frame, where one is clipped to the other; and the corners of their overlap are reduced to four.
import { TRANSFORM_SIZE, TRANSLATION } from '@carom/math/internal/3d';
import { MAX_FACE_POINTS } from '../../api/part.js';
import { copyVector, pinnedNumbers, withRoom } from '../../memory/arrays.js';
import { ScratchGuard } from '../../memory/pool.js';
import { isConvex } from '../../pair/checks.js';
import {
  namePoint,
  PACKED_COUNT,
  PACKED_DISTANCE,
  PACKED_HEAD_SIZE,
  PACKED_NORMAL,
  PACKED_ON_A,
  unpackManifold,
  unpackPoint,
} from '../../pair/packed-manifold.js';
import { PLANARITY_TOLERANCE } from '../../pair/tolerances.js';
import { copy, cross, negate, tryNormalize } from '../../pair/vectors.js';
import type { Contact, ConvexShape, Manifold, PairFrame, Shape } from '../api/types.js';
import { rotate, transformPoint, unrotate } from '../pair/space.js';
import { BoxFace } from './box-face.js';
import { overlapFaces } from './clip-faces.js';
import { type LineRoom, overlapLines } from './clip-lines.js';
import {
  DISTANCE,
  DOWN,
  FlatPatch,
  HEIGHT,
  PACKED_ON_B,
  PACKED_SIZE,
  POINT_SIZE,
  UP,
  X,
  Y,
} from './flat-patch.js';
import { FaceSizes, Outline } from './outline.js';
import { appendPoint, cornerFeature, NO_FEATURE, type Patch, pointId } from './patch.js';
import { keepDeepest, Selection, spanPatch } from './reduce.js';
import { loadSupportingFace } from './supporting-face.js';

/**
 * How far a contact may be off, as a fraction of the faces' width: for polytopes, and where GJK meets a
 * curve.
 */
const FLAT_ERROR = 1e-11;
const CURVED_ERROR = 1e-8;
/** What carrying a corner between frames and clipping it can be off by, as a fraction of its coordinates. */
const ROUNDING = 16 * Number.EPSILON;

/** The error in a normal between two curves. A curved side falls away by only the square of this miss. */
const CURVED_MISS = 1e-3;
/** A side that has turned by less than this has fallen away by less than this fraction of the miss. */
const LEVEL_TILT = 0.02;

/**
 * A contact whose points miss each other sideways by more than this fraction of the width only gives a
 * normal.
 */
const MAX_CONTACT_MISS = 1e-3;

const faceA = /* @__PURE__ */ new Outline(MAX_FACE_POINTS);
const faceB = /* @__PURE__ */ new Outline(MAX_FACE_POINTS);
const tilted = /* @__PURE__ */ new Outline(MAX_FACE_POINTS);
const boxFace = /* @__PURE__ */ new BoxFace();
const sizes = /* @__PURE__ */ new FaceSizes();
const patch = /* @__PURE__ */ new FlatPatch();
const selection = /* @__PURE__ */ new Selection();
/** Carries the frame of `faceB`'s shape into the contact's. */
const fromB = /* @__PURE__ */ pinnedNumbers(TRANSFORM_SIZE);
const room: LineRoom = { errors: new Float64Array(2), capsuleRadius: Infinity };
const vector = /* @__PURE__ */ pinnedNumbers(3);
/** What records are filled from. It grows to hold the largest patch. */
let packed = /* @__PURE__ */ pinnedNumbers(16 * PACKED_SIZE);
const guard = /* @__PURE__ */ new ScratchGuard();

/**
 * Does as `buildManifold` with no checks, for a contact in A's frame that lies within `frame.maxDistance`, such as
 * `contactInFrame` gives.
 *
 * @param out - Receives the manifold in world space, with at least one point.
 */
export function fillManifold(out: Manifold, contact: Contact, a: Shape, b: Shape, frame: PairFrame): void {
  writeManifold(packed, 0, contact, a, b, frame);
  unpackManifold(out, packed, 3);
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
  const first = at + PACKED_HEAD_SIZE;
  let count = 1;
  if (findPatch(contact, a, b, frame, false)) {
    const isCurved = hasCurvedCore(a) || hasCurvedCore(b);
    spanPatch(selection, patch);
    // The corners of a curved rim are only samples, and the contact knows its deepest point better.
    if (!isCurved) keepDeepest(selection, patch);
    const { points, namesakes } = selection;
    count = selection.count;
    for (let i = 0; i < count; i++) patch.write(out, first + i * PACKED_SIZE, points[i], namesakes[i]);
    keepContact(out, first, count, contact, frame, isCurved);
  } else writeAlone(out, first, contact, frame);
  out[at + PACKED_COUNT] = count;
  rotate(vector, frame.worldFromA, contact.normal);
  copyVector(out, at + PACKED_NORMAL, vector, 0, 3);
  return first + count * PACKED_SIZE;
}

/**
 * Does as `fillManifold`, but keeps every corner of the patch exactly where it is, for a caller that merges many
 * patches before it reduces them.
 *
 * @param out - Receives at least one point, in world space. The deepest is kept even if it is out of reach.
 */
export function fillPatch(out: Patch, contact: Contact, a: Shape, b: Shape, frame: PairFrame): void {
  const isFound = findPatch(contact, a, b, frame, true);
  const count = isFound ? patch.count : 1;
  if (count * PACKED_SIZE > packed.length) packed = withRoom(packed, count * PACKED_SIZE);
  if (isFound) {
    for (let i = 0; i < count; i++) patch.write(packed, i * PACKED_SIZE, i, i);
    keepContact(packed, 0, count, contact, frame, hasCurvedCore(a) || hasCurvedCore(b));
  } else writeAlone(packed, 0, contact, frame);
  out.count = 0;
  for (let i = 0; i < count; i++) unpackPoint(appendPoint(out), packed, i * PACKED_SIZE, 3);
}

function hasCurvedCore(shape: Shape): boolean {
  return isConvex(shape) && shape.polytope === undefined;
}

function isBall(shape: Shape): boolean {
  return (shape as ConvexShape).polytope?.vertices.length === 3;
}

/** The half extents of a box with no rounding. */
function sharpBoxOf(shape: Shape): Float64Array | undefined {
  return isConvex(shape) && shape.radius === 0 ? shape.polytope?.halfExtents : undefined;
}

/**
 * Fills `patch` with the corners, within reach, of the region where the two supporting faces face each other. Returns
 * whether there is such a region. Unless `isExact`, the points that lie near one corner become one.
 */
function findPatch(contact: Contact, a: Shape, b: Shape, frame: PairFrame, isExact: boolean): boolean {
  if (isBall(a) || isBall(b)) return false;
  guard.enter();
  try {
    const boxA = isConvex(b) ? sharpBoxOf(a) : undefined;
    const box = boxA ?? (isConvex(a) ? sharpBoxOf(b) : undefined);
    if (box === undefined) layFaces(contact, a, b, frame, isExact);
    else
      layOnBox(
        contact,
        box,
        boxA === undefined ? -1 : 1,
        (boxA === undefined ? a : b) as ConvexShape,
        frame,
        isExact,
      );
  } finally {
    guard.leave();
  }
  if (patch.count === 0) return false;
  if (sizes.heightError > 0) takeUpBend(contact);
  dropBeyond(frame);
  patch.place(frame.worldFromA);
  return true;
}

function layFaces({ normal }: Contact, a: Shape, b: Shape, frame: PairFrame, isExact: boolean): void {
  patch.begin(normal);
  loadFromB(frame);
  if (!loadFace(faceA, a, patch.fromA, UP) || !loadFace(faceB, b, fromB, DOWN)) return;
  sizes.measure(faceA, faceB);
  allowFor(faceA.isBent || faceB.isBent, frame, isExact);
  if (faceA.count === 0 || faceB.count === 0) dropOnPlane(faceA.count === 0);
  else if (faceA.count === 2 && faceB.count === 2) layLines(a as ConvexShape, b as ConvexShape);
  else overlapFaces(patch, faceA, faceB, sizes);
}

/** `outward` is 1 if the normal leaves the box, and -1 if it enters. */
function layOnBox(
  { normal }: Contact,
  half: Float64Array,
  outward: number,
  other: ConvexShape,
  frame: PairFrame,
  isExact: boolean,
): void {
  boxFace.load(patch, fromB, half, outward, normal, frame.aFromB);
  if (outward > 0) {
    unrotate(vector, frame.aFromB, normal);
    negate(vector, vector);
  } else copy(vector, normal);
  loadSupportingFace(faceB, other, vector, fromB);
  if (faceB.count === 0) return;
  faceA.count = 0;
  sizes.measure(faceA, faceB);
  boxFace.measure(sizes);
  allowFor(faceB.isBent, frame, isExact);
  boxFace.overlap(patch, faceB, sizes);
}

/** Sets how near a corner a point is that corner, and how far off its distance may be. */
function allowFor(isBent: boolean, { maxDistance }: PairFrame, isExact: boolean): void {
  if (isExact) sizes.shortestSquared *= FLAT_ERROR;
  if (isBent) sizes.heightError = 2 * PLANARITY_TOLERANCE * sizes.farthest;
  sizes.reach = maxDistance + ROUNDING * sizes.farthest + sizes.heightError;
}

function loadFromB({ aFromB: m }: PairFrame): void {
  const { fromA } = patch;
  for (let row = 0; row < 3; row++) {
    const x = fromA[3 * row];
    const y = fromA[3 * row + 1];
    const z = fromA[3 * row + 2];
    fromB[3 * row] = x * m[0] + y * m[3] + z * m[6];
    fromB[3 * row + 1] = x * m[1] + y * m[4] + z * m[7];
    fromB[3 * row + 2] = x * m[2] + y * m[5] + z * m[8];
    fromB[TRANSLATION + row] = x * m[TRANSLATION] + y * m[TRANSLATION + 1] + z * m[TRANSLATION + 2];
  }
}

/**
 * Writes the face that a shape turns toward a direction, both in the contact's frame. Returns false if it is curved
 * there. A half-space's face has no corners.
 */
function loadFace(out: Outline, shape: Shape, fromShape: Float64Array, direction: Float64Array): boolean {
  out.count = 0;
  out.isBent = false;
  if (!isConvex(shape)) return true;
  unrotate(vector, fromShape, direction);
  loadSupportingFace(out, shape, vector, fromShape);
  return out.count > 0;
}

/** Against a half-space, every corner of the other shape's face is a point. */
function dropOnPlane(isPlaneA: boolean): void {
  const { count, points: corners, ids } = isPlaneA ? faceB : faceA;
  patch.reserve(count);
  const { points } = patch;
  for (let i = 0; i < count; i++) {
    const onA = isPlaneA ? 0 : corners[3 * i + HEIGHT];
    const onB = isPlaneA ? corners[3 * i + HEIGHT] : fromB[TRANSLATION + HEIGHT];
    points[POINT_SIZE * i + X] = corners[3 * i + X];
    points[POINT_SIZE * i + Y] = corners[3 * i + Y];
    points[POINT_SIZE * i + HEIGHT] = onA;
    points[POINT_SIZE * i + DISTANCE] = onB - onA;
    const feature = cornerFeature(ids[i]);
    patch.ids[i] = isPlaneA ? pointId(NO_FEATURE, feature) : pointId(feature, NO_FEATURE);
  }
  patch.count = count;
}

function isCapsule(shape: ConvexShape): boolean {
  return shape.radius > 0 && shape.polytope?.planes.length === 0;
}

/** Two lines, such as the sides of capsules or cylinders, touch at more than a point only if they lie along each other. */
function layLines(a: ConvexShape, b: ConvexShape): void {
  room.errors[0] = room.errors[1] = FLAT_ERROR * sizes.width + ROUNDING * sizes.farthest;
  // The points lie on the first line, and the second shape takes up the miss, so it should be the round one.
  const isSecondB = isCapsule(b) || (!isCapsule(a) && !hasCurvedCore(a));
  const second = isSecondB ? b : a;
  room.capsuleRadius = isCapsule(second) ? second.radius : 0;
  if (!isCapsule(second) && (hasCurvedCore(a) || hasCurvedCore(b))) widenRoom(second, isSecondB);
  if (isSecondB) overlapLines(patch, faceA, faceB, UP, room);
  else overlapLines(patch, faceB, faceA, DOWN, room);
}

/** Allows as wide a miss as a curved side stays level over, which at a cone's tip is next to none. */
function widenRoom(shape: ConvexShape, isB: boolean): void {
  const { points } = isB ? faceB : faceA;
  const outward = isB ? DOWN : UP;
  for (let axis = 0; axis < 3; axis++) vector[axis] = points[3 + axis] - points[axis];
  cross(vector, vector, outward);
  tryNormalize(vector);
  for (let axis = 0; axis < 3; axis++) vector[axis] = outward[axis] + LEVEL_TILT * vector[axis];
  tryNormalize(vector);
  loadFace(tilted, shape, isB ? fromB : patch.fromA, vector);
  for (let end = 0; end < 2; end++) {
    let shift = 0;
    for (let i = 3 * end; i < 3 * end + 3; i++)
      shift = Math.max(shift, Math.abs(tilted.points[i] - points[i]));
    const miss = CURVED_MISS * sizes.width;
    room.errors[end] += Math.max(LEVEL_TILT * miss, tilted.count === 2 ? Math.min(shift, miss) : 0);
  }
}

/** A bent face's heights are a little off. Shifts them all so that the deepest is the contact's. */
function takeUpBend({ distance }: Contact): void {
  const { count, points } = patch;
  const least = points[POINT_SIZE * patch.deepest() + DISTANCE];
  if (Math.abs(least - distance) > sizes.heightError) return;
  for (let at = DISTANCE; at < POINT_SIZE * count; at += POINT_SIZE)
    points[at] = points[at] - least + distance;
}

/** Drops the points that lie out of reach. If all do, it keeps the deepest, whose id the contact may need. */
function dropBeyond({ maxDistance }: PairFrame): void {
  const { count, points, ids } = patch;
  const reach = maxDistance + ROUNDING * sizes.farthest;
  let kept = 0;
  while (kept < count && points[POINT_SIZE * kept + DISTANCE] <= maxDistance) kept++;
  for (let i = kept; i < count; i++) {
    const distance = points[POINT_SIZE * i + DISTANCE];
    if (distance > reach) continue;
    if (distance > maxDistance) points[POINT_SIZE * i + DISTANCE] = maxDistance;
    if (kept < i) patch.copyPlace(kept, i);
    ids[kept++] = ids[i];
  }
  if (kept === 0) {
    const deepest = patch.deepest();
    patch.copyPlace(0, deepest);
    ids[kept++] = ids[deepest];
  }
  patch.count = kept;
}

/** Where a shape curves away from its face, the contact lies deeper than any corner, and takes the nearest one's place. */
function keepContact(
  out: Float64Array,
  first: number,
  count: number,
  contact: Contact,
  frame: PairFrame,
  isCurved: boolean,
): void {
  const { normal, pointA, pointB, distance } = contact;
  const end = first + count * PACKED_SIZE;
  const error = (isCurved ? CURVED_ERROR : FLAT_ERROR) * sizes.width + ROUNDING * sizes.farthest;
  const deepEnough = Math.min(distance + error, frame.maxDistance);
  let isReached = 0;
  for (let at = first; at < end; at += PACKED_SIZE) isReached |= +(out[at + PACKED_DISTANCE] <= deepEnough);
  if (isReached) return;
  let miss = 0;
  for (let axis = 0; axis < 3; axis++)
    miss += Math.abs(pointB[axis] - pointA[axis] - distance * normal[axis]);
  if (miss > MAX_CONTACT_MISS * sizes.width) return;
  transformPoint(vector, frame.worldFromA, pointA);
  writeContact(out, findNearest(out, first, end, vector), contact, frame);
}

/** Where the point nearest to a place on A starts, among some that are packed. */
function findNearest(points: Float64Array, first: number, end: number, place: Float64Array): number {
  let nearest = first;
  let least = Infinity;
  for (let at = first; at < end; at += PACKED_SIZE) {
    const x = points[at + PACKED_ON_A] - place[0];
    const y = points[at + PACKED_ON_A + 1] - place[1];
    const z = points[at + PACKED_ON_A + 2] - place[2];
    const squared = x * x + y * y + z * z;
    if (squared < least) {
      least = squared;
      nearest = at;
    }
  }
  return nearest;
}

/** Packs the contact as the only point. */
function writeAlone(out: Float64Array, at: number, contact: Contact, frame: PairFrame): void {
  namePoint(out, at, pointId(NO_FEATURE, NO_FEATURE));
  writeContact(out, at, contact, frame);
}

/** Moves a packed point to the contact, in world space. */
function writeContact(out: Float64Array, at: number, contact: Contact, { worldFromA }: PairFrame): void {
  transformPoint(vector, worldFromA, contact.pointA);
  copyVector(out, at + PACKED_ON_A, vector, 0, 3);
  transformPoint(vector, worldFromA, contact.pointB);
  copyVector(out, at + PACKED_ON_B, vector, 0, 3);
  out[at + PACKED_DISTANCE] = contact.distance;
}
