import type { Shape } from '@carom/core/2d';
import { pointAt } from '@carom/shapes/internal';
import { contoursOf } from '../mask/contours.js';
import { Mask } from '../mask/pixel-mask.js';
import { Chain } from '../polygon/chain.js';
import type { Stretch } from './border.js';
import { borderOfStroke } from './stroke.js';

/** The border of a shape whose parts would overstate it, as a thick chain's do, or are very many, as a mask's are. */
export function ownBorderOf(shape: Shape): Iterable<Stretch> | undefined {
  if (shape instanceof Mask) return sidesOfRings(contoursOf(shape));
  if (!(shape instanceof Chain && shape.radius > 0)) return undefined;
  return borderOfStroke(shape.path.subarray(0, 2 * (shape.partCount + 1)), shape.radius);
}

function* sidesOfRings(rings: Float64Array[]): Iterable<Stretch> {
  for (const ring of rings) {
    const count = ring.length / 2;
    for (let i = 0; i < count; i++)
      yield { tail: pointAt(ring, i, 2), head: pointAt(ring, (i + 1) % count, 2) };
  }
}
