// Draws a world: the edges of each body's shape, in one buffer of world-space lines.
import { toGeometry } from '@carom/concave';
import { type ConvexShape, createIdList, createPose, type HalfSpace, type Shape } from '@carom/core';
import type { World } from '@carom/world';
import {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import { checkWorld } from './checks.js';
import { Watch } from './watch.js';

const COLOR = 0x00ff80;
/** Straight pieces to a circle. */
const DETAIL = 16;
/** A half-space is drawn as a grid of unit squares, this far each way. */
const GRID_REACH = 10;

const ONE = /* @__PURE__ */ new Vector3(1, 1, 1);
const UP = /* @__PURE__ */ new Vector3(0, 1, 0);
const pose = /* @__PURE__ */ createPose();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const matrix = /* @__PURE__ */ new Matrix4();

/** The lines of {@link debugLines}. */
export type DebugLines = LineSegments<BufferGeometry, LineBasicMaterial>;

/** Lines in a shape's frame: each two indices name the ends of one. */
interface Edges {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

function gridOf({ normal }: HalfSpace): Edges {
  const ends = [new Vector3(), UP.clone()];
  for (let i = -GRID_REACH; i <= GRID_REACH; i++) {
    ends.push(new Vector3(i, 0, -GRID_REACH), new Vector3(i, 0, GRID_REACH));
    ends.push(new Vector3(-GRID_REACH, 0, i), new Vector3(GRID_REACH, 0, i));
  }
  turn.setFromUnitVectors(UP, vector.fromArray(normal));
  return {
    positions: ends.flatMap((end) => end.applyQuaternion(turn).toArray()),
    indices: ends.map((_, i) => i),
  };
}

/** Each side of each triangle, once. three's `WireframeGeometry` does this too, but makes two strings for each. */
function wireframeOf(shape: Shape): Edges {
  const { positions, indices } = toGeometry(shape, { detail: DETAIL });
  const count = positions.length / 3;
  const keys = new Float64Array(indices.length).map((_, corner) => {
    const [from, to] = [indices[corner], indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
    return Math.min(from, to) * count + Math.max(from, to);
  });
  const sides = keys.sort().filter((key, i) => key !== keys[i - 1]);
  const ends = new Uint32Array(2 * sides.length).map((_, i) =>
    i % 2 ? sides[i >> 1] % count : sides[i >> 1] / count,
  );
  return { positions, indices: ends };
}

function edgesOf(shape: Shape): Edges {
  if (shape.kind === 'halfSpace') return gridOf(shape as HalfSpace);
  const { polytope, radius } = shape as ConvexShape;
  if (polytope === undefined || radius > 0) return wireframeOf(shape);
  return { positions: polytope.vertices, indices: polytope.edges.filter((_, i) => i % 4 < 2) };
}

/** Keeps a geometry in step with a world, and rewrites only the bodies that have changed. */
class Painter {
  private readonly world: World;
  private readonly geometry: BufferGeometry;
  private readonly ids = createIdList();
  private readonly edges = new WeakMap<Shape, Edges & { readonly version: number | undefined }>();
  /** What was last written for the first body, the second and so on. */
  private readonly written: Watch[] = [];

  constructor(world: World, geometry: BufferGeometry) {
    this.world = world;
    this.geometry = geometry;
  }

  paint(): void {
    const { world, geometry, written } = this;
    const { ids, count } = world.ids(this.ids);
    let size = 0;
    for (let i = 0; i < count; i++) size += this.edgesAt(ids[i]).indices.length;
    const attribute = this.reserve(size);
    for (let i = 0, at = 0; i < count; i++) {
      const edges = this.edgesAt(ids[i]);
      world.getPose(pose, ids[i]);
      const watch = (written[i] ??= new Watch()).start().see(attribute).see(at).see(edges);
      if (watch.seeNumbers(pose.position).seeNumbers(pose.rotation).hasChanged) write(attribute, at, edges);
      watch.hasChanged = false;
      at += edges.indices.length;
    }
    written.length = count;
    geometry.setDrawRange(0, size);
  }

  private edgesAt(id: number): Edges {
    const shape = this.world.getShape(id);
    let edges = this.edges.get(shape);
    if (edges === undefined || edges.version !== shape.version) {
      this.edges.set(shape, (edges = { ...edgesOf(shape), version: shape.version }));
    }
    return edges;
  }

  /** A buffer on the GPU cannot grow, so a full one is freed and replaced. */
  private reserve(size: number): BufferAttribute {
    const { geometry } = this;
    const old = geometry.getAttribute('position') as BufferAttribute | undefined;
    if (old !== undefined && size <= old.count) return old;
    const attribute = new BufferAttribute(new Float32Array(3 * Math.max(size, 2 * (old?.count ?? 0))), 3);
    geometry.dispose();
    geometry.setAttribute('position', attribute);
    return attribute;
  }
}

/** Writes edges, placed at `pose`, from one vertex of the buffer on. */
function write(out: BufferAttribute, first: number, { positions, indices }: Edges): void {
  matrix.compose(vector.fromArray(pose.position), turn.fromArray(pose.rotation), ONE);
  for (let i = 0; i < indices.length; i++) {
    vector
      .fromArray(positions, 3 * indices[i])
      .applyMatrix4(matrix)
      .toArray(out.array, 3 * (first + i));
  }
  out.needsUpdate = true;
}

/**
 * Makes lines that show every body of a world. Add them to the scene itself, since they are in world space. They follow
 * the world whenever three updates their matrix, as it does for each frame, and rays pass through them.
 *
 * @example
 * ```ts
 * import { box } from '@carom/shapes';
 * import { debugLines } from '@carom/three';
 * import { World } from '@carom/world';
 *
 * const world = new World();
 * world.add({ shape: box({ halfExtents: [1, 1, 1] }) });
 * console.log(debugLines(world).geometry.drawRange.count / 2); // 12
 * ```
 */
export function debugLines(world: World): DebugLines {
  checkWorld(world);
  const lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: COLOR }));
  const painter = new Painter(world, lines.geometry);
  painter.paint();
  lines.frustumCulled = false;
  lines.raycast = () => {};
  lines.updateMatrixWorld = (force) => {
    painter.paint();
    LineSegments.prototype.updateMatrixWorld.call(lines, force);
  };
  return lines;
}
