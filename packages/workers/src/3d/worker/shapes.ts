// The shapes that a worker holds, by the ids that the calling thread's ledger gives them.
import { type PackedShape, unpackShape } from '@carom/concave/internal/3d';
import type { Shape } from '@carom/core';

export interface Delivery {
  readonly id: number;
  readonly packed: PackedShape;
}

const shapes = /* @__PURE__ */ new Map<number, Shape>();

export function shapeOf(id: number): Shape {
  return shapes.get(id) as Shape;
}

/** Each comes after those that it holds. */
export function receiveShapes(deliveries: readonly Delivery[]): void {
  for (const { id, packed } of deliveries) shapes.set(id, unpackShape(packed, shapeOf));
}

export function forgetShape(id: number): void {
  shapes.delete(id);
}
