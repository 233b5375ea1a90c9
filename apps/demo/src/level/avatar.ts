import { capsule, cylinder } from '@carom/shapes';
import { createBodyHit, type Pose, type World } from '@carom/world';
import { quat } from 'gl-matrix';
import { convexGeometry } from '../gl/geometry.js';
import type { Sketch } from '../gl/sketch.js';
import { AMBER, type Color, faded } from '../palette.js';
import { subtract } from '../vectors.js';

export const AVATAR = capsule({ radius: 0.3, halfHeight: 0.5 });

const BODY = convexGeometry(AVATAR, 24);
const SHADOW = convexGeometry(cylinder({ radius: 0.36, halfHeight: 0.02 }), 24);
const SHADE: Color = [0, 0, 0, 0.3];
const hit = createBodyHit();

/** The capsule, which shows faintly through what hides it, and a shadow that tells how high it is. */
export function drawAvatar(
  { opaque, glass, overlay }: Sketch,
  world: World,
  pose: Pose,
  eye: number[],
): void {
  opaque.solid(BODY, pose, AMBER);
  const isHidden = world.castRay(hit, eye, subtract(pose.position, eye), { maxTime: 1, any: true });
  if (isHidden) overlay.solid(BODY, pose, faded(AMBER, 0.25));
  if (!world.castRay(hit, pose.position, [0, -1, 0])) return;
  const rotation = quat.rotationTo([], [0, 1, 0], [...hit.normal]);
  glass.solid(SHADOW, { position: hit.point, rotation }, SHADE);
}
