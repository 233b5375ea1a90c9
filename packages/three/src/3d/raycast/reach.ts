// A quick test that spares most meshes of a scene all further work, and their trees too. three does the same with
// `boundingSphere`, but that goes stale when vertices move.
import { type Matrix4, type Mesh, type Ray, Vector3 } from 'three';
import { type Attribute, numbersOf, versionOf } from '../geometry/attributes.js';

/** Far more than the rounding in a squared distance, beside the squares that it came from. */
const SLACK = 1e-12;

/** A ball round all the vertices of an attribute. */
class Ball {
  version = -1;
  readonly center = new Vector3();
  radius = NaN;

  fit(numbers: Float32Array | Float64Array): void {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let at = axis; at < numbers.length; at += 3) {
        low = Math.min(low, numbers[at]);
        high = Math.max(high, numbers[at]);
      }
      this.center.setComponent(axis, (low + high) / 2);
      squared += ((high - low) * (high - low)) / 4;
    }
    this.radius = Math.sqrt(squared);
  }
}

const balls = /* @__PURE__ */ new WeakMap<Attribute, Ball>();
const offset = /* @__PURE__ */ new Vector3();

function ballOf(attribute: Attribute): Ball {
  let ball = balls.get(attribute);
  if (ball === undefined) balls.set(attribute, (ball = new Ball()));
  const version = versionOf(attribute);
  if (ball.version !== version) ball.fit(numbersOf(attribute, 3));
  ball.version = version;
  return ball;
}

/** No vertex is moved farther than this by the mesh's morphs. */
function morphReachOf({ geometry, morphTargetInfluences: weights }: Mesh, base: Ball): number {
  const targets = geometry.morphAttributes.position;
  if (weights === undefined || targets === undefined) return 0;
  let reach = 0;
  for (let i = 0; i < targets.length && i < weights.length; i++) {
    if (weights[i] === 0) continue;
    const { center, radius } = ballOf(targets[i]);
    const toCenter = geometry.morphTargetsRelative
      ? center.length()
      : center.distanceTo(base.center) + base.radius;
    reach += Math.abs(weights[i]) * (toCenter + radius);
  }
  return reach;
}

/** The square of the most by which a matrix stretches anything, or more, by Gershgorin's bound. */
function squaredStretchOf({ elements: m }: Matrix4): number {
  const xy = Math.abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]);
  const yz = Math.abs(m[4] * m[8] + m[5] * m[9] + m[6] * m[10]);
  const zx = Math.abs(m[8] * m[0] + m[9] * m[1] + m[10] * m[2]);
  return Math.max(
    m[0] * m[0] + m[1] * m[1] + m[2] * m[2] + xy + zx,
    m[4] * m[4] + m[5] * m[5] + m[6] * m[6] + xy + yz,
    m[8] * m[8] + m[9] * m[9] + m[10] * m[10] + yz + zx,
  );
}

/** Whether a ray in world space surely misses a mesh with no skin, placed by `matrix`. */
export function isOutOfReach({ origin, direction }: Ray, mesh: Mesh, matrix: Matrix4): boolean {
  const ball = ballOf(mesh.geometry.attributes.position);
  const radius = ball.radius + morphReachOf(mesh, ball);
  offset.copy(ball.center).applyMatrix4(matrix).sub(origin);
  const ahead = Math.max(offset.dot(direction), 0);
  const toCenter = offset.lengthSq();
  const toRay = toCenter - (ahead * ahead) / direction.lengthSq();
  return toRay > radius * radius * squaredStretchOf(matrix) + SLACK * toCenter;
}
