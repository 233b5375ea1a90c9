// Bounding volumes fitted to 3D points. The smallest box has edges of the hull in two of its faces (O'Rourke
// 1985), but finding it so takes cubic time. Instead the largest faces and longest edges suggest one axis
// each, the other two follow by rotating calipers, and the best few are refined about each axis in turn.
import {
  type ConvexShape,
  createPose,
  type PointLayout,
  type Points,
  type Polytope,
  type Pose,
} from '@carom/core';
import { EDGE_SIZE, HEAD } from '@carom/core/kit';
import { checkLayout, length, readPoints } from '@carom/math/internal';
import { readTransform, TRANSFORM_SIZE } from '@carom/math/internal/3d';
import { cheapest, minus, unit } from '../../algebra.js';
import { smallestBall } from '../../fit/ball.js';
import { boxAlong, TIE, tightestDirection } from '../../fit/box.js';
import { capsuleDirection, holdingCapsule } from '../../fit/capsule.js';
import { directionsAround, farthestPoint, pickPoints, pointAt, project } from '../../points.js';
import { areaOf, crossOf, WORLD_AXES } from '../algebra.js';
import { convexHull } from '../hull/hull.js';
import { scanVertices } from '../polytope/geometry.js';
import { box, capsule, sphere } from '../primitives/primitives.js';

/** A hull with more vertices is searched by its extremes along a lattice of directions, 486 of them. */
const MAX_VERTICES = 400;
const LATTICE_STEPS = 4;

/** How many of the largest faces and longest edges suggest an axis, and how many of those are refined. */
const FACES = 48;
const EDGES = 10;
const FINALISTS = 6;
const REFINEMENTS = 4;

/** Added to each side as a fraction of the longest, so that flat boxes are still ranked by their area. */
const THICKNESS = 1e-9;

/** The cosine of about 45°. A direction any nearer to z is crossed with x instead, to keep its digits. */
const NEARLY_ALONG = 0.7;

/** A bounding volume: a shape, and where to put it so that it holds every point. */
export interface Fit {
  /** The volume, about its own origin. */
  shape: ConvexShape;
  /** Where it lies, in the frame of the points. */
  pose: Pose;
}

/** The quaternion that turns the world's axes to these, and the axes that it gives once rounded. */
function turnTo([x, y, z]: Float64Array[]): { rotation: Float64Array; axes: Float64Array[] } {
  // Each row is the quaternion times one of its components; the row of the largest keeps the most digits.
  const rows = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const pose = createPose([0, 0, 0], rows[cheapest([0, 1, 2, 3], (i) => -rows[i][i])]);
  const matrix = new Float64Array(TRANSFORM_SIZE);
  readTransform(matrix, pose, 'pose');
  return {
    rotation: pose.rotation,
    axes: [0, 1, 2].map((i) => Float64Array.of(matrix[i], matrix[3 + i], matrix[6 + i])),
  };
}

/**
 * Finds the smallest sphere that holds some points.
 *
 * @example
 * ```ts
 * import { fitSphere } from '@carom/shapes';
 *
 * const { shape, pose } = fitSphere([[0, 0, 0], [6, 0, 0], [3, 1, 1]]);
 * console.log(shape.radius, pose.position.join(' ')); // 3 3 0 0: a radius of 3, at (3, 0, 0)
 * ```
 */
export function fitSphere(points: Points, layout?: PointLayout): Fit {
  const { centre, radius } = smallestBall(readPoints(points, 3, 'points', checkLayout(layout)), 3);
  return { shape: sphere({ radius }), pose: createPose(centre) };
}

/**
 * Finds a tight turned box that holds some points. It is never larger than their axis-aligned box.
 *
 * @example
 * ```ts
 * import { fitBox } from '@carom/shapes';
 *
 * const { shape, pose } = fitBox([[0, 0, 0], [1, -1, 0], [9, 9, 9], [10, 8, 9], [0, 1, -1]]);
 * console.log(shape.polytope?.halfExtents, pose.rotation);
 * ```
 */
export function fitBox(points: Points, layout?: PointLayout): Fit {
  const cloud = readPoints(points, 3, 'points', checkLayout(layout));
  const fits = [tightAxes(sketchOf(cloud)), WORLD_AXES]
    .map(turnTo)
    .map(({ rotation, axes }) => ({ rotation, ...boxAlong(cloud, axes) }));
  const { centre, rotation, halfExtents } = cheapest(
    fits,
    ({ halfExtents: [x, y, z] }) => x * y * z || Infinity,
  );
  return { shape: box({ halfExtents }), pose: createPose(centre, rotation) };
}

