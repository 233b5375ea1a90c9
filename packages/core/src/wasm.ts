/** A kernel's linear memory. */
export interface KernelMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

/** The part of the WebAssembly global that is used, since the packages assume neither DOM nor Node types. */
interface Host {
  WebAssembly: {
    Module: new (bytes: Uint8Array) => object;
    Instance: new (module: object) => { exports: unknown };
  };
}

const PAGE_BYTES = 65536;

/**
 * Returns a function that gives a kernel's exports, compiling it on first use. It gives undefined where
 * WebAssembly or its SIMD is missing or forbidden, and the caller then takes its TypeScript path.
 */
export function lazyKernel<Exports>(hex: string): () => Exports | undefined {
  let exports: Exports | undefined;
  let isTried = false;
  return () => {
    if (isTried) return exports;
    isTried = true;
    try {
      const host = globalThis as unknown as Host;
      const bytes = Uint8Array.from(hex.match(/../g) ?? [], (digits) => parseInt(digits, 16));
      exports = new host.WebAssembly.Instance(new host.WebAssembly.Module(bytes)).exports as Exports;
    } catch {
      exports = undefined;
    }
    return exports;
  };
}

/** Grows a memory to at least this size, which detaches its views. Returns false if the engine refuses. */
export function reserveMemory(memory: KernelMemory, bytes: number): boolean {
  const missing = bytes - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.floor(missing / PAGE_BYTES) + 1);
    return true;
  } catch {
    return false;
  }
}
