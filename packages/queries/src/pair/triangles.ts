import type { CompositeShape, Contact, ConvexShape, Dimension, IdList, ManifoldPoint } from '@carom/core';

/** Where a convex body lies in a mesh's frame, and the lengths by which they are compared. */
export interface Body {
  matrix: Float64Array;
  maxDistance: number;
  /** As the pair's. */
  tolerance: number;
  /** How near two triangles beneath it must be to lie flush. */
  weld: number;
}

/** A contact in the mesh's frame, with the body as A. It has no `pointB`. */
export type CornerContact<D extends Dimension> = Contact<D> & ManifoldPoint;

/** Shortcuts for a body whose core is a polytope, on a composite that has `loadTriangle`. */
export interface TriangleContacts<D extends Dimension> {
  /** What `findCorners` found, the deepest first. */
  readonly count: number;
  readonly contacts: readonly CornerContact<D>[];
  /** Leaves in `parts` at least those that are in the body's reach. */
  cull(parts: IdList, mesh: CompositeShape<D>, shape: ConvexShape<D>, body: Body): void;
  /** After `cull`: finds all the contacts, if they are the body's corners on faces, and says whether they are. */
  findCorners(shape: ConvexShape<D>, body: Body): boolean;
}

/** A's velocity, and two lengths whose sum is the widest gap that may be a hit. */
export interface CastPath {
  readonly velocity: Float64Array;
  readonly margin: number;
  readonly slack: number;
}

/** What a sweep reads of a `PosedShape`. */
interface Side<D extends Dimension> {
  readonly composite: CompositeShape<D> | undefined;
  readonly frame: { readonly matrix: Float64Array };
  readonly box: Float64Array;
  readonly center: Float64Array;
  readonly radius: number;
  readonly isBall: boolean;
  select(index: number): void;
}

/** A straight cast, as its triangles see it. */
export interface TriangleCast<D extends Dimension> {
  readonly pair: {
    readonly a: Side<D>;
    readonly guest: Side<D>;
    readonly anchor: Side<D>;
    readonly tolerance: number;
  };
  /** The latest time that still counts. */
  readonly limit: number;
  /** Casts the pair's selected parts, and may lower `limit`. */
  castSelected(): void;
}

/** Stands in for the traversal in a convex guest's straight cast, on an anchor that has `sweepTriangles`. */
export interface SweptTriangles {
  load(path: CastPath): void;
  /**
   * Selects and casts each triangle that may be met by the cast's `limit`. With `needsClearStart`, it gives up at one
   * that the guest may start in touch with, and returns false.
   */
  sweep(needsClearStart: boolean): boolean;
}
