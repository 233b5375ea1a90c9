import { createRequire } from 'node:module';
import { expectError } from '#test/expect';
import { createRandom } from '#test/random';
import { add, length, scale } from '#test/vectors';
import { describe, expect, it } from 'vitest';
import { boxMesh, globeMesh, soupOf } from '../../../../test/meshes.js';
import { deserializeMesh, serializeMesh } from '../format/serialize.js';
import { triangleMesh, type TriangleMesh } from '../mesh.js';

const solidOf = (soup: number[][][]) => triangleMesh({ positions: soup.flat(), solid: true });
const encloses = (mesh: TriangleMesh, point: number[]) => mesh.enclosesPoint!(Float64Array.from(point));
const cubeAt = (low: number[], side = 1) =>
  soupOf(
    boxMesh(
      low,
      low.map((x) => x + side),
    ),
  );
const cube = cubeAt([0, 0, 0]);

describe('a solid mesh', () => {
  it('has an inside only when asked to', () => {
    expect(triangleMesh({ positions: cube.flat() }).enclosesPoint).toBeUndefined();
    expect(encloses(solidOf(cube), [0.5, 0.5, 0.5])).toBe(true);
  });

  it('holds the points on its faces, edges and corners, and none just beyond', () => {
    const mesh = solidOf([...cube, ...cubeAt([-5, -5, -5]), ...cubeAt([5, 5, 5])]);
    const steps = [-1e-12, 0, 0.25, 0.5, 1, 1 + 1e-12];
    const points = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z])));
    expect(points.map((point) => encloses(mesh, point))).toEqual(
      points.map((p) => p.every((x) => x >= 0 && x <= 1)),
    );
  });

  it('is not fooled when its first ray meets an edge exactly', () => {
    const slope = [3091 / 4096 - 0.5, 1, 2335 / 4096 - 0.5];
    const base = [
      [-2, -1, -2],
      [2, -1, -2],
      [2, -1, 2],
      [-2, -1, 2],
    ];
    const sides = base.map((corner, i) => [corner, base[(i + 1) % 4], slope]);
    expect(encloses(solidOf([...sides, base.slice(0, 3), base.toSpliced(1, 1)]), [0, 0, 0])).toBe(true);
  });

  it('is hollow within an inner shell', () => {
    const mesh = solidOf([...cubeAt([-1, -1, -1], 3), ...cube]);
    expect([-0.5, 0.5, 1.5].map((x) => encloses(mesh, [x, 0.4, 0.3]))).toEqual([true, false, true]);
  });

  it.each([Float32Array, Float64Array])('may have cracks that rounding left in a %o', (Numbers) => {
    const random = createRandom(1);
    const { positions, indices } = globeMesh(12);
    const mesh = triangleMesh({ positions: Numbers.from(positions.flat()), indices, solid: true });
    const points = Array.from({ length: 300 }, () =>
      scale(random.direction(3), random.pick([0.3, 0.97, 1.001])),
    );
    expect(points.map((point) => encloses(mesh, point))).toEqual(points.map((point) => length(point) < 1));
  });

  it('may have a repeated triangle beside such a crack', () => {
    const { positions, indices } = globeMesh(3);
    for (const repeat of indices) {
      const mesh = triangleMesh({ positions, indices: [...indices, repeat], solid: true });
      expect([0.5, 1.1].map((y) => encloses(mesh, [0.1, -y, 0.1]))).toEqual([true, false]);
    }
  });

  it('takes blocks that share walls, with mixed winding, repeats and strays of no area', () => {
    const random = createRandom(2);
    const cells = Array.from({ length: 27 }, (_, i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)]);
    for (let round = 0; round < 30; round++) {
      const isFilled = cells.map((_, i) => i === 13 || random.int(3) === 0);
      const clean = cells.flatMap((cell, i) => (isFilled[i] ? cubeAt(cell) : []));
      const dirty = clean.flatMap(([a, b, c]) => [
        random.int(2) ? [a, b, c] : [c, b, a],
        ...(random.int(12)
          ? []
          : [
              random.pick([
                [b, c, a],
                [a, a, b],
                [c, c, c],
                [a, b, scale(add(a, b), 0.5)],
              ]),
            ]),
      ]);
      const mesh = solidOf(dirty);
      expect(cells.map((cell) => encloses(mesh, add(cell, random.vector(3, 0.1, 0.9))))).toEqual(isFilled);
    }
  });

  it.each([3, 5])('has no hollow in a stack of blocks %i a side', (side) => {
    const cells = Array.from({ length: side ** 3 }, (_, i) =>
      [1, side, side ** 2].map((step) => Math.floor(i / step) % side),
    );
    const mesh = solidOf(cells.flatMap((cell) => cubeAt(cell)));
    expect(cells.filter((cell) => !encloses(mesh, add(cell, [0.3, 0.4, 0.5])))).toEqual([]);
  });

  it('may have every triangle on both sides', () => {
    const mesh = solidOf(
      [...cube.slice(2, 4), ...cube, ...cubeAt([1, 0, 0])].flatMap((t) => [t, t.toReversed()]),
    );
    expect([0.5, 1.5].map((x) => encloses(mesh, [x, 0.4, 0.3]))).toEqual([true, true]);
  });

  it('may fill a T-junction with a triangle of no area', () => {
    const [[a, b, c], ...rest] = cube;
    const middle = scale(add(a, b), 0.5);
    expect(
      encloses(solidOf([[a, middle, c], [middle, b, c], [a, b, middle], ...rest]), [0.2, 0.3, 0.4]),
    ).toBe(true);
  });

  it('is refused if it is only sheets, however they are wound or repeated', () => {
    for (const sheet of [[cube[0]], [cube[0], cube[1].toReversed()], [cube[0], cube[0].toReversed()]]) {
      expectError(() => solidOf(sheet), 'INVALID_GEOMETRY', /only open sheets/);
    }
  });

  it('may be nothing but triangles of no area', () => {
    const mesh = triangleMesh({ positions: [0, 0, 0, 1, 1, 1, 3, 3, 3], solid: true });
    expect(encloses(mesh, [1, 2, 1])).toBe(false);
  });

  it('keeps a gap that blocks close in', () => {
    const cells = Array.from({ length: 27 }, (_, i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)]);
    const mesh = solidOf(cells.toSpliced(13, 1).flatMap((cell) => cubeAt(cell)));
    expect(cells.filter((cell) => !encloses(mesh, add(cell, [0.3, 0.4, 0.5])))).toEqual([[1, 1, 1]]);
  });

  it('takes the teapot, whose spout, handle and lid are open', () => {
    const { positions, cells } = createRequire(import.meta.url)('teapot');
    const mesh = triangleMesh({ positions, indices: cells, solid: true });
    expect(
      [
        [0, 0, 0],
        [5, -3, 2],
        [14, -7, 9],
      ].map((point) => encloses(mesh, point)),
    ).toEqual([true, true, false]);
  });
});

