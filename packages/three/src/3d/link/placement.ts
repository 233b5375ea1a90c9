// Splits a world matrix into a rigid pose and the rest, which holds its scale, shear and mirror. This is the
// Gram-Schmidt process of `poseFromMat4`, but it runs for each mover in each frame, so it makes no garbage, and it
// takes a matrix that flattens.
import { createPose } from '@carom/core';
import { checkNumber, MAX_COORDINATE } from '@carom/math/internal';
import { Matrix4, Quaternion, Vector3 } from 'three';

/** Columns at a smaller angle than this span no plane. */
const MIN_SINE = 1e-9;

/** Eight steps of float32: how far an instance's matrix, or a quaternion from a file, strays from a pure turn. */
const ROUNDING = 1e-6;

const vectors = (): Vector3[] => [new Vector3(), new Vector3(), new Vector3()];

export class Placement {
  readonly pose = createPose();
  readonly rest = new Matrix4();
  private readonly columns = vectors();
  private readonly axes = vectors();
  private readonly basis = new Matrix4();
  private readonly turn = new Quaternion();

  /** Fills `pose` and `rest`. Returns false if the matrix shrinks everything to a point or a line. */
  split(matrix: Matrix4): boolean {
    const { elements } = matrix;
    for (let i = 0; i < 16; i++) {
      if (!(Math.abs(elements[i]) <= MAX_COORDINATE))
        checkNumber(elements[i], `element ${i} of the world matrix`);
    }
    for (let i = 0; i < 3; i++) this.columns[i].fromArray(elements, 4 * i);
    if (!(this.findAxes(0) || this.findAxes(1) || this.findAxes(2))) return false;

    const { axes, basis, turn } = this;
    const { position, rotation } = this.pose;
    for (let i = 0; i < 3; i++) {
      basis.elements[4 * i] = axes[i].x;
      basis.elements[4 * i + 1] = axes[i].y;
      basis.elements[4 * i + 2] = axes[i].z;
    }
    turn.setFromRotationMatrix(basis);
    rotation[0] = turn.x;
    rotation[1] = turn.y;
    rotation[2] = turn.z;
    rotation[3] = turn.w;
    for (let axis = 0; axis < 3; axis++) position[axis] = elements[12 + axis];
    this.rest.multiplyMatrices(basis.transpose(), matrix).elements.fill(0, 12, 15);
    return true;
  }

  /** Whether `rest` is this matrix but for rounding, as it is after a mere move or turn. */
  hasRest({ elements }: Matrix4): boolean {
    const rest = this.rest.elements;
    for (let at = 0; at < 12; at += 4) {
      const slack = ROUNDING * (Math.abs(rest[at]) + Math.abs(rest[at + 1]) + Math.abs(rest[at + 2]));
      for (let i = at; i < at + 3; i++) if (Math.abs(rest[i] - elements[i]) > slack) return false;
    }
    return true;
  }

  /** Lays one axis along its column and the next in the plane of both columns, if they span one. */
  private findAxes(first: number): boolean {
    const { columns, axes } = this;
    const second = (first + 1) % 3;
    const normal = axes[(first + 2) % 3];
    normal.crossVectors(normalize(axes[first], columns[first]), normalize(axes[second], columns[second]));
    if (!(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z > MIN_SINE * MIN_SINE))
      return false;
    axes[second].crossVectors(normalize(normal, normal), axes[first]);
    return true;
  }
}

/** three's own passes the length from call to call, which may box it. A zero vector gives NaN. */
function normalize(out: Vector3, { x, y, z }: Vector3): Vector3 {
  const length = Math.sqrt(x * x + y * y + z * z);
  out.x = x / length;
  out.y = y / length;
  out.z = z / length;
  return out;
}
