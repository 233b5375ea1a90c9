import type { BOTH_DIMENSIONS } from './packages.js';

/** Short ways to build a scene that is drawn in x and y. In 3D it has depth along z as well. */
export function kitFor({ dimension, shapes, core, concave }: (typeof BOTH_DIMENSIONS)[number]) {
  const vector = (x: number, y = 0, z = 0) => [x, y, z].slice(0, dimension);
  return {
    vector,
    at: (x: number, y = 0, z = 0) => core.createPose(vector(x, y, z)),
    /** A place along x, as `setPoses` takes it. */
    pack: (x: number) => (dimension === 3 ? [x, 0, 0, 0, 0, 0, 1] : [x, 0, 0]),
    ball: (radius: number) => shapes.shapeFromJSON({ type: dimension === 3 ? 'sphere' : 'circle', radius }),
    block: (x: number, y: number, z = x) => shapes.box({ halfExtents: vector(x, y, z) }),
    floor: () => shapes.halfSpace({ normal: vector(0, 1) }),
    pairsOf: (contacts: readonly { a: number; b: number }[]) => contacts.map(({ a, b }) => `${a} ${b}`),
    /** A surface along a line of [x, y] points: a chain, or a mesh with seams at z = 0 and across each quad. */
    terrain(points: number[][], halfDepth = 50) {
      if ('chain' in concave) return concave.chain({ points });
      const positions = points.flatMap(([x, y]) => [x, y, -halfDepth, x, y, 0, x, y, halfDepth]);
      const corners = [0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4];
      const indices = points.slice(1).flatMap((_, i) => corners.map((corner) => 3 * i + corner));
      return concave.triangleMesh({ positions, indices });
    },
  };
}

/** A broad phase with only the required members, which tests every box and answers newest first. */
export function plainBroadPhase(dimension: number) {
  const entries = new Map<number, { box: number[]; static: boolean; group: number; mask: number }>();
  const axes = [0, 1, 2].slice(0, dimension);
  const meet = (a, b) => axes.every((k) => a[k] <= b[dimension + k] && b[k] <= a[dimension + k]);
  const within = (mask = -1) => [...entries].filter(([, { group }]) => group & mask).reverse();
  const fill = (out, ids: number[], width: number) =>
    Object.assign(out, { ids: Uint32Array.from(ids), count: ids.length / width });
  return {
    get size() {
      return entries.size;
    },
    has: (id: number) => entries.has(id),
    set: (id: number, box, options) =>
      void entries.set(id, { ...entries.get(id), ...options, box: [...box] }),
    delete: (id: number) => void entries.delete(id),
    clear: () => entries.clear(),
    pairs(out) {
      const all = within();
      const passes = (p, q) =>
        p.group & q.mask && q.group & p.mask && !(p.static && q.static) && meet(p.box, q.box);
      return fill(
        out,
        all.flatMap(([a, p]) => all.flatMap(([b, q]) => (a < b && passes(p, q) ? [a, b] : []))),
        2,
      );
    },
    query: (out, box, options) =>
      fill(
        out,
        within(options?.mask).flatMap(([id, entry]) => (meet(entry.box, box) ? [id] : [])),
        1,
      ),
    castRay(origin, direction, visit, options) {
      for (const [id] of within(options?.mask)) visit(id, { maxTime: Infinity, stop() {} });
    },
  };
}

/** A character in a world of static bodies, each `[shape, pose?]`, that keeps each move's position. */
export function characterIn(api: (typeof BOTH_DIMENSIONS)[number], bodies, shape, pose, options?) {
  const world = new api.world.World();
  for (const [shape, pose] of bodies) world.add({ shape, pose, static: true });
  const move = api.world.createMove();
  const step = (translation: number[]) => {
    pose.position.set(api.world.moveAndSlide(move, world, shape, pose, translation, options).position);
    return move;
  };
  /** Makes the same move many times, and returns where each frame ended. */
  const run = (frames: number, translation: number[]) =>
    Array.from({ length: frames }, () => {
      const { position, grounded } = step(translation);
      return { x: position[0], y: position[1], z: position[2] ?? 0, grounded };
    });
  return { world, position: pose.position, step, run };
}
