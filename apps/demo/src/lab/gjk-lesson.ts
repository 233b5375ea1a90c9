import { hull, sphere } from '@carom/shapes';
import { convexGeometry, type Geometry } from '../gl/geometry.js';
import { AT_ORIGIN } from '../gl/sketch.js';
import { AMBER, CORAL, faded, SLATE, WHITE } from '../palette.js';
import { showCount } from '../ui/panel.js';
import { addScaled, dot, subtract } from '../vectors.js';
import { drawArrow, drawPair } from './drawing.js';
import { ballAround, outlineOf, spreadDirections } from './framing.js';
import { type GjkStep, gjkSteps } from './gjk-steps.js';
import type { Lesson } from './lesson.js';
import { coreSupport, cornersOf, type Pair, scaled } from './specimen.js';

/** A difference that is curved, or has more corners than these, is drawn from its supports along them. */
const DIRECTIONS = spreadDirections(800);
/** A curved difference has too many edges to outline. */
const MAX_OUTLINED_EDGES = 150;
const BALL = convexGeometry(sphere({ radius: 1 }), 32);
const SIMPLICES = ['a point', 'a segment', 'a triangle', 'a tetrahedron'];

const geometryOf = (points: number[][]): Geometry => convexGeometry(hull({ points }));

const supportOfDifference = ([a, b]: Pair, direction: number[]): number[] =>
  subtract(coreSupport(a, direction), coreSupport(b, scaled(direction, -1)));

function cornersOfDifference(pair: Pair): number[][] {
  const [ofA, ofB] = pair.map(cornersOf);
  const count = ofA.length * ofB.length;
  return count > 0 && count <= DIRECTIONS.length
    ? ofA.flatMap((a) => ofB.map((b) => subtract(a, b)))
    : DIRECTIONS.map((direction) => supportOfDifference(pair, direction));
}

function narrate(steps: GjkStep[], index: number, radii: number): { title: string; text: string } {
  const { algorithm, searches, points, atMost } = steps[index];
  const held =
    algorithm === 'GJK' ? SIMPLICES[points.length - 1] : `a polytope of ${showCount(points.length)} points`;
  const title = `${algorithm} holds ${held}`;
  if (index === steps.length - 1) {
    const ending =
      searches > 1 ? `It took ${showCount(searches)} more searches.` : 'The two bounds have met.';
    const way = atMost + radii > 0 ? 'way from the origin to A − B' : 'way out of A − B';
    const rounding =
      radii > 0 ? ' The ball about the origin is the shapes’ rounding, which is taken off.' : '';
    return {
      title: `The answer: ${title}`,
      text: `${ending} The white line is the shortest ${way}.${rounding}`,
    };
  }
  if (index === 0) {
    const text = `A − B is every point of A less every point of B, so it holds the origin if they overlap. The farthest points a and b, in opposite directions, give a point of it.`;
    return { title, text };
  }
  if (algorithm === 'EPA')
    return {
      title,
      text: 'EPA pushes out the face that is nearest the origin, to find the shortest way out of A − B.',
    };
  if (steps[index + 1].algorithm === 'EPA')
    return {
      title,
      text: 'That holds the origin, so the shapes overlap. EPA takes over, to find how deeply.',
    };
  return {
    title,
    text: 'GJK searches toward the origin, adds a − b, and keeps only the points that it needs to come nearest.',
  };
}

/** The shapes with each step's two supports, beside the Minkowski difference of their cores and the search in it. */
export function gjkLesson(pair: Pair): Lesson {
  const [a, b] = pair;
  const steps = gjkSteps(pair);
  const radii = a.shape.radius + b.shape.radius;
  const outline = outlineOf(pair);
  const size = ballAround(outline).radius;
  const [arrow, arrowhead, spot] = [0.35, 0.13, 0.04].map((share) => share * size);
  const corners = cornersOfDifference(pair);
  const tips = steps.flatMap(({ supports, direction }) =>
    supports.map((point, i) => addScaled(point, direction, (1 - 2 * i) * arrow)),
  );
  const aboutOrigin = DIRECTIONS.map((direction) => scaled(direction, Math.max(radii, arrow)));
  const balls = [ballAround([...outline, ...tips]), ballAround([...corners, ...aboutOrigin])];
  // A drag makes more lessons than are drawn, so the geometry waits until it is needed.
  let difference: Geometry | undefined;
  let held: { step: GjkStep; geometry: Geometry } | undefined;

  return {
    stepCount: steps.length,
    balls,
    chart: [
      { values: steps.map(({ atMost }) => atMost), color: WHITE, style: 'line' },
      { values: steps.map(({ atLeast }) => atLeast), color: CORAL, style: 'line' },
    ],

    tell: (index) => ({
      ...narrate(steps, index, radii),
      figures: [
        { label: 'Distance at most', text: steps[index].atMost.toFixed(4), color: WHITE },
        { label: 'Distance at least', text: steps[index].atLeast.toFixed(4), color: CORAL },
      ],
    }),

    draw(sketch, index, { shifts: [, origin], up }): void {
      const { glass, overlay, captions } = sketch;
      const step = steps[index];
      const label = (text: string, point: number[], side: number): number =>
        captions.push({ text, at: addScaled(point, up, 0.17 * side * size) });

      drawPair(sketch, pair);
      step.supports.forEach((point, i) => {
        const direction = scaled(step.direction, 1 - 2 * i);
        overlay.dot(point, spot, CORAL);
        drawArrow(overlay, point, direction, arrow, CORAL, arrowhead);
        captions.push({ text: 'ab'[i], at: addScaled(point, direction, arrow + arrowhead) });
      });
      overlay.line(step.supports[0], step.supports[1], faded(CORAL, 0.6));

      const placement = { ...AT_ORIGIN, position: origin };
      const placed = (point: number[]): number[] => addScaled(origin, point, 1);
      difference ??= geometryOf(corners);
      glass.solid(difference, placement, faded(SLATE, 0.25));
      if (difference.edges.length <= MAX_OUTLINED_EDGES)
        for (const [tail, head] of difference.edges)
          glass.line(placed(tail), placed(head), faded(SLATE, 0.7), 1);
      if (radii > 0) glass.solid(BALL, placement, faded(WHITE, 0.1), radii);

      if (held?.step !== step) held = { step, geometry: geometryOf(step.points) };
      glass.solid(held.geometry, placement, faded(AMBER, 0.3));
      if (step.searches === 1) {
        for (const [tail, head] of held.geometry.edges) overlay.line(placed(tail), placed(head), AMBER, 2);
        for (const point of step.points) overlay.dot(placed(point), 0.7 * spot, AMBER);
      }
      overlay.dot(placed(step.found), 1.3 * spot, CORAL);
      overlay.line(origin, placed(step.found), faded(CORAL, 0.6));
      overlay.dot(origin, spot, WHITE);
      overlay.line(origin, placed(step.nearest), WHITE, 3);

      // These two take opposite sides, so that they keep clear of each other.
      const side = dot(step.found, up) > 0 ? 1 : -1;
      label('origin', origin, -side);
      label('a − b', placed(step.found), side);
      label('A − B', placed(supportOfDifference(pair, up)), 2.3);
    },
  };
}
