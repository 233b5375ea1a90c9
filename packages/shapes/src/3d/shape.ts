import type { Aabb, ReadonlyPose, ReadonlyVector, WritableNumbers } from '@carom/core';
import { addFlatBounds, ScratchPool } from '@carom/core/internal';
import { pinnedNumbers } from '@carom/core/kit/common';
import { checkFractions, checkOutArray, invalidNumbers, narrowBounds } from '@carom/math/internal';
import { POSE_SIZE, poseToTransform, readPose, TRANSFORM_SIZE, TRANSLATION } from '@carom/math/internal/3d';
import { Convex, type Geometry, placeBounds } from '../convex.js';
import { MAX_LENGTH, MIN_LENGTH } from '../normalize.js';
import { tameDirection } from '../read.js';

/** With more vertices than this, six look-ups beat one pass over them all. */
const MAX_SCANNED = 8;

const vector = /* @__PURE__ */ pinnedNumbers(3);
const axisVector = /* @__PURE__ */ pinnedNumbers(3);
const flatPose = /* @__PURE__ */ pinnedNumbers(POSE_SIZE);
const transform = /* @__PURE__ */ pinnedNumbers(TRANSFORM_SIZE);
/** The bounds of the turned shape, before it is moved. */
const box = /* @__PURE__ */ pinnedNumbers(6);

/**
 * Set while bounds wait on a `support`, which may be the user's and ask for other bounds. Those then put this
 * scratch back as they found it: taking it from a pool on every call makes a hull's bounds slower.
 */
let isInUse = false;
const SCRATCH = [axisVector, transform, box];
const copies = /* @__PURE__ */ new ScratchPool(() => SCRATCH.map((numbers) => numbers.slice()));

/** The one class of all built-in convex 3D shapes. */
export class Convex3d extends Convex<3> {
  readonly dimension = 3;

  support(out: WritableNumbers, direction: ReadonlyVector): WritableNumbers {
    if (!(out?.length >= 3)) checkOutArray(out, 3, 'out');
    checkFractions(out, 'out');
    if (!direction) throw invalidNumbers('direction', direction, 3);
    vector[0] = direction[0];
    vector[1] = direction[1];
    vector[2] = (direction as ArrayLike<number>)[2];
    const length = Math.abs(vector[0]) + Math.abs(vector[1]) + Math.abs(vector[2]);
    if (!(length > MIN_LENGTH && length < MAX_LENGTH)) tameDirection(vector, direction);
    this.farthest(vector);
    out[0] = vector[0];
    out[1] = vector[1];
    out[2] = vector[2];
    return out;
  }

  bounds(out: Aabb, pose: ReadonlyPose): Aabb {
    if (!(out instanceof Float64Array) || out.length !== 6) return narrowBounds(out, this, pose);
    readPose(flatPose, 0, pose, 'pose');
    writeBounds(out, 0, this, flatPose, 0);
    return out;
  }

  static {
    addFlatBounds(this.prototype, writeBounds);
  }
}

function writeBounds(out: Aabb, at: number, geometry: Geometry<3>, poses: Float64Array, from: number): void {
  if (isInUse) return writeNestedBounds(out, at, geometry, poses, from);
  const { polytope } = geometry;
  if (polytope !== undefined && isOrigin(polytope.vertices)) {
    box[0] = box[1] = box[2] = -(box[3] = box[4] = box[5] = geometry.radius);
    return placeBounds(out, at, box, poses, from, 3);
  }
  poseToTransform(transform, poses, from);
  if (polytope?.halfExtents) boundBox(polytope.halfExtents, geometry);
  else if (!polytope || polytope.vertices.length > 3 * MAX_SCANNED) boundBySupport(geometry);
  else if (isRod(polytope.vertices)) boundRod(polytope.vertices, geometry);
  else boundVertices(polytope.vertices, geometry);
  placeBounds(out, at, box, transform, TRANSLATION, 3);
}

function writeNestedBounds(
  out: Aabb,
  at: number,
  geometry: Geometry<3>,
  poses: Float64Array,
  from: number,
): void {
  const saved = copies.take();
  for (let i = 0; i < saved.length; i++) saved[i].set(SCRATCH[i]);
  isInUse = false;
  try {
    writeBounds(out, at, geometry, poses, from);
  } finally {
    for (let i = 0; i < saved.length; i++) SCRATCH[i].set(saved[i]);
    copies.release();
    isInUse = true;
  }
}

function isOrigin(vertices: Float64Array): boolean {
  return vertices.length === 3 && vertices[0] === 0 && vertices[1] === 0 && vertices[2] === 0;
}

function isRod(ends: Float64Array): boolean {
  return ends.length === 6 && ends[0] === -ends[3] && ends[1] === -ends[4] && ends[2] === -ends[5];
}

/** For a box about the origin. */
function boundBox(halfExtents: Float64Array, { radius }: Geometry<3>): void {
  const x = halfExtents[0];
  const y = halfExtents[1];
  const z = halfExtents[2];
  box[0] = -(box[3] =
    Math.abs(transform[0]) * x + Math.abs(transform[1]) * y + Math.abs(transform[2]) * z + radius);
  box[1] = -(box[4] =
    Math.abs(transform[3]) * x + Math.abs(transform[4]) * y + Math.abs(transform[5]) * z + radius);
  box[2] = -(box[5] =
    Math.abs(transform[6]) * x + Math.abs(transform[7]) * y + Math.abs(transform[8]) * z + radius);
}

/** For a segment about the origin, given one end. */
function boundRod(end: Float64Array, { radius }: Geometry<3>): void {
  const x = end[0];
  const y = end[1];
  const z = end[2];
  box[0] = -(box[3] = Math.abs(transform[0] * x + transform[1] * y + transform[2] * z) + radius);
  box[1] = -(box[4] = Math.abs(transform[3] * x + transform[4] * y + transform[5] * z) + radius);
  box[2] = -(box[5] = Math.abs(transform[6] * x + transform[7] * y + transform[8] * z) + radius);
}

function boundVertices(vertices: Float64Array, { radius }: Geometry<3>): void {
  for (let axis = 0; axis < 3; axis++) {
    const x = transform[3 * axis];
    const y = transform[3 * axis + 1];
    const z = transform[3 * axis + 2];
    let low = x * vertices[0] + y * vertices[1] + z * vertices[2];
    let high = low;
    for (let i = 3; i < vertices.length; i += 3) {
      const reach = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
      if (reach < low) low = reach;
      if (reach > high) high = reach;
    }
    box[axis] = low - radius;
    box[3 + axis] = high + radius;
  }
}

function boundBySupport({ polytope, supportVertex, farthest, radius }: Geometry<3>): void {
  const points = polytope && supportVertex ? polytope.vertices : axisVector;
  isInUse = true;
  try {
    for (let side = 0; side < 6; side++) {
      const sign = side < 3 ? -1 : 1;
      const row = 3 * (side < 3 ? side : side - 3);
      const x = (axisVector[0] = sign * transform[row]);
      const y = (axisVector[1] = sign * transform[row + 1]);
      const z = (axisVector[2] = sign * transform[row + 2]);
      let at = 0;
      if (polytope && supportVertex) at = 3 * supportVertex(axisVector, -1);
      else farthest(axisVector);
      box[side] = sign * (x * points[at] + y * points[at + 1] + z * points[at + 2] + radius);
    }
  } finally {
    isInUse = false;
  }
}
