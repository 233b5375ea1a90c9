import { resized, teapot } from '@carom/model-loader/samples';
import * as shapes from '@carom/shapes';

const times = (size: number, numbers: number[]): number[] => numbers.map((x) => size * x);
const WEDGE = [-0.7, 0.7].flatMap((z) => [-1, -0.7, z, 1, -0.7, z, -0.6, 0.9, z]);

/** Each is about two units across at size 1. */
const MAKERS = {
  Box: (size) => shapes.box({ halfExtents: times(size, [1, 0.7, 0.8]) }),
  Sphere: (size) => shapes.sphere({ radius: 0.9 * size }),
  Capsule: (size) => shapes.capsule({ radius: 0.5 * size, halfHeight: 0.7 * size }),
  Cylinder: (size) => shapes.cylinder({ radius: 0.8 * size, halfHeight: 0.9 * size }),
  Cone: (size) => shapes.cone({ radius: 0.8 * size, halfHeight: 0.9 * size }),
  Ellipsoid: (size) => shapes.ellipsoid({ radii: times(size, [1.2, 0.6, 0.8]) }),
  Wedge: (size) => shapes.hull({ points: times(size, WEDGE) }),
  'Rounded box': (size) =>
    shapes.rounded({ shape: shapes.box({ halfExtents: times(size, [0.7, 0.4, 0.5]) }), radius: 0.3 * size }),
  Triangle: (size) => shapes.triangle({ points: times(size, [-1, -0.7, 0, 1.1, -0.6, 0, 0, 1.1, 0]) }),
  'Teapot hull': (size) => shapes.hull({ points: resized(teapot, 2.6 * size).positions }),
} satisfies Record<string, (size: number) => shapes.ConvexShape>;

export type ShapeName = keyof typeof MAKERS;

export const SHAPE_NAMES = Object.keys(MAKERS) as ShapeName[];

/** In percent. */
export const SIZES = [25, 50, 75, 100, 125, 150, 200, 250, 300];

const made = new Map<string, shapes.ConvexShape>();

export function shapeOf(name: ShapeName, size: number): shapes.ConvexShape {
  const key = `${name} ${size}`;
  const shape = made.get(key) ?? MAKERS[name](size / 100);
  made.set(key, shape);
  return shape;
}
