// Keeps the lab's pictures in view. Each is known by a ball that holds it, so that no orbit can take it off the canvas.
import { fitSphere } from '@carom/shapes';
import { Camera, HALF_FIELD_OF_VIEW } from '../gl/camera.js';
import { addScaled, cross, subtract } from '../vectors.js';
import { type Pair, support } from './specimen.js';

export interface Ball {
  centre: number[];
  radius: number;
}

/** Room for captions, for the width of lines, and for what lies between the sampled directions. */
const MARGIN = 1.05;
const GLIDE_SECONDS = 0.25;

/** Directions spread evenly by the golden angle. */
export const spreadDirections = (count: number): number[][] =>
  Array.from({ length: count }, (_, i) => {
    const y = 1 - (2 * i + 1) / count;
    return [Math.sqrt(1 - y * y) * Math.cos(2.399963 * i), y, Math.sqrt(1 - y * y) * Math.sin(2.399963 * i)];
  });

/** A ball about the supports along these is at most 2% too small. */
const DIRECTIONS = spreadDirections(200);

export const outlineOf = (pair: Pair): number[][] =>
  pair.flatMap((specimen) => DIRECTIONS.map((direction) => support(specimen, direction)));

export function ballAround(points: number[][]): Ball {
  const { shape, pose } = fitSphere(points);
  return { centre: [...pose.position], radius: shape.radius };
}

/** Where the centres of one or two circles go, to be largest in a window: side by side, or along its diagonal. */
function arrange(radii: number[], aspect: number): number[][] {
  const long = Math.max(aspect, 1 / aspect);
  // Two circles of this diameter touch each other, and two opposite corners of a window of height 1.
  const diameter = Math.min(long + 1 - Math.sqrt(2 * long), 1);
  const angle = Math.acos(Math.min(long / diameter - 1, 1));
  const [x, y] = aspect >= 1 ? [Math.cos(angle), Math.sin(angle)] : [Math.sin(angle), Math.cos(angle)];
  const places = radii.map((radius, i) => (i === 0 ? [0, 0] : [x, -y].map((k) => k * (radii[0] + radius))));
  const middle = [0, 1].map((axis) => {
    const sides = places.flatMap((place, i) => [place[axis] - radii[i], place[axis] + radii[i]]);
    return (Math.min(...sides) + Math.max(...sides)) / 2;
  });
  return places.map((place) => subtract(place, middle));
}

/** A camera that fits one or two pictures. The first stays where it is in the world, and the second goes beside it. */
export class FramingCamera extends Camera {
  /** The window's axes in the world. */
  right = [1, 0, 0];
  up = [0, 1, 0];
  back = [0, 0, 1];
  /** What to add to the points of each picture. */
  shifts: number[][] = [];
  private balls: Ball[] = [];
  private goals: Ball[] = [];
  private secondsLeft = 0;

  constructor() {
    super({ target: [0, 0, 0], radius: 1 });
  }

  /** Fits these from the next frame on, or glides to them. */
  frame(balls: Ball[], glides = false): void {
    this.goals = balls;
    this.secondsLeft = glides ? GLIDE_SECONDS : 0;
    if (!glides) this.balls = balls;
  }

  glide(seconds: number): void {
    const share = seconds < this.secondsLeft ? seconds / this.secondsLeft : 1;
    this.secondsLeft = Math.max(this.secondsLeft - seconds, 0);
    this.balls = this.balls.map(({ centre, radius }, i) => ({
      centre: addScaled(centre, subtract(this.goals[i].centre, centre), share),
      radius: radius + share * (this.goals[i].radius - radius),
    }));
  }

  override update(aspect: number): void {
    const { view, balls } = this;
    const { yaw, pitch } = view;
    this.back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = cross(this.back, this.right);
    const moved = (point: number[], [x, y]: number[], sign: number): number[] =>
      addScaled(addScaled(point, this.right, sign * x), this.up, sign * y);

    const radii = balls.map(({ radius }) => MARGIN * radius);
    const places = arrange(radii, aspect);
    // A ball touches a side of the frustum nearer the eye than its centre, so it needs more room than its radius.
    const halfHeights = places.flatMap((place, i) =>
      [aspect, 1].map((side, axis) => {
        const reach = radii[i] * Math.hypot(1, side * Math.tan(HALF_FIELD_OF_VIEW));
        return (Math.abs(place[axis]) + reach) / side;
      }),
    );
    view.radius = Math.max(...halfHeights) * Math.min(aspect, 1);
    view.target = moved(balls[0].centre, places[0], -1);
    this.shifts = balls.map(({ centre }, i) => subtract(moved(view.target, places[i], 1), centre));
    super.update(aspect);
  }
}
