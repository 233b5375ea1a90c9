// Shared by Carom's own packages, which release together. Not part of the public API.
import type { BroadPhase } from '@carom/core';
import { BasicBoxSet } from '../basic-box-set.js';
import { Grid } from '../grid/grid.js';
import { gather } from './gather.js';

/** Makes a spatial hash that has only the calls of a `BroadPhase`, so that a world's bundle holds no others. */
export function createBasicHash(): BroadPhase {
  return new BasicBoxSet(3, (layer) => new Grid(layer, gather, undefined));
}
