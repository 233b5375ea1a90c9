import type {
  Aabb,
  Dimension,
  Pose,
  ReadonlyAabb,
  ReadonlyPose,
  ReadonlyVector,
  WritableNumbers,
} from '@carom/math';
import type { IdList } from './lists.js';
import type { Hit } from './results.js';

/**
 * Something that may change.
 *
 * @example
 * ```ts
 * import { heightfield } from '@carom/concave';
 *
 * const ground = heightfield({ heights: [0, 0, 0, 0], rows: 2, columns: 2, cellSize: 1 });
 * const drawn = ground.version;
 * ground.setHeight(0, 0, 3);
 * console.log(ground.version !== drawn); // true, so draw it again
 * ```
 */
export interface Versioned {
  /**
   * An integer that rises with each change; absent from what never changes. Worlds, wrappers and caches read it,
   * and so follow a change with no further call.
   */
  readonly version?: number | undefined;
}

/**
 * Anything that can collide. A shape lives in its own frame, may be shared by any number of bodies, and changes only
 * if it has a `version`. It is recognised by its fields, so one written outside Carom is as good as one written inside.
 * A test of `kind` tells which of the three it is.
 */
export type Shape<D extends Dimension = 3> = ConvexShape<D> | HalfSpace<D> | CompositeShape<D>;

/**
 * What every {@link Shape} has.
 *
 * @hidden
 */
export interface ShapeBase<D extends Dimension = 3> extends Versioned {
  /** The name of its factory, such as `'box'`. It is for people and for JSON; no algorithm depends on it. */
  readonly type: string;
  /** Whether it is a 2D or a 3D shape. */
  readonly dimension: D;
  /**
   * For a shape with a `version`: an object, always the same, whose own version rises whenever the shape's does.
   * Shapes that share one cost a world one read in all, while none of them changes.
   */
  readonly clock?: Versioned | undefined;
  /** Writes a world-space box that holds the shape at this pose, and returns `out`. It may be infinite. */
  bounds(out: Aabb, pose: ReadonlyPose<D>): Aabb;
}

/** A ray in a shape's own frame, already checked: the points `origin + direction * time`. */
export interface LocalRay {
  /** Where it starts, in the shape's frame. */
  origin: Float64Array;
  /** How far it goes in one unit of time, in the shape's frame. Nonzero, but not always unit. */
  direction: Float64Array;
  /** The latest time that counts as a hit, from 0 to Infinity. */
  maxTime: number;
}

/** A box that moves in a straight line. */
export interface MovingBox {
  /** Where it lies at time 0: its lowest corner, then its highest. */
  readonly box: Float64Array;
  /** How far it goes in one unit of time. */
  readonly velocity: Float64Array;
  /** The latest time that counts. */
  readonly maxTime: number;
}

/**
 * A box that moves among a composite's triangles, in the composite's frame.
 *
 * @example
 * ```ts
 * import { triangleMesh } from '@carom/concave';
 *
 * const floor = triangleMesh({ positions: [0, 0, 0, 4, 0, 0, 0, 0, 4] });
 * floor.sweepTriangles?.({
 *   box: Float64Array.of(1, 5, 1, 2, 6, 2),
 *   velocity: Float64Array.of(0, -10, 0),
 *   maxTime: 1,
 *   visit(index) {
 *     console.log(index); // 0
 *   },
 * });
 * ```
 */
export interface TriangleSweep extends MovingBox {
  /** Takes the index of a triangle that the box may meet. It may lower `maxTime`. */
  visit(index: number): void;
}

/**
 * A flat patch or straight line on a shape's surface, as the corners of a convex outline.
 *
 * @example
 * ```ts
 * import { cylinder } from '@carom/shapes';
 *
 * const cap = { count: 0, points: new Float64Array(3 * 16), ids: new Int32Array(16) };
 * cylinder({ radius: 1, halfHeight: 2 }).supportingFace?.(cap, Float64Array.of(0, 1, 0));
 * console.log(cap.count > 2, cap.points[1]); // true 2
 * ```
 */
export interface Face {
  /** How many corners there are: 1 for a point, 2 for a line, at most 16. */
  count: number;
  /** The corners' coordinates on the core, in the shape's frame, counter-clockwise as seen from outside. */
  readonly points: Float64Array;
  /** For each corner, a number below 2¹⁵ that is the same whenever the same feature is returned. */
  readonly ids: Int32Array;
}

