import type { CompositeShape, ConvexShape, ReadonlyPose } from '@carom/core/2d';
import { checkKeys } from '@carom/math/internal';
import { createCompound } from '../../compound/nested.js';
import { SPACE } from '../composite/space.js';

/** One piece of a {@link compound}. */
export interface CompoundChild {
  /** Any shape but a half-space. It is shared, not copied, and the compound follows its changes. */
  readonly shape: ConvexShape | CompositeShape;
  /** Where it lies in the compound's frame; at the origin, unturned, by default. */
  readonly pose?: ReadonlyPose | undefined;
}

/** What {@link compound} takes. */
export interface CompoundOptions {
  /** One or more pieces, which may overlap. A child's index is its `part` in results. */
  readonly children: readonly CompoundChild[];
}

/**
 * Makes one rigid shape out of several, which may be composites themselves. Its `partCount` is that of the
 * convex parts in all of them.
 *
 * @example
 * ```ts
 * import { compound, createPose } from '@carom/concave/2d';
 * import { box, circle } from '@carom/shapes/2d';
 *
 * const mace = compound({
 *   children: [
 *     { shape: box({ halfExtents: [0.1, 1] }) },
 *     { shape: circle({ radius: 0.4 }), pose: createPose([0, 1]) },
 *   ],
 * });
 * console.log(mace.partCount); // 2
 * ```
 */
export function compound(options: CompoundOptions): CompositeShape {
  checkKeys(options, ['children'], 'options', 'compound');
  return createCompound(SPACE, options.children);
}
