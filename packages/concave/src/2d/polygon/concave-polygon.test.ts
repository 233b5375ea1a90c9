import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { createRandom } from '#test/random';
import { rotate } from '#test/vectors';
import { createContact } from '@carom/core/2d';
import { containsPoint, distance } from '@carom/queries/2d';
import { centroid, circle } from '@carom/shapes/2d';
import { CaromError, concavePolygon, createPose, massProperties, shapeFromJSON } from '../index.js';

type Ring = number[][];

const ORIGIN = createPose();
const U = [0, 0, 6, 0, 6, 4, 4, 4, 4, 2, 2, 2, 2, 4, 0, 4];
const square = (low: number, high: number) => [low, low, high, low, high, high, low, high];
const edgesOf = (ring: Ring) => ring.map((a, i) => [...a, ...ring[(i + 1) % ring.length]]);

function isInsideByEvenOdd(edges: number[][], [x, y]: number[]) {
  const crossed = edges.filter(
    (e) => e[1] > y !== e[3] > y && x < e[0] + ((y - e[1]) / (e[3] - e[1])) * (e[2] - e[0]),
  );
  return crossed.length % 2 === 1;
}

function crossesItself(edges: number[][]) {
  const side = (e: number[], x: number, y: number) => (e[2] - e[0]) * (y - e[1]) - (e[3] - e[1]) * (x - e[0]);
  const straddles = (a: number[], b: number[]) => side(a, b[0], b[1]) * side(a, b[2], b[3]) < 0;
  // A spike with no width may pass through an edge at a point of a ring, which changes no area.
  const isAtPoint = (a: number[], b: number[]) => edges.some(([x, y]) => !side(a, x, y) && !side(b, x, y));
  return edges.some((a) => edges.some((b) => straddles(a, b) && straddles(b, a) && !isAtPoint(a, b)));
}

function attempt([points, ...holes]: Ring[]) {
  try {
    return concavePolygon({ points, holes });
  } catch (error) {
    if (error instanceof CaromError && error.code === 'INVALID_GEOMETRY') return error;
    throw error;
  }
}

