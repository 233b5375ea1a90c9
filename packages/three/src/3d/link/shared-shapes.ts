import type { BufferGeometry } from 'three';
import { LiveShape } from '../geometry/live-shape.js';
import type { ShapeType } from '../geometry/shape-from-geometry.js';
import type { Range } from '../geometry/triangles.js';

/** A geometry offers this many of its shapes for sharing, so that a draw range that keeps moving leaks none. */
const MAX_SHAPES = 16;

/** One shape, and so one tree, for all the meshes that draw the same triangles of a geometry. */
export class SharedShapes {
  private readonly byGeometry = new WeakMap<BufferGeometry, Map<string, LiveShape>>();

  get(geometry: BufferGeometry, type: ShapeType, ranges: readonly Range[]): LiveShape {
    const shapes = this.byGeometry.get(geometry) ?? new Map<string, LiveShape>();
    const key = `${type} ${ranges.join()}`;
    let shape = shapes.get(key);
    if (shape === undefined) {
      if (shapes.size === MAX_SHAPES) shapes.clear();
      this.byGeometry.set(geometry, shapes.set(key, (shape = new LiveShape(type, ranges))));
    }
    return shape;
  }
}
