import { expectClose } from '#test/expect';
import { createRandom } from '#test/random';
import { add, cross, dot, length, scale, sub, unit } from '#test/vectors';
import type { CompositeShape } from '@carom/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { boxMesh, castAt, globeMesh, soupOf } from '../../../../test/meshes.js';
import { walkMesh } from '../access.js';
import { type Mesh, triangleMesh } from '../mesh.js';
import * as cache from './cache.js';
import { TriangleRay } from './triangle-ray.js';

const lumpy = ([x, y, z]: number[]) => 1 + 0.2 * Math.sin(5 * x) * Math.cos(4 * y + 3 * z);

function castAll(shape: CompositeShape, rays: Float64Array) {
  const count = rays.length / 6;
  const [times, parts] = [new Float64Array(count).fill(Infinity), new Int32Array(count)];
  shape.castLocalRays!(times, parts, rays, count);
  return { times, parts };
}

/** When a ray in general position crosses a triangle, from its plane and the sides of its edges. */
function crossing([a, b, c]: number[][], origin: number[], direction: number[]) {
  const normal = cross(sub(b, a), sub(c, a));
  const time = dot(sub(a, origin), normal) / dot(direction, normal);
  const point = add(origin, scale(direction, time));
  const isWithin = (from: number[], to: number[]) => dot(cross(sub(to, from), sub(point, from)), normal) >= 0;
  return time >= 0 && isWithin(a, b) && isWithin(b, c) && isWithin(c, a) ? time : Infinity;
}

