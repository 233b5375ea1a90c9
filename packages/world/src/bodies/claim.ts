import type { BroadPhase, Dimension } from '@carom/core';
import { CaromError, invalid } from '@carom/math/internal';

/** Two worlds on one broad phase would overwrite each other's boxes. */
const takenBroadPhases = new WeakSet<object>();

const BROAD_PHASE_METHODS = ['has', 'set', 'delete', 'clear', 'pairs', 'query', 'castRay'] as const;

/** Takes a broad phase for one world. Refuses what is no empty one of this dimension, or has been taken. */
export function claimBroadPhase<D extends Dimension>(broadPhase: BroadPhase<D>, dimension: D): void {
  const name = 'options.broadPhase';
  if (!BROAD_PHASE_METHODS.every((method) => typeof broadPhase?.[method] === 'function')) {
    throw invalid(
      name,
      `a BroadPhase, such as new Bvh(), with ${BROAD_PHASE_METHODS.join(', ')}`,
      broadPhase,
    );
  }
  if ((broadPhase.dimension ?? dimension) !== dimension) {
    const expected = `${dimension} (import both from /2d, or neither)`;
    throw invalid(`${name}.dimension`, expected, broadPhase.dimension, 'DIMENSION_MISMATCH');
  }
  if (broadPhase.size !== 0) throw invalid(`${name}.size`, '0 (give each world a new one)', broadPhase.size);
  if (takenBroadPhases.has(broadPhase)) {
    throw new CaromError('INVALID_ARGUMENT', `${name} belongs to another world. Give each world a new one.`);
  }
  takenBroadPhases.add(broadPhase);
}
