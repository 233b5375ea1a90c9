import { createRequire } from 'node:module';
import type * as Box2d from '@box2d/core';
import { lastingPairs } from '../glue/pairs.js';
import { depthOf, outline, writeAnswer } from '../glue/values.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ShapeSpec } from '../scenes/shapes.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

const b2 = createRequire(import.meta.url)('@box2d/core') as typeof Box2d;

/** Polygons lose their skin of 0.01, so that the geometry is the same as everyone else's. */
function makeShape(spec: ShapeSpec): Box2d.b2Shape {
  if (spec.type === 'circle') return new b2.b2CircleShape(spec.radius);
  const polygon = new b2.b2PolygonShape();
  polygon.Set(outline(spec));
  polygon.m_radius = 0;
  return polygon;
}

const pairs: SetUp<PairsScene> = (scene) => {
  const { count, boxes, delta, moved } = scene;
  const broadPhase = new b2.b2BroadPhase<number>();
  const box = new b2.b2AABB();
  const move = new b2.b2Vec2();
  const boxOf = (i: number): Box2d.b2AABB => {
    box.lowerBound.Set(boxes[4 * i], boxes[4 * i + 1]);
    box.upperBound.Set(boxes[4 * i + 2], boxes[4 * i + 3]);
    return box;
  };
  const proxies = Array.from({ length: count }, (_, i) => broadPhase.CreateProxy(boxOf(i), i));
  const { add, list } = lastingPairs(scene, (i, j) => proxies[i].aabb.TestOverlap(proxies[j].aabb));
  broadPhase.UpdatePairs(add);
  return () => {
    for (let m = 0; m < moved.length; m++) {
      const i = moved[m];
      broadPhase.MoveProxy(proxies[i], boxOf(i), move.Set(delta[2 * i], delta[2 * i + 1]));
    }
    broadPhase.UpdatePairs(add);
    return list();
  };
};

const narrow: SetUp<NarrowScene> = (scene) => {
  const { ops, ids, out } = scene;
  const shapes = scene.shapes.map(makeShape);
  const sets = posed(scene, (_, [x, y, angle]) => new b2.b2Transform().SetPositionAngle({ x, y }, angle));
  const collide = scene.shapes[0].type === 'circle' ? b2.b2CollidePolygonAndCircle : b2.b2CollidePolygons;
  const manifold = new b2.b2Manifold();
  const inWorld = new b2.b2WorldManifold();
  return () => {
    const transforms = sets[scene.set];
    let hits = 0;
    for (let i = 0; i < ops; i++) {
      const a = shapes[ids[2 * i + 1]] as Box2d.b2PolygonShape;
      const b = shapes[ids[2 * i]];
      collide(manifold, a, transforms[2 * i + 1], b as never, transforms[2 * i]);
      if (manifold.pointCount === 0) continue;
      inWorld.Initialize(manifold, transforms[2 * i + 1], a.m_radius, transforms[2 * i], b.m_radius);
      writeAnswer(out, i, depthOf(inWorld.separations, manifold.pointCount), inWorld.normal);
      hits++;
    }
    return hits;
  };
};

const bodies: SetUp<WorldScene> = ({ count, ids, poses, shapes: specs, out }) => {
  const world = b2.b2World.Create({ x: 0, y: 0 });
  const shapes = specs.map(makeShape);
  const all = Array.from(ids, (id, i) => {
    const [x, y, angle] = poses.subarray(3 * i, 3 * i + 3);
    const type = b2.b2BodyType.b2_dynamicBody;
    const body = world.CreateBody({ type, position: { x, y }, angle, allowSleep: false });
    body.CreateFixture({ shape: shapes[id] });
    return body;
  });
  const iterations = { velocityIterations: 0, positionIterations: 0 };
  const inWorld = new b2.b2WorldManifold();
  return () => {
    for (let i = 0; i < count; i++) all[i].SetTransformXY(poses[3 * i], poses[3 * i + 1], poses[3 * i + 2]);
    // A step of no time finds and updates contacts, and skips the solver.
    world.Step(0, iterations);
    let found = 0;
    for (let contact = world.GetContactList(); contact; contact = contact.GetNext()) {
      if (!contact.IsTouching()) continue;
      contact.GetWorldManifold(inWorld);
      writeAnswer(
        out,
        found++,
        depthOf(inWorld.separations, contact.GetManifold().pointCount),
        inWorld.normal,
      );
    }
    return found;
  };
};

export const contenders: Contenders = {
  pairs2d: { '@box2d/core': pairs },
  narrow2d: { '@box2d/core': narrow },
  world2d: { '@box2d/core': bodies },
};
