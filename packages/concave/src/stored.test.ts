import { expectClose } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createAabb, createPose } from '@carom/core';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { castAt } from '../test/meshes.js';
import { deserializeMesh } from './3d/index.js';

const read = (name: string) =>
  readFileSync(new URL(`../../../test/fixtures/stored/${name}`, import.meta.url));

describe.each(BOTH_DIMENSIONS)('stored $dimension D JSON', (packages) => {
  const { dimension, concave, core } = packages as (typeof BOTH_DIMENSIONS)[0];
  const samples = read(`shapes-${dimension}d.jsonl`)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it.each(samples)('of a $shape.type opens, and is written back the same', ({ shape: record, bounds }) => {
    const shape = concave.shapeFromJSON(record);
    const expected = bounds.map((x: number | null, i: number) => x ?? (i < dimension ? -Infinity : Infinity));
    expectClose(shape.bounds(core.createAabb(), core.createPose()), expected);
    expect(JSON.parse(JSON.stringify(shape))).toEqual(record);
  });
});

it.each([
  { file: 'solid-box-v1.mesh', half: [1, 2, 3], solid: true },
  { file: 'box-surface-v1.mesh', half: [0.1, 0.2, 0.3], solid: false },
])('the stored mesh $file opens', ({ file, half, solid }) => {
  const mesh = deserializeMesh(read(file));
  expect(mesh).toMatchObject({ partCount: 12, solid });
  expect([...mesh.bounds(createAabb(), createPose())]).toEqual([...half.map((x) => -x), ...half]);
  expect(castAt(mesh, [0.05, 0, 0], [0, 1, 0])).toEqual({ time: half[1], part: 7, normal: [0, -1, 0] });
});
