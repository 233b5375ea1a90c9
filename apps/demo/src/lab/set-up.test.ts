import { expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { addScaled, rotate } from '../vectors.js';
import { formatSetUp, MAX_POSITION, parseSetUp } from './set-up.js';
import { hold, specimenOf } from './specimen.js';

const parse = (fields) => parseSetUp(new URLSearchParams(fields));
const DEFAULT = parse('');

it('keeps every part of a set-up in its link', () => {
  const setUp = {
    a: { shape: 'Teapot hull', size: 25, position: [1.5, -6, 0], turn: [0, 90, -12.125] },
    b: { shape: 'Capsule', size: 300, position: [0, 0.001, 2], turn: [180, 0, 0] },
    ...{ method: 'sat', step: 7, dragTurns: true, showsAxis: false, yaw: -3, pitch: 1.5, zoom: 0.125 },
  };
  expect(Object.keys(setUp)).toEqual(Object.keys(DEFAULT));
  expect(parse(formatSetUp(setUp))).toEqual(setUp);
  expect(parse(formatSetUp({ ...setUp, yaw: 1 + 6 * Math.PI })).yaw).toBe(1);
});

it('takes the default for each field that is not sound, and keeps the others', () => {
  const junk = [
    '',
    ' ',
    'NaN',
    '-Infinity',
    '1e999',
    '-400',
    '1,2',
    '1,,2',
    '1,2,3,4',
    '1,2,x',
    '0,0,1e9',
    '__proto__',
    'toString',
    '<img src=x>',
  ];
  for (const key of Object.keys(formatSetUp(DEFAULT)))
    for (const value of junk) expect(parse({ [key]: value }), `${key}=${value}`).toEqual(DEFAULT);
  expect(parse('%E0%A4%A&=&b=Cone&bAt=1,2')).toEqual({ ...DEFAULT, b: { ...DEFAULT.b, shape: 'Cone' } });
});

it('keeps whatever a drag does', () => {
  const random = createRandom(4);
  const setUp = parse('');
  const direction = [0, 0, -1];
  const follow = hold(setUp.b, [0, 0, 0], { origin: [0, 0, 9], direction });
  for (let move = 0; move < 200; move++) {
    follow({ origin: [...random.vector(2, -9, 9), 9], direction }, move % 2 === 0);
    expect(parse(formatSetUp(setUp))).toEqual(setUp);
    expect(Math.max(...setUp.b.position.map(Math.abs))).toBeLessThanOrEqual(MAX_POSITION);
  }
});

it('turns a piece by a radian for each unit of drag, past a half turn too', () => {
  const { a } = parse('');
  const ray = (x) => ({ origin: addScaled([0, 0, 9], [1, 0, 0], x), direction: [0, 0, -1] });
  const follow = hold(a, [0, 0, 0], ray(0));
  for (let angle = 0; angle < 8; angle++) {
    follow(ray(angle), true);
    const front = rotate([0, 0, 1], specimenOf(a).pose.rotation);
    expect(front).toEqual([Math.sin(angle), 0, Math.cos(angle)].map((x) => expect.closeTo(x, 4)));
  }
});
