import { triangleMesh, type TriangleMesh } from '@carom/concave';
import { CaromError, type ConvexShape, type Shape } from '@carom/core';
import { checkBoolean, checkKeys, invalid } from '@carom/math/internal';
import { hull } from '@carom/shapes';
import type { BufferGeometry } from 'three';
import { drawnRanges, readPositions, readTriangles } from './triangles.js';

/** What triangles become: a two-sided surface, a surface with all that it encloses, or their convex hull. */
export type ShapeType = 'mesh' | 'solid' | 'hull';

/** What {@link shapeFromGeometry} takes. */
export interface ShapeOptions {
  /** The kind of shape; `'mesh'` by default. */
  readonly type?: ShapeType | undefined;
  /**
   * Whether a geometry that has groups gives only the triangles in them, as it does under an array of materials;
   * true by default. A single material draws them all.
   */
  readonly groups?: boolean | undefined;
}

const KEYS = ['type', 'groups'] as const;

/** Makes the convex hull of the triangles that a geometry draws. */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  options: ShapeOptions & { type: 'hull' },
): ConvexShape;
/**
 * Makes a shape of the triangles that a geometry draws, in its own frame and without morphs or bones. It is a copy,
 * which later changes to the geometry leave alone. A `part` counts those triangles in order, so it is three's
 * `faceIndex` if all are drawn.
 *
 * @example
 * ```ts
 * import { shapeFromGeometry } from '@carom/three';
 * import { BoxGeometry } from 'three';
 *
 * console.log(shapeFromGeometry(new BoxGeometry(), { type: 'solid' }).partCount); // 12
 * ```
 */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  options?: ShapeOptions & { type?: 'mesh' | 'solid' | undefined },
): TriangleMesh;
/** Makes a shape of any type from the triangles that a geometry draws. */
export function shapeFromGeometry(geometry: BufferGeometry, options?: ShapeOptions): Shape;
export function shapeFromGeometry(geometry: BufferGeometry, options: ShapeOptions = {}): Shape {
  if (geometry?.isBufferGeometry !== true) {
    throw invalid('geometry', 'a BufferGeometry, such as mesh.geometry', geometry?.type ?? geometry);
  }
  checkKeys(options, KEYS, 'options');
  const type = checkType(options.type);
  const { groups = true } = options;
  const usesGroups = checkBoolean(groups, 'options.groups') && geometry.groups.length > 0;
  const { vertices, indices } = readTriangles(
    geometry,
    drawnRanges(geometry, usesGroups ? geometry.groups : undefined),
  );
  if (indices.length === 0) {
    const hint = 'Check its position attribute, index, groups and drawRange.';
    throw new CaromError('INVALID_ARGUMENT', `geometry draws no triangles. ${hint}`);
  }
  const positions = new Float64Array(3 * vertices.length);
  readPositions(positions, geometry, vertices);
  return rigidShape(type, positions, indices);
}

export function checkType(type: unknown = 'mesh'): ShapeType {
  if (type === 'mesh' || type === 'solid' || type === 'hull') return type;
  throw invalid('options.type', '"mesh", "solid" or "hull"', type);
}

export function rigidShape(type: ShapeType, positions: Float64Array, indices: Uint32Array): Shape {
  return type === 'hull'
    ? hull({ points: positions })
    : triangleMesh({ positions, indices, solid: type === 'solid' });
}
