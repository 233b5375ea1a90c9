// The memory that the SIMD kernels work in. One block serves every broad phase, and holds nothing between calls.
import { type KernelMemory, lazyKernel, reserveMemory } from '@carom/core/internal';
import { wasmBase64 } from './pairs.generated.js';

/** The loops of assembly/pairs.kernel.ts. Each job has a twin in TypeScript that gives the same pairs. */
export interface PairKernels {
  planSweep(dimension: number, count: number, columnsY: number, columnsZ: number, maxEntries: number): number;
  fillColumns(): number;
  sweepColumns(): number;
  sweptPairs(): number;
  scanRing(dimension: number, count: number, stepY: number, stepZ: number): number;
  crossTree(dimension: number, nodesEnd: number): number;
}

interface KernelExports extends PairKernels {
  readonly memory: KernelMemory;
  scratchStart(): number;
}

/** Words of memory, seen as each kind of number, and the kernels if they can reach it. */
export interface Scratch {
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly kernels: PairKernels | undefined;
}

const getKernels = lazyKernel<KernelExports>(wasmBase64);
let isSimdAllowed = true;
let scratch: Scratch | undefined;

/**
 * Whether pairs are found with WebAssembly SIMD. Where it is missing or forbidden, plain JavaScript gives the same
 * pairs in the same order.
 */
export function usesSimd(): boolean {
  return isSimdAllowed && getKernels() !== undefined;
}

/** Turns the pair kernels off or on, so that tests and benchmarks can compare the two paths. */
export function allowSimd(isAllowed: boolean): void {
  isSimdAllowed = isAllowed;
  scratch = undefined;
}

/** Scratch memory of at least this many words. Earlier views are lost, and so are the words unless it has kernels. */
export function reserveScratch(words: number): Scratch {
  if (scratch !== undefined && scratch.ints.length >= words) return scratch;
  const bytes = 8 * ((words >>> 1) + (words >>> 6) + 1);
  const kernels = isSimdAllowed ? getKernels() : undefined;
  scratch =
    kernels !== undefined && reserveMemory(kernels.memory, kernels.scratchStart() + bytes)
      ? viewsOf(kernels.memory.buffer, kernels.scratchStart(), kernels)
      : viewsOf(new ArrayBuffer(bytes), 0, undefined);
  return scratch;
}

function viewsOf(buffer: ArrayBuffer, start: number, kernels: PairKernels | undefined): Scratch {
  const ints = new Int32Array(buffer, start);
  return { ints, floats: new Float32Array(buffer, start), doubles: new Float64Array(buffer, start), kernels };
}
