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

/** A short picture of any value, for an error message. */
export function show(value: unknown, depth = 2): string {
  if (typeof value === 'string') return `"${value.slice(0, 40)}"`;
  if (typeof value !== 'object' || value === null) return String(value).slice(0, 40);
  if (depth === 0) return '…';
  const isList = 'length' in value;
  const keys = Object.keys(isList ? Array.prototype.slice.call(value, 0, SHOWN_ITEMS + 1) : value);
  const items = keys
    .slice(0, SHOWN_ITEMS)
    .map((key) => (isList ? '' : `${key}: `) + show(value[key as never], depth - 1));
  const text = items.join(', ') + (keys.length > SHOWN_ITEMS ? ', …' : '');
  return isList ? `[${text}]` : `{${text}}`;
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
