import { createIdList, SpatialHash } from '@carom/broad-phase';
import { createAabb, createPose } from '@carom/math';
import { type ManifoldBatch, World } from '@carom/world';
import * as CANNON from 'cannon-es';
import { caromShape, shapePose } from './cannon-shapes.js';

/** One shape of an engine's body, which is one body of Carom's. */
interface Collider {
  readonly body: CANNON.Body;
  readonly shape: CANNON.Shape;
}

const pose = createPose();

/** A shape has a group and a mask besides its body's, and a pair must pass both. The world tests the bodies'. */
function mayCollide(a: Collider, b: Collider): boolean {
  return (
    a.body !== b.body &&
    (a.shape.collisionFilterGroup & b.shape.collisionFilterMask) !== 0 &&
    (b.shape.collisionFilterGroup & a.shape.collisionFilterMask) !== 0
  );
}

/** Replaces the broad phase of cannon-es with a Carom world, which finds the manifolds in the same call. */
export class CaromBroadphase extends CANNON.Broadphase {
  /** What the last step found. */
  batch: ManifoldBatch;
  private readonly hash = new SpatialHash();
  private readonly colliders: World<Collider>;
  /** The ids of each body's shapes. */
  private readonly idsOf = new Map<CANNON.Body, number[]>();
  private readonly found = createIdList();

  /** @param maxDistance - Points this near are kept too, so that a resting body does not rock on one corner. */
  constructor(maxDistance: number) {
    super();
    const filter = (a: number, b: number): boolean => mayCollide(this.colliderOf(a), this.colliderOf(b));
    this.colliders = new World({ broadPhase: this.hash, maxDistance, filter });
    this.batch = this.colliders.updateManifolds();
  }

  colliderOf(id: number): Collider {
    return this.colliders.getData(id) as Collider;
  }

  /** Lists a pair of bodies for each manifold. */
  override collisionPairs(world: CANNON.World, firsts: CANNON.Body[], seconds: CANNON.Body[]): void {
    this.follow(world);
    const { count, bodies } = (this.batch = this.colliders.updateManifolds());
    for (let i = 0; i < count; i++) {
      firsts.push(this.colliderOf(bodies[2 * i]).body);
      seconds.push(this.colliderOf(bodies[2 * i + 1]).body);
    }
  }

  /** cannon-es calls this for its own ray casts. */
  override aabbQuery(world: CANNON.World, aabb: CANNON.AABB, result: CANNON.Body[] = []): CANNON.Body[] {
    this.follow(world);
    this.hash.query(this.found, createAabb(aabb.lowerBound.toArray(), aabb.upperBound.toArray()));
    for (const body of new Set(Array.from(this.found, (id) => this.colliderOf(id).body))) result.push(body);
    return result;
  }

  private follow(world: CANNON.World): void {
    const { colliders, idsOf } = this;
    const present = new Set(world.bodies);
    for (const [body, ids] of idsOf) {
      const hasSameShapes =
        body.shapes.length === ids.length &&
        ids.every((id, i) => this.colliderOf(id).shape === body.shapes[i]);
      if (present.has(body) && hasSameShapes) continue;
      for (const id of ids) colliders.remove(id);
      idsOf.delete(body);
    }
    for (const body of present) {
      const ids =
        idsOf.get(body) ??
        body.shapes.map((shape) => colliders.add({ shape: caromShape(shape), data: { body, shape } }));
      idsOf.set(body, ids);
      ids.forEach((id, index) => {
        colliders.setPose(id, shapePose(pose, body, index));
        colliders.setOptions(id, {
          static: body.type === CANNON.Body.STATIC || body.sleepState === CANNON.Body.SLEEPING,
          group: body.collisionFilterGroup,
          mask: body.collisionFilterMask,
        });
      });
    }
  }
}
