import { circleCover, concavePolygon, createPose } from '@carom/concave/2d';
import { fitCircle } from '@carom/shapes/2d';
import { AMBER, SLATE, TEAL } from '../palette.js';
import type { Exhibit } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { addScaled } from '../vectors.js';
import { Figure } from './figure.js';

const BOLT = [0.9, 2.9, -1.4, -0.4, -0.2, -0.4, -0.9, -2.9, 1.4, 0.7, 0.2, 0.7];
const [LEFT, RIGHT] = [
  [-3.4, -6.4],
  [3.4, -6.4],
];

/** One shape in its smallest circle, and again under a cover of circles. */
export function createCovers(panel: Panel): Exhibit {
  const bolts = [LEFT, RIGHT].map(
    (at) => new Figure(concavePolygon({ points: BOLT }), createPose(at), SLATE),
  );
  const fit = fitCircle(BOLT);
  const bound = new Figure(fit.shape, createPose(addScaled(LEFT, fit.pose.position, 1)), AMBER);
  const makeCover = (): Figure =>
    new Figure(circleCover({ points: BOLT, count: count.value }), createPose(RIGHT), TEAL);

  panel.heading('Bounding circles');
  panel.note('A cover holds all of the shape, and far less empty space than one circle.');
  const count = panel.slider(
    'Circles in cover',
    [1, 2, 3, 4, 6, 8, 12, 16, 24, 32],
    6,
    () => (cover = makeCover()),
  );
  let cover = makeCover();

  return {
    draw(sketch): void {
      for (const bolt of bolts) bolt.draw(sketch, 0.9);
      for (const circles of [bound, cover]) circles.draw(sketch, 0.12);
      sketch.captions.push({ text: 'One circle, or a cover of many', at: [0, -2.3] });
    },
  };
}
