import { triangleMesh } from '@carom/concave';
import { type Pose, poseFromObjects } from '@carom/math';
import { box, cylinder, halfSpace, hull, point, type Shape, sphere } from '@carom/shapes';
import * as CANNON from 'cannon-es';

function convert(shape: CANNON.Shape): Shape {
  if (shape instanceof CANNON.Sphere) return sphere({ radius: shape.radius });
  if (shape instanceof CANNON.Box) return box({ halfExtents: shape.halfExtents.toArray() });
  if (shape instanceof CANNON.Plane) return halfSpace({ normal: [0, 0, 1] });
  if (shape instanceof CANNON.Particle) return point();
  // cannon-es makes a cylinder a prism. Carom's is round.
  if (shape instanceof CANNON.Cylinder && shape.radiusTop === shape.radiusBottom) {
    return cylinder({ radius: shape.radiusTop, halfHeight: shape.height / 2 });
  }
  if (shape instanceof CANNON.ConvexPolyhedron) return hull({ points: shape.vertices });
  if (shape instanceof CANNON.Trimesh) {
    const scale = shape.scale.toArray();
    const positions = shape.vertices.map((value, i) => value * scale[i % 3]);
    return triangleMesh({ positions, indices: Uint16Array.from(shape.indices) });
  }
  throw new Error(`There is no conversion for cannon-es shapes of type ${shape.type}.`);
}

const converted = new WeakMap<CANNON.Shape, Shape>();

/** The Carom twin of a cannon-es shape. It is made once, since shapes are immutable and can be shared. */
export function caromShape(shape: CANNON.Shape): Shape {
  const twin = converted.get(shape) ?? convert(shape);
  converted.set(shape, twin);
  return twin;
}

const position = new CANNON.Vec3();
const rotation = new CANNON.Quaternion();

/** Writes the world pose of one of a body's shapes. */
export function shapePose(out: Pose, body: CANNON.Body, index: number): Pose {
  body.pointToWorldFrame(body.shapeOffsets[index], position);
  body.quaternion.mult(body.shapeOrientations[index], rotation);
  return poseFromObjects(out, position, rotation);
}
