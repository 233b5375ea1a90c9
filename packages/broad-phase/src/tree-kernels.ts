import type { Workspace } from './build-workspace.js';
import { type Scratch, scratchFor } from './scratch.js';
import { wasmHex } from './tree.generated.js';

/** The loops of assembly/tree.kernel.ts. Each has a twin in TypeScript that gives the same results. */
export interface TreeKernels extends Pick<Workspace, 'fit' | 'split'> {
  scanRing(dimension: number, count: number, stepY: number, stepZ: number): number;
  crossTree(dimension: number, nodesEnd: number): number;
}

export const reserveScratch = /* @__PURE__ */ scratchFor<TreeKernels>(wasmHex);

/** Scratch that is collected after use, since the shared one never shrinks. */
export function temporaryScratch(words: number): Scratch<TreeKernels> {
  return scratchFor<TreeKernels>(wasmHex)(words);
}
