import { checkKeys, invalid } from '@carom/math/internal';

/**
 * An `AbortSignal`, by the members that the pool uses.
 *
 * @example
 * ```ts
 * import { createPool } from '@carom/workers';
 *
 * const pool = createPool({ workers: 1 });
 * const controller = new AbortController();
 * const { signal } = controller;
 * const building = pool.triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] }, { signal });
 * controller.abort('left the level');
 * console.log(await building.catch((reason) => reason)); // left the level
 * await pool.close();
 * ```
 */
export interface Signal {
  /** Whether it has been aborted. */
  readonly aborted: boolean;
  /** What an aborted call rejects with. */
  readonly reason: unknown;
  /** Listens for the abort. */
  addEventListener(type: 'abort', listener: () => void): void;
  /** Stops listening. */
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** What every call of a pool takes. */
export interface CallOptions {
  /** Stops the work at once, and rejects the call with the signal's `reason`. */
  readonly signal?: Signal | undefined;
  /** Is told what fraction of the work is done. That only rises, and ends at 1. If it throws, the call rejects. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export const CALL_KEYS = ['signal', 'onProgress'] as const;

export function readCallOptions<T extends CallOptions>(
  options: T,
  keys: readonly (keyof T & string)[],
  name: string,
): CallOptions {
  checkKeys(options, keys, name);
  const { signal, onProgress } = options;
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw invalid(`${name}.signal`, "an AbortSignal, such as an AbortController's signal", signal);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalid(`${name}.onProgress`, 'a function', onProgress);
  }
  if (signal?.aborted) throw signal.reason;
  return { signal, onProgress };
}
