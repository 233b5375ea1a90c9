import { expectError } from '#test/expect';
import { createPart } from '@carom/core';
import { describe, expect, it } from 'vitest';
import { boxMesh, soupOf } from '../../../test/meshes.js';
import { triangleMesh, type TriangleMesh } from './mesh.js';

const cube = boxMesh([0, 0, 0], [1, 2, 3]);
const positions = cube.positions.flat();
const indices = cube.indices.flat();

function cornersOf(mesh: TriangleMesh) {
  const part = createPart();
  return Array.from({ length: mesh.partCount }, (_, index) => {
    mesh.loadPart(part, index);
    return [...part.shape.polytope!.vertices];
  });
}

describe('triangleMesh', () => {
  it.each(
    Object.entries({
      'plain arrays': { positions, indices },
      'nested arrays': cube,
      'point objects': { positions: cube.positions.map(([x, y, z]) => ({ x, y, z })), indices },
      '16-bit indices': { positions: Float32Array.from(positions), indices: Uint16Array.from(indices) },
      '32-bit indices': { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) },
      'quantised positions': { positions: Int16Array.from(positions), indices: Uint8Array.from(indices) },
      'no indices': { positions: soupOf(cube).flat(2) },
      'null indices': { positions: soupOf(cube).flat(2), indices: null as never },
      'interleaved positions': {
        positions: cube.positions.flatMap((p) => [NaN, NaN, ...p, NaN]),
        indices,
        stride: 6,
        offset: 2,
      },
      'a last vertex with no padding': {
        positions: cube.positions.flatMap((p) => [...p, 9]).slice(0, -1),
        indices,
        stride: 4,
      },
    }),
  )("takes %s, and keeps the caller's numbering", (_, options) => {
    expect(cornersOf(triangleMesh(options))).toEqual(soupOf(cube).map((triangle) => triangle.flat()));
  });

  it("neither changes nor keeps the caller's arrays", () => {
    const options = {
      positions: Float32Array.from(positions),
      indices: Uint32Array.from(indices),
      solid: true,
    };
    const mesh = triangleMesh(options);
    expect([[...options.positions], [...options.indices]]).toEqual([positions, indices]);
    options.positions.fill(0);
    options.indices.fill(0);
    expect(JSON.parse(JSON.stringify(mesh))).toEqual({
      type: 'triangleMesh',
      positions,
      indices,
      solid: true,
    });
  });

  it('keeps all the bits of float64 positions', () => {
    const exact = [0.1, 0, 0, 1 + 1e-15, 0, 0, 0, 1e5 + 1e-9, 0];
    expect(cornersOf(triangleMesh({ positions: exact }))).toEqual([exact]);
  });

  it.each<[unknown, RegExp, string?]>([
    [undefined, /options/],
    [{}, /positions must be a list/],
    [{ positions: [] }, /positions/],
    [{ positions: [0, 0, 0, 1] }, /positions.length must be a multiple of 3/],
    [{ positions }, /8 vertices.*Pass indices/],
    [{ positions: positions.with(7, NaN), indices }, /positions\[7\] \(the y of vertex 2\).*NaN/],
    [{ positions: positions.with(3, 1e31), indices }, /vertex 1/, 'LIMIT_EXCEEDED'],
    [
      {
        positions: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
      },
      /positions\[0\]/,
      'DIMENSION_MISMATCH',
    ],
    [{ positions, indices: indices.with(10, 8) }, /indices\[10\] \(in triangle 3\) is 8.*0 to 7/],
    [{ positions, indices: indices.with(0, -1) }, /indices\[0\]/],
    [{ positions, indices: indices.with(4, 0.5) }, /indices\[4\]/],
    [
      {
        positions,
        indices: [
          [0, 1, 2],
          [0, 1, 9],
        ],
      },
      /indices\[1\]\[2\]/,
    ],
    [{ positions, indices: [[0, 1, 2, 3]] }, /indices\[0\].*split/],
    [{ positions, indices: [0, 1] }, /indices.length/],
    [{ positions, indices: [] }, /at least one triangle/],
    [{ positions, indices: new Array(2e8) }, /triangles are too many/, 'LIMIT_EXCEEDED'],
    [{ positions, indices, stride: 2 }, /stride/],
    [{ positions, indices, offset: -1 }, /offset/],
    [{ positions, indices, offset: 24 }, /offset 24/],
    [{ ...cube, stride: 6 }, /flat/],
    [{ positions, indices, solid: 1 }, /solid/],
  ])('says where its input is wrong, case %#', (options, message, code = 'INVALID_ARGUMENT') => {
    expectError(() => triangleMesh(options as never), code, message);
  });
});
