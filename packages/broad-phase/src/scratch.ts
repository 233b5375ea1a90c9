// The memory that a module of SIMD kernels works in. One block serves every broad phase, and holds nothing
// between calls.
import { type Kernel, kernelMaker } from '@carom/core/internal';

interface ScratchKernel extends Kernel {
  scratchStart(): number;
}

/** Words of memory, seen as each kind of number, and the kernels if they can reach it. */
export interface Scratch<Kernels = unknown> {
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  readonly kernels: Kernels | undefined;
}

let isSimdAllowed = true;

/** Turns this package's kernels off or on, so that tests and benchmarks can compare the two paths. */
export function allowSimd(isAllowed: boolean): void {
  isSimdAllowed = isAllowed;
}

/** Returns a function that gives a module's scratch memory, of at least so many words. Growing it loses them. */
export function scratchFor<Kernels>(hex: string): (words: number) => Scratch<Kernels> {
  const makeKernels = kernelMaker<Kernels & ScratchKernel>(hex);
  let scratch: Scratch<Kernels> | undefined;
  let wasSimdAllowed = true;
  return (words) => {
    if (scratch !== undefined && scratch.ints.length >= words && wasSimdAllowed === isSimdAllowed)
      return scratch;
    wasSimdAllowed = isSimdAllowed;
    const bytes = 8 * ((words >>> 1) + (words >>> 5) + 1);
    const kernels = isSimdAllowed ? makeKernels(bytes) : undefined;
    scratch = kernels
      ? viewsOf(kernels.memory.buffer, kernels.scratchStart(), kernels)
      : viewsOf<Kernels>(new ArrayBuffer(bytes), 0, undefined);
    return scratch;
  };
}

function viewsOf<Kernels>(
  buffer: ArrayBuffer,
  start: number,
  kernels: Kernels | undefined,
): Scratch<Kernels> {
  const ints = new Int32Array(buffer, start);
  return { ints, floats: new Float32Array(buffer, start), doubles: new Float64Array(buffer, start), kernels };
}
