import { SpatialHash } from '@carom/broad-phase/2d';
import { createPose } from '@carom/core/2d';
import { angleToCosSin, MAX_COORDINATE } from '@carom/core/internal';
import { COS, POSE_SIZE, readPose, readVector, SIN, unrotate } from '@carom/core/internal/2d';
import { createDispatcher } from '@carom/queries/internal/2d';
import type { Space } from '../space.js';

const flatPose = new Float64Array(POSE_SIZE);

export const space: Space<2> = {
  dimension: 2,
  poseSize: POSE_SIZE,
  packedFields: ['x', 'y', 'angle'],
  createPose,
  createBroadPhase: () => new SpatialHash(),
  createDispatcher,
  readVector,
  readPose,

  unpackPose(out, at, packed, from) {
    for (let i = 0; i <= COS; i++) {
      if (!(Math.abs(packed[from + i]) <= MAX_COORDINATE)) return false;
      out[at + i] = packed[from + i];
    }
    angleToCosSin(out, at + COS);
    return true;
  },

  loadPose({ position, rotation }, poses, at) {
    position[0] = poses[at];
    position[1] = poses[at + 1];
    rotation[0] = poses[at + COS];
    rotation[1] = poses[at + SIN];
  },

  toLocal(out, pose, direction) {
    readPose(flatPose, 0, pose, 'pose');
    unrotate(out, flatPose, direction);
  },
};
