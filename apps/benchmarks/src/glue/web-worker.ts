// As much of the web's module workers as three-mesh-bvh uses, on Node's threads. Importing it defines `Worker`, and
// each worker starts in it.
import { parentPort, Worker as Thread, workerData } from 'node:worker_threads';

type Listener = ((event: { data?: unknown; message?: string }) => void) | undefined;

class Worker extends Thread {
  onmessage: Listener;
  onerror: Listener;

  constructor(url: URL) {
    super(new URL(import.meta.url), { workerData: url.href });
    this.on('message', (data) => this.onmessage?.({ data }));
    this.on('error', (error: Error) => this.onerror?.(error));
  }
}

Object.assign(globalThis, { Worker });

if (parentPort !== null) {
  const self = {
    location: new URL(workerData),
    postMessage: parentPort.postMessage.bind(parentPort),
    onmessage: undefined as Listener,
  };
  Object.assign(globalThis, { self });
  await import(workerData);
  parentPort.on('message', (data) => self.onmessage?.({ data }));
}
