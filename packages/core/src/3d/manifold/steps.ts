// The steps of making a manifold, with checks on their arguments, for narrow phases written outside Carom.
import type { ReadonlyPose, ReadonlyVector } from '@carom/math';
import { checkNumber, invalid, MAX_COORDINATE } from '@carom/math/internal';
import { readVector } from '@carom/math/internal/3d';
import type { ContactOptions } from '../../api/narrow-phase.js';
import { MAX_FACE_POINTS } from '../../api/part.js';
import { newContact, NO_PART } from '../../api/results.js';
import type { Face } from '../../api/shape.js';
import { ScratchGuard } from '../../memory/pool.js';
import { ArgumentChecks } from '../../pair/checks.js';
import { unpackPoint } from '../../pair/packed-manifold.js';
import type { Contact, Manifold, Shape } from '../api/types.js';
import { createPairFrame } from '../pair/frame.js';
import { rotate, unrotate, untransformPoint } from '../pair/space.js';
import { copy as copyVector, tryNormalize } from '../../pair/vectors.js';
import { overlapFaces } from './clip-faces.js';
import { type LineRoom, overlapLines } from './clip-lines.js';
import { DISTANCE, FlatPatch, PACKED_SIZE, POINT_SIZE, UP, X, Y } from './flat-patch.js';
import { fillManifold } from './manifold.js';
import { FaceSizes, Outline } from './outline.js';
import { appendPoint, copyPlaces, deepestPoint, type Patch } from './patch.js';
import { keepDeepest, Selection, spanPatch } from './reduce.js';

/** Two lines that miss by no more than this fraction of their length lie along each other. */
const LINE_MISS = 1e-9;

const checks = /* @__PURE__ */ new ArgumentChecks(
  3,
  'buildManifold',
  'convex',
  'Pass one convex part at a time.',
);
const frame = /* @__PURE__ */ createPairFrame();
const guard = /* @__PURE__ */ new ScratchGuard();
const local = newContact(3);
const direction = new Float64Array(3);
const outlineA = /* @__PURE__ */ new Outline(MAX_FACE_POINTS);
const outlineB = /* @__PURE__ */ new Outline(MAX_FACE_POINTS);
const sizes = /* @__PURE__ */ new FaceSizes();
const flat = /* @__PURE__ */ new FlatPatch();
const packed = new Float64Array(PACKED_SIZE);
const selection = /* @__PURE__ */ new Selection();
const IDENTITY = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
const room: LineRoom = { errors: new Float64Array(2), capsuleRadius: 0 };

/**
 * Turns a contact between two convex shapes, or one and a half-space, into a manifold. It finds the face of
 * each that looks along the contact's normal, clips them, and keeps four points that span a wide area.
 *
 * The normal need not be the one of least depth. The contact's own points are used where a shape is curved.
 *
 * @param out - Receives the manifold, in world space.
 * @param contact - A contact between these shapes at these poses, in world space.
 * @returns Whether any point lies within `options.maxDistance`.
 * @example
 * ```ts
 * import { createContact, createManifold, createPose } from '@carom/core';
 * import { buildManifold } from '@carom/core/kit';
 * import { contact } from '@carom/narrow-phase-sat';
 * import { box } from '@carom/shapes';
 *
 * const crate = box({ halfExtents: [1, 1, 1] });
 * const [below, above] = [createPose(), createPose([0, 1.99, 0])];
 * const [found, out] = [createContact(), createManifold()];
 * if (contact(found, crate, below, crate, above)) buildManifold(out, found, crate, below, crate, above);
 * console.log(out.count); // 4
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
    checks.contactOptions(frame, options);
    frame.read(poseA, poseB);
    readContact(contact);
    fillManifold(out, local, a, b, frame);
    return deepestPoint(out).distance <= frame.maxDistance;
  } finally {
    guard.leave();
  }
}

/** Copies the caller's contact into A's frame, or throws. */
function readContact(contact: Contact | undefined): void {
  readNormal(local.normal, contact?.normal, 'contact.normal');
  readVector(local.pointA, 0, contact?.pointA, 'contact.pointA');
  readVector(local.pointB, 0, contact?.pointB, 'contact.pointB');
  const { distance, converged } = contact as Contact;
  if (!Number.isFinite(distance)) checkNumber(distance, 'contact.distance');
  local.distance = distance;
  local.converged = converged !== false;
  unrotate(local.normal, frame.worldFromA, local.normal);
  untransformPoint(local.pointA, frame.worldFromA, local.pointA);
  untransformPoint(local.pointB, frame.worldFromA, local.pointB);
}

function readNormal(out: Float64Array, normal: ReadonlyVector | undefined, name: string): void {
  readVector(out, 0, normal, name);
  if (!tryNormalize(out)) throw invalid(name, 'a direction, not zero', normal);
}

