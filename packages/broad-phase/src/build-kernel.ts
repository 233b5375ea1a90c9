import { type KernelMemory, lazyKernel, reserveMemory } from '@carom/core/internal';
import { BOX_SIZE, FIRST_ITEM, type Workspace } from './build-workspace.js';
import { wasmHex } from './build.generated.js';

interface BuildKernel extends Pick<Workspace, 'fit' | 'split'> {
  readonly memory: KernelMemory;
  workspace(): number;
}

/** The most items that the kernel takes at once. This bounds its memory, which never shrinks, at 16 MB. */
export const KERNEL_ITEMS = 1 << 19;

const getKernel = lazyKernel<BuildKernel>(wasmHex);
let shared: Workspace | undefined;

/** The SIMD workspace with room for `count` items, if it can be had. */
export function kernelWorkspace(count: number): Workspace | undefined {
  const kernel = count <= KERNEL_ITEMS ? getKernel() : undefined;
  const words = FIRST_ITEM + count * BOX_SIZE;
  if (kernel === undefined) return undefined;
  if (shared !== undefined && shared.ints.length >= words) return shared;

  const { memory, fit, split } = kernel;
  const start = kernel.workspace();
  if (!reserveMemory(memory, start + 4 * words)) return undefined;
  shared = {
    floats: new Float32Array(memory.buffer, start),
    ints: new Int32Array(memory.buffer, start),
    fit,
    split,
  };
  return shared;
}