/**
 * Finds a tight capsule that holds some points. It is never larger than their smallest sphere.
 *
 * @example
 * ```ts
 * import { fitCapsule } from '@carom/shapes';
 *
 * const { shape, pose } = fitCapsule([[0, 0, 0], [5, 1, 0], [5, 0, 1], [5, -1, 0], [10, 0, 0]]);
 * console.log(shape.radius, pose.position);
 * ```
 */
export function fitCapsule(points: Points, layout?: PointLayout): Fit {
  const cloud = readPoints(points, 3, 'points', checkLayout(layout));
  const sketch = sketchOf(cloud);
  const { vertices } = sketch;
  const farFrom = (point: Float64Array): Float64Array =>
    pointAt(vertices, farthestPoint(vertices, point)[0], 3);
  const tip = farFrom(pointAt(vertices, 0, 3));
  const halfRound = directionsAround(3, 1).filter(([x, y, z]) => x + 2 * y + 4 * z > 0);
  const guesses = [...tightAxes(sketch), minus(farFrom(tip), tip), ...halfRound].map(unit);
  const { rotation, axes } = turnTo(frameAround(capsuleDirection(vertices, guesses, frameAround)));
  const { centre, radius, halfHeight } = holdingCapsule(cloud, axes);
  return { shape: capsule({ radius, halfHeight }), pose: createPose(centre, rotation) };
}

/** Right-handed unit axes whose y is a given unit direction. */
function frameAround(y: Float64Array): Float64Array[] {
  const x = unit(crossOf(y, Math.abs(y[2]) < NEARLY_ALONG ? WORLD_AXES[2] : WORLD_AXES[0]));
  return [x, y, crossOf(x, y)];
}

/** A hull of the points that is small enough to search over. */
function sketchOf(cloud: Float64Array): Polytope {
  const { polytope } = convexHull(cloud);
  const { vertices } = polytope;
  if (vertices.length <= 3 * MAX_VERTICES) return polytope;
  const extremes = directionsAround(3, LATTICE_STEPS).map((way) => scanVertices(vertices, way));
  return convexHull(pickPoints(vertices, extremes, 3)).polytope;
}

function largest(vectors: Float64Array[], count: number): Float64Array[] {
  return vectors.sort((a, b) => length(b) - length(a)).slice(0, count);
}

/** The smallest box has faces flush with the hull's faces or edges, so those suggest its axes. */
function suggestedAxes({ vertices, faceStarts, faceVertices, edges }: Polytope): Float64Array[] {
  const vertex = (index: number): Float64Array => pointAt(vertices, index, 3);
  const areas = Array.from(faceStarts.subarray(1), (end, face) =>
    areaOf(Array.from(faceVertices.subarray(faceStarts[face], end), vertex)),
  );
  const allEdges = Array.from({ length: edges.length / EDGE_SIZE }, (_, edge) =>
    minus(vertex(edges[EDGE_SIZE * edge + HEAD]), vertex(edges[EDGE_SIZE * edge])),
  );
  const long = largest(allEdges, EDGES);
  const acrossTwo = long.flatMap((a, i) => long.slice(0, i).map((b) => crossOf(a, b)));
  return [...largest(areas, FACES), ...long, ...acrossTwo].map(unit);
}

/** The axes of a small box around a polytope. They are the world's, unless turning gains something. */
function tightAxes(polytope: Polytope): Float64Array[] {
  const { vertices } = polytope;
  const costOf = (axes: Float64Array[]): number => {
    const { halfExtents } = boxAlong(vertices, axes);
    const thickness = THICKNESS * Math.max(...halfExtents);
    return halfExtents.reduce((volume, half) => volume * (half + thickness), 1);
  };
  /** The best axes that include a given one. */
  const spinAbout = (axis: Float64Array): Float64Array[] => {
    const [x, y, z] = frameAround(axis);
    const [cos, sin] = tightestDirection(project(vertices, [x, z], pointAt(vertices, 0, 3)));
    const turned = unit(x.map((value, i) => cos * value + sin * z[i]));
    return [turned, y, crossOf(turned, y)];
  };
  const refine = (start: Float64Array[]): Float64Array[] => {
    let axes = start;
    for (let round = 0; round < REFINEMENTS; round++)
      axes = cheapest([axes, ...axes.map(spinAbout)], costOf, TIE);
    return axes;
  };

  const ranked = [...WORLD_AXES, ...suggestedAxes(polytope)]
    .map(spinAbout)
    .map((axes) => ({ axes, cost: costOf(axes) }))
    .sort((a, b) => a.cost - b.cost);
  return cheapest([WORLD_AXES, ...ranked.slice(0, FINALISTS).map(({ axes }) => refine(axes))], costOf, TIE);
}
