import { describe, expect, it } from 'vitest';
import { checkKeys } from './keys.js';

const KNOWN = ['shape', 'pose', 'sensor', 'static', 'oneWay'];
const check = (record: unknown) => () => checkKeys(record as Record<string, unknown>, KNOWN, 'body');

describe('checkKeys', () => {
  it('passes known keys, and those that a class or a prototype adds', () => {
    expect(check({ shape: 1, oneWay: undefined })).not.toThrow();
    expect(check(Object.create({ inherited: 1 }))).not.toThrow();
    expect(check(Object.create(null))).not.toThrow();
  });

  it('names the unknown key and the known ones', () => {
    expect(check({ shape: 1, colour: 'red' })).toThrow(
      'body has the unknown key "colour". The known keys are: shape, pose, sensor, static, oneWay.',
    );
  });

  it.each([
    ['position', 'pose'],
    ['isTrigger', 'sensor'],
    ['isStatic', 'static'],
    ['one_way', 'oneWay'],
    ['shapes', 'shape'],
    ['senor', 'sensor'],
    ['sensar', 'sensor'],
    ['shpae', 'shape'],
  ])('takes %s to mean %s', (key, meant) => {
    expect(check({ [key]: 1 })).toThrow(`Did you mean "${meant}"?`);
  });

  it.each([[undefined], [null], [1], [[]], [new Float64Array(3)]])('refuses %s as a record', (record) => {
    expect(check(record)).toThrow('body must be an object, as in { shape, pose,');
  });
});
