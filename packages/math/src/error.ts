/**
 * Why a call was refused.
 *
 * - `INVALID_ARGUMENT`: a value is missing, of the wrong type or length, NaN, or out of its range.
 * - `INVALID_GEOMETRY`: the numbers are fine but the figure is not, such as an outline that crosses itself.
 * - `DIMENSION_MISMATCH`: a 2D value was given to a 3D call, or the reverse.
 * - `UNKNOWN_ID`, `DUPLICATE_ID`: an id is not in use, or already is.
 * - `UNSUPPORTED_PAIR`: no method at hand can answer for these shapes.
 * - `BUSY`: a callback tried to change what is being traversed, or to run a query that cannot nest.
 * - `CLOSED`: the object was closed or destroyed.
 * - `WORKER_FAILED`: a pool's worker crashed, ran out of memory or could not start.
 * - `DEVICE_LOST`: the GPU device is gone, with all that was built on it.
 * - `LIMIT_EXCEEDED`: the input is larger than a documented limit.
 * - `INVALID_DATA`: a stored buffer is truncated or damaged.
 * - `UNSUPPORTED_VERSION`: a stored buffer was written by a newer release.
 */
export type CaromErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_GEOMETRY'
  | 'DIMENSION_MISMATCH'
  | 'UNKNOWN_ID'
  | 'DUPLICATE_ID'
  | 'UNSUPPORTED_PAIR'
  | 'BUSY'
  | 'CLOSED'
  | 'WORKER_FAILED'
  | 'DEVICE_LOST'
  | 'LIMIT_EXCEEDED'
  | 'INVALID_DATA'
  | 'UNSUPPORTED_VERSION';

/** The one error that Carom throws. A call that throws it has changed nothing but its `out` argument. */
export class CaromError extends Error {
  /** Always `'CaromError'`. */
  override readonly name = 'CaromError';
  /** The kind of fault, for programs. The message is for people, and its wording may change. */
  declare readonly code: CaromErrorCode;

  /** Makes an error whose message should name the argument, its value and the mend. */
  constructor(code: CaromErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

const SHOWN_ITEMS = 8;

const AXES = ['x', 'y', 'z', 'w'];

/** Kinds whose name would add nothing. */
const PLAIN_KINDS = ['Object', 'Array', 'Float64Array', 'Float32Array'];

/** A short picture of any value, for an error message. An instance of a class is shown under its name. */
export function show(value: unknown, depth = 2): string {
  if (typeof value === 'string') return `"${value.slice(0, 40)}"`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `the function ${value.name}`.trim();
  if (typeof value !== 'object' || value === null) return String(value).slice(0, 40);
  if (depth === 0) return '…';
  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor?.name || 'Object';
  const name = PLAIN_KINDS.includes(kind) ? '' : `${kind} `;
  const join = (items: string[]): string =>
    items.slice(0, SHOWN_ITEMS).join(', ') + (items.length > SHOWN_ITEMS ? ', …' : '');

  const isTyped = ArrayBuffer.isView(value) && 'length' in value;
  if (Array.isArray(value) || isTyped || value instanceof Set || value instanceof Map) {
    const items: string[] = [];
    const isEmpty = 'length' in value && value.length === 0;
    // A typed array that was transferred away is empty, and cannot be iterated.
    for (const item of isEmpty ? [] : (value as Iterable<unknown>)) {
      if (items.push(show(item, depth - 1)) > SHOWN_ITEMS) break;
    }
    return `${name}[${join(items)}]`;
  }
  // Engines keep a vector's coordinates behind getters, or among many other fields.
  const keys = name && 'x' in value ? AXES.filter((axis) => axis in value) : Object.keys(value);
  const fields = keys
    .slice(0, SHOWN_ITEMS + 1)
    .map((key) => `${key}: ${show(value[key as never], depth - 1)}`);
  return `${name}{${join(fields)}}`;
}

/** The error for a bad argument: "`name` must be `expected`, but it is `value`." */
export function invalid(
  name: string,
  expected: string,
  value: unknown,
  code: CaromErrorCode = 'INVALID_ARGUMENT',
): CaromError {
  return new CaromError(code, `${name} must be ${expected}, but it is ${show(value)}.`);
}