type Soup = number[][][];
const random = createRandom(3);
const split = ([a, b, c]: number[][]) => {
  const cut = add(scale(a, 0.625), scale(b, 0.375));
  return [
    [a, cut, c],
    [cut, b, c],
  ];
};
const shrunk = (triangle: number[][]) =>
  triangle.map((p) => add(scale(p, 0.9997), scale(triangle.reduce(add), 0.0001)));
const FLAWS: Record<string, (soup: Soup) => Soup> = {
  'no other flaw': (soup) => soup,
  'T-junctions': (soup) => soup.flatMap((t) => (random.int(2) ? split(t) : [t])),
  'a small hole': ([first, ...rest]) => [...rest, ...withHole(first)],
  'a crack round every triangle': (soup) => soup.map(shrunk),
  'a fin': (soup) => [...soup, [soup[0][0], soup[0][1], add(soup[0][0], [-1, 0.3, -2])]],
};

function withHole(triangle: number[][]): Soup {
  const hole = triangle.map((p) => add(scale(p, 0.01), scale(triangle.reduce(add), 0.33)));
  return triangle.flatMap((p, i) => [
    [p, triangle[(i + 1) % 3], hole[i]],
    [triangle[(i + 1) % 3], hole[(i + 1) % 3], hole[i]],
  ]);
}

