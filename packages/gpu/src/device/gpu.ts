// One owner's buffers and commands on the caller's device. WebGPU reports faults late and throws none, so they are
// caught in error scopes here, and thrown by the next read. Nothing is ever read from work that failed.
import { CaromError, invalid } from '@carom/math/internal';
import { type Job, type Kernel, PRELUDE } from './kernel.js';

/** `GPUBufferUsage` and `GPUMapMode`, which are not globals in Node. */
const MAP_READ = 0x1;
const COPY_SRC = 0x4;
const COPY_DST = 0x8;
const UNIFORM = 0x40;
export const STORAGE = 0x80;

/** A buffer is made this much larger than asked for, and replaced once it is `MAX_EXCESS` times too large. */
const GROWTH = 1.25;
const MAX_EXCESS = 8;
const MIN_BYTES = 4096;

/** Each turn of a kernel has a `Job` of its own, at an offset that any device can bind. */
const MAX_TURNS = 8;
const JOB_WORDS = 64;

/** Adds a dispatch to a pass. What it writes is seen by all later ones, which is the only ordering relied on. */
export type Dispatch = (kernel: Kernel, workgroups: number, buffers: GPUBuffer[], turn?: number) => void;

/** What all owners on one device share. */
interface Shared {
  readonly pipelines: Map<Kernel, GPUComputePipeline>;
  loss?: GPUDeviceLostInfo;
}

const sharedByDevice = new WeakMap<GPUDevice, Shared>();
const jobs = new Uint32Array(MAX_TURNS * JOB_WORDS);

function sharedOn(device: GPUDevice): Shared {
  const known = sharedByDevice.get(device);
  if (known) return known;
  const shared: Shared = { pipelines: new Map() };
  void device.lost.then((loss) => (shared.loss = loss));
  sharedByDevice.set(device, shared);
  return shared;
}

function lost(cause: string): CaromError {
  const problem = `The GPU device was lost (${cause.trim()})`;
  return new CaromError('DEVICE_LOST', `${problem}. Request a new device, and build again on that.`);
}

function outOfMemory(error: GPUError | null): CaromError | null {
  return (
    error &&
    new CaromError('LIMIT_EXCEEDED', `The GPU is out of memory. Free some, and build again. ${error.message}`)
  );
}

function refused(error: GPUError | null): CaromError | null {
  const advice = 'A buffer of boxes must belong to this device, and be neither mapped nor destroyed';
  return error && new CaromError('INVALID_ARGUMENT', `The GPU refused the work. ${advice}. ${error.message}`);
}

export class Gpu {
  readonly limits: GPUSupportedLimits;
  /** The size of the largest buffer that a kernel can be given. */
  readonly maxBytes: number;
  private readonly device: GPUDevice;
  private readonly shared: Shared;
  private readonly buffers = new Map<string, GPUBuffer>();
  private fault: Promise<CaromError | null> = Promise.resolve(null);
  private hasFaulted = false;
  private isDestroyed = false;

  constructor(device: GPUDevice) {
    if (typeof device?.createComputePipeline !== 'function')
      throw invalid('device', 'a GPUDevice, from await adapter.requestDevice()', device);
    this.device = device;
    this.shared = sharedOn(device);
    this.limits = device.limits;
    this.maxBytes = Math.min(this.limits.maxStorageBufferBindingSize, this.limits.maxBufferSize);
  }

  checkAlive(): void {
    if (this.isDestroyed) throw new CaromError('CLOSED', 'This tree was destroyed. Make a new one.');
    if (this.shared.loss) throw lost(this.shared.loss.message);
  }

  /** The buffer of this name, with at least this many bytes. It keeps what it holds while `bytes` stays the same. */
  buffer(label: string, bytes: number, usage = STORAGE | COPY_SRC | COPY_DST): GPUBuffer {
    const needed = Math.max(bytes, MIN_BYTES);
    const old = this.buffers.get(label);
    if (old && old.size >= needed && old.size <= MAX_EXCESS * needed) return old;
    old?.destroy();
    const size = Math.min(MIN_BYTES * Math.ceil((GROWTH * needed) / MIN_BYTES), this.maxBytes);
    const buffer = this.device.createBuffer({ label, size, usage });
    this.buffers.set(label, buffer);
    return buffer;
  }

  /** Copies numbers to the start of the buffer of this name, ahead of the next submission. */
  upload(
    label: string,
    numbers: Float32Array | Uint32Array,
    bytes = numbers.byteLength,
    usage?: number,
  ): GPUBuffer {
    const buffer = this.buffer(label, bytes, usage);
    // Dawn for Node refuses shared memory.
    const source = numbers.buffer instanceof ArrayBuffer ? numbers : numbers.slice();
    this.device.queue.writeBuffer(buffer, 0, source.buffer, source.byteOffset, source.byteLength);
    return buffer;
  }

