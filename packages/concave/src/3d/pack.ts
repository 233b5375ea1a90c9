// A built-in shape as data that structured cloning carries to another thread. That is its JSON, but a mesh keeps its
// tree, and a wrapper names the shapes within it by number. Unlike JSON, it is not for storing.
import type { Shape } from '@carom/core';
import { invalid } from '@carom/math/internal';
import { NestedCompound } from '../compound/nested.js';
import { Transformed } from '../transformed/transformed.js';
import { compound, type CompoundChild } from './compound/compound.js';
import { shapeFromJSON } from './json.js';
import type { BuiltMesh } from './mesh/build.js';
import { Mesh, MeshShape } from './mesh/mesh.js';
import { transformed } from './transformed/transformed.js';

export type PackedShape =
  | { readonly type: 'mesh'; readonly built: BuiltMesh }
  | { readonly type: 'transformed'; readonly id: number; readonly matrix: number[] }
  | { readonly type: 'compound'; readonly children: { id: number; pose: CompoundChild['pose'] }[] }
  | { readonly type: 'json'; readonly record: unknown };

/** A mesh's arrays are its own, not copies. */
export function packShape(shape: Shape, idOf: (inner: Shape) => number): PackedShape {
  if (shape instanceof MeshShape) return { type: 'mesh', built: shape.built };
  if (shape instanceof Transformed)
    return { type: 'transformed', id: idOf(shape.inner), matrix: shape.matrix };
  if (shape instanceof NestedCompound) {
    const { top } = shape;
    return {
      type: 'compound',
      children: top.shapes.map((child, i) => ({ id: idOf(child), pose: top.poseOf(i) })),
    };
  }
  if ('toJSON' in shape && typeof shape.toJSON === 'function')
    return { type: 'json', record: shape.toJSON() };
  throw invalid('shape', 'built in, since functions cannot be sent to a worker', shape.type);
}

/** A mesh that could deform comes out rigid. */
export function unpackShape(packed: PackedShape, shapeOf: (id: number) => Shape): Shape {
  switch (packed.type) {
    case 'mesh':
      return new Mesh(packed.built);
    case 'transformed':
      return transformed({ shape: shapeOf(packed.id), matrix: packed.matrix });
    case 'compound':
      return compound({
        children: packed.children.map(({ id, pose }) => ({ shape: shapeOf(id), pose }) as CompoundChild),
      });
    case 'json':
      return shapeFromJSON(packed.record);
  }
}