describe.each(['SIMD', 'TypeScript'])('rays at a mesh, in %s,', (path) => {
  beforeEach(() => {
    expect(cache.rayCache()).toBeDefined();
    if (path === 'SIMD') return;
    vi.spyOn(cache, 'rayCache').mockReturnValue(undefined);
  });
  afterEach(() => vi.restoreAllMocks());

  it('are walked past each triangle that they cross in time, and few others', () => {
    const random = createRandom(8);
    const soup = Array.from({ length: 300 }, () => {
      const center = random.vector(3, -2, 2);
      return [0, 1, 2].map(() => add(center, random.vector(3, -0.4, 0.4)));
    });
    const mesh = triangleMesh({ positions: soup.flat() });
    const ray = new TriangleRay();
    let [crossings, visits] = [0, 0];
    for (let i = 0; i < 100; i++) {
      const [origin, direction] = [random.vector(3, -2, 2), random.vector(3, -3, 3)];
      ray.origin.set(origin);
      ray.direction.set(direction);
      ray.time = random.pick([0.5, 1e9]);
      const visited = [];
      walkMesh(ray, mesh, { visit: (_, triangle) => visited.push(triangle) });
      const crossed = [...soup.keys()].filter((part) => crossing(soup[part], origin, direction) <= ray.time);
      expect(visited.filter((part) => crossed.includes(part)).sort((a, b) => a - b)).toEqual(crossed);
      crossings += crossed.length;
      visits += visited.length;
    }
    expect(crossings).toBeGreaterThan(20);
    expect(visits).toBeLessThan((100 * soup.length) / 5);
  });

  it('hit what plain geometry says, with a normal that faces them', () => {
    const random = createRandom(1);
    const soup = Array.from({ length: 30 }, () => [0, 1, 2].map(() => random.vector(3, -1, 1)));
    const mesh = triangleMesh({ positions: soup.flat() });
    let hits = 0;
    for (let i = 0; i < 60; i++) {
      const [origin, direction] = [random.vector(3, -1, 1), random.vector(3, -3, 3)];
      const times = soup.map((triangle) => crossing(triangle, origin, direction));
      const hit = castAt(mesh, origin, direction);
      expectClose(hit?.time ?? Infinity, Math.min(...times));
      if (!hit) continue;
      hits++;
      const [a, b, c] = soup[hit.part];
      const normal = unit(cross(sub(b, a), sub(c, a)));
      expectClose(times[hit.part], hit.time);
      expectClose(hit.normal, scale(normal, -Math.sign(dot(normal, direction))));
      expect(castAt(mesh, origin, direction, hit.time)).toEqual(hit);
      expect(castAt(mesh, origin, direction, hit.time * 0.999)).toBeUndefined();
    }
    expect(hits).toBeGreaterThan(5);
  });

  it.each([
    { size: 1, shift: 0, away: 2 },
    { size: 1e-20, shift: 0, away: 2 },
    { size: 1e20, shift: 0, away: 2 },
    { size: 1, shift: 1e6, away: 2 },
    { size: 1, shift: 1e12, away: 2 },
    { size: 1, shift: 1e9, away: 1e9 },
    { size: 1, shift: 0, away: 1e9 },
  ])(
    'give the bits of testing every triangle, at $size across, $shift off, from $away away',
    ({ size, shift, away }) => {
      const random = createRandom(2);
      const soup = [...soupOf(globeMesh(5, lumpy)), ...soupOf(boxMesh([0, 0, 0], [1, 1, 1]))].map(
        (triangle) => Float64Array.from(triangle.flat(), (x) => x * size + shift),
      );
      const mesh = triangleMesh({ positions: soup.flatMap((corners) => [...corners]) }) as Mesh;
      const rays = Array.from({ length: 300 }, () => {
        const corners = random.pick(soup);
        const [a, b, c] = [0, 3, 6].map((at) => corners.subarray(at, at + 3));
        const inPlane = add(scale(sub(b, a), random.gauss()), scale(sub(c, a), random.gauss()));
        const direction = random.pick([
          random.direction(3),
          [0, -1, -0],
          length(inPlane) ? unit(inPlane) : [1, 1, 0],
        ]);
        const target = add(a, scale(sub(b, a), random.pick([0, 0.5, random.next()])));
        return [
          ...sub(target, scale(direction, away * size)),
          ...scale(direction, random.pick([1, 1e-200, 1e25])),
        ];
      });
      const { times, parts } = castAll(mesh, Float64Array.from(rays.flat()));
      const ray = new TriangleRay();
      const expected = rays.map((numbers) => {
        ray.origin.set(numbers.slice(0, 3));
        ray.direction.set(numbers.slice(3));
        ray.time = Infinity;
        ray.aim(mesh.localBounds);
        soup.forEach((corners, part) => ray.test(corners, part));
        return [ray.time, ray.part];
      });
      expect(rays.map((_, i) => [times[i], parts[i]])).toEqual(expected);
      expect(parts.filter((part) => part >= 0).length).toBeGreaterThan(180);
    },
  );

  it('hit an open edge or corner that they exactly graze', () => {
    const mesh = triangleMesh({ positions: [0, 0, 0, 4, 0, 0, 0, 4, 0] });
    expect(castAt(mesh, [1, 7, 3], [1, -5, -3])).toEqual({ time: 1, part: 0, normal: [0, 0, 1] });
    expect(castAt(mesh, [-3, 1, -11], [7, -1, 11])).toEqual({ time: 1, part: 0, normal: [0, 0, -1] });
    expect(castAt(mesh, [1, 1, 0], [1, 0, 1], 0)?.time).toBe(0);
    expect(castAt(mesh, [2, 2 + 1e-12, 1], [0, 0, -1])).toBeUndefined();
  });

  it('hit a floor at exactly its distance, and at once from on it', () => {
    const random = createRandom(4);
    const floor = triangleMesh({ positions: [-9.1, 0.3, -9.2, 9.3, 0.3, -9.4, 0.1, 0.3, 9.5] });
    for (let i = 0; i < 100; i++) {
      const [x, z] = random.vector(2, -1, 1);
      expect(castAt(floor, [x, 1.3, z], [random.range(-2, 2), -1, 0.1], 1)?.time).toBe(1);
      expect(castAt(floor, [x, 0.3, z], random.direction(3))?.time).toBe(0);
    }
  });

  it('hit a triangle in their own plane where they reach it', () => {
    const mesh = triangleMesh({ positions: [0, 0, 0, 4, 0, 4, 0, 4, 4] });
    const timeOf = (origin: number[], direction: number[]) => castAt(mesh, origin, direction)?.time;
    expect(timeOf([-3, 1, -2], [1, 0, 1])).toBe(3);
    expect(timeOf([9, 1, 10], [-2, 0, -2])).toBe(3);
    expect(timeOf([-3, 0, -3], [1, 0, 1])).toBe(3);
    expect(timeOf([1, 1, 2], [1, 0, 1])).toBe(0);
    expect(timeOf([-3, 1, -2], [-1, 0, -1])).toBeUndefined();
    expect(timeOf([4, 1, 5], [-1, 1, 0])).toBeUndefined();
  });

  it('hit a sliver on its surface', () => {
    const random = createRandom(5);
    for (let i = 0; i < 100; i++) {
      const [a, long, direction] = [random.vector(3, -1, 1), random.direction(3), random.direction(3)];
      const short = unit(cross(long, random.direction(3)));
      const at = (x: number, y: number) => add(a, add(scale(long, x), scale(short, 1e-7 * y)));
      const mesh = triangleMesh({ positions: [a, at(1, 0), at(0.5, 1)] });
      const { time } = castAt(mesh, sub(at(0.4, 0.3), direction), direction)!;
      expectClose((time - 1) * dot(direction, cross(long, short)), 0, 1e-14);
    }
  });

  it('hit a triangle with no area as its segment or point', () => {
    const mesh = triangleMesh({ positions: [0, 0, 0, 1, 0, 0, 3, 0, 0, 5, 5, 5, 5, 5, 5, 5, 5, 5] });
    expect(castAt(mesh, [0, 2, 0], [1, -1, 0])).toEqual({ time: 2, part: 0, normal: [0, 1, 0] });
    expect(castAt(mesh, [5, 0, 0], [-1, 0, 0])).toEqual({ time: 2, part: 0, normal: [1, 0, 0] });
    expect(castAt(mesh, [5, 5, 1], [0, 0, 2])).toEqual({ time: 2, part: 1, normal: [0, 0, -1] });
    expect(castAt(mesh, [4, 2, 0], [0, -1, 0])).toBeUndefined();
    expect(castAt(mesh, [2, 2, 1e-9], [0, -1, 0])).toBeUndefined();
  });

  it('never leave a closed mesh through a vertex or an edge', () => {
    const random = createRandom(3);
    const geometry = globeMesh(16, lumpy);
    const soup = soupOf(geometry);
    const rays = new Float64Array(6 * (path === 'SIMD' ? 1_000_000 : 20_000));
    for (let at = 0; at < rays.length; at += 6) {
      const [corners, corner, along] = [random.pick(soup), random.int(3), random.int(2) * random.next()];
      for (let axis = 0; axis < 3; axis++) {
        const [from, to] = [corners[corner][axis], corners[(corner + 1) % 3][axis]];
        rays[at + axis] = random.range(-0.4, 0.4);
        rays[at + 3 + axis] = from + (to - from) * along - rays[at + axis];
      }
    }
    const sealed = JSON.parse(JSON.stringify(triangleMesh({ ...geometry, solid: true })));
    expect(castAll(triangleMesh({ ...sealed, solid: false }), rays).parts.indexOf(-1)).toBe(-1);
  });
});

