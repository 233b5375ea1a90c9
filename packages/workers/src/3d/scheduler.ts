// Hands workers to calls, first come first served. A call takes as many of the idle workers as it can use, and has
// them to itself. So it can be stopped at any point, by ending them; new ones start when they are next needed.
import { CaromError } from '@carom/core';
import type { CallOptions } from './call-options.js';
import { link, type Remote, workerFailed } from './link.js';
import { type ChannelPort, openChannel, type PlatformWorker, startWorker } from './platform.js';
import { WORKER_CODE } from './worker-code.js';
import type { CallerFunctions, WorkerFunctions } from './worker/main.js';

export class Thread {
  readonly worker: PlatformWorker;
  readonly remote: Remote<WorkerFunctions>;
  /** The call that it is working on. */
  call: Call | undefined = undefined;

  constructor(onFailure: (thread: Thread, error: CaromError) => void) {
    try {
      this.worker = startWorker(WORKER_CODE, (cause) => onFailure(this, workerFailed(cause)));
    } catch (error) {
      throw workerFailed(error);
    }
    const functions: CallerFunctions = { report: (fraction) => this.call?.report(fraction) };
    this.remote = link(this.worker.port, functions);
    this.worker.keepAlive(false);
  }
}

/** The workers of one call. The first leads it, and reaches the others through `ports`. */
export interface Team {
  readonly threads: readonly Thread[];
  readonly leader: Remote<WorkerFunctions>;
  readonly ports: ChannelPort[];
}

interface Call {
  /** The most workers that it can use. */
  readonly wanted: number;
  start(threads: readonly Thread[]): void;
  report(fraction: number): void;
  /** Ends its workers, and rejects it. */
  stop(reason: unknown): void;
}

export class Scheduler {
  readonly threads = new Set<Thread>();
  private readonly size: number;
  private readonly waiting = new Set<Call>();
  /** The exits of workers that have been told to end. */
  private readonly exits = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(size: number) {
    this.size = size;
    this.fill();
  }

  /** Whether `run` would start its work before it returns. */
  get isFree(): boolean {
    return this.threads.size < this.size || [...this.threads].some(({ call }) => call === undefined);
  }

  checkOpen(): void {
    if (this.isClosed)
      throw new CaromError('CLOSED', 'The pool has been closed. Make another with createPool().');
  }

  run<Result>(
    wanted: number,
    { signal, onProgress }: CallOptions,
    work: (team: Team) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const abort = (): void => call.stop(signal?.reason);
      const end = (isSound: boolean): void => {
        signal?.removeEventListener('abort', abort);
        this.release(call, isSound);
      };
      const call: Call = {
        wanted,
        start: (threads) => {
          (async () => work(teamOf(threads)))().then(
            (result) => {
              call.report(1);
              resolve(result);
              end(true);
            },
            (error: unknown) => {
              // Bad input leaves the workers as they were.
              const isBadInput = error instanceof CaromError && error.code !== 'WORKER_FAILED';
              reject(error instanceof CaromError ? error : workerFailed(error));
              end(isBadInput);
            },
          );
        },
        report: (fraction) => {
          try {
            onProgress?.(fraction);
          } catch (error) {
            call.stop(error);
          }
        },
        stop: (reason) => {
          reject(reason);
          end(false);
        },
      };
      signal?.addEventListener('abort', abort);
      this.waiting.add(call);
      this.startWaiting();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const error = new CaromError(
      'CLOSED',
      'The pool was closed before this call ended. Await its calls first.',
    );
    for (const call of this.waiting) call.stop(error);
    for (const thread of this.threads) this.lose(thread, error);
    await Promise.all(this.exits);
  }

  private fill(): void {
    while (this.threads.size < this.size)
      this.threads.add(new Thread((thread, error) => this.lose(thread, error)));
  }

  private startWaiting(): void {
    for (const call of this.waiting) {
      if (this.isClosed || !this.isFree) return;
      try {
        this.fill();
      } catch (error) {
        return call.stop(error);
      }
      this.waiting.delete(call);
      const threads = [...this.threads].filter((thread) => thread.call === undefined).slice(0, call.wanted);
      for (const thread of threads) assign(thread, call);
      call.start(threads);
    }
  }

  private release(call: Call, isSound: boolean): void {
    this.waiting.delete(call);
    for (const thread of this.threads) {
      if (thread.call !== call) continue;
      assign(thread, undefined);
      if (!isSound) this.terminate(thread);
    }
    this.startWaiting();
  }

  private lose(thread: Thread, error: CaromError): void {
    if (thread.call !== undefined) thread.call.stop(error);
    else this.terminate(thread);
  }

  private terminate(thread: Thread): void {
    if (!this.threads.delete(thread)) return;
    // What it has posted may still arrive.
    thread.worker.port.onmessage = null;
    const exit: Promise<unknown> = thread.worker.terminate().then(() => this.exits.delete(exit));
    this.exits.add(exit);
  }
}

function assign(thread: Thread, call: Call | undefined): void {
  thread.call = call;
  thread.worker.keepAlive(call !== undefined);
}

function teamOf(threads: readonly Thread[]): Team {
  const [leader, ...helpers] = threads.map(({ remote }) => remote);
  const ports = helpers.map((helper) => {
    const [near, far] = openChannel();
    void helper.help(far);
    return near;
  });
  return { threads, leader, ports };
}
