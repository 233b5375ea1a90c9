// The trees that rays walk. They hang weakly on a geometry's attributes and not on the geometry, since three casts at
// every batch through one stand-in, to which it lends each one's attributes in turn.
import { CaromError, type CompositeShape } from '@carom/core';
import type { Mesh } from 'three';
import type { Attribute } from '../geometry/attributes.js';
import { LiveShape } from '../geometry/live-shape.js';
import { cornerCountOf } from '../geometry/triangles.js';

/**
 * The trees of one geometry. Each range gets its own, which suits a batch, until together they hold more than the
 * geometry does. One tree of it all then serves the rest, which suits a draw range that keeps moving.
 */
class RangeTrees {
  private readonly whole = new LiveShape('mesh', [[0, Infinity]]);
  private readonly byStart = new Map<number, LiveShape>();
  private cornersHeld = 0;

  get(start: number, end: number, cornerCount: number): LiveShape {
    if (end - start === cornerCount) return this.whole;
    let tree = this.byStart.get(start);
    if (tree?.ranges[0][1] === end) return tree;
    if (this.cornersHeld + end - start > cornerCount) return this.whole;
    this.cornersHeld += end - start;
    this.byStart.set(start, (tree = new LiveShape('mesh', [[start, end]])));
    return tree;
  }
}

/** By position attribute, and then by index or, without one, by position again. */
const rigid = /* @__PURE__ */ new WeakMap<Attribute, WeakMap<Attribute, RangeTrees>>();
const deformed = /* @__PURE__ */ new WeakMap<Mesh, LiveShape>();

/** The tree that holds at least the triangles from one corner to another. */
export function treeFor(mesh: Mesh, start: number, end: number, isMoved: boolean): LiveShape {
  if (isMoved) {
    let tree = deformed.get(mesh);
    if (tree === undefined) deformed.set(mesh, (tree = new LiveShape('mesh', [[0, Infinity]])));
    return tree;
  }
  const { geometry } = mesh;
  const { position } = geometry.attributes;
  let byIndex = rigid.get(position);
  if (byIndex === undefined) rigid.set(position, (byIndex = new WeakMap()));
  let trees = byIndex.get(geometry.index ?? position);
  if (trees === undefined) byIndex.set(geometry.index ?? position, (trees = new RangeTrees()));
  return trees.get(start, end, cornerCountOf(geometry));
}

/** A tree's shape as the mesh now stands, or undefined if it can have none, as with a NaN vertex. */
export function shapeOf(tree: LiveShape, mesh: Mesh, isMoved: boolean): CompositeShape | undefined {
  try {
    return tree.follow(mesh.geometry, isMoved ? mesh : undefined) as CompositeShape | undefined;
  } catch (error) {
    if (error instanceof CaromError) return undefined;
    throw error;
  }
}
