// A long run through every package in both dimensions. It prints one hash of every number that comes out.
// Its own arithmetic is exact in every engine too.
import { BOTH_DIMENSIONS } from '../support/packages.js';

let hash = 0x811c9dc5;
let hashed = 0;
const bits = new DataView(new ArrayBuffer(8));

function record(...values) {
  for (const value of values) {
    if (typeof value === 'object') record(...value);
    else {
      if (Number.isNaN(value)) throw new Error('A result is NaN.');
      bits.setFloat64(0, Number(value));
      hash = Math.imul(Math.imul(hash ^ bits.getInt32(0), 0x01000193) ^ bits.getInt32(4), 0x01000193);
      hash ^= hash >>> 15;
      hashed++;
    }
  }
}

const recordContact = (found) =>
  record(found.distance, found.normal, found.pointA, found.pointB, found.partB);
const recordHit = (isHit, hit) => isHit && record(hit.time, hit.point, hit.normal, hit.part);

let state = 1;
const random = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
const numbers = (length, low, high) => Array.from({ length }, () => random(low, high));

function makeShapes({ dimension, shapes }) {
  const round = { radius: 0.4, halfHeight: 0.4 };
  const radii = numbers(dimension, 0.3, 0.7);
  const cloud = numbers(60 * dimension, -0.6, 0.6);
  const fitted = [shapes.fitBox, shapes.fitCapsule, shapes.fitSphere ?? shapes.fitCircle].map((fit) =>
    fit(cloud),
  );
  for (const { pose } of fitted) record(pose.position, pose.rotation);
  const curved =
    dimension === 3
      ? [shapes.cylinder(round), shapes.cone(round), shapes.ellipsoid({ radii })]
      : [shapes.ellipse({ radii })];
  const hull = shapes.hull({ points: cloud });
  return [...fitted.map(({ shape }) => shape), ...curved, hull, shapes.rounded({ shape: hull, radius: 0.1 })];
}

function makeLevel({ dimension, concave }) {
  if (dimension === 2) {
    const tiles = numbers(900, 0, 1).map((chance) => Number(chance < 0.1));
    return [
      concave.tileMap({ tiles, columns: 30, tileSize: 1 }),
      concave.chain({ points: numbers(20, 0, 30) }),
    ];
  }
  const positions = numbers(600, 0, 1).flatMap(() => {
    const centre = numbers(3, 0, 12);
    return numbers(9, -0.5, 0.5).map((offset, i) => centre[i % 3] + offset);
  });
  const ground = concave.heightfield({ heights: numbers(169, 0, 1), rows: 13, columns: 13, cellSize: 1 });
  return [concave.triangleMesh({ positions }), ground];
}

function run(api, broadPhase) {
  const { dimension, broad, core, queries, world: worlds } = api;
  const [side, poseSize] = dimension === 3 ? [12, 7] : [30, 3];
  const anyPose = () =>
    core.createPose(numbers(dimension, 0, side), dimension === 3 ? numbers(4, -1, 1) : random(-9, 9));
  const [shapes, level] = [makeShapes(api), makeLevel(api)];
  const world = new worlds.World({ broadPhase });
  const poses = Float64Array.from(
    numbers(300, 0, 1).flatMap(() => [
      ...numbers(dimension, 0, side),
      ...numbers(poseSize - dimension, -1, 1),
    ]),
  );
  const velocities = numbers(poses.length, -0.02, 0.02);
  for (let i = 0; i < 300; i++) world.add({ shape: shapes[i % shapes.length] });
  for (const shape of level) world.add({ shape, static: true });

  const [hit, move, found, manifolds] = [
    worlds.createBodyHit(),
    worlds.createMove(),
    core.createContact(),
    core.createManifoldList(),
  ];
  for (let frame = 0; frame < 150; frame++) {
    world.setPoses(poses.map((value, i) => value + frame * velocities[i]));
    const contacts = world.update();
    contacts.forEach(recordContact);
    record(world.began, world.ended, broadPhase.pairs(core.createPairList()));
    for (const { a, b } of contacts.slice(0, 20)) {
      world.manifolds(manifolds, a, b);
      for (const { points, count } of manifolds)
        for (const point of points.slice(0, count)) record(point.id, point.pointA);
    }

    const [shape, pose, motion] = [shapes[frame % shapes.length], anyPose(), numbers(dimension, -5, 5)];
    recordHit(world.castRay(hit, pose.position, motion), hit);
    recordHit(world.castShape(hit, shape, pose, motion), hit);
    recordHit(
      queries.timeOfImpact(hit, shape, pose, anyPose(), level[0], core.createPose(), core.createPose()),
      hit,
    );
    worlds.moveAndSlide(move, world, shape, pose, motion);
    record(move.position, move.grounded, move.hits, world.overlaps(core.createIdList(), shape, pose));
    queries.distance(found, shape, pose, level[1], core.createPose());
    recordContact(found);
    const times = new Float64Array(50);
    queries.castRays(
      times,
      numbers(50, 0, 1).flatMap(() => [...numbers(dimension, 0, side), ...numbers(dimension, -1, 1)]),
      level[0],
      core.createPose(),
    );
    record(
      times,
      broad.neighborPairs(core.createPairList(), Float32Array.from(numbers(300 * dimension, 0, side)), 1),
    );
  }
}

for (const api of BOTH_DIMENSIONS) {
  const { Bvh, SpatialHash } = api.broad;
  for (const broadPhase of [new SpatialHash(), new Bvh(), new Bvh({ build: 'morton' })]) run(api, broadPhase);
}
console.log(JSON.stringify({ hash: hash >>> 0, hashed, simd: BOTH_DIMENSIONS[0].broad.usesSimd() }));
