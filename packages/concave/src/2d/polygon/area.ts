import type { Part } from '@carom/core';
import { type ConvexShape, createPose } from '@carom/core/2d';
import { copyRange } from '@carom/core/internal';
import { hull } from '@carom/shapes/2d';
import { moveToOrigin } from '../../composite/composite.js';
import { TreeComposite } from '../../composite/tree-composite.js';
import type { ShapeGeometry } from '../../measure/types.js';
import { SPACE } from '../composite/space.js';
import type { Rings } from './arrangement.js';
import type { Decomposition } from './convex-parts.js';

/** What some rings enclose, as convex polygons in a tree: a `concavePolygon` or a `region`. It may have none. */
export abstract class Area extends TreeComposite<2> {
  readonly outline: ShapeGeometry;
  protected readonly rings: Rings;
  private readonly parts: ConvexShape[];
  private readonly boxes: Float64Array;

  constructor(rings: Rings, { parts, outline }: Decomposition) {
    super(SPACE, parts.length, 1);
    this.rings = rings;
    this.outline = outline;
    this.parts = parts.map((points) => hull({ points }));
    this.boxes = new Float64Array(4 * parts.length);
    const box = new Float64Array(4);
    const origin = createPose();
    this.parts.forEach((part, index) => this.boxes.set(part.bounds(box, origin), 4 * index));
    this.buildTree();
  }

  protected writePart(out: Part<2>, index: number): void {
    out.shape = this.parts[index];
    moveToOrigin(out);
  }

  protected writePartBox(out: Float64Array, at: number, index: number): void {
    copyRange(out, at, this.boxes, 4 * index, 4);
  }
}
