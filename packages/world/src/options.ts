import type {
  BoxOptions,
  BroadPhase,
  CastOptions,
  Dimension,
  MaskOptions,
  NarrowPhase,
  RayOptions,
  ReadonlyPose,
  ReadonlyVector,
  Shape,
} from '@carom/core';

/** How a world finds its contacts. */
export interface WorldOptions<D extends Dimension = 3> {
  /**
   * An empty broad phase that no other world has had; a new `SpatialHash` by default. The world keeps a box in it for each body, under
   * the body's id. You may query it, but only the world may change it.
   */
  readonly broadPhase?: BroadPhase<D> | undefined;
  /** The first that has the method and supports a pair answers. By default, the fastest for each pair. */
  readonly narrowPhases?: readonly NarrowPhase<D>[] | undefined;
  /** How wide a gap still gives a contact, in the shapes' units; 0 by default. Events ignore it. */
  readonly maxDistance?: number | undefined;
  /**
   * Asked at every update about each pair of ids, `a < b`, whose boxes overlap and whose masks pass. Return
   * true to keep the pair. It may run queries, but not change the world.
   */
  readonly filter?: ((a: number, b: number) => boolean) | undefined;
}

/** What a body may touch, and what it carries. Each setting lasts until it is given again. */
export interface BodyOptions<Data = unknown> extends BoxOptions {
  /** A sensor gives events but no contacts, and blocks nothing. False at first. */
  readonly sensor?: boolean | undefined;
  /**
   * A direction in the body's frame, or null (as at first) for none. The body then blocks a character only if that
   * starts clear of it on this side. Contacts, overlaps and casts ignore it.
   */
  readonly oneWay?: ReadonlyVector | null | undefined;
  /** Anything of yours, for `getData` to return. */
  readonly data?: Data | undefined;
}

/**
 * All of a body's options, as they stand.
 *
 * @example
 * ```ts
 * import { sphere } from '@carom/shapes';
 * import { World } from '@carom/world';
 *
 * const world = new World();
 * const coin = world.add({ shape: sphere({ radius: 1 }), sensor: true });
 * const { sensor, group } = world.getOptions(coin);
 * console.log(sensor, group); // true 1
 * ```
 */
export interface BodySettings<Data = unknown> {
  /** Whether it never pairs with another static body. */
  static: boolean;
  /** Whether it gives events but no contacts. */
  sensor: boolean;
  /** The groups that it belongs to, as a uint32. */
  group: number;
  /** The groups that it meets, as a uint32. */
  mask: number;
  /** The unit direction, in its own frame, of the side from which it blocks characters; null if it does from all. */
  oneWay: Float64Array | null;
  /** The `data` that it was given, if any. */
  data: Data | undefined;
}

/** A body to add. The world copies the record and its pose, and shares its shape. */
export interface BodyDefinition<Data = unknown, D extends Dimension = 3> extends BodyOptions<Data> {
  /** Any shape: convex, a half-space or a composite. */
  readonly shape: Shape<D>;
  /** Where the shape is, in world space; at the origin and unturned by default. */
  readonly pose?: ReadonlyPose<D> | undefined;
  /** Any uint32 that is not in use. By default, the next free one, counting up from 0. */
  readonly id?: number | undefined;
}

/** Which bodies to leave out: an id, several ids, or a function that returns true for each. */
export type Ignored = number | Iterable<number> | ((id: number) => boolean);

/** Which bodies a scene query sees. */
export interface SceneOptions extends MaskOptions {
  /** Bodies to leave out. A function may run queries, but not change the world. */
  readonly ignore?: Ignored | undefined;
  /** Whether sensors count; false by default. */
  readonly sensors?: boolean | undefined;
}

/** Options for a world's `castRay` and `castRayAll`. */
export interface SceneRayOptions extends SceneOptions, RayOptions {
  /** If true, `castRay` settles for some hit, which need not be the first: enough for a line of sight. */
  readonly any?: boolean | undefined;
}

/** Options for a world's `castShape` and `castShapeAll`. */
export interface SceneCastOptions extends SceneOptions, CastOptions {
  /** If true, `castShape` settles for some hit, which need not be the first: enough for a line of sight. */
  readonly any?: boolean | undefined;
}

/** Options for a world's `overlaps` and `nearest`. */
export interface SceneReachOptions extends SceneOptions {
  /** How wide a gap still counts, in the shapes' units: by default 0 for `overlaps`, Infinity for `nearest`. */
  readonly maxDistance?: number | undefined;
}

/** Options for `moveAndSlide`. Lengths are in the shapes' units; "height" is the shape's extent along `up`. */
export interface MoveOptions extends MaskOptions {
  /** The direction against gravity, in world space and of any length; +y by default. For y down, pass -y. */
  readonly up?: ReadonlyVector | undefined;
  /** The gap kept between the shape and what it meets; by default 1/512 of the shape's longest side. */
  readonly skin?: number | undefined;
  /** The steepest ground that can be stood on, in radians from level, up to π/2; π/4 by default. */
  readonly maxSlope?: number | undefined;
  /** The tallest step that it climbs from the ground; by default a fifth of its height. 0 turns this off. */
  readonly stepHeight?: number | undefined;
  /** How far it drops to stay on the ground as it walks; by default a fifth of its height. 0 turns this off. */
  readonly snapDistance?: number | undefined;
  /** For top-down games and flight: if true, there is no ground, and every surface is a wall to slide along. */
  readonly floating?: boolean | undefined;
  /** If true, it passes through whatever is one-way, from either side. */
  readonly dropThrough?: boolean | undefined;
  /** Bodies to pass through, such as the character's own. A function may run queries, but change nothing. */
  readonly ignore?: Ignored | undefined;
}

/** A character to make, and the options of its moves. */
export interface CharacterDefinition<D extends Dimension = 3> extends MoveOptions {
  /** Any convex shape. */
  readonly shape: Shape<D>;
  /** Where it starts, in world space, which is copied; at the origin and unturned by default. */
  readonly pose?: ReadonlyPose<D> | undefined;
  /** The id of a body that stands for it in the world. It passes through that, and gives it its shape and pose. */
  readonly body?: number | undefined;
}

/** Stands for options that were left out. */
export const NO_OPTIONS = {};
