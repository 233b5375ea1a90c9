import { rotate, transformPoint, TRANSLATION, unrotate } from '@carom/math/internal/3d';
import { halfSpaceContactIn, type PairSpace } from '../half-space.js';
import { aFromB } from './pair-frame.js';
import type { Contact, Shape } from './types.js';

const space: PairSpace = { aFromB, translationAt: TRANSLATION, rotate, unrotate, transformPoint };

/**
 * Fills a contact, in A's frame, between a half-space and a convex shape in either order. Load the
 * frame first.
 */
export function halfSpaceContact(out: Contact, a: Shape, b: Shape): void {
  halfSpaceContactIn(space, out, a, b);
}
