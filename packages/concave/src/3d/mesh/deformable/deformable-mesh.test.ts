import { expectError } from '#test/expect';
import { createRandom } from '#test/random';
import { add, scale, sub } from '#test/vectors';
import { createAabb, createIdList, createPose } from '@carom/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { boxMesh, castAt, globeMesh, soupOf } from '../../../../test/meshes.js';
import { newPartNodes } from '../../../composite/part-nodes.js';
import { shapeFromJSON } from '../../json.js';
import { triangleMesh } from '../mesh.js';
import * as cache from '../ray/cache.js';
import { deformableMesh } from './deformable-mesh.js';

const globe = globeMesh(14);
const soup = { positions: soupOf(globe).flat() };

/** Each gives a mesh, and where its vertex `i` is at a time from 0 to 1. */
const MOTIONS = {
  twists: [
    globe,
    ([x, y, z], t) => [
      x * Math.cos(9 * t * y) - z * Math.sin(9 * t * y),
      y,
      x * Math.sin(9 * t * y) + z * Math.cos(9 * t * y),
    ],
  ],
  bursts: [
    soup,
    (point, t, i) => point.map((x, axis) => x + Math.sin(t * ((Math.floor(i / 3) * (axis + 1.3)) % 7))),
  ],
  'grows from a point': [globe, (point, t) => scale(point, t)],
  'travels far': [globe, (point, t) => add(point, [1e9 * t, 0, -1e7 * t])],
} as const;

function moving([geometry, move]) {
  const at = (t) => ({ ...geometry, positions: geometry.positions.map((point, i) => move(point, t, i)) });
  return { mesh: deformableMesh(at(0)), at };
}

/** The surface area heuristic: in proportion to the boxes that a random ray enters. */
function costOf(shape, node = 0) {
  const children = newPartNodes();
  shape.loadChildren(children, node);
  return [...children.links.subarray(0, children.count)].reduce((sum, link, i) => {
    const [x, y, z] = sub(
      children.boxes.subarray(6 * i + 3, 6 * i + 6),
      children.boxes.subarray(6 * i, 6 * i + 3),
    );
    return sum + x * y + y * z + z * x + (link < 0 ? 0 : costOf(shape, link));
  }, 0);
}

describe.each(['SIMD', 'TypeScript'])('a deformable mesh, in %s,', (path) => {
  beforeEach(() => void (path === 'SIMD' || vi.spyOn(cache, 'rayCache').mockReturnValue(undefined)));
  afterEach(() => vi.restoreAllMocks());

  it.each(Object.entries(MOTIONS))('is as one built afresh while it %s, and about as cheap', (_, motion) => {
    const random = createRandom(1);
    const { mesh, at } = moving(motion);
    let hits = 0;
    for (let frame = 1; frame <= 24; frame++) {
      const geometry = at(frame / 24);
      mesh.setPositions(geometry.positions.flat());
      const targets = Array.from({ length: 20 }, () => random.pick<number[]>(geometry.positions));
      const directions = targets.map(() => random.direction(3));
      const fresh = triangleMesh(geometry);
      const [found, expected] = [mesh, fresh].map((shape) => ({
        bounds: shape.bounds(createAabb(), createPose()),
        hits: targets.map((target, i) => castAt(shape, sub(target, directions[i]), directions[i])),
        parts: [
          ...shape.queryParts(createIdList(), [...sub(targets[0], [0.3, 0.3, 0.3]), ...targets[0]]),
        ].sort(),
      }));
      expect(found).toEqual(expected);
      expect(mesh.version).toBe(frame);
      if (frame % 6 === 0) expect(costOf(mesh) / costOf(fresh)).toBeLessThan(1.4);
      hits += found.hits.filter(Boolean).length;
    }
    expect(hits).toBeGreaterThan(200);
  });
});

