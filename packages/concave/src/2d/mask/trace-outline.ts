// A mask as a region: its contours, each simplified by keeping the corner farthest from a chord until none is farther
// than the tolerance (Douglas and Peucker 1973).
import type { CompositeShape } from '@carom/core/2d';
import { checkKeys, checkSize } from '@carom/math/internal';
import { distanceToSide, pickPoints } from '@carom/shapes/internal';
import { region } from '../polygon/region.js';
import { contoursOf } from './contours.js';
import { checkMask, type PixelMask } from './pixel-mask.js';

/** What {@link traceOutline} takes. */
export interface TraceOptions {
  /**
   * How far the outline may stray from the pixels' own, in the shape's units. With 0, the default, it has every step.
   * One pixel's size turns steps into slopes.
   */
  readonly tolerance?: number | undefined;
}

/** A chord over more corners than this is halved unseen, since a zigzag would take quadratic time. */
const LONGEST_CHORD = 1024;

/** A ring is split this many times over in any case, so that a speck or a thin line keeps an area. */
const LEAST_SPLITS = 2;

function simplify(ring: Float64Array, tolerance: number): Float64Array {
  const count = ring.length / 2;
  const kept = [0];
  function keepBetween(first: number, last: number, depth: number): void {
    if (last - first < 2) return;
    let [farthest, most] = [(first + last) >> 1, Infinity];
    if (last - first <= LONGEST_CHORD) {
      most = 0;
      for (let corner = first + 1; corner < last; corner++) {
        const distance = distanceToSide(ring, corner, first, last % count);
        if (distance > most) [farthest, most] = [corner, distance];
      }
    }
    if (most <= tolerance && depth >= LEAST_SPLITS) return;
    keepBetween(first, farthest, depth + 1);
    kept.push(farthest);
    keepBetween(farthest, last, depth + 1);
  }
  keepBetween(0, count, 0);
  return pickPoints(ring, kept, 2);
}

/**
 * Makes a {@link region} of a mask as it is now, with its holes and islands, in the same frame. That has far fewer
 * parts, and with a `tolerance` it has slopes to slide on in place of steps. No hole or island is dropped.
 *
 * @example
 * ```ts
 * import { massProperties, pixelMask, traceOutline } from '@carom/concave/2d';
 *
 * const ring = pixelMask({ data: [1, 1, 1, 1, 0, 1, 1, 1, 1], width: 3, height: 3, threshold: 0 });
 * console.log(Math.round(massProperties(traceOutline(ring)).mass)); // 8
 * ```
 */
export function traceOutline(mask: PixelMask, options: TraceOptions = {}): CompositeShape {
  checkKeys(options, ['tolerance'], 'options');
  const tolerance = options.tolerance === undefined ? 0 : checkSize(options.tolerance, 'options.tolerance');
  const rings = contoursOf(checkMask(mask, 'mask'));
  // Simplified islands may overlap, which must leave no hole.
  return region({
    rings: tolerance > 0 ? rings.map((ring) => simplify(ring, tolerance)) : rings,
    fillRule: 'nonzero',
  });
}