  /** Submits what `record` dispatches. `pass` starts a compute pass, under the label that a profiler shows. */
  submit({ count, dimension }: Job, record: (pass: (label: string) => Dispatch) => void): void {
    this.watch(() => {
      for (let turn = 0; turn < MAX_TURNS; turn++) jobs.set([count, dimension, turn], turn * JOB_WORDS);
      const jobBuffer = this.upload('jobs', jobs, jobs.byteLength, UNIFORM | COPY_DST);
      const encoder = this.device.createCommandEncoder();
      let pass: GPUComputePassEncoder | undefined;
      record((label) => {
        pass?.end();
        pass = encoder.beginComputePass({ label });
        return this.dispatcherOf(pass, jobBuffer);
      });
      pass?.end();
      this.device.queue.submit([encoder.finish()]);
    });
  }

  /** Waits for all that was submitted, and lends the words of the buffers of these names to `use`. */
  async read<Result>(labels: string[], use: (...words: Uint32Array[]) => Result): Promise<Result> {
    this.checkAlive();
    const copies = this.watch(() => {
      const encoder = this.device.createCommandEncoder();
      const copies = labels.map((label) => {
        const source = this.buffers.get(label) as GPUBuffer;
        const copy = this.buffer(`copy of ${label}`, source.size, MAP_READ | COPY_DST);
        encoder.copyBufferToBuffer(source, 0, copy, 0, source.size);
        return { copy, size: source.size };
      });
      this.device.queue.submit([encoder.finish()]);
      return copies;
    });
    const mapping = this.watch(() =>
      Promise.allSettled(copies.map(({ copy, size }) => copy.mapAsync(MAP_READ, 0, size))),
    );
    const [maps, fault] = await Promise.all([mapping, this.fault]);
    try {
      this.checkAlive();
      if (fault) throw fault;
      // A map may fail before the device says that it is lost.
      for (const map of maps) if (map.status === 'rejected') throw lost(String(map.reason));
      return use(...copies.map(({ copy, size }) => new Uint32Array(copy.getMappedRange(0, size))));
    } finally {
      for (const { copy } of copies) if (copy.mapState === 'mapped') copy.unmap();
    }
  }

  /** Call before work that depends on nothing earlier. */
  forgetFaults(): void {
    // One of the buffers may be what could not be allocated.
    if (this.hasFaulted) this.freeBuffers();
    this.hasFaulted = false;
    this.fault = Promise.resolve(null);
  }

  destroy(): void {
    this.isDestroyed = true;
    this.freeBuffers();
  }

  private freeBuffers(): void {
    for (const buffer of this.buffers.values()) buffer.destroy();
    this.buffers.clear();
  }

  /** Keeps the first fault that these calls to the device cause, or any before them. */
  private watch<Result>(calls: () => Result): Result {
    const { device } = this;
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    try {
      return calls();
    } finally {
      const faults = [
        this.fault,
        device.popErrorScope().then(outOfMemory),
        device.popErrorScope().then(refused),
      ];
      this.fault = Promise.all(faults).then(
        (all) => all.find(Boolean) ?? null,
        (reason) => lost(String(reason)),
      );
      void this.fault.then((fault) => (this.hasFaulted ||= fault !== null));
    }
  }

  private dispatcherOf(pass: GPUComputePassEncoder, jobBuffer: GPUBuffer): Dispatch {
    return (kernel, workgroups, buffers, turn = 0) => {
      const pipeline = this.pipelineOf(kernel);
      const entries = [
        { buffer: jobBuffer, offset: 4 * JOB_WORDS * turn, size: 4 * JOB_WORDS },
        // The caller's buffer may be larger than can be bound, and of any size.
        ...buffers.map((buffer) => ({
          buffer,
          size: Math.min(buffer.size - (buffer.size % 4), this.maxBytes),
        })),
      ].map((resource, binding) => ({ binding, resource }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(workgroups);
    };
  }

  private pipelineOf(kernel: Kernel): GPUComputePipeline {
    const { device, shared } = this;
    let pipeline = shared.pipelines.get(kernel);
    if (!pipeline) {
      const { label, code } = kernel;
      const module = device.createShaderModule({ label, code: PRELUDE + code });
      pipeline = device.createComputePipeline({
        label,
        layout: 'auto',
        compute: { module, entryPoint: 'main' },
      });
      shared.pipelines.set(kernel, pipeline);
    }
    return pipeline;
  }
}