describe('a deformable mesh', () => {
  const cube = boxMesh([0, 0, 0], [1, 1, 1]);
  const boundsOf = (shape) => [...shape.bounds(createAabb(), createPose())];

  it('gets the same tree with SIMD as without', () => {
    const treeAfterMotion = () => {
      const { mesh, at } = moving(MOTIONS.twists);
      for (const t of [0.02, 0.1, 0.11, 0.5, 0.501]) mesh.setPositions(at(t).positions);
      return (mesh as never as cache.CachedMesh).tree;
    };
    const withSimd = treeAfterMotion();
    const spy = vi.spyOn(cache, 'rayCache').mockReturnValue(undefined);
    expect(treeAfterMotion()).toEqual(withSimd);
    spy.mockRestore();
  });

  it('keeps one place in the ray cache', () => {
    const { mesh, at } = moving(MOTIONS.bursts);
    const frames = [0, 1].map((t) => at(t).positions.flat());
    const { capacity } = cache.rayCache()!;
    for (let frame = 0; frame < 60; frame++) mesh.setPositions(frames[frame % 2]);
    expect(cache.rayCache()!.capacity).toBe(capacity);
  });

  it('reads new positions at its stride and offset, and leaves unused vertices out of its bounds', () => {
    const interleaved = (size) =>
      Float32Array.from(
        [...cube.positions, [50, 50, 50]].flatMap((point) => [NaN, ...scale(point, size), NaN]),
      );
    const mesh = deformableMesh({ ...cube, positions: interleaved(1), stride: 5, offset: 1 });
    mesh.setPositions(interleaved(2));
    expect(boundsOf(mesh)).toEqual([0, 0, 0, 2, 2, 2]);
  });

  it('is stored as it now is', () => {
    const mesh = deformableMesh({ ...cube, solid: true });
    mesh.setPositions(cube.positions.map((point) => scale(point, 0.1)));
    const copy = shapeFromJSON(JSON.parse(JSON.stringify(mesh)));
    expect(copy).toMatchObject({ type: 'deformableMesh', solid: true });
    expect(boundsOf(copy)).toEqual([0, 0, 0, 0.1, 0.1, 0.1]);
  });

  const corners = soupOf(cube).flat();
  const doubled = corners.flat().map((x) => 2 * x);

  it.each<[string, unknown, RegExp, string?]>([
    ['no list', null, /positions/],
    ['too few vertices', doubled.slice(3), /35 vertices.*has 36/],
    ['too many', [...corners, [0, 0, 0]], /37 vertices/],
    ['a NaN at the end', doubled.with(107, NaN), /z of vertex 35/],
    ['a vast number', doubled.with(50, 1e31), /positions\[50\]/, 'LIMIT_EXCEEDED'],
    [
      'a solid torn to shreds',
      doubled.map((x, i) => x + 9 * Math.floor(i / 9)),
      /sheets/,
      'INVALID_GEOMETRY',
    ],
  ])('refuses %s, and stays as it was', (_, positions, message, code = 'INVALID_ARGUMENT') => {
    const mesh = deformableMesh({ positions: corners, solid: true });
    const before = JSON.stringify(mesh);
    expectError(() => mesh.setPositions(positions as never), code, message);
    expect([JSON.stringify(mesh), mesh.version]).toEqual([before, 0]);
    expect(mesh.enclosesPoint!(Float64Array.of(0.4, 0.5, 0.7))).toBe(true);
  });

  const twoCubes = {
    positions: [...cube.positions, ...cube.positions].map((point) => sub(scale(point, 2), [1, 1, 1])),
    indices: [...cube.indices, ...cube.indices.map((triangle) => triangle.map((vertex) => vertex + 8))],
  };
  const bend = ([x, y, z], t) => [x + t * y * y, (1 - 2.1 * t) * y, z];

  it.each([
    ['bends and turns inside out', [globe, bend]],
    ['has a hole', [{ ...globe, indices: globe.indices.slice(100) }, bend]],
    ['grows from a point', MOTIONS['grows from a point']],
    ['splits in two', [twoCubes, (point, t, i) => add(point, [i < 8 ? 0 : 3 * t, i < 8 ? 0 : 0.1 * t, 0])]],
    ['loses a cavity', [twoCubes, (point, t, i) => (i < 8 ? point : add(scale(point, 0.6), [2 * t, 0, 0]))]],
  ] as const)('that is solid and %s holds what one built afresh does', (_, [geometry, move]) => {
    const random = createRandom(2);
    const at = (t) => ({
      ...geometry,
      positions: geometry.positions.map((point, i) => move(point, t, i)),
      solid: true,
    });
    const mesh = deformableMesh(at(0));
    // The first point is also the last, since a solid remembers its last answer.
    const points = [
      [0.1, 0.1, 0],
      ...Array.from({ length: 200 }, () => random.vector(3, -1.2, 1.6)),
      [0.1, 0.1, 0],
    ];
    let held = 0;
    for (const t of [0.1, 0.4, 1, 0.8, 0.15]) {
      mesh.setPositions(at(t).positions);
      const [found, expected] = [mesh, triangleMesh(at(t))].map((shape) =>
        points.map((point) => shape.enclosesPoint!(Float64Array.from(point))),
      );
      expect(found).toEqual(expected);
      held += found.filter(Boolean).length;
    }
    expect(held).toBeGreaterThan(20);
  });
});

it('a solid that was torn apart has its first inside again once it closes', () => {
  const random = createRandom(2);
  const whole = [boxMesh([0, 0, 0], [3, 3, 3]), boxMesh([1, 1, 1], [2, 2, 2])].flatMap(soupOf);
  const mesh = deformableMesh({ positions: whole.flat(), solid: true });
  // The inner box loses all its joins, and so is no shell.
  const scattered = whole.map((corners, i) => corners.map((p) => (i < 12 ? p : add(p, [9 * i, 0, 0]))));
  const points = Array.from({ length: 100 }, () => Float64Array.from(random.vector(3, 0.5, 2.5)));
  const before = points.map(mesh.enclosesPoint!);
  mesh.setPositions(scattered.flat());
  expect(points.map(mesh.enclosesPoint!)).not.toContain(false);
  mesh.setPositions(whole.flat());
  expect(before).toContain(false);
  expect(points.map(mesh.enclosesPoint!)).toEqual(before);
});
