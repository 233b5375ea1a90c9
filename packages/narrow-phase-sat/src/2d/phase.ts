import type { NarrowPhase } from '@carom/core/2d';
import { contact, intersects, supports } from './contact.js';
import { manifold } from './manifold.js';

/** The 2D separating-axis tests as one narrow phase, for a world or for `createQueries`. */
export const sat: NarrowPhase = { supports, intersects, contact, manifold };
