import { createIdList, createPairList, SpatialHash } from '@carom/broad-phase';
import { createAabb, createPose } from '@carom/math';
import * as CANNON from 'cannon-es';
import { caromShape, shapePose } from './cannon-shapes.js';

const pose = createPose();
const shapeBounds = createAabb();
const bodyBounds = createAabb();

/** Replaces the broad phase of cannon-es. A body's id in the hash is its index in the world. */
export class CaromBroadphase extends CANNON.Broadphase {
  private readonly hash = new SpatialHash();
  private readonly pairList = createPairList();
  private readonly idList = createIdList();
  private readonly margin: number;

  /** @param margin - The narrow phase's `maxDistance`: bodies this near must be paired too. */
  constructor(margin: number) {
    super();
    this.margin = margin;
  }

  override collisionPairs(world: CANNON.World, firsts: CANNON.Body[], seconds: CANNON.Body[]): void {
    this.follow(world);
    for (const [a, b] of this.hash.pairs(this.pairList)) {
      firsts.push(world.bodies[a]);
      seconds.push(world.bodies[b]);
    }
  }

  /** cannon-es calls this for its own ray casts. */
  override aabbQuery(world: CANNON.World, aabb: CANNON.AABB, result: CANNON.Body[] = []): CANNON.Body[] {
    this.follow(world);
    const bounds = createAabb(aabb.lowerBound.toArray(), aabb.upperBound.toArray());
    for (const id of this.hash.query(this.idList, bounds)) result.push(world.bodies[id]);
    return result;
  }

  private follow({ bodies }: CANNON.World): void {
    while (this.hash.size > bodies.length) this.hash.delete(this.hash.size - 1);
    bodies.forEach((body, id) =>
      this.hash.set(id, this.boundsOf(body), {
        static: body.type === CANNON.Body.STATIC || body.sleepState === CANNON.Body.SLEEPING,
        group: body.collisionFilterGroup,
        mask: body.collisionFilterMask,
      }),
    );
  }

  private boundsOf(body: CANNON.Body): Float64Array {
    bodyBounds.set([...body.position.toArray(), ...body.position.toArray()]);
    body.shapes.forEach((shape, index) => {
      caromShape(shape).bounds(shapeBounds, shapePose(pose, body, index));
      for (let axis = 0; axis < 3; axis++) {
        bodyBounds[axis] = Math.min(bodyBounds[axis], shapeBounds[axis] - this.margin / 2);
        bodyBounds[axis + 3] = Math.max(bodyBounds[axis + 3], shapeBounds[axis + 3] + this.margin / 2);
      }
    });
    return bodyBounds;
  }
}
