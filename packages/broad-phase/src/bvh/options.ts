import { checkKeys, invalid } from '@carom/math/internal';

/** How a `Bvh` is built: by the surface area heuristic, or in the order of Morton codes. */
export type BvhBuild = 'sah' | 'morton';

/**
 * Options for a new `Bvh`.
 *
 * @example
 * ```ts
 * import { Bvh } from '@carom/broad-phase';
 *
 * const bvh = new Bvh({ build: 'morton' }); // for boxes that jump about
 * ```
 */
export interface BvhOptions {
  /**
   * With `'sah'`, the default, the tree is built with care, refitted as boxes move, and built again when it has grown
   * slow. With `'morton'` it is built quickly, whenever many boxes have moved; that suits boxes that jump about.
   */
  readonly build?: BvhBuild | undefined;
}

/** Checks the options of a `Bvh`, and returns how it is built. */
export function readBuild(options: BvhOptions | undefined): BvhBuild {
  if (options !== undefined) checkKeys(options, ['build'], 'options');
  const method = options?.build === undefined ? 'sah' : options.build;
  if (method !== 'sah' && method !== 'morton') throw invalid('options.build', '"sah" or "morton"', method);
  return method;
}
