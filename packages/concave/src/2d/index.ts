/**
 * 2D shapes that are made of convex parts: concave polygons, regions, chains, tile maps, pixel masks and compounds.
 * Also the mass of any shape, and geometry to draw it with.
 *
 * @module
 */
export { CaromError, createPose } from '@carom/core/2d';
export type {
  CaromErrorCode,
  CompositeShape,
  ConvexShape,
  PointLayout,
  Points,
  Pose,
  ReadonlyPose,
  Shape,
} from '@carom/core/2d';
export { chain, type ChainOptions } from './polygon/chain.js';
export { circleCover, type CircleCoverOptions } from './cover/circle-cover.js';
export { compound, type CompoundChild, type CompoundOptions } from './compound/compound.js';
export { concavePolygon, type ConcavePolygonOptions } from './polygon/concave-polygon.js';
export { overlappingPixels, pixelMask, type PixelMask, type PixelMaskOptions } from './mask/pixel-mask.js';
export { traceOutline, type TraceOptions } from './mask/trace-outline.js';
export { region, type RegionOptions } from './polygon/region.js';
export { shapeFromJSON } from './json.js';
export type { TileKind, TilePalette } from './tile-map/palette.js';
export { type TileMap, tileMap, type TileMapOptions } from './tile-map/tile-map.js';
export type { GeometryOptions, MassOptions, ShapeGeometry } from '../measure/types.js';
export { massProperties, type MassProperties } from './measure/mass.js';
export { toGeometry } from './measure/geometry.js';
export { transformed, type TransformedOptions } from './transformed/transformed.js';
