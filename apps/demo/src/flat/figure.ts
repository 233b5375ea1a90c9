import { toGeometry } from '@carom/concave/2d';
import {
  type CompositeShape,
  type ConvexShape,
  createIdList,
  createPart,
  type Pose,
  type ReadonlyPose,
  type Shape,
} from '@carom/core/2d';
import { createPose, intersects } from '@carom/queries/2d';
import { circle } from '@carom/shapes/2d';
import type { Ray } from '../gl/camera.js';
import { fan, type Geometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { type Color, faded } from '../palette.js';
import type { Drag } from '../scene.js';
import { addScaled, chunks, subtract, type Vector } from '../vectors.js';

const ROUND_CORNERS = 48;

export function place(point: Vector, { position, rotation: [cos, sin] }: ReadonlyPose): number[] {
  return addScaled([cos * point[0] - sin * point[1], sin * point[0] + cos * point[1]], position, 1);
}

function outlineOf(shape: ConvexShape): number[][] {
  return chunks(toGeometry(shape, { detail: ROUND_CORNERS }).positions, 2);
}

/** The outline of each convex part that is shown. */
function outlinesOf(shape: Shape, isShown: (part: number) => boolean): number[][][] {
  if (shape.kind === 'convex') return [outlineOf(shape as ConvexShape)];
  const composite = shape as CompositeShape;
  const part = createPart();
  const parts = composite.queryParts(createIdList(), [-Infinity, -Infinity, Infinity, Infinity]);
  return [...parts].filter(isShown).map((index) => {
    composite.loadPart(part, index);
    return outlineOf(part.shape).map((point) => place(point, part.pose));
  });
}

/** The point of the plane that a ray from the flat camera goes through. */
export const pointOf = ({ origin }: Ray): number[] => origin.slice(0, 2);

/** Drags a shape that lies within `reach` of the pointer. A finger needs some to take hold of a small one. */
export function grab(
  { shape, pose }: { shape: Shape; pose: Pose },
  ray: Ray,
  reach = 0.01,
): Drag | undefined {
  if (!intersects(circle({ radius: reach }), createPose(pointOf(ray)), shape, pose)) return undefined;
  const offset = subtract(pointOf(ray), pose.position);
  return (next) => pose.position.set(subtract(pointOf(next), offset));
}

/** A 2D shape, drawn wherever its pose is now. */
export class Figure {
  readonly shape: Shape;
  readonly pose: Pose;
  color: Color;
  private readonly geometry: Geometry;

  constructor(shape: Shape, pose: Pose, color: Color, isShown = (_part: number): boolean => true) {
    this.shape = shape;
    this.pose = pose;
    this.color = color;
    const outlines = outlinesOf(shape, isShown);
    this.geometry = {
      vertices: Float32Array.from(outlines.flatMap(fan).flatMap((corner) => [...corner, 0, 0, 0, 1])),
      edges: outlines.flatMap((outline) =>
        outline.map((corner, i) => [corner, outline[(i + 1) % outline.length]]),
      ),
    };
  }

  draw({ glass }: Sketch, opacity = 0.45): void {
    const { geometry, pose, color } = this;
    glass.solid(geometry, pose, faded(color, opacity));
    for (const [tail, head] of geometry.edges) glass.line(place(tail, pose), place(head, pose), color);
  }
}
