import type * as Rapier3d from '@dimforge/rapier3d-compat';
import type { ShapeSpec } from '../scenes/shapes.js';

/** The 2D builds mirror the 3D ones, whose types stand for both. In 2D a rotation is an angle. */
export type Rapier = typeof Rapier3d;

export type Build = `rapier${2 | 3}d${'' | '-simd'}`;

export interface RapierPose {
  position: Rapier3d.Vector;
  rotation: Rapier3d.Rotation;
}

export async function loadRapier(build: Build): Promise<Rapier> {
  const { default: R } = (await import(`@dimforge/${build}-compat`)) as { default: Rapier };
  await R.init();
  return R;
}

export const createWorld = (R: Rapier): Rapier3d.World => new R.World({ x: 0, y: 0, z: 0 });

export function describeShape({ ColliderDesc }: Rapier, spec: ShapeSpec): Rapier3d.ColliderDesc {
  if ('half' in spec) return ColliderDesc.cuboid(...(spec.half as [number, number, number]));
  if ('halfHeight' in spec) return ColliderDesc[spec.type](spec.halfHeight, spec.radius);
  if ('radius' in spec) return ColliderDesc.ball(spec.radius);
  const flat = ColliderDesc as unknown as { convexPolyline(points: Float32Array): Rapier3d.ColliderDesc };
  const described =
    spec.type === 'hull'
      ? ColliderDesc.convexMesh(spec.points, spec.triangles)
      : flat.convexPolyline(spec.points);
  if (!described) throw new Error('Rapier refused a hull.');
  return described;
}

export function rapierPose([x, y, z, ...q]: number[]): RapierPose {
  if (q.length === 0) return { position: { x, y }, rotation: z } as unknown as RapierPose;
  return { position: { x, y, z }, rotation: { x: q[0], y: q[1], z: q[2], w: q[3] } };
}
