import { createRandom } from '#test/random';
import { expect, test } from 'vitest';
import { boxMesh, globeMesh, soupOf } from '../../../test/meshes.js';
import { massProperties, triangleMesh } from '../index.js';

const weigh = (soups: number[][][][], place = (point: number[]) => point) =>
  massProperties(triangleMesh({ positions: soups.flat(2).map(place), solid: true }));

/** The volume, centroid and moment about z of a union of boxes, from the cells that all their sides cut out. */
function unionOf(boxes: number[][][]) {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const cuts = boxes.flatMap((box) => box.map((corner) => corner[axis])).sort((a, b) => a - b);
    return cuts.slice(1).map((high, i) => [(cuts[i] + high) / 2, high - cuts[i]]);
  });
  let [mass, second] = [0, 0];
  const first = [0, 0, 0];
  for (const cell of xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z])))) {
    if (!boxes.some(([low, high]) => cell.every(([at], axis) => at > low[axis] && at < high[axis]))) continue;
    const volume = cell[0][1] * cell[1][1] * cell[2][1];
    mass += volume;
    cell.forEach(([at], axis) => (first[axis] += volume * at));
    for (const [at, size] of cell.slice(0, 2)) second += volume * (at * at + (size * size) / 12);
  }
  const centroid = first.map((x) => x / mass);
  return { mass, centroid, aboutZ: second - mass * (centroid[0] ** 2 + centroid[1] ** 2) };
}

test.each([
  ['in general position', (x: number) => x],
  ['with flush faces', Math.round],
])('overlapping shells weigh as their union, %s', (_, snap) => {
  const random = createRandom(5);
  for (let round = 0; round < 20; round++) {
    // Each is the longest on one axis, so that none is a cavity, and has its own far sides, so that none is welded.
    const boxes = [0, 1, 2].map((long) => {
      const low = random.vector(3, 0, 2).map(snap);
      return [
        low.map((x, axis) => (axis === long ? -1 : x)),
        low.map((x, axis) => (axis === long ? 7 : x + snap(random.range(1, 3)))),
      ];
    });
    const want = unionOf(boxes);
    const turn = random.range(0, 6) * (round % 2);
    const place = ([x, y, z]: number[]) => [
      x * Math.cos(turn) - y * Math.sin(turn),
      x * Math.sin(turn) + y * Math.cos(turn),
      z,
    ];
    const { mass, centroid, inertia } = weigh(
      boxes.map(([low, high]) => soupOf(boxMesh(low, high))),
      place,
    );
    expect(mass).toBeCloseTo(want.mass, 9);
    place(want.centroid).forEach((x, axis) => expect(centroid[axis]).toBeCloseTo(x, 9));
    expect(inertia[8]).toBeCloseTo(want.aboutZ, 8);
  }
});

test('a globe that is half sunk in a block adds half its volume, at any tilt of the cut', () => {
  const globe = soupOf(globeMesh(24));
  const block = soupOf(boxMesh([-3, -4, -5], [3, 0, 5]));
  for (const tilt of [0, 0.4, 1.3]) {
    // The globe is symmetric through its centre, so any plane there halves it.
    const tilted = globe.map((corners) =>
      corners.map(([x, y, z]) => [
        x,
        y * Math.cos(tilt) - z * Math.sin(tilt),
        y * Math.sin(tilt) + z * Math.cos(tilt),
      ]),
    );
    expect(weigh([tilted, block]).mass).toBeCloseTo(240 + weigh([globe]).mass / 2, 9);
  }
});

/** A prism of height 2 on an outline, with a fan for each cap. */
function prismOn(outline: number[][], [x, y]: number[]): number[][][] {
  return outline.flatMap((from, i) => {
    const to = outline[(i + 1) % outline.length];
    const [a, b, c, d] = [
      [...from, 0],
      [...to, 0],
      [...to, 2],
      [...from, 2],
    ];
    return [
      [a, b, c],
      [a, c, d],
      [[x, y, 2], d, c],
      [[x, y, 0], b, a],
    ];
  });
}

test('a shell that crosses itself weighs what it holds, once', () => {
  const ring = (step: number, radius: number) =>
    Array.from({ length: 5 }, (_, i) =>
      [Math.cos, Math.sin].map((f) => radius * f(0.4 * Math.PI * step * i)),
    );
  const inner = Math.cos(0.4 * Math.PI) / Math.cos(0.2 * Math.PI);
  const [tips, notches] = [ring(1, 1), ring(1, -inner)];
  const star = tips.flatMap((tip, i) => [tip, notches[(i + 3) % 5]]);
  const want = weigh([prismOn(star, [0, 0])]);
  const pentagram = weigh([prismOn(ring(2, 1), [0.05, 0.02])]);
  expect(want.mass).toBeCloseTo(10 * inner * Math.sin(0.2 * Math.PI), 12);
  expect(pentagram.mass).toBeCloseTo(want.mass, 12);
  want.inertia.forEach((x, i) => expect(pentagram.inertia[i]).toBeCloseTo(x, 12));
});