/**
 * A solid convex shape: a core, grown by `radius` in every direction. A sphere is a point with a radius, and a
 * capsule a segment with one. Only `radius` and `support` are needed; the rest are fast paths.
 *
 * @example
 * ```ts
 * import { type ConvexShape } from '@carom/core';
 * import { capsule } from '@carom/shapes';
 *
 * const pill: ConvexShape = capsule({ radius: 0.5, halfHeight: 1 });
 * const top = [0, 0, 0];
 * pill.support(top, [0, 1, 0]);
 * console.log(top[1] + pill.radius); // 1.5
 * ```
 */
export interface ConvexShape<D extends Dimension = 3> extends ShapeBase<D> {
  /** Marks it as convex. */
  readonly kind: 'convex';
  /** The rounding around the core, in the shape's units; 0 or more. */
  readonly radius: number;
  /**
   * Writes a point of the core that lies farthest along a direction. Both are in the shape's frame, and the
   * direction is nonzero but not always unit. A query made inside it may throw `BUSY`.
   */
  support(out: WritableNumbers, direction: ReadonlyVector): unknown;
  /** The core, if all its sides are flat. SAT takes only shapes that have one. */
  readonly polytope?: (D extends 3 ? Polyhedron : Polygon) | undefined;
  /** A ball that holds the core, in the shape's frame: a centre that lies in the core, then the radius. */
  readonly boundingBall?: Float64Array | undefined;
  /**
   * Returns the index of a vertex of `polytope` that lies farthest along a direction in the shape's frame.
   * `hint` is a vertex that may be near it, or -1.
   */
  readonly supportVertex?: ((direction: Float64Array, hint: number) => number) | undefined;
  /**
   * For a core with no `polytope`, writes the flat patch or straight line that best faces a unit direction in
   * the shape's frame, such as a cylinder's cap. Without it, the shape touches at one point.
   */
  readonly supportingFace?: ((out: Face, direction: Float64Array) => void) | undefined;
  /**
   * Clips the ray's whole line, at all times and whatever its `maxTime`, to the shape with its rounding, in
   * closed form. Returns false if the line misses; a line that grazes does not.
   */
  readonly clipLine?: ((out: Chord, ray: LocalRay) => boolean) | undefined;
}

/**
 * The stretch of a line that lies within a convex shape.
 *
 * @example
 * ```ts
 * import { sphere } from '@carom/shapes';
 *
 * const chord = { enter: 0, exit: 0, enterNormal: new Float64Array(3), exitNormal: new Float64Array(3) };
 * const ray = { origin: Float64Array.of(-5, 0, 0), direction: Float64Array.of(1, 0, 0), maxTime: Infinity };
 * if (sphere({ radius: 1 }).clipLine?.(chord, ray)) console.log(chord.enter, chord.exit); // 4 6
 * ```
 */
export interface Chord {
  /** The time at which the line enters; negative if that is behind the ray's origin. */
  enter: number;
  /** The time at which it leaves; no less than `enter`. */
  exit: number;
  /** The outward unit normal where it enters, in the shape's frame. */
  readonly enterNormal: Float64Array;
  /** The outward unit normal where it leaves, in the shape's frame. */
  readonly exitNormal: Float64Array;
}

/**
 * A wall or floor without end: all that lies behind a plane through the local origin.
 *
 * @example
 * ```ts
 * import { createPose, intersects } from '@carom/queries';
 * import { halfSpace, sphere } from '@carom/shapes';
 *
 * const floor = halfSpace({ normal: [0, 2, 0] });
 * console.log(floor.normal[1]); // 1
 * console.log(intersects(sphere({ radius: 1 }), createPose([500, -20, 0]), floor, createPose())); // true
 * ```
 */
export interface HalfSpace<D extends Dimension = 3> extends ShapeBase<D> {
  /** Marks it as a half-space. */
  readonly kind: 'halfSpace';
  /** The plane's unit normal, pointing out of the solid, in the shape's frame. */
  readonly normal: ReadonlyVector;
}

/**
 * One convex part of a composite. It is valid until the record is loaded again.
 *
 * @example
 * ```ts
 * import { compound } from '@carom/concave';
 * import { createPart, createPose } from '@carom/core';
 * import { sphere } from '@carom/shapes';
 *
 * const pair = compound({
 *   children: [{ shape: sphere({ radius: 1 }) }, { shape: sphere({ radius: 2 }), pose: createPose([5, 0, 0]) }],
 * });
 * const part = createPart();
 * pair.loadPart(part, 1);
 * console.log(part.shape.radius, part.pose.position[0]); // 2 5
 * ```
 */
