import * as planck from 'planck';
import { lastingPairs } from '../glue/pairs.js';
import { depthOf, outline, writeAnswer } from '../glue/values.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ShapeSpec } from '../scenes/shapes.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

/** Polygons lose their skin of 0.01, so that the geometry is the same as everyone else's. */
function makeShape(spec: ShapeSpec): planck.Shape {
  if (spec.type === 'circle') return new planck.Circle(spec.radius);
  return Object.assign(new planck.Polygon(outline(spec)), { m_radius: 0 });
}

const pairs: SetUp<PairsScene> = (scene) => {
  const { count, boxes, delta, moved } = scene;
  const broadPhase = new planck.BroadPhase();
  const box = new planck.AABB();
  const move = new planck.Vec2();
  const boxOf = (i: number): planck.AABB => {
    box.lowerBound.x = boxes[4 * i];
    box.lowerBound.y = boxes[4 * i + 1];
    box.upperBound.x = boxes[4 * i + 2];
    box.upperBound.y = boxes[4 * i + 3];
    return box;
  };
  // Its types want a fixture as the user data, but it only hands that back.
  const proxies = Array.from({ length: count }, (_, i) => broadPhase.createProxy(boxOf(i), i as never));
  const { add, list } = lastingPairs(scene, (i, j) => broadPhase.testOverlap(proxies[i], proxies[j]));
  broadPhase.updatePairs(add as never);
  return () => {
    for (let m = 0; m < moved.length; m++) {
      const i = moved[m];
      move.x = delta[2 * i];
      move.y = delta[2 * i + 1];
      broadPhase.moveProxy(proxies[i], boxOf(i), move);
    }
    broadPhase.updatePairs(add as never);
    return list();
  };
};

const narrow: SetUp<NarrowScene> = (scene) => {
  const { ops, ids, out } = scene;
  const shapes = scene.shapes.map(makeShape);
  const sets = posed(scene, (_, [x, y, angle]) => new planck.Transform({ x, y }, angle));
  const collide = scene.shapes[0].type === 'circle' ? planck.CollidePolygonCircle : planck.CollidePolygons;
  const manifold = new planck.Manifold();
  const inWorld = new planck.WorldManifold();
  return () => {
    const transforms = sets[scene.set];
    let hits = 0;
    for (let i = 0; i < ops; i++) {
      const a = shapes[ids[2 * i + 1]] as planck.Polygon;
      const b = shapes[ids[2 * i]];
      collide(manifold, a, transforms[2 * i + 1], b as never, transforms[2 * i]);
      if (manifold.pointCount === 0) continue;
      manifold.getWorldManifold(inWorld, transforms[2 * i + 1], a.m_radius, transforms[2 * i], b.m_radius);
      writeAnswer(out, i, depthOf(inWorld.separations, manifold.pointCount), inWorld.normal);
      hits++;
    }
    return hits;
  };
};

const bodies: SetUp<WorldScene> = ({ count, ids, poses, shapes: specs, out }) => {
  // `findNewContacts` is not in its types, but a step of no time never finds new pairs without it.
  const world = new planck.World({ allowSleep: false }) as planck.World & { findNewContacts(): void };
  const shapes = specs.map(makeShape);
  const all = Array.from(ids, (id, i) => {
    const body = world.createDynamicBody({ x: poses[3 * i], y: poses[3 * i + 1] }, poses[3 * i + 2]);
    body.createFixture(shapes[id]);
    return body;
  });
  const position = new planck.Vec2();
  const inWorld = new planck.WorldManifold();
  return () => {
    for (let i = 0; i < count; i++) {
      position.x = poses[3 * i];
      position.y = poses[3 * i + 1];
      all[i].setTransform(position, poses[3 * i + 2]);
    }
    world.findNewContacts();
    world.step(0);
    let found = 0;
    for (let contact = world.getContactList(); contact; contact = contact.getNext()) {
      if (!contact.isTouching()) continue;
      contact.getWorldManifold(inWorld);
      writeAnswer(out, found++, depthOf(inWorld.separations, inWorld.pointCount), inWorld.normal);
    }
    return found;
  };
};

export const contenders: Contenders = {
  pairs2d: { planck: pairs },
  narrow2d: { planck: narrow },
  world2d: { planck: bodies },
};
