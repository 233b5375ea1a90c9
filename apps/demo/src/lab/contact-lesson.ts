import { createContact, createManifold } from '@carom/core';
import { distance, manifold } from '@carom/narrow-phase-gjk-epa';
import { AMBER, CORAL, faded, WHITE } from '../palette.js';
import { addScaled, show } from '../vectors.js';
import { drawPair, drawShadows, withShadows } from './drawing.js';
import { ballAround, outlineOf } from './framing.js';
import type { Lesson } from './lesson.js';
import { argumentsOf, type Pair, scaled } from './specimen.js';

/** Points this near are shown as part of the manifold, as a physics engine would keep them. */
const SPECULATIVE = { maxDistance: 0.05 };

function verdictOf(gap: number): string {
  if (gap === 0) return 'The shapes just touch';
  return gap > 0 ? `The shapes are ${gap.toFixed(2)} apart` : `The shapes overlap by ${(-gap).toFixed(2)}`;
}

/** The answers for a pair, drawn on the shapes themselves. */
export function contactLesson(pair: Pair, showsAxis: boolean): Lesson {
  const contact = createContact();
  const gap = distance(contact, ...argumentsOf(pair));
  const { pointA, pointB, normal } = contact;
  const patch = createManifold();
  const count = manifold(patch, ...argumentsOf(pair), SPECULATIVE) ? patch.count : 0;
  const points = patch.points
    .slice(0, count)
    .map((point) => scaled(addScaled(point.pointA, point.pointB, 1), 0.5));
  const ball = ballAround(outlineOf(pair));

  return {
    stepCount: 0,
    balls: [withShadows(ball)],
    chart: [],

    tell: () => ({
      title: verdictOf(gap),
      text: `The white line is the shortest ${gap > 0 ? 'way between them' : 'push that parts them'}. Step through either method to see it found.`,
      figures: [
        { label: 'Normal', text: show(normal), color: AMBER },
        { label: 'Witness on A', text: show(pointA), color: WHITE },
        { label: 'Witness on B', text: show(pointB), color: WHITE },
        { label: 'Manifold points', text: String(count), color: CORAL },
      ],
    }),

    draw(sketch, _, camera): void {
      const { overlay } = sketch;
      drawPair(sketch, pair);
      overlay.line(pointA, pointB, WHITE, 3);
      for (const point of [pointA, pointB]) overlay.dot(point, 0.022 * ball.radius, WHITE);
      points.forEach((point, i) => {
        overlay.dot(point, 0.03 * ball.radius, CORAL);
        for (const other of points.slice(0, i)) overlay.line(point, other, faded(CORAL, 0.7));
      });
      if (showsAxis) drawShadows(sketch, pair, [...normal], ball, camera);
    },
  };
}
