import type { Figure } from '../targets.js';
import { builders } from './builders.js';
import { decomposition } from './decomposition.js';
import { depth } from './depth.js';
import { garbage, hostApp, statics } from './frames.js';
import { gpu } from './gpu.js';
import { kernels } from './kernels.js';
import { phases, warmStart } from './narrow.js';
import { parallel } from './parallel.js';
import { hulls, memory, scale } from './scale.js';
import { tiles } from './tiles.js';
import { sprites } from './sprites.js';

/** Measurements of Carom that are not races, by the name that the command line takes. */
export const STUDIES = new Map<string, (rounds: number) => Figure[] | Promise<Figure[]>>([
  ['study-warm-start', warmStart],
  ['study-phases', phases],
  ['study-kernels', kernels],
  ['study-builders', builders],
  ['study-gpu', gpu],
  ['study-hulls', hulls],
  ['study-depth', depth],
  ['study-tiles', tiles],
  ['study-sprites', sprites],
  ['study-decomposition', decomposition],
  ['study-parallel', parallel],
  ['study-statics', statics],
  ['study-host-app', hostApp],
  ['study-garbage', garbage],
  ['study-scale', scale],
  ['study-memory', memory],
]);