/** Cubes as x, y, z and side, and whether a point is solid, by which of them hold it. */
const SCENES: Record<string, [number[][], (holds: boolean[]) => boolean]> = {
  'one shell': [[[0, 0, 0, 4]], ([a]) => a],
  'shells that overlap': [
    [
      [0, 0, 0, 4],
      [1.1, 1.2, 1.3, 4],
    ],
    ([a, b]) => a || b,
  ],
  'a cavity with an island': [
    [
      [0, 0, 0, 5],
      [1, 1, 1, 3],
      [2, 2, 2, 1],
    ],
    ([a, b, c]) => c || (a && !b),
  ],
  'a cavity in an overlap': [
    [
      [0, 0, 0, 4],
      [1.1, 1.2, 1.3, 4],
      [2, 2, 2, 1.5],
    ],
    ([a, b, c]) => (a || b) && !c,
  ],
};

describe.each(Object.entries(FLAWS))('a solid mesh of mixed winding with %s', (_, spoil) => {
  it.each(Object.entries(SCENES))(
    'knows the inside of %s, to a hair from the surface',
    (_, [cubes, isSolid]) => {
      const soups = cubes.map(([x, y, z, side]) => cubeAt([x, y, z], side));
      const mesh = solidOf(soups.flatMap(spoil).map((t) => (random.int(2) ? t : t.toReversed())));
      const beside = soups
        .flat()
        .map(([a, b, c]) => add(add(scale(a, 0.21), scale(b, 0.22)), scale(c, 0.57)));
      const points = [
        ...beside.flatMap((p) => [1e-11, -1e-11].map((hair) => p.map((x) => x + hair))),
        ...Array.from({ length: 200 }, () => [0, 0, 0].map(() => random.int(60) / 10 - 0.45)),
      ];
      const expected = points.map((p) =>
        isSolid(cubes.map((c) => p.every((x, i) => x > c[i] && x < c[i] + c[3]))),
      );
      for (const copy of [mesh, deserializeMesh(serializeMesh(mesh))]) {
        expect(points.map((point) => encloses(copy, point))).toEqual(expected);
      }
    },
  );
});

describe('shells that are flush', () => {
  const wall = cubeAt([1, 0, 0]).slice(0, 2);
  const pair = [...cube, ...cubeAt([1, 0, 0]).slice(2)];
  const mirrored = (soup: Soup) => soup.map((t) => t.map(([x, y, z]) => [x, 1 - y, z]));
  it.each(
    Object.entries({
      'with one wall between': pair,
      'with two walls cut differently': [...pair, ...mirrored(wall)],
      'with a hole beside the wall': pair.toSpliced(4, 1),
      'and overlap': [...cube, ...cubeAt([0.25, 0, 0]), ...cubeAt([0.75, 0, 0])],
      'and share a face': [...cube, ...soupOf(boxMesh([0, 0, 0], [2, 1, 1]))],
      'and coincide': [...pair, ...mirrored(pair)],
    }),
  )('%s are one solid', (_, soup) => {
    const mesh = solidOf(soup);
    expect([0.1, 0.5, 0.9, 1.1, 1.6].filter((x) => !encloses(mesh, [x, 0.6, 0.3]))).toEqual([]);
  });

  it.each([0, 0.7])('hold a block that is buried among others, and not a gap, turned by %d', (turn) => {
    const random = createRandom(8);
    const cells = Array.from({ length: 27 }, (_, i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)]);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const spin = ([x, y, z]: number[]) => [z, x * cos - y * sin, x * sin + y * cos];
    const place = (point: number[]) => spin(spin(point)).map(Math.fround);
    // The faces on a block's low sides are cut along the other diagonal.
    const blockAt = (low: number[]) =>
      cubeAt([0, 0, 0]).map((corners, i) => {
        const across = ((i >> 2) + 1) % 3;
        const flipped = corners.map((p) => p.with(across, 1 - p[across])).reverse();
        return (i & 2 ? corners : flipped).map((p) => place(add(p, low)));
      });
    const center = place([1.5, 1.4, 1.3]);
    expect(encloses(solidOf(cells.toSpliced(13, 1).flatMap(blockAt)), center)).toBe(false);
    for (let last = 0; last < 27; last++) {
      const order = cells.map((cell, i) => ({ cell, key: i === 13 ? last / 26 : random.range(0, 1) }));
      const soup = order.sort((a, b) => a.key - b.key).flatMap(({ cell }) => blockAt(cell));
      expect(encloses(solidOf(soup), center)).toBe(true);
    }
  });
});
