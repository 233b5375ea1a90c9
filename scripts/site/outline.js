/** The guides, by their files in `docs/`, as the sidebar lists them. */
export const GUIDES = {
  Start: ['getting-started', 'packages', 'conventions', 'examples', 'migrating'],
  'How to': ['three', 'tiled', 'solver', 'clash', 'engines'],
  Shapes: ['shapes', 'meshes', 'shapes-2d', 'formats'],
  Collisions: ['queries', 'world', 'characters', 'broad-phase', 'parallel'],
  'In depth': ['extending', 'sat', 'gjk-epa', 'supported-pairs', 'accuracy', 'performance', 'contributing'],
};

/**
 * The entries as the sidebar lists them, the most used first. Under each are sections of the guides, and the exports
 * and members that link to each, in 3D and 2D alike. Every export must be here. `module` is the entry's own page, and
 * `*` all that it exports.
 * @type {Record<string, Record<string, string>>}
 */
export const API = {
  shapes: {
    shapes: 'module',
    'shapes#convex-shapes':
      'box capsule circle cone cylinder ellipse ellipsoid halfSpace hull point polygon rounded segment sphere triangle',
    'shapes#scale-and-nesting': 'transformed',
    'shapes#pivots': 'centroid',
    'shapes#fitting': 'fitBox fitCapsule fitCircle fitSphere Fit',
    'formats#shape-json': 'shapeFromJSON',
    'extending#your-own-shape': 'convex',
  },
  concave: {
    'shapes#concave-shapes': 'module compound CompoundChild CompoundOptions',
    'shapes#scale-and-nesting': 'transformed TransformedOptions',
    'shapes#drawing-and-weighing':
      'toGeometry GeometryOptions ShapeGeometry massProperties MassOptions MassProperties',
    'shapes#fitting': 'sphereCover SphereCoverOptions circleCover CircleCoverOptions',
    'meshes#triangle-meshes': 'triangleMesh TriangleMesh TriangleMeshOptions MeshGeometry',
    'meshes#meshes-that-deform': 'deformableMesh DeformableMesh',
    'meshes#terrain': 'heightfield Heightfield HeightfieldOptions',
    'shapes-2d#tile-maps': 'tileMap TileMap TileMapOptions TileKind TilePalette',
    'shapes-2d#outlines': 'concavePolygon ConcavePolygonOptions chain ChainOptions',
    'shapes-2d#regions': 'region RegionOptions',
    'shapes-2d#sprites': 'pixelMask PixelMask PixelMaskOptions overlappingPixels traceOutline TraceOptions',
    'formats#shape-json': 'shapeFromJSON',
    'formats#serialized-meshes': 'serializeMesh deserializeMesh',
  },
  queries: {
    queries: 'module',
    'getting-started#two-shapes': 'intersects contact',
    'getting-started#rays-and-sweeps': 'castRay castShape',
    'queries#the-calls': 'containsPoint closestPoint castRays RaysOptions',
    'queries#distance': 'distance',
    'queries#time-of-impact': 'timeOfImpact',
    'queries#depth': 'separate Separation',
    'solver#one-pair-at-a-time': 'manifolds',
    'clash#all-the-hits-of-a-ray': 'castRayAll createHitList HitList',
    'clash#pairs-of-parts': 'touchingParts selfIntersections',
    'clash#crossings': 'crossings',
    'clash#containment': 'contains',
    'extending#your-own-narrow-phase': 'createQueries Queries QueriesOptions',
  },
  world: {
    world: 'module World',
    'world#bodies': 'BodyDefinition BodyOptions BodySettings World.add World.setPoses',
    'world#contacts': 'BodyContact World.update',
    'world#events': 'World.began World.ended',
    'world#scene-queries': `createBodyContact createBodyHit createBodyHitList BodyHit BodyHitList Ignored SceneOptions
      SceneRayOptions SceneCastOptions SceneReachOptions World.castRay World.castShape World.overlaps World.nearest`,
    'world#rollback': 'WorldSnapshot World.snapshot World.restore',
    'world#choosing-the-phases': 'WorldOptions',
    'solver#the-batch': 'ManifoldBatch World.updateManifolds',
    characters: 'Character moveAndSlide',
    'characters#the-result': 'createMove Move MoveContact MoveContactList',
    'characters#rollback': 'CharacterSnapshot Character.snapshot Character.restore',
    'characters#options': 'MoveOptions CharacterDefinition',
  },
  three: {
    three: 'module',
    'three#a-world-that-follows-a-scene': 'SceneLink LinkOptions',
    'three#one-shape': 'shapeFromGeometry ShapeOptions ShapeType debugLines DebugLines',
    'three#faster-ray-casts': 'acceleratedRaycast',
  },
  tiled: {
    tiled: 'module',
    'tiled#a-platformer': 'fromTiled',
    'tiled#options': 'TiledOptions TiledFiles',
    'tiled#what-it-gives': 'TiledBody',
  },
  'broad-phase': {
    'broad-phase': 'module',
    'broad-phase#spatialhash': 'SpatialHash SpatialHashOptions',
    'broad-phase#bvh': 'Bvh BvhOptions BvhBuild StaticBvh',
    'broad-phase#rays': 'StaticRayOptions',
    'broad-phase#particles': 'neighborPairs NeighborOptions',
    'packages#webassembly': 'usesSimd',
  },
  'narrow-phase-sat': {
    sat: 'module sat intersects contact',
    'sat#manifolds': 'manifold',
    'supported-pairs#which-package-takes-which-shapes': 'supports',
  },
  'narrow-phase-gjk-epa': {
    'gjk-epa': 'module gjkEpa intersects contact distance containsPoint closestPoint',
    'gjk-epa#casts': 'castRay castShape',
    'gjk-epa#time-of-impact': 'timeOfImpact',
    'sat#manifolds': 'manifold',
    'supported-pairs#which-package-takes-which-shapes': 'supports',
  },
  decompose: { 'meshes#convex-decomposition': 'module decompose DecomposeOptions' },
  workers: {
    'parallel#a-pool-of-workers': 'module createPool Pool PoolOptions PoolRaysOptions CallOptions Signal',
  },
  gpu: { 'parallel#on-the-gpu': 'module GpuBvh GpuBoxes gpuTriangleMesh' },
  math: {
    'conventions#arguments': 'Dimension Points PointLayout ReadonlyVector WritableNumbers',
    'conventions#errors': 'CaromError CaromErrorCode',
    'engines#poses':
      'module createPose Pose ReadonlyPose getAngle setAngle poseFromMat3 poseFromMat4 poseFromObjects MatrixOptions',
    'examples#two-aabbs': 'createAabb Aabb ReadonlyAabb aabbOverlaps aabbContainsPoint aabbFromPoints',
  },
  core: {
    extending: 'module',
    'conventions#contacts': 'createContact Contact',
    'conventions#hits': 'createHit Hit',
    'queries#the-calls': 'ContactOptions DistanceOptions RayOptions CastOptions createPairCache PairCache',
    'solver#one-pair-at-a-time': 'createManifold createManifoldList Manifold ManifoldList ManifoldPoint',
    shapes: 'Shape',
    'shapes#convex-shapes': 'HalfSpace Polytope',
    'shapes#shapes-that-change': 'Versioned',
    'broad-phase#a-frame': 'createPairList PairList createIdList IdList BoxOptions MaskOptions',
    'broad-phase#rays': 'BoxRayOptions RayControl RayVisitor',
    'extending#your-own-shape': 'ConvexShape Face Chord LocalRay',
    'extending#your-own-composite': 'CompositeShape createPart Part PartNodes MovingBox TriangleSweep',
    'extending#your-own-narrow-phase': 'NarrowPhase PairFrame',
    'extending#your-own-broad-phase': 'BroadPhase',
  },
  'core/kit': { 'extending#your-own-narrow-phase': 'module *' },
};
