// The shape of an object that is no tile, and where it lies.
import { chain, createPose, type Pose, region, type Shape } from '@carom/concave/2d';
import { CaromError, checkNumber, checkSize, invalid } from '@carom/math/internal';
import { box, capsule, circle, ellipse, point, polygon, rounded, segment } from '@carom/shapes/2d';
import { listOf, type ObjectRecord, type PointRecord, readPoint } from './format.js';

export interface Placed {
  readonly shape: Shape;
  readonly pose: Pose;
}

/** The pose of a point of an object's frame. Quarter turns are exact, so that a turned wall stays upright. */
export function poseOf(object: ObjectRecord, [x, y]: number[]): Pose {
  const degrees = checkNumber(object.rotation ?? 0, 'rotation') % 360;
  const quarters = Math.round(degrees / 90);
  const pose = createPose(readPoint(object), ((degrees - 90 * quarters) * Math.PI) / 180);
  let [cos, sin] = pose.rotation;
  for (let turns = (quarters + 4) % 4; turns > 0; turns--) [cos, sin] = [0 - sin, cos];
  pose.rotation.set([cos, sin]);
  pose.position[0] += cos * x - sin * y;
  pose.position[1] += sin * x + cos * y;
  return pose;
}

export function sizeOf({ width = 0, height = 0 }: ObjectRecord): number[] {
  return [checkSize(width, 'width'), checkSize(height, 'height')];
}

/** A click with no drag leaves a rectangle or an ellipse of no size, which is a point too. */
export function isPoint(object: ObjectRecord): boolean {
  const hasPoints = object.polygon !== undefined || object.polyline !== undefined;
  return !hasPoints && (object.point === true || sizeOf(object).every((size) => size === 0));
}

/** Rectangles, ellipses and capsules lie about their centres, and the rest about the object's position. */
export function outlineOf(object: ObjectRecord): Placed {
  if (object.polygon !== undefined)
    return { shape: areaOf(pointsOf(object.polygon, 'polygon')), pose: poseOf(object, [0, 0]) };
  if (object.polyline !== undefined)
    return { shape: lineOf(pointsOf(object.polyline, 'polyline')), pose: poseOf(object, [0, 0]) };
  if (isPoint(object)) return { shape: point(), pose: poseOf(object, [0, 0]) };
  const half = sizeOf(object).map((size) => size / 2);
  return { shape: centredShapeOf(object, half), pose: poseOf(object, half) };
}

function centredShapeOf(object: ObjectRecord, [x, y]: number[]): Shape {
  if (!object.ellipse && !object.capsule) return box({ halfExtents: [x, y] });
  if (x === y) return circle({ radius: x });
  if (object.ellipse) return ellipse({ radii: [x, y] });
  if (x < y) return capsule({ radius: x, halfHeight: y - x });
  return rounded({ shape: segment({ points: [y - x, 0, x - y, 0] }), radius: y });
}

function pointsOf(records: readonly PointRecord[], name: string): number[][] {
  const points = listOf(records, name).map(readPoint);
  if (points.length === 0) throw invalid(name, 'at least one point', records);
  return points;
}

/** Tiled fills an outline that crosses itself by the even-odd rule. */
function areaOf(points: number[][]): Shape {
  try {
    return polygon({ points });
  } catch (error) {
    if (!(error instanceof CaromError) || error.code !== 'INVALID_GEOMETRY') throw error;
    return region({ rings: [points] });
  }
}

function lineOf(points: number[][]): Shape {
  const [x, y] = points[0];
  return points.every((other) => other[0] === x && other[1] === y) ? polygon({ points }) : chain({ points });
}