export interface Part<D extends Dimension = 3> {
  /** The part's geometry. The composite may reuse it for the next part loaded into this record. */
  shape: ConvexShape<D>;
  /** Where the part lies in the composite's frame. The record owns it, and `loadPart` overwrites it. */
  readonly pose: Pose<D>;
}

/**
 * The children of one node of a composite's tree.
 *
 * @example
 * ```ts
 * import { triangleMesh } from '@carom/concave';
 * import { type PartNodes } from '@carom/core';
 *
 * const floor = triangleMesh({ positions: [0, 0, 0, 4, 0, 0, 0, 0, 4] });
 * const nodes: PartNodes = { count: 0, links: new Int32Array(16), boxes: new Float64Array(6 * 16) };
 *
 * function partsUnder(node: number): number[] {
 *   floor.loadChildren?.(nodes, node);
 *   return [...nodes.links.subarray(0, nodes.count)].flatMap((link) => (link < 0 ? ~link : partsUnder(link)));
 * }
 * console.log(partsUnder(0).join()); // 0
 * ```
 */
export interface PartNodes {
  /** How many there are, at most 16. */
  count: number;
  /** For each child, a node's number, or `~index` (which is negative) for a part. */
  readonly links: Int32Array;
  /** For each child, a box that holds all below it, in the composite's frame. */
  readonly boxes: Float64Array;
}

/**
 * A shape made of convex parts, such as a mesh or a tile map. Only `partCount`, `loadPart` and `queryParts`
 * are needed. Neighbours are found from where the parts lie, and kept until its `version` changes.
 *
 * @example
 * ```ts
 * import { compound, createPose } from '@carom/concave';
 * import { createIdList } from '@carom/core';
 * import { sphere } from '@carom/shapes';
 *
 * const shape = sphere({ radius: 1 });
 * const beads = compound({ children: [0, 10, 20].map((x) => ({ shape, pose: createPose([x, 0, 0]) })) });
 * const near = beads.queryParts(createIdList(), [9, 0, 0, 11, 1, 1]);
 * console.log(beads.partCount, [...near].join()); // 3 1
 * ```
 */
