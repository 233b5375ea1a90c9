import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { add, rotate, scale } from '#test/vectors';
import { createContact, createHit } from '@carom/core/2d';
import { castRay, containsPoint, distance, intersects } from '@carom/queries/2d';
import { circle, point } from '@carom/shapes/2d';
import { World } from '@carom/world/2d';
import { createPose, massProperties, region, shapeFromJSON, toGeometry } from '../index.js';

type Ring = number[][];

const ORIGIN = createPose();
const RULES = ['evenodd', 'nonzero'] as const;
const range = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const square = (low: number, high: number) => [low, low, high, low, high, high, low, high];
const areaOf = (options) => massProperties(region(options)).mass;

function isInside(rings: Ring[], fillRule: string, [x, y]: number[]) {
  let winding = 0;
  for (const ring of rings) {
    for (let i = 0, a = ring.at(-1)!; i < ring.length; a = ring[i++]) {
      const b = ring[i];
      if (a[1] > y !== b[1] > y && x - a[0] < ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
        winding += b[1] > y ? 1 : -1;
    }
  }
  return fillRule === 'nonzero' ? winding !== 0 : winding % 2 !== 0;
}

function lasso(random: Random): Ring[] {
  let [at, heading] = [[0, 0], 0];
  return [range(80, () => (at = add(at, [Math.cos((heading += random.range(-0.5, 1))), Math.sin(heading)])))];
}

const lattice = (random: Random): Ring[] =>
  range(1 + random.int(3), () => range(3 + random.int(10), () => [random.int(5), random.int(5)]));
const mapped = (rings: Ring[], map: (point: number[]) => number[]) => rings.map((ring) => ring.map(map));
const turned = (random: Random, angle = random.range(0, 7)) =>
  mapped(lattice(random), (p) => rotate([Math.cos(angle), Math.sin(angle)], p));

const KINDS = {
  'freehand lassos': lasso,
  'rings on a lattice': lattice,
  'turned rings': turned,
  'rings turned by a hair': (random) => turned(random, 10 ** random.range(-16, -4)),
  'repeated rings': (random) =>
    turned(random).flatMap((ring) => [ring, ring, ring.toReversed()].slice(random.int(3))),
  'nearly parallel edges': (random) => {
    const noise = 10 ** random.range(-15, -7);
    return mapped(lattice(random), (p) => add(p, random.vector(2, 0, noise)));
  },
  'many edges through one point': (random) => [
    range(20, () => random.direction(2)).flatMap((way) =>
      [1, -2].map((reach) => add([0.1, 0.7], scale(way, reach))),
    ),
  ],
  'tiny rings': (random) => mapped(turned(random), (p) => scale(p, 1e-20)),
  'huge rings': (random) => mapped(turned(random), (p) => scale(p, 1e20)),
  'distant rings': (random) => mapped(turned(random), (p) => add(p, [1e5, -1e5])),
};

describe('region', () => {
  it.each(Object.entries(KINDS))(
    'fills %s as their winding numbers say, to within 1e-8 of each edge',
    (_, draw) => {
      const random = createRandom(1);
      let insideCount = 0;
      for (let i = 0; i < 24; i++) {
        const [rings, fillRule] = [draw(random), RULES[i % 2]];
        const shape = region({ rings, fillRule });
        const size = Math.max(
          ...rings.flat().map(([x, y]) => Math.hypot(x - rings[0][0][0], y - rings[0][0][1])),
        );
        for (let probe = 0; probe < 30; probe++) {
          const ring = random.pick(rings);
          const [at, share] = [random.int(ring.length), random.next()];
          const onEdge = add(scale(ring[at], share), scale(ring[(at + 1) % ring.length], 1 - share));
          const reach = size * random.pick([1e-8, 0.3]);
          const p = add(onEdge, scale(random.direction(2), reach));
          const expected = isInside(rings, fillRule, p);
          const isClear = range(8, (k) => add(p, scale([Math.cos(k), Math.sin(k)], 1e-9 * size))).every(
            (near) => isInside(rings, fillRule, near) === expected,
          );
          if (!isClear) continue;
          if (expected) insideCount++;
          if (containsPoint(p, shape, ORIGIN) !== expected)
            expect.fail(JSON.stringify({ rings, fillRule, p }));
        }
      }
      expect(insideCount).toBeGreaterThan(50);
    },
  );

  it('weighs and draws overlapping squares by the rule, with no inner edge', () => {
    const rings = [square(0, 2), square(1, 3)];
    expectClose(
      RULES.map((fillRule) => areaOf({ rings, fillRule })),
      [6, 7],
    );
    expectClose(areaOf({ rings }), 6);
    expectClose(areaOf({ rings: [square(0, 2), [1, 1, 1, 3, 3, 3, 3, 1]], fillRule: 'nonzero' }), 6);
    const { positions, indices } = toGeometry(region({ rings, fillRule: 'nonzero' }));
    const sides = range(indices.length / 2, (i) =>
      [0, 1].map((k) => positions[2 * indices[2 * i] + k] - positions[2 * indices[2 * i + 1] + k]),
    );
    expect(sides.reduce((sum, side) => sum + Math.hypot(...side), 0)).toBe(12);
  });

  it('has no wall where one ring passes through another', () => {
    const shape = region({ rings: [square(0, 2), square(1, 3)], fillRule: 'nonzero' });
    const hit = createHit();
    expect(castRay(hit, [0.5, 1.5], [1, 0], shape, ORIGIN, { solid: false })).toBe(true);
    expectClose(hit.time, 2.5);
    expectClose(distance(createContact(), point(), createPose([1.5, 1.5]), shape, ORIGIN), -Math.SQRT1_2);
  });

  it('is empty where the rings have no area', () => {
    const ball = circle({ radius: 9 });
    for (const rings of [[], [[]], [[0, 0, 4, 4]], [square(0, 1), square(0, 1)]]) {
      const shape = region({ rings });
      expect([shape.partCount, massProperties(shape).mass, toGeometry(shape).indices.length]).toEqual([
        0, 0, 0,
      ]);
      expect(intersects(ball, ORIGIN, shape, ORIGIN)).toBe(false);
      const world = new World();
      for (const body of [shape, ball]) world.add({ shape: body });
      expect([...world.update()]).toEqual([]);
    }
  });

  it('is stored as it was given, less any altitudes', () => {
    const ring = [
      [0, 0],
      [4, 4],
      [4, 0],
      [0, 4],
    ];
    const shape = region({
      rings: [ring.map((p, i) => [...p, 120, 7].slice(0, 3 + (i % 2)))],
      fillRule: 'nonzero',
    });
    const record = JSON.parse(JSON.stringify(shape));
    expect(record).toEqual({ type: 'region', rings: [ring], fillRule: 'nonzero' });
    expect(massProperties(shapeFromJSON(record)).mass).toBe(8);
  });

  it('loads every country', () => {
    const require = createRequire(import.meta.url);
    const atlas = require('world-atlas/countries-50m.json');
    const { features } = require('topojson-client').feature(atlas, atlas.objects.countries);
    const random = createRandom(2);
    expect(features.length).toBeGreaterThan(200);
    for (const { geometry, properties } of features) {
      const rings: Ring[] = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat();
      const [shape, points] = [region({ rings: geometry.coordinates }), rings.flat()];
      const probes = range(10, () =>
        add(random.pick(points), scale(random.direction(2), random.pick([1e-4, 1]))),
      );
      const wrong = probes.filter((p) => containsPoint(p, shape, ORIGIN) !== isInside(rings, 'evenodd', p));
      expect([shape.partCount > 0, wrong], properties.name).toEqual([true, []]);
    }
  });

  it('refuses bad input', () => {
    expectError(
      () => region({ rings: [square(0, 1)], fillRule: 'odd' as never }),
      'INVALID_ARGUMENT',
      /'evenodd' or/,
    );
    expectError(() => region({ rings: square(0, 1) as never }), 'INVALID_ARGUMENT', /rings\[0\]/);
    expectError(
      () =>
        region({
          rings: [
            [0, 0],
            [1, 0],
            [0, 1],
          ],
        }),
      'INVALID_ARGUMENT',
      /\[points\] for one ring/,
    );
    expectError(
      () => region({ rings: [square(0, 1), [0, 0, 1, NaN]] }),
      'INVALID_ARGUMENT',
      /rings\[1\]\[3\]/,
    );
  });
});