describe('concavePolygon', () => {
  it('keeps notches and holes open', () => {
    for (const record of [{ points: U }, { points: square(0, 6), holes: [square(2, 4)] }]) {
      const gap = distance(
        createContact(),
        circle({ radius: 0.5 }),
        createPose([3, 3]),
        concavePolygon(record),
        ORIGIN,
      );
      expectClose(gap, 0.5);
    }
  });

  it('names the edges and the point where an outline crosses itself', () => {
    const message = /edge 0 of points meets edge 2 of points at \(2, 2\).*region/;
    expectError(() => concavePolygon({ points: [0, 0, 4, 4, 4, 0, 0, 4] }), 'INVALID_GEOMETRY', message);
    expectError(
      () => concavePolygon({ points: [0, 0, 2, 2, 4, 4, 4, 0, 2, 2, 0, 4] }),
      'INVALID_GEOMETRY',
      /\(2, 2\)/,
    );
  });

  it('names a hole that crosses the outline, or lies outside the solid', () => {
    const withHoles =
      (...holes: number[][]) =>
      () =>
        concavePolygon({ points: square(0, 6), holes });
    expectError(withHoles(square(5, 7)), 'INVALID_GEOMETRY', /of points meets edge \d of holes\[0\]/);
    expectError(withHoles(square(7, 8)), 'INVALID_GEOMETRY', /holes\[0\] does not lie within.*region/);
    expectError(withHoles(square(1, 5), square(2, 3)), 'INVALID_GEOMETRY', /holes\[1\] does not lie within/);
    expectError(withHoles([1, 1, NaN, 2]), 'INVALID_ARGUMENT', /holes\[0\]\[2\]/);
  });

  it('reads an outline however it is typed, and merges its triangles', () => {
    const nested = U.flatMap((x, i) => (i % 2 ? [] : [[x, U[i + 1]]]));
    const spellings = [
      Float32Array.from(U),
      nested.toReversed(),
      [...nested, nested[0]].map(([x, y]) => ({ x, y })),
      [[0, 0], [3, 0], [3, 0], ...nested.slice(1)],
    ];
    for (const points of spellings) {
      const shape = concavePolygon({ points });
      expect(shape.partCount).toBeLessThanOrEqual(4);
      // A 6 by 4 rectangle about (3, 2), less a 2 by 2 notch about (3, 3).
      expectClose(centroid([0, 0], shape), [3, (24 * 2 - 4 * 3) / 20]);
      expect(JSON.stringify(shapeFromJSON(JSON.parse(JSON.stringify(shape))))).toBe(JSON.stringify(shape));
    }
  });

  it('takes outlines that touch themselves: keyholes, pinches, spikes, and those with no area', () => {
    const keyhole = [0, 0, 6, 0, 6, 6, 0, 6, 0, 0, 2, 2, 2, 4, 4, 4, 4, 2, 2, 2];
    const pinch = [0, 0, 2, 2, 4, 0, 4, 4, 2, 2, 0, 4];
    const spike = [0, 0, 4, 0, 4, 2, 9, 2, 4, 2, 4, 4, 0, 4];
    const cases = [
      [keyhole, [1, 3], [3, 3]],
      [pinch, [3, 2], [2, 3]],
      [spike, [3, 2], [5, 3]],
      [
        [0, 0, 4, 0],
        [1, 0],
        [1, 1],
      ],
    ];
    for (const [points, inside, outside] of cases) {
      const shape = concavePolygon({ points });
      expect([inside, outside].map((point) => containsPoint(point, shape, ORIGIN))).toEqual([true, false]);
    }
  });

  it('cuts a gear of 2,000 teeth into its teeth and its hub', () => {
    const points = Array.from({ length: 4000 }, (_, i) =>
      [Math.cos, Math.sin].map((f) => (i % 2 ? 1 : 0.9) * f((2 * Math.PI * i) / 4000)),
    );
    expect(concavePolygon({ points }).partCount).toBe(2001);
  });

  it('takes a comb whose every tooth touches a hole, at any angle', () => {
    const teeth = Array.from({ length: 200 }, (_, i) => [
      [2 * i + 2, 3],
      [2 * i + 1.5, 1],
    ]).flat();
    const outline = [[0, 3], [0, -2], [402, -2], [402, 3], ...teeth.reverse()];
    const hole = [
      [1, 0],
      [401, 0],
      [401, 1],
      [1, 1],
    ];
    for (const rotation of [[1, 0], [Math.cos(Math.PI / 2), 1], createRandom(3).direction(2)]) {
      const [points, ...holes] = [outline, hole].map((ring) => ring.map((point) => rotate(rotation, point)));
      // A 402 by 5 rectangle, less the hole and 200 notches of base 2 and height 2.
      expect(massProperties(concavePolygon({ points, holes })).mass).toBeCloseTo(2010 - 400 - 400, 8);
    }
  });

  it('never misreads rings drawn at random on a small lattice, turned or not', () => {
    const random = createRandom(1);
    const ring = (count: number) => Array.from({ length: count }, () => [random.int(5), random.int(5)]);
    let accepted = 0;
    for (let i = 0; i < 600; i++) {
      const rotation = random.pick([[1, 0], random.direction(2)]);
      const drawn =
        i % 2
          ? [ring(3 + random.int(5))]
          : [
              [
                [0, 0],
                [4, 0],
                [4, 4],
                [0, 4],
              ],
              ring(3),
              ring(3),
            ].slice(0, 2 + random.int(2));
      const shape = attempt(drawn.map((points) => points.map((point) => rotate(rotation, point))));
      if (shape instanceof CaromError) continue;
      accepted++;
      const edges = drawn.flatMap(edgesOf);
      const probes = Array.from({ length: 20 }, () => random.vector(2, 0, 4));
      const wrong = probes.filter(
        (p) => containsPoint(rotate(rotation, p), shape, ORIGIN) !== isInsideByEvenOdd(edges, p),
      );
      if (wrong.length > 0 || crossesItself(edges)) expect.fail(JSON.stringify({ drawn, rotation, wrong }));
    }
    expect(accepted).toBeGreaterThan(200);
  });

  it('agrees with an even-odd test on every country, or refuses one that crosses itself', () => {
    const require = createRequire(import.meta.url);
    const atlas = require('world-atlas/countries-110m.json');
    const { features } = require('topojson-client').feature(atlas, atlas.objects.countries);
    const random = createRandom(2);
    const refused = new Set();
    for (const { geometry, properties } of features) {
      const polygons: Ring[][] = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
      for (const rings of polygons) {
        const shape = attempt(rings);
        const edges = rings.flatMap(edgesOf);
        if (shape instanceof CaromError) {
          expect(shape.message).toMatch(/edge \d+ of points meets edge \d+ of points at/);
          expect(crossesItself(edges), properties.name).toBe(true);
          refused.add(properties.name);
          continue;
        }
        const probes = rings
          .flat()
          .map((point) => point.map((x) => x + random.gauss() * random.pick([1e-6, 2])));
        const wrong = probes.filter((p) => containsPoint(p, shape, ORIGIN) !== isInsideByEvenOdd(edges, p));
        expect(wrong, properties.name).toEqual([]);
        if (properties.name !== 'South Africa') continue;
        const [pretoria, lesotho] = [
          [28.2, -25.7],
          [28.2, -29.6],
        ];
        expect([pretoria, lesotho].map((point) => containsPoint(point, shape, ORIGIN))).toEqual([
          true,
          false,
        ]);
      }
    }
    expect(refused.has('South Africa')).toBe(false);
    expect(refused.size).toBeLessThan(6);
  });
});
