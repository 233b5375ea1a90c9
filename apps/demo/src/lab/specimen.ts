import { createPose, type Pose } from '@carom/core';
import { resized, teapot } from '@carom/model-loader/samples';
import * as shapes from '@carom/shapes';
import { quat, vec3 } from 'gl-matrix';
import type { Ray } from '../gl/camera.js';
import { convexGeometry, type Geometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { type Color, faded } from '../palette.js';
import type { Drag } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { addScaled, cross, dot, subtract, toWorld } from '../vectors.js';

const round = { radius: 0.8, halfHeight: 0.9 };
const SHAPES = {
  Box: shapes.box({ halfExtents: [1, 0.7, 0.8] }),
  Sphere: shapes.sphere({ radius: 0.9 }),
  Capsule: shapes.capsule({ radius: 0.5, halfHeight: 0.7 }),
  Cylinder: shapes.cylinder(round),
  Cone: shapes.cone(round),
  Ellipsoid: shapes.ellipsoid({ radii: [1.2, 0.6, 0.8] }),
  Wedge: shapes.hull({ points: [-0.7, 0.7].flatMap((z) => [-1, -0.7, z, 1, -0.7, z, -0.6, 0.9, z]) }),
  'Rounded box': shapes.rounded({ shape: shapes.box({ halfExtents: [0.7, 0.4, 0.5] }), radius: 0.3 }),
  Triangle: shapes.triangle({ points: [-1, -0.7, 0, 1.1, -0.6, 0, 0, 1.1, 0] }),
  'Teapot hull': shapes.hull({ points: resized(teapot, 2.6).positions }),
};

const geometries = new Map<shapes.ConvexShape, Geometry>();

/** One of the two shapes on the bench. */
export class Specimen {
  readonly pose: Pose = createPose();
  readonly color: Color;
  private readonly chosen: () => shapes.ConvexShape;

  constructor(panel: Panel, label: string, first: keyof typeof SHAPES, color: Color, onChange: () => void) {
    this.chosen = panel.select(label, SHAPES, onChange, first);
    this.color = color;
  }

  get shape(): shapes.ConvexShape {
    return this.chosen();
  }

  place(position: number[], degrees: [number, number, number]): void {
    this.pose.position.set(position);
    quat.fromEuler(this.pose.rotation, ...degrees);
  }

  /** Makes the point that a ray has hit follow the pointer, by moving the shape or by turning it. */
  dragFrom(point: number[], { direction: facing }: Ray, isTurning: (event: PointerEvent) => boolean): Drag {
    const { position, rotation } = this.pose;
    let held = point;
    return ({ origin, direction }, event) => {
      const next = addScaled(origin, direction, dot(subtract(held, origin), facing) / dot(direction, facing));
      const move = subtract(next, held);
      held = next;
      if (!isTurning(event)) position.set(addScaled(position, move, 1));
      else {
        const turn = quat.setAxisAngle([], vec3.normalize([], cross(move, facing)), Math.hypot(...move));
        quat.normalize(rotation, quat.multiply(rotation, turn, rotation));
      }
    };
  }

  draw({ glass }: Sketch): void {
    const { shape, pose, color } = this;
    const geometry = geometries.get(shape) ?? convexGeometry(shape, 48);
    geometries.set(shape, geometry);
    glass.solid(geometry, pose, faded(color, 0.5));
    for (const [tail, head] of geometry.edges)
      glass.line(toWorld(tail, pose), toWorld(head, pose), faded(color, 0.8));
  }
}
