// WebGPU's types come with TypeScript 6's DOM library, or from @webgpu/types. These merge with either, and let a
// program that has neither compile.
declare global {
  interface GPUDevice {
    label: string;
  }
  interface GPUBuffer {
    label: string;
  }
}

/** Boxes that already lie on the GPU. */
export interface GpuBoxes {
  /** Float32 boxes with no padding, from its start. It needs `STORAGE` usage, and is never changed. */
  readonly buffer: GPUBuffer;
  /** How many boxes to take from it. */
  readonly count: number;
}
