import { existsSync, openSync, readSync } from 'node:fs';

const SCHEDULER_STATS = '/proc/thread-self/schedstat';
const file = existsSync(SCHEDULER_STATS) ? openSync(SCHEDULER_STATS, 'r') : undefined;
const buffer = Buffer.alloc(96);

function queuedMs(): number {
  if (file === undefined) return 0;
  const text = buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, 0));
  return Number(text.split(' ')[1]) / 1e6;
}

/** Milliseconds of wall time, less what this thread spent queueing for a core, where Linux tells. */
export function now(): number {
  // Read again if the thread lost its core between the two clocks.
  for (;;) {
    const queued = queuedMs();
    const wall = performance.now();
    if (queuedMs() === queued) return wall - queued;
  }
}
