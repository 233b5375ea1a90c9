import { mat4, vec3 } from 'gl-matrix';
import { addScaled, subtract, type Vector } from '../vectors.js';

export interface Ray {
  origin: number[];
  /** Of unit length. */
  direction: number[];
}

export interface View {
  target: number[];
  /** What lies within this distance of the target is in view, whatever the shape of the window. */
  radius: number;
  /** For a wide scene: this many times as much is in view to each side. */
  aspect?: number;
  yaw?: number;
  pitch?: number;
  /** Looks straight down the z axis without perspective, and pans where it would orbit. */
  isFlat?: boolean;
}

export const HALF_FIELD_OF_VIEW = 0.33;
export const MAX_PITCH = 1.5;
export const MAX_ZOOM = 8;

/** A camera that orbits a target. */
export class Camera {
  readonly viewProjection = mat4.create();
  readonly view: Required<View>;
  eye = [0, 0, 1];
  /** How far the user has zoomed out. */
  scale = 1;
  private halfHeight = 1;

  constructor(view: View) {
    this.view = { aspect: 1, yaw: 0, pitch: 0, isFlat: false, ...view };
  }

  /** Follows a drag, given in heights of the window. */
  drag(x: number, y: number): void {
    const { view } = this;
    if (view.isFlat) view.target = addScaled(view.target, [-x, y, 0], 2 * this.halfHeight);
    else {
      view.yaw -= 4 * x;
      view.pitch = Math.min(Math.max(view.pitch + 4 * y, -MAX_PITCH), MAX_PITCH);
    }
  }

  zoom(factor: number): void {
    this.scale = Math.min(Math.max(this.scale * factor, 1 / MAX_ZOOM), MAX_ZOOM);
  }

  update(aspect: number): void {
    const { target, radius, yaw, pitch, isFlat } = this.view;
    const half = (this.halfHeight = (radius * this.scale) / Math.min(aspect / this.view.aspect, 1));
    const distance = half / Math.tan(HALF_FIELD_OF_VIEW);
    const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const [near, far] = [distance / 20, distance + 10 * radius];
    this.eye = addScaled(target, back, distance);
    if (isFlat) mat4.ortho(this.viewProjection, -half * aspect, half * aspect, -half, half, near, far);
    else mat4.perspective(this.viewProjection, 2 * HALF_FIELD_OF_VIEW, aspect, near, far);
    mat4.multiply(this.viewProjection, this.viewProjection, mat4.lookAt([], this.eye, target, [0, 1, 0]));
  }

  /** The ray through a point of the window, given as shares of its width and height from the top left. */
  rayAt(x: number, y: number): Ray {
    const inverse = mat4.invert([], this.viewProjection) ?? mat4.create();
    const [origin, far] = [-1, 1].map(
      (z) => vec3.transformMat4([], [2 * x - 1, 1 - 2 * y, z], inverse) as number[],
    );
    return { origin, direction: vec3.normalize([], subtract(far, origin)) as number[] };
  }

  /** Where a point appears, in the same terms. One behind the camera appears nowhere. */
  project(point: Vector): number[] {
    const [x, y, depth] = vec3.transformMat4([], [point[0], point[1], point[2] ?? 0], this.viewProjection);
    return depth > 1 ? [NaN, NaN] : [(1 + x) / 2, (1 - y) / 2];
  }
}
