// Calls between two threads, through birpc. Buffers are shared or copied wherever that will do: once a thread has
// transferred any, V8 checks every typed array access on it, and a build takes a quarter longer.
import { CaromError, type CaromErrorCode } from '@carom/core';
import { createBirpc } from 'birpc';
import { buffersIn, countShared, share } from './memory.js';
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

/**
 * Offers `functions` to the thread at the other end of a port, and returns those that it offers. With `sparesReceiver`,
 * that thread need not copy a large result: it is shared or, where it cannot be, transferred.
 */
export function link<Functions>(port: Port, functions: object, sparesReceiver = false): Remote<Functions> {
  return createBirpc(functions, {
    post(message: Message) {
      if (!sparesReceiver || message.r === undefined)
        return port.postMessage(message, message.a?.flat().filter(isPort) ?? []);
      const r = share(message.r);
      port.postMessage({ ...message, r }, buffersIn(r));
    },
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
  countShared([message.a, message.r]);
  const error = message.e as ErrorRecord | undefined;
  return error ? { ...message, e: new CaromError(error.code, error.message) } : message;
}