describe('the cache of meshes in WebAssembly', () => {
  const down = Float64Array.from(Array.from({ length: 8 }, () => [0.1, -1, 0.1, 0, 1, 0]).flat());
  const sheetAt = (height: number, copies: number) =>
    triangleMesh({
      positions: [0, height, 0, 1, height, 0, 0, height, 1],
      indices: new Uint8Array(3 * copies).map((_, i) => i % 3),
    });

  it('does not grow while 10,000 meshes are made, used and dropped', () => {
    const { capacity } = cache.rayCache()!;
    const add = vi.spyOn(cache.RayCache.prototype, 'add');
    for (let i = 0; i < 10_000; i++)
      if (castAll(sheetAt(i, 6), down).times[7] !== i + 1) expect.fail(`Mesh ${i} was missed`);
    expect(add.mock.calls.length).toBe(10_000);
    expect(cache.rayCache()!.capacity).toBe(capacity);
    add.mockRestore();
  });

  it('comes to hold all of many meshes that take turns', () => {
    const meshes = Array.from({ length: 150 }, (_, i) => sheetAt(i, 500));
    const takeTurns = () => meshes.map((mesh) => castAll(mesh, down).times[0] - 1);
    for (let round = 0; round < 4; round++) expect(takeTurns()).toEqual(meshes.map((_, i) => i));
    const add = vi.spyOn(cache.RayCache.prototype, 'add');
    takeTurns();
    expect(add).not.toHaveBeenCalled();
    add.mockRestore();
  });
});
