/**
 * The cast of a 3D capsule at a box, in closed form: it is that of whichever of the capsule's balls arrives first.
 *
 * A ball's time of arrival is a convex function of where it lies on the axis, so the first is the one nearest to where
 * the endless cylinder meets the box. Seen along the axis, that is a disc which moves toward a hexagon. Its front is a
 * chain of the box's three edges, and the contact lies as far along each as the disc's path crosses that one's span.
 */
import type { Dimension } from '@carom/core';
import { pinnedNumbers, vectors } from '@carom/core/kit/common';
import { castBallAtBox } from './ball-box.js';
import { type Cast, NO_GAP, type Outcome } from './cast.js';

const { cross, tryNormalize } = vectors;

// In the box's frame.
const tail = /* @__PURE__ */ pinnedNumbers(3);
const heading = /* @__PURE__ */ pinnedNumbers(3);
/** Unit vectors: along the capsule, the way that the disc moves, and across both. */
const axis = /* @__PURE__ */ pinnedNumbers(3);
const forward = /* @__PURE__ */ pinnedNumbers(3);
const sideways = /* @__PURE__ */ pinnedNumbers(3);

/** Each of the box's axes as the disc sees it, turned so that it runs to the right: how far sideways, and forward. */
const runs = /* @__PURE__ */ pinnedNumbers(3);
const rises = /* @__PURE__ */ pinnedNumbers(3);
/** From the tail to where the cylinder meets the box. */
const toContact = /* @__PURE__ */ pinnedNumbers(3);

/** From the capsule's tail to its head, and then the centre of the first ball, in A's frame. */
const point = /* @__PURE__ */ pinnedNumbers(3);

/** Does as `runGjkRayCast` for a cast that `isRounded`, if a face of the box parts the two. If none does: `NO_GAP`. */
export function castCapsuleAtBox<D extends Dimension>(
  cast: Cast<D>,
  ends: Float64Array,
  halfExtents: Float64Array,
): Outcome {
  const { space, speed } = cast;
  const { aFromB } = cast.frame;
  const radius = cast.limits.radii + cast.margin;
  for (let k = 0; k < 3; k++) point[k] = ends[3 + k] - ends[k];
  space.untransformPoint(tail, aFromB, ends);
  space.unrotate(axis, aFromB, point);
  space.unrotate(heading, aFromB, cast.velocity);
  const length = Math.sqrt(point[0] * point[0] + point[1] * point[1] + point[2] * point[2]);
  let isParted = 0;
  for (let k = 0; k < 3; k++) {
    const gap = Math.abs(tail[k] + axis[k] / 2) - Math.abs(axis[k] / 2) - halfExtents[k] - radius;
    isParted |= +(gap > cast.band);
    axis[k] /= length;
    heading[k] /= speed;
  }
  if (isParted === 0 || length <= cast.touch) return NO_GAP;

  // The second cross product is square to the axis, however few digits the first has left.
  cross(sideways, heading, axis);
  cross(forward, axis, sideways);
  const climb = heading[0] * axis[0] + heading[1] * axis[1] + heading[2] * axis[2];
  const pace = Math.sqrt(forward[0] * forward[0] + forward[1] * forward[1] + forward[2] * forward[2]);
  // A capsule that moves along its axis arrives with an end.
  let share = +(climb > 0);
  if (tryNormalize(forward)) {
    cross(sideways, forward, axis);
    findContact(cast, halfExtents);
    const reach = radius + cast.touch / 2;
    const aside = toContact[0] * sideways[0] + toContact[1] * sideways[1] + toContact[2] * sideways[2];
    const ahead = toContact[0] * forward[0] + toContact[1] * forward[1] + toContact[2] * forward[2];
    const along = toContact[0] * axis[0] + toContact[1] * axis[1] + toContact[2] * axis[2];
    const travel = (ahead - Math.sqrt(Math.max(0, reach * reach - aside * aside))) / pace;
    share = Math.max(0, Math.min((along - climb * travel) / length, 1));
  }
  for (let k = 0; k < 3; k++) point[k] = ends[k] + share * point[k];
  return castBallAtBox(cast, point, halfExtents);
}

/** Sets `toContact`. A disc that passes the hexagon by is given the corner that it comes nearest to. */
function findContact<D extends Dimension>(cast: Cast<D>, halfExtents: Float64Array): void {
  const reach = cast.limits.radii + cast.margin + cast.touch / 2;
  const path = tail[0] * sideways[0] + tail[1] * sideways[1] + tail[2] * sideways[2];
  for (let k = 0; k < 3; k++) {
    runs[k] = Math.abs(sideways[k]);
    rises[k] = (1 - 2 * +(sideways[k] < 0)) * forward[k];
  }
  for (let k = 0; k < 3; k++) {
    // Where the disc touches the middle of this edge. Along the front, from left to right, the slopes rise.
    let middle = (reach * rises[k]) / Math.sqrt(runs[k] * runs[k] + rises[k] * rises[k]);
    for (let j = 0; j < 3; j++) {
      const turn = rises[k] * runs[j] - runs[k] * rises[j];
      const order = +(turn > 0) - +(turn < 0) + +(turn === 0) * (+(j < k) - +(j > k));
      middle += order * runs[j] * halfExtents[j];
    }
    // An edge that is seen end on gives NaN, and any of its points serves.
    const crossing = ((1 - 2 * +(sideways[k] < 0)) * (path - middle)) / runs[k] || 0;
    toContact[k] = Math.max(-halfExtents[k], Math.min(crossing, halfExtents[k])) - tail[k];
  }
}
