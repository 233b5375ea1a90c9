import { wasmHex } from './pairs.generated.js';
import { scratchFor } from './scratch.js';

/** The loops of assembly/pairs.kernel.ts. Each has a twin in TypeScript that gives the same pairs. */
interface PairKernels {
  scanRing(dimension: number, count: number, stepY: number, stepZ: number): number;
  crossTree(dimension: number, nodesEnd: number): number;
}

export const reserveScratch = /* @__PURE__ */ scratchFor<PairKernels>(wasmHex);
