import { concavePolygon } from '@carom/concave/2d';
import { createContact, createPose, distance } from '@carom/queries/2d';
import { circle } from '@carom/shapes/2d';
import { AMBER, CORAL, VIOLET, WHITE } from '../palette.js';
import type { Exhibit } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { Figure, grab } from './figure.js';

const CASTLE = [-4, -4, 4, -4, 4, 4, 2.4, 4, 2.4, 2.2, 1, 2.2, 0, 3.8, -1, 2.2, -2.4, 2.2, -2.4, 4, -4, 4];
const GATE = [-2, -3, 2, -3, 2, -0.5, 0, 1, -2, -0.5];

/** An outline with a hole, cut into convex parts, and a ball that measures its distance. */
export function createOutline(panel: Panel): Exhibit {
  const castle = new Figure(
    concavePolygon({ points: CASTLE, holes: [GATE] }),
    createPose([5.8, 3.4]),
    VIOLET,
  );
  const ball = new Figure(circle({ radius: 0.7 }), createPose([5.8, 1.9]), AMBER);
  const found = createContact();

  panel.heading('Concave outline');
  panel.note('The inner lines are its convex parts. The white line is the ball’s gap, or its depth.');
  const showDistance = panel.readout('Signed distance', WHITE);

  return {
    update(): void {
      showDistance(distance(found, ball.shape, ball.pose, castle.shape, castle.pose).toFixed(3));
      ball.color = found.distance < 0 ? CORAL : AMBER;
    },
    grab: (ray) => grab(ball, ray, 0.8),
    draw(sketch): void {
      castle.draw(sketch);
      ball.draw(sketch, 0.8);
      sketch.overlay.line(found.pointA, found.pointB, WHITE, 2.5);
      for (const point of [found.pointA, found.pointB]) sketch.overlay.dot(point, 0.11, WHITE);
      sketch.captions.push({ text: 'An outline with a hole', at: [5.8, 9] });
    },
  };
}
