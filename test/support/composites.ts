// Composites to query, and their parts laid out singly for brute force.
import bunny from 'bunny';
import teapot from 'teapot';
import type { Random } from './random.js';
import { randomBody } from './shapes.js';
import { add, cross, dot, scale, toWorld, unit } from './vectors.js';

/** One of the two stock meshes, centred and scaled to about four units across. */
export function stockMesh(name: 'bunny' | 'teapot') {
  const { positions, cells } = name === 'bunny' ? bunny : teapot;
  const center = scale(positions.reduce(add), 1 / positions.length);
  const factor = name === 'bunny' ? 0.4 : 0.13;
  const moved = positions.flatMap((point) => point.map((x, i) => (x - center[i]) * factor));
  return { positions: moved, indices: cells.flat() };
}

/** The triangles of a box, with mixed winding. */
export function boxMesh(halfExtents: number[], center = [0, 0, 0]) {
  const corner = (bits: number) => halfExtents.map((half, i) => center[i] + ((bits >> i) & 1 ? half : -half));
  const quads = ['0132', '4576', '0154', '2376', '0264', '1375'];
  return quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap((bits) => corner(Number(bits))));
}

/** Makers of composites about four units across, by name, for one of `BOTH_DIMENSIONS`. */
export function compositeMakers({ dimension, concave }) {
  const compound = (random: Random) =>
    concave.compound({ children: Array.from({ length: 20 }, () => randomBody(random, dimension, 2.5)) });
  const star = (random: Random, count: number, low: number, high: number) =>
    Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * i) / count;
      return scale([Math.cos(angle), Math.sin(angle)], random.range(low, high));
    });
  if (dimension === 2) {
    return {
      compound,
      concavePolygon: (random: Random) =>
        concave.concavePolygon({ points: star(random, 40, 1.2, 3), holes: [star(random, 7, 0.4, 1)] }),
      chain: (random: Random) => concave.chain({ points: star(random, 60, 1, 3) }),
      tileMap: (random: Random) =>
        concave.tileMap({ tiles: random.vector(100, 0, 1.6).map(Math.floor), columns: 10, tileSize: 0.3 }),
      region: (random: Random) => concave.region({ rings: [random.vector(16, -2.5, 2.5)] }),
      thickChain: (random: Random) => concave.chain({ points: star(random, 20, 1, 3), radius: 0.2 }),
      pixelMask: (random: Random) =>
        concave.pixelMask({ data: random.vector(144, 0, 220), width: 12, height: 12, pixelSize: 0.25 }),
      shapedTiles: (random: Random) =>
        concave.tileMap({
          tiles: random.vector(108, 0, 3).map(Math.floor),
          columns: 9,
          tileSize: [0.4, 0.3],
          palette: {
            2: { shape: concave.shapeFromJSON({ type: 'polygon', points: [0, 0, 0.4, 0, 0.4, 0.3] }) },
          },
        }),
    };
  }
  return {
    compound,
    bunny: () => concave.triangleMesh(stockMesh('bunny')),
    teapot: () => concave.triangleMesh(stockMesh('teapot')),
    heightfield: (random: Random) =>
      concave.heightfield({ heights: random.vector(99, -0.5, 0.5), rows: 9, columns: 11, cellSize: 0.3 }),
  };
}

/** The same composite as another author might write it, with only the members that are required. */
export function bare(composite) {
  return {
    kind: 'composite',
    type: 'bare',
    dimension: composite.dimension,
    partCount: composite.partCount,
    bounds: (out, pose) => composite.bounds(out, pose),
    loadPart: (out, index) => composite.loadPart(out, index),
    queryParts: (out, box) => composite.queryParts(out, box),
  };
}

/** The pose of `inner`, which is given in the frame of `outer`. */
export function composePoses(outer, inner) {
  const [p, q] = [unit(outer.rotation), unit(inner.rotation)];
  const [u, v] = [p.slice(0, 3), q.slice(0, 3)];
  const rotation =
    p.length === 2
      ? [p[0] * q[0] - p[1] * q[1], p[0] * q[1] + p[1] * q[0]]
      : [...add(add(scale(v, p[3]), scale(u, q[3])), cross(u, v)), p[3] * q[3] - dot(u, v)];
  return { position: toWorld(outer, inner.position), rotation };
}

/** Every part with its index and world pose. A shape that is no composite is its own only part. */
export function partsOf(core, shape, pose) {
  if (shape.kind !== 'composite') return [{ index: -1, shape, pose }];
  const all = shape.bounds(core.createAabb(), core.createPose());
  return [...shape.queryParts(core.createIdList(), all)].map((index) => {
    const part = core.createPart();
    shape.loadPart(part, index);
    return { index, shape: part.shape, pose: composePoses(pose, part.pose), local: part.pose };
  });
}

/** Level floors in many parts, by name. Each has its top at y = 1, over 0 to 8 along the other axes. */
export function floorsOf({ dimension, concave, shapes, core }) {
  const cells = [0, 1, 2, 3, 4, 5, 6, 7];
  const centers = cells.flatMap((x) =>
    dimension === 2 ? [[x + 0.5, 0.5]] : cells.map((z) => [x + 0.5, 0.5, z + 0.5]),
  );
  const tile = shapes.box({ halfExtents: centers[0].map(() => 0.5) });
  const boxes = concave.compound({
    children: centers.map((at) => ({ shape: tile, pose: core.createPose(at) })),
  });
  if (dimension === 2) {
    // Teeth underneath make the cuts run up to the top.
    const teeth = cells.flatMap((x) => [
      [x, 0.25],
      [x + 0.5, -1],
    ]);
    return {
      boxes,
      bareBoxes: bare(boxes),
      tileMap: concave.tileMap({ tiles: cells.map(() => 1), columns: 8, tileSize: 1 }),
      pixelMask: concave.pixelMask({ data: Array(32 * 4).fill(255), width: 32, height: 4, pixelSize: 0.25 }),
      thickChain: concave.chain({ points: [...cells, 8].map((x) => [x, 0.5]), radius: 0.5 }),
      region: concave.region({
        rings: [
          [0, 0, 5, -1, 5, 1, 0, 1],
          [3, -1, 8, 0, 8, 1, 3, 1],
        ],
        fillRule: 'nonzero',
      }),
      chain: concave.chain({ points: [...cells, 8].map((x) => [x, 1]) }),
      polygon: concave.concavePolygon({
        points: [...teeth, [8, 0.25], ...[8, 6, 4, 2, 0].map((x) => [x, 1])],
      }),
    };
  }
  // Rows of bricks, each cut differently, meet at T-junctions. Their triangles wind both ways.
  const bricks = cells.flatMap((z) => {
    const cuts = [0, ...cells.map((x) => x + 0.25 * (1 + (z % 3))), 8];
    return cuts.slice(1).flatMap((x, i) => {
      const [p, q, r, s] = [
        [cuts[i], 1, z],
        [x, 1, z],
        [x, 1, z + 1],
        [cuts[i], 1, z + 1],
      ];
      return [p, q, r, p, s, r].flat();
    });
  });
  const heightfield = concave.heightfield({ heights: Array(81).fill(1), rows: 9, columns: 9, cellSize: 1 });
  return {
    boxes,
    heightfield,
    bareHeightfield: bare(heightfield),
    bricks: concave.triangleMesh({ positions: bricks }),
    cubesWithInnerWalls: concave.triangleMesh({
      positions: centers.flatMap((at) => boxMesh([0.5, 0.5, 0.5], at)),
    }),
    solidSlab: concave.triangleMesh({ positions: boxMesh([4, 2, 4], [4, -1, 4]), solid: true }),
  };
}
