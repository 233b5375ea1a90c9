import type { Job, Report, ShadedModel } from './worker.js';

/** Parses a model in a worker of its own, which ends with it. */
export function readModelInWorker(job: Job, signal: AbortSignal): Promise<ShadedModel> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<ShadedModel>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      data instanceof Error ? reject(data) : resolve(data);
    worker.onerror = () => reject(new Error(`Cannot read ${job.files[0].name}: the worker failed.`));
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
