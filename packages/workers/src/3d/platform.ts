// The little that the pool uses of Node's threads and of the web's, under one set of names.

/** A `MessagePort`, a web `Worker`, or a web worker's own scope. */
export interface Port {
  onmessage: ((event: { readonly data: unknown }) => void) | null;
  postMessage(message: unknown, transfer: readonly unknown[]): void;
}

export interface ChannelPort extends Port {
  close(): void;
}

export interface PlatformWorker {
  readonly port: Port;
  /** Says whether it keeps Node running. */
  keepAlive(isKept: boolean): void;
  terminate(): Promise<unknown>;
}

interface WebWorker extends Port {
  addEventListener(type: string, listener: (event: { readonly message?: string }) => void): void;
  terminate(): void;
}

interface NodeWorker extends Pick<Port, 'postMessage'> {
  on(type: string, listener: (value: unknown) => void): void;
  ref(): void;
  unref(): void;
  terminate(): Promise<number>;
}

interface NodeThreads {
  readonly parentPort: Port;
  readonly Worker: new (code: string, options: { eval: true }) => NodeWorker;
}

interface Host extends Port {
  readonly process?: {
    getBuiltinModule?(name: 'node:worker_threads'): NodeThreads;
    getBuiltinModule?(name: 'node:os'): { availableParallelism(): number };
  };
  readonly navigator?: { readonly hardwareConcurrency?: number };
  readonly crossOriginIsolated?: boolean;
  readonly Blob: new (parts: string[], options: { type: string }) => object;
  readonly URL: { createObjectURL(blob: object): string };
  readonly Worker: new (url: string) => WebWorker;
  readonly MessageChannel: new () => { readonly port1: ChannelPort; readonly port2: ChannelPort };
  setTimeout(task: () => void): unknown;
  readonly MessagePort: abstract new () => ChannelPort;
}

const host = globalThis as unknown as Host;

/** Unlike an import, this is hidden from bundlers for the web, and is synchronous. */
function nodeThreads(): NodeThreads | undefined {
  return host.process?.getBuiltinModule?.('node:worker_threads');
}

export function countCores(): number {
  return (
    host.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    host.navigator?.hardwareConcurrency ??
    2
  );
}

/** A page must be cross-origin isolated to share memory. */
export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === 'function' && host.crossOriginIsolated !== false;
}

export function later(task: () => void): void {
  host.setTimeout(task);
}

export function openChannel(): [ChannelPort, ChannelPort] {
  const { port1, port2 } = new host.MessageChannel();
  return [port1, port2];
}

export function isPort(value: unknown): boolean {
  return value instanceof host.MessagePort;
}

/** In a worker, the port to the thread that started it. */
export function parentPort(): Port {
  return nodeThreads()?.parentPort ?? host;
}

/** Runs a script in a new worker. `onFailure` is told why it has died, or cannot be trusted. */
export function startWorker(code: string, onFailure: (cause: string) => void): PlatformWorker {
  const threads = nodeThreads();
  return threads ? startNodeWorker(threads, code, onFailure) : startWebWorker(code, onFailure);
}

function startNodeWorker(
  { Worker }: NodeThreads,
  code: string,
  onFailure: (cause: string) => void,
): PlatformWorker {
  const worker = new Worker(code, { eval: true });
  const port: Port = {
    onmessage: null,
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
  };
  worker.on('message', (data) => port.onmessage?.({ data }));
  worker.on('error', (error) => onFailure(String(error)));
  worker.on('messageerror', (error) => onFailure(String(error)));
  worker.on('exit', (status) => onFailure(`it exited with code ${status}`));
  return {
    port,
    keepAlive: (isKept) => (isKept ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}

const scriptUrls = /* @__PURE__ */ new Map<string, string>();

function startWebWorker(code: string, onFailure: (cause: string) => void): PlatformWorker {
  const url =
    scriptUrls.get(code) ?? host.URL.createObjectURL(new host.Blob([code], { type: 'text/javascript' }));
  scriptUrls.set(code, url);
  const worker = new host.Worker(url);
  // Only a script that ran and threw has a message.
  const refusal = 'it could not start. A Content Security Policy must allow "worker-src blob:"';
  worker.addEventListener('error', ({ message }) => onFailure(message || refusal));
  worker.addEventListener('messageerror', () => onFailure('its answer could not be read'));
  return { port: worker, keepAlive: () => {}, terminate: async () => worker.terminate() };
}
