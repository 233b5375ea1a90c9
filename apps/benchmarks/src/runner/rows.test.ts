import { expect, it } from 'vitest';
import { leadOf } from '../targets.js';
import { judge } from './rows.js';

const timed = (name, ms, check) => ({
  entry: { name },
  rounds: [{ ms, frames: 10, ops: 0, checks: [check], isReference: false }],
  failure: undefined,
});
const usual = { count: 100, hash: 7 };
const peers = [timed('slow', 12, usual), timed('fast', 6, usual), timed('fast (no readback)', 3, usual)];

it('gives the lead over the fastest peer that reads its answers back', () => {
  const result = judge('pairs', [...peers, timed('carom', 2, usual)]);
  expect(result.rows.map((row) => row.ratio)).toEqual([1, 1.5, 3, 6]);
  expect(leadOf(result, 'carom')).toBe(3);
});

it.each([
  [{ count: 99, hash: 7 }, 'count off 1.0%'],
  [{ count: 100, hash: 8 }, 'different pairs'],
])('gives no lead for the wrong answer %o', (check, note) => {
  const result = judge('pairs', [...peers, timed('carom', 2, check)]);
  expect(result.rows[0].note).toBe(note);
  expect(leadOf(result, 'carom')).toBe(0);
});
