import { describe, it } from 'vitest';
import { expectClose, expectError } from '#test/expect';
import { compound } from '@carom/concave';
import * as flat from './2d/index.js';
import {
  box,
  centroid,
  cone,
  convex,
  createPose,
  halfSpace,
  hull,
  rounded,
  segment,
  sphere,
  transformed,
} from './3d/index.js';

const { PI } = Math;

describe('centroid', () => {
  it('weighs by area and volume, not by corners', () => {
    expectClose(flat.centroid([0, 0], [0, 0, 3, 0, 3, 3, 0, 6]), [4 / 3, 7 / 3]);
    const pyramid = hull({ points: [0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2, 1, 8, 1] });
    expectClose(centroid([0, 0, 0], pyramid), [1, 2, 1]);
  });

  it('falls back on area, length and place for shapes with no volume', () => {
    expectClose(centroid([0, 0, 0], [0, 0, 1, 3, 0, 1, 3, 3, 1, 0, 6, 1]), [4 / 3, 7 / 3, 1]);
    expectClose(centroid([0, 0, 0], segment({ points: [0, 0, 0, 2, 4, 6] })), [1, 2, 3]);
    expectClose(flat.centroid([0, 0], [5, 6]), [5, 6]);
  });

  it('counts the rounding', () => {
    // The 3-4-5 triangle, a strip along each side, and a sector at each corner.
    const triangle = flat.rounded({ shape: flat.polygon({ points: [0, 0, 4, 0, 0, 3] }), radius: 1 });
    const sector = (PI - Math.atan2(3, 4)) / 2;
    expectClose(
      flat.centroid([0, 0], triangle)[0],
      (6 * (4 / 3) + 4 * 2 + 5 * 2 + sector * 4) / (6 + 12 + PI),
    );

    const soft = rounded({ shape: hull({ points: [0, 0, 0, 4, 0, 0, 0, 3, 0, 0, 0, 2] }), radius: 1 });
    const sampled = convex({
      support(out, direction) {
        soft.support(out, direction);
        direction.forEach((x, axis) => (out[axis] += x / Math.hypot(...direction)));
      },
    });
    expectClose(centroid([0, 0, 0], soft), centroid([0, 0, 0], sampled), 2e-3);
  });

  it('follows a cone through a map', () => {
    const matrix = [1, 0, 0, 0, 1, 2, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1];
    expectClose(
      centroid([0, 0, 0], transformed({ shape: cone({ radius: 1, halfHeight: 2 }), matrix })),
      [-1, -2, 7],
    );
  });

  it('weighs the parts of a composite', () => {
    const children = [
      { shape: box({ halfExtents: [1, 1, 1] }) },
      { shape: sphere({ radius: 1 }), pose: createPose([5, 0, 0]) },
    ];
    expectClose(centroid([0, 0, 0], compound({ children })), [(5 * (4 / 3) * PI) / (8 + (4 / 3) * PI), 0, 0]);
  });

  it('refuses a half-space, the other dimension, and a wrong out', () => {
    expectError(() => centroid([0, 0, 0], halfSpace({ normal: [0, 1, 0] })), 'INVALID_ARGUMENT', /bounded/);
    expectError(() => centroid([0, 0, 0], flat.point() as never), 'DIMENSION_MISMATCH');
    expectError(() => centroid([0, 0], sphere({ radius: 1 })), 'INVALID_ARGUMENT', /out/);
  });
});
