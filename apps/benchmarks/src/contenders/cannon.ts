import * as C from 'cannon-es';
import { triples, writeAnswer } from '../glue/values.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ShapeSpec } from '../scenes/shapes.js';
import type { WorldScene } from '../scenes/world.js';
import type { Contenders, SetUp } from './contender.js';

type Part = [shape: C.Shape, offset?: C.Vec3];

function partsOf(spec: ShapeSpec): Part[] {
  if (spec.type === 'box') return [[new C.Box(new C.Vec3(...spec.half))]];
  if (spec.type === 'hull') {
    const vertices = triples(spec.points).map((point) => new C.Vec3(...point));
    return [[new C.ConvexPolyhedron({ vertices, faces: triples(spec.triangles) })]];
  }
  if (spec.type === 'sphere') return [[new C.Sphere(spec.radius)]];
  if (spec.type !== 'capsule') throw new Error(`cannon-es has no ${spec.type}.`);
  // It has no capsule: an 8-sided prism and two spheres stand in.
  const ends = [1, -1].map((side): Part => [
    new C.Sphere(spec.radius),
    new C.Vec3(0, side * spec.halfHeight, 0),
  ]);
  return [[new C.Cylinder(spec.radius, spec.radius, 2 * spec.halfHeight, 8)], ...ends];
}

const makeBody = (parts: Part[]): C.Body =>
  parts.reduce((body, part) => body.addShape(...part), new C.Body({ mass: 1 }));

function place(body: C.Body, poses: ArrayLike<number>, at: number): C.Body {
  body.position.set(poses[at], poses[at + 1], poses[at + 2]);
  body.quaternion.set(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]);
  body.aabbNeedsUpdate = true;
  return body;
}

/** Returns a call that lists the pairs of its sweep and prune. */
function sweeper(world: C.World, bodies: C.Body[]): () => [C.Body[], C.Body[]] {
  for (const body of bodies) body.updateAABB();
  const broadPhase = new C.SAPBroadphase(world);
  // This spares the first frame a quadratic sort.
  broadPhase.axisList = bodies.toSorted((a, b) => a.aabb.lowerBound.x - b.aabb.lowerBound.x);
  broadPhase.useBoundingBoxes = true;
  const found: [C.Body[], C.Body[]] = [[], []];
  return () => {
    found[0].length = found[1].length = 0;
    broadPhase.dirty = true;
    broadPhase.collisionPairs(world, ...found);
    return found;
  };
}

const pairs: SetUp<PairsScene> = ({ count, boxes, moved, out }) => {
  // A sweep along one axis takes too long on more.
  if (count > 10_000) return undefined;
  const middle = (at: number): number => (boxes[at] + boxes[at + 3]) / 2;
  const move = (body: C.Body, i: number): C.Body => {
    body.position.set(middle(6 * i), middle(6 * i + 1), middle(6 * i + 2));
    body.aabbNeedsUpdate = true;
    body.index = i;
    return body;
  };
  const bodies = Array.from({ length: count }, (_, i) => {
    const half = [0, 1, 2].map((axis) => middle(6 * i + axis) - boxes[6 * i + axis]);
    return move(makeBody([[new C.Box(new C.Vec3(...half))]]), i);
  });
  const sweep = sweeper(new C.World(), bodies);
  return () => {
    for (let m = 0; m < moved.length; m++) move(bodies[moved[m]], moved[m]);
    const [firsts, seconds] = sweep();
    for (let k = 0; k < firsts.length; k++) {
      out[2 * k] = firsts[k].index;
      out[2 * k + 1] = seconds[k].index;
    }
    return firsts.length;
  };
};

/** Its face and edge SAT alone, without clipping. It has no round shapes, and large hulls take too long. */
const narrow: SetUp<NarrowScene> = (scene) => {
  const { ids, out, query } = scene;
  const [first] = scene.shapes;
  const isSmallHull = first.type === 'hull' && first.points.length <= 3 * 32;
  if (query === 'distance' || !(first.type === 'box' || isSmallHull)) return undefined;
  const ops = isSmallHull ? 50 : scene.ops;
  const shapes = scene.shapes
    .map((spec) => partsOf(spec)[0][0])
    .map((shape) =>
      shape instanceof C.Box ? shape.convexPolyhedronRepresentation : (shape as C.ConvexPolyhedron),
    );
  const sets = posed(scene, (_, pose) => place(new C.Body(), pose, 0));
  const axis = new C.Vec3();
  const run = (): number => {
    let hits = 0;
    for (let i = 0; i < ops; i++) {
      const a = shapes[ids[2 * i]];
      const b = shapes[ids[2 * i + 1]];
      const { position: p, quaternion: q } = sets[scene.set][2 * i];
      const { position: r, quaternion: s } = sets[scene.set][2 * i + 1];
      if (!a.findSeparatingAxis(b, p, q, r, s, axis)) continue;
      writeAnswer(out, i, query === 'boolean' ? 1 : Number(a.testSepAxis(axis, b, p, q, r, s)), axis);
      hits++;
    }
    return hits;
  };
  return Object.assign(run, { ops });
};

const bodies: SetUp<WorldScene> = ({ count, ids, poses, shapes, out }) => {
  const world = new C.World();
  world.defaultContactMaterial.friction = 0;
  const parts = shapes.map(partsOf);
  const all = Array.from(ids, (id, i) => place(makeBody(parts[id]), poses, 7 * i));
  const sweep = sweeper(world, all);
  const contacts: C.ContactEquation[] = [];
  const spare: C.ContactEquation[] = [];
  const gap = new C.Vec3();
  return () => {
    for (let i = 0; i < count; i++) place(all[i], poses, 7 * i);
    spare.push(...contacts.splice(0));
    world.narrowphase.getContacts(...sweep(), world, contacts, spare, [], []);
    let index = -1;
    let lastKey = -1;
    for (const { bi, bj, ri, rj, ni } of contacts) {
      const key = Math.min(bi.id, bj.id) * count + Math.max(bi.id, bj.id);
      if (key !== lastKey) out[4 * ++index] = 0;
      lastKey = key;
      bi.position.vadd(ri, gap);
      gap.vsub(bj.position, gap);
      gap.vsub(rj, gap);
      if (gap.dot(ni) > out[4 * index]) writeAnswer(out, index, gap.dot(ni), ni);
    }
    return index + 1;
  };
};

export const contenders: Contenders = {
  pairs3d: { 'cannon-es SAP': pairs },
  narrow3d: { 'cannon-es': narrow },
  world3d: { 'cannon-es': bodies },
};
