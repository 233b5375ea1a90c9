import type { LocalRay } from '../api/shape.js';
import { tolerances } from './tolerances.js';

const { positionRounding, rayTouch } = tolerances;

/** A ray that leaves touch at a slope as low as one in this many is still looked at closely. */
const SHALLOWEST = 1e6;

/** Past this many sizes, the rounding in `origin + direction * time` is no longer small beside the band. */
const FAR = 1024;

/** The reciprocal of a lower speed would overflow. */
const MIN_SPEED = 1e-300;

/**
 * How near a surface a ray may start and be in touch with it. A hit's point always is, so a ray from there does not hit
 * the same place again. Set `size`, then call `measure`.
 */
export class RayStart {
  /** About the radius of the shape. */
  size = NaN;
  /** An origin this near the surface, on either side, is in touch. */
  band = NaN;
  /** The sum of the magnitudes of the ray's direction. */
  speed = NaN;
  /** A hit later than this is not on a surface that the ray starts in touch with. */
  nearTime = NaN;
  /** The point of a hit later than this must be found again from nearer, to lie within the band. */
  farTime = NaN;

  /** Takes the ray in the shape's frame, and its origin in the world. */
  measure({ origin, direction }: LocalRay, worldOrigin: Float64Array): void {
    let magnitude = 0;
    let speed = 0;
    for (let axis = 0; axis < origin.length; axis++) {
      magnitude += Math.abs(origin[axis]) + Math.abs(worldOrigin[axis]);
      speed += Math.abs(direction[axis]);
    }
    this.band = rayTouch * this.size + positionRounding * magnitude;
    this.speed = speed;
    const pace = 1 / Math.max(speed, MIN_SPEED);
    this.nearTime = SHALLOWEST * this.band * pace;
    this.farTime = FAR * this.size * pace;
  }

  /** The most that `nearTime * speed` can be, if no coordinate of the origin or the shape's position is above `limit`. */
  nearDistance(limit: number): number {
    return SHALLOWEST * (rayTouch * this.size + positionRounding * 10 * limit);
  }
}
