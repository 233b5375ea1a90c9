import { describe, expect, it } from 'vitest';
import { show } from './error.js';

class Vector3 {
  x = 1;
  y = 2;
  z = 3;
  length = () => 0;
}

class Point {
  isDirty = true;
  get x() {
    return 4;
  }
  get y() {
    return NaN;
  }
}

describe('show', () => {
  it.each([
    [new Vector3(), 'Vector3 {x: 1, y: 2, z: 3}'],
    [new Point(), 'Point {x: 4, y: NaN}'],
    [{ length: 2 }, '{length: 2}'],
    [Object.create(null), '{}'],
    [Promise.resolve(), 'Promise {}'],
    [new Set([1]), 'Set [1]'],
    [new Map([['a', 1]]), 'Map [["a", 1]]'],
    [new Int32Array(1e6), 'Int32Array [0, 0, 0, 0, 0, 0, 0, 0, …]'],
    [Float64Array.of(1, 2), '[1, 2]'],
    [1n, '1n'],
    [show, 'the function show'],
  ])('prints case %# as what it is', (value, text) => expect(show(value)).toBe(text));
});
