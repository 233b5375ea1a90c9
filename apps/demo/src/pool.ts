import type { Pool } from '@carom/workers';

let pool: Promise<Pool> | undefined;

/** The workers that all the scenes share. They are loaded and started when they are first needed. */
export function sharedPool(): Promise<Pool> {
  return (pool ??= import('@carom/workers').then(({ createPool }) => createPool()));
}