export interface CompositeShape<D extends Dimension = 3> extends ShapeBase<D> {
  /** Marks it as a composite. */
  readonly kind: 'composite';
  /** Parts have indices below this. A grid may leave some unused; no traversal gives those. */
  readonly partCount: number;
  /** Loads one part into `out`. */
  loadPart(out: Part<D>, index: number): unknown;
  /** If every part is a 3D triangle: writes the nine coordinates of one, in the composite's frame, with no checks. */
  loadTriangle?(out: Float64Array, index: number): void;
  /**
   * With `loadTriangle`: visits, once each and roughly from near to far, at least the triangles whose bounds the box
   * meets by its `maxTime`. Straight casts then need no `loadChildren`.
   */
  sweepTriangles?(sweep: TriangleSweep): void;
  /** If a part is an upright box with sharp corners: writes its bounds, in the composite's frame, and returns true. No checks. */
  loadBox?(out: Float64Array, index: number): boolean;
  /**
   * For a solid of many small parts: loads a convex shape that holds a part, and as much more of the solid as is quickly
   * found. The search for a way out then clears all of that in one step. No checks.
   */
  loadBlock?(out: Part<D>, index: number): void;
  /** Lists, once each, at least the parts whose bounds meet a box in the composite's frame. Returns `out`. */
  queryParts(out: IdList, localAabb: ReadonlyAabb): IdList;
  /**
   * Lists the children of a node of its tree, whose root is node 0. Casts, nearest parts and tree against
   * tree all walk this; without it they try every part that `queryParts` gives for their reach.
   */
  readonly loadChildren?: ((out: PartNodes, node: number) => void) | undefined;
  /**
   * Stands in for the root's children, in a query that lies in a box of the composite's frame: lists other nodes that
   * hold each part once, and are small near the box. The query then costs no more in a large composite than in a small.
   */
  readonly loadAround?: ((out: PartNodes, box: Float64Array) => void) | undefined;
  /**
   * Says whether it intersects another shape, where it has a quicker way than part by part; otherwise it returns
   * undefined. Its arguments are not yet checked.
   */
  intersectsWhole?(pose: ReadonlyPose<D>, other: Shape<D>, otherPose: ReadonlyPose<D>): boolean | undefined;
  /**
   * Where it overlaps another shape and has a quicker way than a search among parts: writes the shortest translation, in
   * the world, that frees it. Returns whether it did.
   */
  findWayOut?(out: Float64Array, pose: ReadonlyPose<D>, other: Shape<D>, otherPose: ReadonlyPose<D>): boolean;
  /** For parts that lie in a grid: the shortest side of a cell. A small shape then asks `queryParts`, not the tree. */
  readonly cellSize?: number | undefined;
  /**
   * For parts that may be one-way: returns whether one is, and if so writes the unit direction, in the composite's
   * frame, of the side from which it blocks a character.
   */
  readonly loadOneWay?: ((out: Float64Array, part: number) => boolean) | undefined;
  /**
   * For a composite whose children hold many parts each: the child that a part belongs to. Results then name that
   * child in place of the part.
   */
  readonly childOf?: ((part: number) => number) | undefined;
  /** Beside `childOf`: a child that is a composite, as a shape of its own in this frame; otherwise undefined. */
  readonly compositeOf?: ((child: number) => CompositeShape<D> | undefined) | undefined;
  /** For parts that overlap by design: whether two are such neighbours, which `selfIntersections` then leaves out. */
  readonly areNeighbors?: ((first: number, second: number) => boolean) | undefined;
  /** For a surface that encloses a solid: whether a point in the composite's frame lies within it. */
  readonly enclosesPoint?: ((point: Float64Array) => boolean) | undefined;
  /**
   * For parts with no thickness: finds a ray's first hit on either side of one, and writes its `time`, `part`
   * and `normal`, in the composite's frame. Returns whether there is one. Writing `backFace` too spares a `loadPart`.
   */
  readonly castLocalRay?: ((out: Omit<Hit, 'dimension'>, ray: LocalRay) => boolean) | undefined;
  /**
   * For solid parts: does as `castLocalRay` for a ray that starts clear, and plainly hits a side or misses. For one that
   * comes within rounding of a seam, a corner or its start, it returns undefined, and is cast part by part.
   */
  readonly castPlainRay?:
    | ((out: Omit<Hit, 'dimension'>, ray: LocalRay, worldOrigin: Float64Array) => boolean | undefined)
    | undefined;
  /**
   * Does as `castLocalRay` for the first `count` of many rays in the composite's frame, each an origin then a
   * direction. `times` comes in holding each ray's `maxTime`; a miss leaves Infinity there and -1 in `parts`.
   */
  readonly castLocalRays?:
    ((times: Float64Array, parts: Int32Array, rays: Float64Array, count: number) => void) | undefined;
}

/**
 * A convex core with flat sides, in the shape's own frame. No vertex repeats or lies between two others, and
 * no two faces share a plane. The arrays must not be changed.
 *
 * In 3D, a point has one vertex and nothing else; a segment has two vertices and one edge, with no faces; a
 * flat polygon has two faces, back to back. In 2D the faces are the sides: face `i` runs from vertex `i` to
 * the next, so a point has none and a segment has two.
 */
export interface Polygon {
  /** The coordinates of each vertex in turn. In 2D they wind from +x toward +y. */
  readonly vertices: Float64Array;
  /** For each face, its outward unit normal, then that normal's dot product with any point of the face. */
  readonly planes: Float64Array;
  /** Half its size along each axis, if it is a box about the origin with no side of length 0. */
  readonly halfExtents?: Float64Array | undefined;
}

/** What a 3D core has besides vertices and planes: how they join. */
export interface Polyhedron extends Polygon {
  /** Face `f` is `faceVertices[faceStarts[f]]` up to, but not including, `faceVertices[faceStarts[f + 1]]`. */
  readonly faceStarts: Int32Array;
  /** Vertex indices, face by face, counter-clockwise as seen from outside. */
  readonly faceVertices: Int32Array;
  /**
   * Four numbers for each edge, listed once: its tail vertex, its head vertex, the face whose loop runs from
   * tail to head, and the face whose loop runs back. The faces of a lone segment are -1.
   */
  readonly edges: Int32Array;
  /** The edges that meet at vertex `v` are `vertexEdges[vertexStarts[v]]` up to the next vertex's start. */
  readonly vertexStarts: Int32Array;
  /** Edge indices, vertex by vertex. */
  readonly vertexEdges: Int32Array;
  /**
   * The vertices that a manifold should take in place of a face's own, if any: those round the nearly flat patch
   * that the face is part of, or the two ends of a sliver.
   */
  readonly faceOutline?: ((face: number) => readonly number[] | undefined) | undefined;
}
