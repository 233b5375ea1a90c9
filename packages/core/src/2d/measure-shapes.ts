import { isConvex } from '../check.js';
import { boundingBallOf } from '../support.js';
import { Frame } from './frame.js';
import { measurePair } from './pair-bounds.js';
import { aFromB } from './pair-frame.js';
import type { Shape } from './types.js';

/** The pair frame's `aFromB`, as it was when the shapes were last measured. */
export const placedB = new Frame();

const spareA = new Float64Array(3);
const spareB = new Float64Array(3);
const noBall = new Float64Array(3);

/** Fills `placedB` and `pairBounds` for any convex shapes or half-spaces, once the pair frame is loaded. */
export function measureShapes(a: Shape, b: Shape): void {
  const ballA = isConvex(a) ? boundingBallOf(a, spareA) : noBall;
  const ballB = isConvex(b) ? boundingBallOf(b, spareB) : noBall;
  measurePair(a, ballA, b, ballB, placedB.load(aFromB));
}
