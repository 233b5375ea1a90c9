// Shared by Carom's own packages, which release together. Not part of the public API.
export { clearBox, growBox, meet, overlaps } from './aabb/packed.js';
export { CaromError, invalid, show } from './error.js';
export {
  checkBits,
  checkBoolean,
  checkLimit,
  checkNumber,
  checkReach,
  checkRecord,
  checkSize,
  checkUint32,
  isList,
  MAX_BODIES,
  MAX_COORDINATE,
  MAX_PAIRS,
  MAX_PARTS,
  MAX_POINTS,
} from './input/check.js';
export { asStored, checkKeys } from './input/keys.js';
export {
  copyNumbers,
  invalidAabb,
  invalidNumbers,
  readAabb,
  readDirection,
  readNumbers,
} from './input/numbers.js';
export { checkFractions, checkIntegers, checkOutArray, narrowBounds } from './input/out.js';
export { checkLayout, countPoints, isFlat, LAYOUT_KEYS, readPoints } from './input/points.js';
export { normalizeRotation, writePose } from './pose/pose.js';
export { angleToCosSin, atan2, directionToAngle } from './pose/trig.js';
export {
  addScaled,
  copy,
  dot,
  largestMagnitude,
  length,
  reject,
  scale,
  subtract,
  tryNormalizeInto,
} from './vector/vector.js';
