import { BOX_SIZE, FIRST_ITEM, type Workspace } from './build-workspace.js';
import type { Scratch } from './scratch.js';
import { reserveScratch, temporaryScratch, type TreeKernels } from './tree-kernels.js';

/** A tree that is built only once may grow the shared memory by this many items, or 16 MB. */
const MAX_KEPT_ITEMS = 1 << 19;

let shared: Workspace | undefined;

/** A SIMD workspace with room for `count` items, if one can be had. */
export function kernelWorkspace(count: number, isOnce: boolean): Workspace | undefined {
  const words = FIRST_ITEM + count * BOX_SIZE;
  if (reserveScratch(0).kernels === undefined) return undefined;
  if (isOnce && count > MAX_KEPT_ITEMS) return workspaceIn(temporaryScratch(words));
  const scratch = reserveScratch(words);
  if (shared?.ints !== scratch.ints) shared = workspaceIn(scratch);
  return shared;
}

function workspaceIn({ floats, ints, kernels }: Scratch<TreeKernels>): Workspace | undefined {
  return kernels && { floats, ints, fit: kernels.fit, split: kernels.split };
}
