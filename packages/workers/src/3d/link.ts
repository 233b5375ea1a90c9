// Calls between two threads, through birpc. Arguments are copied, and results are given away. So the thread that
// makes the pool never transfers a buffer: once any is detached, V8 checks every typed array access on that thread.
import { CaromError, type CaromErrorCode } from '@carom/core';
import { createBirpc } from 'birpc';
import { buffersIn, countShared } from './memory.js';
import { isPort, type Port } from './platform.js';

/** Another thread's functions. */
export type Remote<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** One of birpc's messages, by its arguments, result and error. */
interface Message {
  readonly a?: readonly unknown[];
  readonly r?: unknown;
  readonly e?: unknown;
}

/** Cloning keeps neither the class of an error nor its code. */
interface ErrorRecord {
  readonly code: CaromErrorCode;
  readonly message: string;
}

export function workerFailed(cause: unknown): CaromError {
  return new CaromError(
    'WORKER_FAILED',
    `A worker failed: ${cause}. The pool replaces it, so the call may be tried again.`,
  );
}

/** Offers `functions` to the thread at the other end of a port, and returns those that it offers. */
export function link<Functions>(port: Port, functions: object): Remote<Functions> {
  return createBirpc(functions, {
    post: (message: Message) =>
      port.postMessage(message, message.a?.flat().filter(isPort) ?? buffersIn(message.r)),
    on: (listener) => void (port.onmessage = ({ data }) => listener(data)),
    serialize,
    deserialize,
    // A result that cannot be posted is then answered with that error.
    onGeneralError: (_, name) => name !== undefined,
    timeout: -1,
  }) as Remote<Functions>;
}

function serialize(message: Message): Message {
  if (message.e === undefined) return message;
  const error = message.e instanceof CaromError ? message.e : workerFailed(message.e);
  return { ...message, e: { code: error.code, message: error.message } satisfies ErrorRecord };
}

function deserialize(message: Message): Message {
  countShared(message.a);
  const error = message.e as ErrorRecord | undefined;
  return error ? { ...message, e: new CaromError(error.code, error.message) } : message;
}
