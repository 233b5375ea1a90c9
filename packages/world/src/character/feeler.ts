import type { Dimension, Hit } from '@carom/core';
import { newHit } from '@carom/core/internal';
import { overlaps } from '@carom/math/internal';
import { copyHit } from '@carom/queries/internal';
import type { Mover } from './mover.js';
import type { Surroundings } from './surroundings.js';

/** Casts short rays at the surfaces near a move. */
export class Feeler<D extends Dimension> {
  /** What `castRay` found. */
  readonly hit: Hit<D>;
  private readonly candidate: Hit<D>;
  private readonly rayBox: Float64Array;
  private readonly mover: Mover<D>;
  private readonly surroundings: Surroundings<D>;

  constructor(mover: Mover<D>, surroundings: Surroundings<D>) {
    const { dimension } = mover.dispatcher.space;
    this.mover = mover;
    this.surroundings = surroundings;
    this.hit = newHit(dimension);
    this.candidate = newHit(dimension);
    this.rayBox = new Float64Array(2 * dimension);
  }

  /** Finds the first surface on the way from `origin` to `origin + translation`, and returns whether there is one. */
  castRay(origin: Float64Array, translation: Float64Array): boolean {
    const { surroundings, hit } = this;
    const { needed, position } = surroundings;
    const { box } = this.mover;
    this.findFirst(origin, translation);
    // Only the way up to that hit need have been gathered.
    for (let low = 0, high = origin.length; low < origin.length; low++, high++) {
      const end = origin[low] + translation[low] * hit.time;
      needed[low] = Math.min(origin[low], end, position[low] + box[low]);
      needed[high] = Math.max(origin[low], end, position[low] + box[high]);
    }
    if (surroundings.cover()) this.findFirst(origin, translation);
    return hit.time < 1;
  }

  private findFirst(origin: Float64Array, translation: Float64Array): void {
    const { rayBox, hit, candidate } = this;
    const { surfaces, count } = this.surroundings;
    const { box } = this.mover;
    // A surface's box is grown by the mover's, so the ray's is shrunk by it.
    for (let low = 0, high = origin.length; low < origin.length; low++, high++) {
      rayBox[low] = origin[low] + Math.min(0, translation[low]) - box[low];
      rayBox[high] = origin[low] + Math.max(0, translation[low]) - box[high];
    }
    hit.time = 1;
    for (let i = 0; i < count; i++) {
      const surface = surfaces[i];
      if (!overlaps(rayBox, 0, surface.box, 0, origin.length)) continue;
      if (!surface.castRay(candidate, origin, translation) || candidate.time >= hit.time) continue;
      if (!surface.isOneWay || (!candidate.startedInside && surface.blocks(candidate.normal)))
        copyHit(hit, candidate);
    }
  }
}
