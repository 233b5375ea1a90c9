import { STACK_SIZE } from '@carom/broad-phase/internal';

/**
 * What a ray has yet to visit, and how far along its fastest axis it enters each. A walk writes an entry just
 * above the top and then calls `sink`, which passes no double and so boxes none.
 */
export const pending = new Int32Array(STACK_SIZE);
export const entries = new Float64Array(STACK_SIZE);

/** Moves the entry at `top` down among those from `bottom` on, so that the nearest is visited first. */
export function sink(bottom: number, top: number): void {
  const link = pending[top];
  const entry = entries[top];
  let at = top;
  for (; at > bottom && entries[at - 1] < entry; at--) {
    pending[at] = pending[at - 1];
    entries[at] = entries[at - 1];
  }
  pending[at] = link;
  entries[at] = entry;
}
