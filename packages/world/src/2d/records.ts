import { newBodyContact, newBodyHit, newMove } from '../records.js';
import type { BodyContact, BodyHit, Move } from './types.js';

/** Makes a record for a 2D world's `nearest` to fill. Make one and reuse it. */
export function createBodyContact(): BodyContact {
  return newBodyContact(2);
}

/** Makes a record for a 2D world's `castRay` and `castShape` to fill. */
export function createBodyHit(): BodyHit {
  return newBodyHit(2);
}

/** Makes a record for 2D `moveAndSlide` to fill. */
export function createMove(): Move {
  return newMove(2);
}
