import type { ReadonlyPose } from '@carom/math';
import { POSE_SIZE, poseToTransform, readPose, TRANSFORM_SIZE } from '@carom/math/internal/3d';
import { NO_PART } from '../../api/results.js';
import { pinnedNumbers } from '../../memory/arrays.js';
import { halfSpaceContact } from '../../pair/half-space.js';
import type { Contact, PairFrame, Shape } from '../api/types.js';
import { rotate, space, transformPoint } from './space.js';

const flatA = /* @__PURE__ */ pinnedNumbers(POSE_SIZE);
const flatB = /* @__PURE__ */ pinnedNumbers(POSE_SIZE);

class PairFrame3d implements PairFrame {
  readonly dimension = 3;
  readonly aFromB = new Float64Array(TRANSFORM_SIZE);
  readonly worldFromA = new Float64Array(TRANSFORM_SIZE);
  maxDistance = 0;

  read(poseA: ReadonlyPose, poseB: ReadonlyPose): void {
    readPose(flatA, 0, poseA, 'poseA');
    readPose(flatB, 0, poseB, 'poseB');
    this.load(flatA, 0, flatB, 0);
  }

  load(posesA: Float64Array, atA: number, posesB: Float64Array, atB: number): void {
    const m = this.worldFromA;
    poseToTransform(m, posesA, atA);
    const x = posesB[atB] - posesA[atA];
    const y = posesB[atB + 1] - posesA[atA + 1];
    const z = posesB[atB + 2] - posesA[atA + 2];
    const ax = posesA[atA + 3];
    const ay = posesA[atA + 4];
    const az = posesA[atA + 5];
    const aw = posesA[atA + 6];
    const bx = posesB[atB + 3];
    const by = posesB[atB + 4];
    const bz = posesB[atB + 5];
    const bw = posesB[atB + 6];
    flatB[0] = m[0] * x + m[3] * y + m[6] * z;
    flatB[1] = m[1] * x + m[4] * y + m[7] * z;
    flatB[2] = m[2] * x + m[5] * y + m[8] * z;
    // The conjugate of A's quaternion times B's, grouped so that equal rotations cancel exactly.
    flatB[3] = aw * bx - ax * bw + (az * by - ay * bz);
    flatB[4] = aw * by - ay * bw + (ax * bz - az * bx);
    flatB[5] = aw * bz - az * bw + (ay * bx - ax * by);
    flatB[6] = aw * bw + ax * bx + ay * by + az * bz;
    poseToTransform(this.aFromB, flatB, 0);
  }

  copy({ aFromB, worldFromA, maxDistance }: PairFrame): void {
    copyTransform(this.aFromB, aFromB);
    copyTransform(this.worldFromA, worldFromA);
    this.maxDistance = maxDistance;
  }

  halfSpaceContact(out: Contact, a: Shape, b: Shape): void {
    halfSpaceContact(space, this.aFromB, out, a, b);
  }

  contactToWorld(contact: Contact): void {
    const { worldFromA } = this;
    rotate(contact.normal, worldFromA, contact.normal);
    transformPoint(contact.pointA, worldFromA, contact.pointA);
    transformPoint(contact.pointB, worldFromA, contact.pointB);
    contact.partA = NO_PART;
    contact.partB = NO_PART;
  }
}

/** Written out, it takes a third of a loop's steps. */
function copyTransform(out: Float64Array, m: Float64Array): void {
  out[0] = m[0];
  out[1] = m[1];
  out[2] = m[2];
  out[3] = m[3];
  out[4] = m[4];
  out[5] = m[5];
  out[6] = m[6];
  out[7] = m[7];
  out[8] = m[8];
  out[9] = m[9];
  out[10] = m[10];
  out[11] = m[11];
}

/** Makes a 3D pair frame, which holds no poses until `read` or `load` gives it some. Make one and reuse it. */
export function createPairFrame(): PairFrame {
  return new PairFrame3d();
}
