import { BOX_SIZE, FIRST_ITEM, type Workspace } from './build-workspace.js';
import type { Scratch } from './scratch.js';
import { reserveScratch, temporaryScratch, type TreeKernels } from './tree-kernels.js';

/** A tree that is built only once may grow the shared memory by this many items, or 16 MB. */
const MAX_KEPT_ITEMS = 1 << 19;

/** Weak, so that scratch which has been replaced by a larger one is collected. */
const workspaces = new WeakMap<Scratch, Workspace | undefined>();

/** A SIMD workspace with room for `count` items, if one can be had. */
export function kernelWorkspace(count: number, isOnce: boolean): Workspace | undefined {
  const words = FIRST_ITEM + count * BOX_SIZE;
  if (reserveScratch(0).kernels === undefined) return undefined;
  const scratch = isOnce && count > MAX_KEPT_ITEMS ? temporaryScratch(words) : reserveScratch(words);
  if (!workspaces.has(scratch)) workspaces.set(scratch, workspaceIn(scratch));
  return workspaces.get(scratch);
}

function workspaceIn({ floats, ints, kernels }: Scratch<TreeKernels>): Workspace | undefined {
  return kernels && { floats, ints, fit: kernels.fit, split: kernels.split };
}
