import type * as options from '../options.js';
import type * as records from '../records.js';

/** How a 2D world finds its contacts. */
export interface WorldOptions extends options.WorldOptions<2> {}

/** A 2D body to add. The world copies the record and its pose, and shares its shape. */
export interface BodyDefinition<Data = unknown> extends options.BodyDefinition<Data, 2> {}

/** A contact between two 2D bodies. Its normal points from body `a` toward body `b`. */
export interface BodyContact extends records.BodyContact<2> {}

/** Where a 2D ray or moving shape first meets a body. */
export interface BodyHit extends records.BodyHit<2> {}

/** Where 2D `moveAndSlide` left a shape, and what it met. */
export interface Move extends records.Move<2> {}
