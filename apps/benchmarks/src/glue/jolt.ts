import type JoltModule from 'jolt-physics';
import type { ShapeSpec } from '../scenes/shapes.js';
import { triples } from './values.js';

export type Jolt = Awaited<ReturnType<typeof JoltModule>>;

export async function loadJolt(maxBodies = 16): Promise<{ J: Jolt; engine: JoltModule.JoltInterface }> {
  const J = await (await import('jolt-physics')).default();
  const filter = new J.ObjectLayerPairFilterTable(1);
  const layers = new J.BroadPhaseLayerInterfaceTable(1, 1);
  filter.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new J.BroadPhaseLayer(0));
  const settings = new J.JoltSettings();
  settings.mObjectLayerPairFilter = filter;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 1, filter, 1);
  settings.mMaxBodies = maxBodies;
  settings.mMaxBodyPairs = 65536;
  settings.mMaxContactConstraints = 10240;
  return { J, engine: new J.JoltInterface(settings) };
}

export function createShape(settings: JoltModule.ShapeSettings): JoltModule.Shape {
  const result = settings.Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  return shape;
}

/** A convex radius of 0 keeps corners sharp, so that the geometry is the same as everyone else's. */
function shapeSettings(J: Jolt, spec: ShapeSpec): JoltModule.ShapeSettings {
  if (spec.type === 'sphere') return new J.SphereShapeSettings(spec.radius);
  if (spec.type === 'box') return new J.BoxShapeSettings(new J.Vec3(...spec.half), 0);
  if (spec.type === 'capsule') return new J.CapsuleShapeSettings(spec.halfHeight, spec.radius);
  if (spec.type === 'cylinder') return new J.CylinderShapeSettings(spec.halfHeight, spec.radius, 0);
  if (spec.type === 'cone') return new J.TaperedCylinderShapeSettings(spec.halfHeight, 0, spec.radius, 0);
  const hull = new J.ConvexHullShapeSettings();
  for (const point of triples('points' in spec ? spec.points : []))
    hull.mPoints.push_back(new J.Vec3(...point));
  hull.mMaxConvexRadius = 0;
  hull.mHullTolerance = 1e-5;
  return hull;
}

export const makeShape = (J: Jolt, spec: ShapeSpec): JoltModule.Shape => createShape(shapeSettings(J, spec));

/** A shape whose centre of mass lies at a position. */
export function place(
  J: Jolt,
  shape: JoltModule.Shape,
  [x, y, z]: number[],
  q: number[],
): JoltModule.TransformedShape {
  const placed = new J.TransformedShape();
  placed.mShape = shape;
  placed.mShapePositionCOM = new J.RVec3(x, y, z);
  placed.mShapeRotation = new J.Quat(q[0], q[1], q[2], q[3]);
  placed.SetShapeScale(new J.Vec3(1, 1, 1));
  return placed;
}
