import { CaromError } from '@carom/math';
import { expect } from 'vitest';

/** Asserts that a number, or each of a list, is within an absolute tolerance of what is expected. */
export function expectClose(
  actual: number | ArrayLike<number>,
  expected: number | ArrayLike<number>,
  tolerance = 1e-12,
) {
  const [found, wanted] = [actual, expected].map((x) => (typeof x === 'number' ? [x] : Array.from(x)));
  const isClose = found.every((x, i) => x === wanted[i] || Math.abs(x - wanted[i]) <= tolerance);
  if (!isClose || found.length !== wanted.length) expect(found, `within ${tolerance}`).toEqual(wanted);
}

/** Asserts that a call throws a CaromError with this code, and a message that matches. */
export function expectError(call: () => unknown, code: string, message: RegExp = /./) {
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  expect(call).toThrow(CaromError);
}
