import type { Aabb, ReadonlyPose, ReadonlyVector, WritableNumbers } from '@carom/core/2d';
import { addFlatBounds, copyRange, ScratchPool } from '@carom/core/internal';
import { pinnedNumbers } from '@carom/core/kit/common';
import { checkFractions, checkOutArray, invalidNumbers, narrowBounds } from '@carom/math/internal';
import { COS, POSE_SIZE, readPose, SIN } from '@carom/math/internal/2d';
import { Convex, type Farthest, type Geometry, placeBounds } from '../convex.js';
import { MAX_LENGTH, MIN_LENGTH } from '../normalize.js';
import { tameDirection } from '../read.js';

const vector = /* @__PURE__ */ pinnedNumbers(2);
const flatPose = /* @__PURE__ */ pinnedNumbers(POSE_SIZE);
const box = /* @__PURE__ */ pinnedNumbers(4);

/** What must outlast a user's `support`, which may ask for the bounds of another shape. */
const curvedPool = /* @__PURE__ */ new ScratchPool(() => ({
  extremes: pinnedNumbers(8),
  pose: pinnedNumbers(POSE_SIZE),
}));

function boundBox(halfExtents: Float64Array): void {
  const cos = Math.abs(flatPose[COS]);
  const sin = Math.abs(flatPose[SIN]);
  box[0] = -(box[2] = cos * halfExtents[0] + sin * halfExtents[1]);
  box[1] = -(box[3] = sin * halfExtents[0] + cos * halfExtents[1]);
}

function boundVertices(vertices: Float64Array): void {
  const cos = flatPose[COS];
  const sin = flatPose[SIN];
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = 0; i < vertices.length; i += 2) {
    const x = cos * vertices[i] - sin * vertices[i + 1];
    const y = sin * vertices[i] + cos * vertices[i + 1];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
  }
  box[0] = minX;
  box[1] = minY;
  box[2] = maxX;
  box[3] = maxY;
}

/** Bounds a curved core by the points of it that lie farthest along the world's axes. */
function boundCurved(farthest: Farthest): void {
  const { extremes, pose } = curvedPool.take();
  copyRange(pose, 0, flatPose, 0, POSE_SIZE);
  try {
    for (let side = 0, x = pose[COS], y = -pose[SIN]; side < 4; side++) {
      vector[0] = x;
      vector[1] = y;
      x = -y;
      y = vector[0];
      farthest(vector);
      copyRange(extremes, 2 * side, vector, 0, 2);
    }
  } finally {
    curvedPool.release();
  }
  copyRange(flatPose, 0, pose, 0, POSE_SIZE);
  boundVertices(extremes);
}

function writeBounds(out: Aabb, at: number, geometry: Geometry<2>, poses: Float64Array, from: number): void {
  const { polytope, radius } = geometry;
  flatPose[0] = poses[from];
  flatPose[1] = poses[from + 1];
  flatPose[COS] = poses[from + COS];
  flatPose[SIN] = poses[from + SIN];
  if (polytope?.halfExtents) boundBox(polytope.halfExtents);
  else if (polytope) boundVertices(polytope.vertices);
  else boundCurved(geometry.farthest);
  box[0] -= radius;
  box[1] -= radius;
  box[2] += radius;
  box[3] += radius;
  placeBounds(out, at, box, flatPose, 0, 2);
}

/** The one class of all built-in convex 2D shapes. */
export class Convex2d extends Convex<2> {
  readonly dimension = 2;

  support(out: WritableNumbers, direction: ReadonlyVector): WritableNumbers {
    if (!(out?.length >= 2)) checkOutArray(out, 2, 'out');
    checkFractions(out, 'out');
    if (!direction) throw invalidNumbers('direction', direction, 2);
    vector[0] = direction[0];
    vector[1] = direction[1];
    const length = Math.abs(vector[0]) + Math.abs(vector[1]);
    if (!(length > MIN_LENGTH && length < MAX_LENGTH)) tameDirection(vector, direction);
    this.farthest(vector);
    out[0] = vector[0];
    out[1] = vector[1];
    return out;
  }

  bounds(out: Aabb, pose: ReadonlyPose): Aabb {
    if (!(out instanceof Float64Array) || out.length !== 4) return narrowBounds(out, this, pose);
    readPose(flatPose, 0, pose, 'pose');
    writeBounds(out, 0, this, flatPose, 0);
    return out;
  }

  static {
    addFlatBounds(this.prototype, writeBounds);
  }
}
