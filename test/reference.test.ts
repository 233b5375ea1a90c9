import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { gapAlong, offPlane, outside } from '#test/oracle';
import { BOTH_DIMENSIONS } from '#test/packages';
import { add, length, scale, sub } from '#test/vectors';

function readCases(set) {
  const text = readFileSync(new URL(`fixtures/reference/${set}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const familiesOf = (cases) => [...new Set(cases.map((test) => test.family))];

/** Tolerances as lengths: `tight` for distances, `loose` for normals and witness points. */
function tolerances(test) {
  const rounding = 8 * Number.EPSILON * Math.max(length(test.a.position), length(test.b.position));
  return {
    tight: (test.curved ? 1e-6 : 1e-9) * test.scale + rounding,
    loose: (test.curved ? 1e-4 : 1e-6) * test.scale + rounding,
  };
}

function expectWithin(test, what, miss, tolerance) {
  if (!(Math.abs(miss) <= tolerance)) expect.fail(`${test.id}: ${what} is off by ${miss}, over ${tolerance}`);
}

function judgeContact(test, a, b, { distance, normal, pointA, pointB }) {
  const { tight, loose } = tolerances(test);
  expectWithin(test, 'distance', distance - test.distance, tight + test.error);
  expectWithin(test, 'the length of the normal', length(normal) - 1, 1e-9);
  expectWithin(test, 'the gap along the normal', gapAlong(a, b, normal) - test.distance, loose + test.error);
  expectWithin(test, 'pointB - pointA', length(sub(sub(pointB, pointA), scale(normal, distance))), loose);
  expectWithin(test, 'pointA', Math.max(offPlane(a, pointA, normal), outside(a, pointA)), loose);
  expectWithin(test, 'pointB', Math.max(offPlane(b, pointB, scale(normal, -1)), outside(b, pointB)), loose);
}

function judgeHit(test, a, b, isHit, { time, normal, point }) {
  expect(isHit, test.id).toBe(test.time !== null);
  if (!isHit) return;
  const { loose } = tolerances(test);
  expectWithin(test, 'time', time - test.time, loose / length(test.translation) + test.error);
  if (test.time === 0) return;
  const moved = { ...a, pose: { ...a.pose, position: add(a.pose.position, scale(test.translation, time)) } };
  expectWithin(test, 'the length of the normal', length(normal) - 1, 1e-9);
  expectWithin(test, 'the gap along the normal', gapAlong(b, moved, normal), 10 * loose);
  expectWithin(test, 'point', Math.max(0, outside(b, point), outside(moved, point)), 10 * loose);
}

describe.each(BOTH_DIMENSIONS)('the reference cases in $dimension dimensions', (api) => {
  const { dimension, core, shapes, sat, gjk, queries } = api;
  const place = ({ shape, position, rotation }) => ({
    record: shape,
    shape: shapes.shapeFromJSON(shape),
    pose: core.createPose(position, rotation),
  });

  function checkPair(phase, test) {
    const [first, second] = [place(test.a), place(test.b)];
    const out = core.createContact();
    const warm = { cache: core.createPairCache() };
    const isClear = Math.abs(test.distance) > tolerances(test).tight + test.error;
    // Cold, swapped, then a cache that is first empty, then warm, then stale.
    const runs = [
      [first, second],
      [second, first],
      [first, second, warm],
      [first, second, warm],
      [second, first, warm],
    ];
    for (const [a, b, options] of runs) {
      const pair = [a.shape, a.pose, b.shape, b.pose];
      expect(phase.contact(out, ...pair, { maxDistance: Infinity, ...options }), test.id).toBe(true);
      judgeContact(test, a, b, out);
      if (!isClear) continue;
      const verdicts = [phase.intersects(...pair, options), phase.contact(out, ...pair, options)];
      expect(verdicts, test.id).toEqual([test.distance < 0, test.distance < 0]);
      if (test.distance < 0) judgeContact(test, a, b, out);
    }
  }

  const pairs = readCases(`convex-${dimension}d`);
  it.each(familiesOf(pairs))('contacts are right for the family %s', (family) => {
    for (const test of pairs.filter((candidate) => candidate.family === family)) {
      for (const phase of test.curved ? [gjk, queries] : [gjk, sat, queries]) checkPair(phase, test);
    }
  });

  const casts = readCases(`casts-${dimension}d`);
  it.each(familiesOf(casts))('casts are right for the family %s', (family) => {
    const hit = core.createHit();
    for (const test of casts.filter((candidate) => candidate.family === family)) {
      const [a, b] = [place(test.a), place(test.b)];
      judgeHit(test, a, b, gjk.castShape(hit, a.shape, a.pose, test.translation, b.shape, b.pose), hit);
      if (a.record.type !== 'point') continue;
      const isHit = gjk.castRay(hit, test.a.position, test.translation, b.shape, b.pose, { maxTime: 1 });
      judgeHit(test, a, b, isHit, hit);
    }
  });
});