/**
 * Finds the corners of the region where two convex faces overlap, as seen along a normal. Each has a point on
 * both faces, the gap between them, and an id made from the faces' own. A face may be a line, may wind either
 * way, and may have any number of corners. The faces and the normal must share a frame, which the points
 * keep.
 *
 * @param normal - The direction from A toward B.
 * @returns How many points there are.
 * @example
 * ```ts
 * import { createManifold } from '@carom/core';
 * import { clipFaces, createPatch, reducePoints } from '@carom/core/kit';
 *
 * const ids = Int32Array.of(0, 1, 2);
 * const floor = { count: 3, points: Float64Array.of(0, 0, 0, 4, 0, 0, 0, 4, 0), ids };
 * const rod = { count: 2, points: Float64Array.of(-1, 1, -0.1, 5, 1, -0.1), ids };
 * const [patch, out] = [createPatch(), createManifold()];
 * clipFaces(patch, floor, rod, [0, 0, 1]);
 * reducePoints(out, patch, [0, 0, 1]);
 * console.log(out.count, out.points[0].distance); // 2 -0.1
 * ```
 */
export function clipFaces(out: Patch, faceA: Face, faceB: Face, normal: ReadonlyVector): number {
  checkPatch(out, 'out');
  checkFace(faceA, 'faceA');
  checkFace(faceB, 'faceB');
  readNormal(direction, normal, 'normal');
  flat.begin(direction);
  readFace(outlineA, faceA);
  readFace(outlineB, faceB);
  sizes.measure(outlineA, outlineB);
  room.errors[0] = room.errors[1] = LINE_MISS * sizes.width;
  if (faceA.count === 2 && faceB.count === 2) overlapLines(flat, outlineA, outlineB, UP, room);
  else overlapFaces(flat, outlineA, outlineB, sizes);
  flat.place(IDENTITY);
  out.count = 0;
  for (let i = 0; i < flat.count; i++) {
    flat.write(packed, 0, i, i);
    unpackPoint(appendPoint(out), packed, 0, 3);
  }
  return out.count;
}

/** Copies the caller's face into the contact's frame. */
function readFace(out: Outline, { count, points, ids }: Face): void {
  out.resize(count);
  for (let i = 0; i < 3 * count; i++) out.points[i] = points[i];
  for (let i = 0; i < count; i++) out.ids[i] = ids[i];
  out.transform(flat.fromA);
}

/**
 * Fills a manifold with up to four points of a patch: the deepest, and others that span a wide area.
 *
 * @param normal - The direction from A toward B, in the points' frame.
 * @returns How many points were kept.
 */
export function reducePoints(out: Manifold, patch: Patch, normal: ReadonlyVector): number {
  checks.manifold(out);
  checkPatch(patch, 'patch');
  readNormal(direction, normal, 'normal');
  copyVector(out.normal, direction);
  flat.begin(direction);
  flat.reserve(patch.count);
  for (let i = 0; i < patch.count; i++) {
    const point = patch.points[i];
    readVector(direction, 0, point?.pointA, 'pointA of each point of patch');
    rotate(direction, flat.fromA, direction);
    flat.points[POINT_SIZE * i + X] = direction[X];
    flat.points[POINT_SIZE * i + Y] = direction[Y];
    readVector(direction, 0, point.pointB, 'pointB of each point of patch');
    if (!Number.isFinite(point.distance)) checkNumber(point.distance, 'distance of each point of patch');
    flat.points[POINT_SIZE * i + DISTANCE] = point.distance;
  }
  flat.count = patch.count;
  spanPatch(selection, flat);
  keepDeepest(selection, flat);
  out.count = selection.count;
  for (let i = 0; i < out.count; i++) {
    copyPlaces(out.points[i], patch.points[selection.points[i]]);
    out.points[i].id = patch.points[selection.namesakes[i]].id;
  }
  out.partA = NO_PART;
  out.partB = NO_PART;
  out.converged = true;
  return out.count;
}

function checkPatch(patch: Patch | undefined, name: string): void {
  if (
    !Array.isArray(patch?.points) ||
    patch.count >>> 0 !== patch.count ||
    patch.count > patch.points.length
  ) {
    throw invalid(name, 'a record from createPatch()', patch);
  }
}

function checkFace(face: Face | undefined, name: string): void {
  const count = face?.count ?? 0;
  const points = face?.points;
  let isValid = count > 0 && count >>> 0 === count && count <= (face?.ids?.length ?? 0);
  for (let i = 0; isValid && i < 3 * count; i++) isValid = Math.abs(points?.[i] ?? NaN) <= MAX_COORDINATE;
  if (!isValid) throw invalid(name, 'a count of 1 or more, with that many finite points and ids', face);
}
