// One valid use of every public function and method, for tests that then spoil it.

const sprite = () => ({ data: [255, 0, 255, 255], width: 2, height: 2, threshold: 9, pixelSize: 2 });
const square = () => [0, 0, 4, 0, 4, 4, 0, 4];
const tetrahedron = () => ({
  positions: [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
});

/** Arguments by function name. Every call of the maker gives new ones. */
export function validArguments({ dimension, core, shapes, concave, gjk, sat, queries }, shapeA, shapeB) {
  const is3d = dimension === 3;
  const vector = (...values) => values.slice(0, dimension);
  const rotation = () => (is3d ? [0.1, 0.2, 0.3, 0.9] : [0.8, 0.6]);
  const pose = (x) => ({ position: vector(x, 0.1, 0.2), rotation: rotation() });
  const aabb = () => [...vector(-1, -1, -1), ...vector(1, 2, 3)];
  const points = () => [vector(0, 0, 0), vector(2, 0, 0), vector(0, 2, 0), vector(0.5, 0.5, 2)];
  const matrix = () =>
    is3d ? [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1] : [2, 0, 0, 0, 1, 0, 1, 2, 1];
  const pair = () => [shapeA, pose(0), shapeB, pose(0.5)];
  const near = () => ({ maxDistance: 0.5, cache: core.createPairCache() });
  const cast = () => ({ maxTime: 1, margin: 0.01 });
  const round = () => [{ radius: 1, halfHeight: 1 }];
  const cube = shapes.box({ halfExtents: vector(1, 1, 1) });
  const none = () => [];
  const cloud = () => [points()];
  const fromMatrix = () => [core.createPose(), matrix(), { rest: matrix() }];

  return {
    createPose: () => [vector(1, 2, 3), is3d ? rotation() : 1],
    setAngle: () => [core.createPose(), 1],
    getAngle: () => [pose(0)],
    poseFromObjects: () => [core.createPose(), { x: 1, y: 2, z: 0 }, is3d ? { x: 0, y: 0, z: 0, w: 1 } : 1],
    poseFromMat3: fromMatrix,
    poseFromMat4: fromMatrix,
    createAabb: () => [vector(0, 0, 0), vector(1, 1, 1)],
    aabbFromPoints: () => [core.createAabb(), points()],
    aabbOverlaps: () => [aabb(), aabb()],
    aabbContainsPoint: () => [aabb(), vector(0, 0, 0)],

    point: none,
    sphere: () => [{ radius: 1 }],
    circle: () => [{ radius: 1 }],
    box: () => [{ halfExtents: vector(1, 2, 3) }],
    ellipsoid: () => [{ radii: [1, 2, 3] }],
    ellipse: () => [{ radii: [1, 2] }],
    capsule: round,
    cylinder: round,
    cone: round,
    hull: () => [{ points: points() }],
    polygon: () => [{ points: square() }],
    triangle: () => [{ points: points().slice(1) }],
    segment: () => [{ points: points().slice(2) }],
    halfSpace: () => [{ normal: vector(0, 1, 0) }],
    rounded: () => [{ shape: cube, radius: 0.1 }],
    transformed: () => [{ shape: shapeB, matrix: matrix() }],
    convex: () => [{ support: (out, direction) => cube.support(out, direction), radius: 0.1 }],
    shapeFromJSON: () => [JSON.parse(JSON.stringify(shapeB))],
    centroid: () => [vector(0, 0, 0), points()],
    fitSphere: cloud,
    fitCircle: cloud,
    fitBox: cloud,
    fitCapsule: cloud,

    triangleMesh: () => [{ ...tetrahedron(), stride: 3, offset: 0, solid: true }],
    deformableMesh: () => [{ ...tetrahedron(), stride: 3, offset: 0, solid: true }],
    heightfield: () => [
      { heights: [0, 1, 0, 1, 0, 1], rows: 2, columns: 3, cellSize: [1, 2], holes: [0, 1] },
    ],
    compound: () => [
      {
        children: [
          { shape: cube, pose: pose(1) },
          { shape: cube, pose: pose(2) },
        ],
      },
    ],
    sphereCover: () => [{ ...tetrahedron(), count: 3 }],
    toGeometry: () => [shapeB, { detail: 8 }],
    massProperties: () => [shapeB, { density: 2 }],
    serializeMesh: () => [concave.triangleMesh(tetrahedron())],
    deserializeMesh: () => [concave.serializeMesh(concave.triangleMesh(tetrahedron()))],
    concavePolygon: () => [{ points: square(), holes: [[1, 1, 2, 1, 2, 2]] }],
    region: () => [{ rings: [square(), [1, 1, 9, 1, 2, 2]], fillRule: 'nonzero' }],
    chain: () => [{ points: square(), closed: true, radius: 0 }],
    pixelMask: () => [sprite()],
    overlappingPixels: () => [concave.pixelMask(sprite()), concave.pixelMask(sprite()), 1, 0],
    traceOutline: () => [concave.pixelMask(sprite()), { tolerance: 0.5 }],
    tileMap: () => [{ tiles: [1, 0, 1, 1], columns: 2, tileSize: 1 }],
    circleCover: () => [{ points: square(), count: 3 }],

    supports: () => [shapeA, shapeB],
    intersects: () => [...pair(), near()],
    contact: () => [core.createContact(), ...pair(), near()],
    manifold: () => [core.createManifold(), ...pair(), near()],
    manifolds: () => [core.createManifoldList(), ...pair(), near()],
    distance: () => [core.createContact(), ...pair(), { tolerance: 1e-6 }],
    separate: () => [vector(0, 0, 0), ...pair()],
    closestPoint: () => [core.createContact(), vector(3, 0, 0), shapeB, pose(0)],
    containsPoint: () => [vector(0, 0, 0), shapeB, pose(0)],
    castRay: () => [
      core.createHit(),
      vector(-5, 0.3, 0.4),
      vector(1, 0, 0),
      shapeB,
      pose(0),
      { maxTime: 9, solid: false },
    ],
    castRayAll: () => [
      queries.createHitList(),
      vector(-5, 0.3, 0.4),
      vector(1, 0, 0),
      shapeB,
      pose(0),
      { maxTime: 9 },
    ],
    touchingParts: () => [core.createPairList(), ...pair(), { maxDistance: 1 }],
    selfIntersections: () => [core.createPairList(), shapeB],
    crossings: () => [shapeA, pose(0.5), shapeB.kind === 'convex' ? cube : shapeB, pose(0)],
    contains: pair,
    castRays: () => [
      [0],
      [...vector(-5, 0.3, 0.4), ...vector(1, 0, 0)],
      shapeB,
      pose(0),
      { outParts: new Int32Array(1) },
    ],
    castShape: () => [core.createHit(), shapeA, pose(-5), vector(9, 0, 0), shapeB, pose(0), cast()],
    timeOfImpact: () => [
      core.createHit(),
      shapeA,
      pose(-5),
      pose(4),
      shapeB,
      pose(0),
      core.createPose(),
      cast(),
    ],
    createQueries: () => [{ narrowPhases: [sat.sat, gjk.gjkEpa] }],
    neighborPairs: () => [
      core.createPairList(),
      points().flat(),
      2,
      { count: 4, stride: dimension, offset: 0 },
    ],
  };
}

/** Arguments by method name, for a broad phase or a world that holds the ids 0 and 1. */
export function validMethodArguments({ dimension, core, world }, shape) {
  const vector = (...values) => values.slice(0, dimension);
  const pose = () => ({ position: vector(0.5, 0, 0), rotation: dimension === 3 ? [0, 0, 0, 1] : [1, 0] });
  const aabb = () => [...vector(0, 0, 0), ...vector(1, 2, 3)];
  const filter = () => ({ static: false, group: 1, mask: 3 });
  const scene = () => ({ mask: 1, ignore: 1, sensors: true });
  const ray = () => [vector(-5, 0.1, 0.1), vector(1, 0, 0)];
  const id = () => [1];
  const packedPose = () => (dimension === 3 ? [1, 0, 0, 0, 0, 0, 1] : [1, 0, 0]);
  const move = () => ({ up: vector(0, 1, 0), skin: 0.01, maxSlope: 0.7, stepHeight: 0.2, snapDistance: 0.1 });

  return {
    broadPhase: {
      has: id,
      delete: id,
      set: () => [2, aabb(), filter()],
      setAll: () => [
        [...aabb(), ...aabb()],
        [1, 2],
      ],
      pairs: () => [core.createPairList()],
      query: () => [core.createIdList(), aabb(), { mask: 1 }],
      queryPlanes: () => [core.createIdList(), [...vector(1, 0, 0), 1], { mask: 1 }],
      nearest: () => [core.createIdList(), vector(5, 5, 5), 2, { mask: 1 }],
      castRay: () => [...ray(), () => undefined, { mask: 1, maxTime: 9 }],
    },
    world: {
      has: id,
      remove: id,
      getData: id,
      getShape: id,
      add: () => [{ shape, pose: pose(), id: 7, sensor: false, ...filter() }],
      setPose: () => [1, pose()],
      getPose: () => [core.createPose(), 1],
      setShape: () => [1, shape],
      setOptions: () => [1, filter()],
      setPoses: () => [
        [...packedPose(), ...packedPose()],
        [1, 0],
      ],
      manifolds: () => [core.createManifoldList(), 0, 1],
      castRay: () => [world.createBodyHit(), ...ray(), { ...scene(), maxTime: 9 }],
      castShape: () => [world.createBodyHit(), shape, pose(), vector(3, 0, 0), scene()],
      castRayAll: () => [world.createBodyHitList(), ...ray(), { ...scene(), maxTime: 9 }],
      castShapeAll: () => [world.createBodyHitList(), shape, pose(), vector(3, 0, 0), scene()],
      ids: () => [core.createIdList()],
      touching: () => [core.createIdList(), 1],
      getOptions: id,
      getBounds: () => [core.createAabb(), 1],
      overlaps: () => [core.createIdList(), shape, pose(), scene()],
      nearest: () => [world.createBodyContact(), vector(5, 0, 0), scene()],
      moveAndSlide: () => [world.createMove(), shape, pose(), vector(3, -1, 0), move()],
    },
  };
}
