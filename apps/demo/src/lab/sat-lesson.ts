import { cylinder, hull } from '@carom/shapes';
import { convexGeometry, type Geometry } from '../gl/geometry.js';
import { AT_ORIGIN } from '../gl/sketch.js';
import { AMBER, CORAL, faded, SLATE, WHITE } from '../palette.js';
import { showCount } from '../ui/panel.js';
import { addScaled, dot, show } from '../vectors.js';
import { along, drawArrow, drawPair, drawShadows, PAIR_COLORS, withShadows } from './drawing.js';
import { ballAround, outlineOf } from './framing.js';
import type { Figure, Lesson } from './lesson.js';
import { type SatStep, satSteps, type Source } from './sat-steps.js';
import type { Pair } from './specimen.js';

const DISC = convexGeometry(cylinder({ radius: 1, halfHeight: 0.001 }), 48);

const ORIGINS: Record<Source, string> = {
  'a face of A': 'It is the normal of the amber face.',
  'a face of B': 'It is the normal of the amber face.',
  'an edge of each': 'It is square to both amber edges.',
  'the nearest points': 'Faces and edges only bound a distance, so the last axis joins the nearest points.',
};

function figuresOf({ direction, shadows, gap }: SatStep, best: SatStep): Figure[] {
  return [
    { label: 'Axis', text: show(direction), color: AMBER },
    ...shadows.map((ends, i) => ({
      label: `Shadow of ${'AB'[i]}`,
      text: show(ends).replace(', ', ' to '),
      color: PAIR_COLORS[i],
    })),
    { label: 'Gap on this axis', text: gap.toFixed(4), color: gap > 0 ? WHITE : CORAL },
    { label: 'Best axis so far', text: show(best.direction), color: WHITE },
    { label: 'Best gap so far', text: best.gap.toFixed(4), color: WHITE },
  ];
}

function refusal(pair: Pair): Lesson {
  const curved = ['A', 'B'].filter((_, i) => !pair[i].shape.polytope);
  const text = `${curved.join(' and ')} ${curved.length > 1 ? 'are' : 'is'} curved, so no list of faces and edges holds every axis. GJK and EPA take any convex pair.`;
  return {
    stepCount: 0,
    balls: [withShadows(ballAround(outlineOf(pair)))],
    chart: [],
    tell: () => ({ title: 'SAT does not take this pair', text, figures: [] }),
    draw: (sketch) => drawPair(sketch, pair),
  };
}

/** Each axis in turn, and then the best one again. */
export function satLesson(pair: Pair): Lesson {
  const axes = satSteps(pair);
  if (axes.length === 0) return refusal(pair);
  const steps = [...axes, axes[axes[axes.length - 1].best]];
  const ball = ballAround(outlineOf(pair));
  const fills = new Map<SatStep, Geometry>();

  function narrate(index: number): { title: string; text: string } {
    const { source, gap, best } = steps[index];
    if (index === axes.length) {
      const verdict =
        gap > 0
          ? 'Its gap is the widest, and is the distance between the shapes.'
          : 'No axis shows a gap, so the shapes touch. The least overlap is their depth.';
      return { title: `The answer: axis ${showCount(best + 1)}, from ${source}`, text: verdict };
    }
    const finding = gap > 0 ? 'The shadows are apart, so the shapes are too.' : 'The shadows overlap.';
    return {
      title: `Axis ${showCount(index + 1)} of ${showCount(axes.length)}, from ${source}`,
      text: `${ORIGINS[source]} ${finding} ${best === index ? 'This is the best so far.' : `Axis ${showCount(best + 1)} is still the best.`}`,
    };
  }

  return {
    stepCount: steps.length,
    balls: [withShadows(ball)],
    chart: [
      { values: steps.map(({ gap }) => gap), color: SLATE, style: 'bars' },
      { values: steps.map(({ best }) => steps[best].gap), color: WHITE, style: 'line' },
    ],

    tell: (index) => ({ ...narrate(index), figures: figuresOf(steps[index], steps[steps[index].best]) }),

    draw(sketch, index, camera): void {
      const { glass, overlay, captions } = sketch;
      const { centre, radius } = ball;
      const step = steps[index];
      const { direction, features, shadows, gap } = step;
      drawPair(sketch, pair);
      drawShadows(sketch, pair, direction, ball, camera);
      for (const corners of features) {
        corners.forEach((corner, i) => overlay.line(corner, corners[(i + 1) % corners.length], AMBER, 3));
        if (corners.length < 3) continue;
        const fill = fills.get(step) ?? convexGeometry(hull({ points: corners }));
        fills.set(step, fill);
        glass.solid(fill, AT_ORIGIN, faded(AMBER, 0.3));
      }
      if (gap > 0) {
        const between = addScaled(centre, direction, shadows[0][1] + gap / 2 - dot(centre, direction));
        glass.solid(DISC, along(between, direction), faded(WHITE, 0.1), 0.7 * radius);
      }
      const best = steps[step.best].direction;
      drawArrow(overlay, addScaled(centre, best, 0.75 * radius), best, 0.45 * radius, WHITE, 0.12 * radius);
      captions.push({
        text: 'best',
        at: addScaled(addScaled(centre, best, 1.3 * radius), camera.up, 0.06 * radius),
      });
    },
  };
}
