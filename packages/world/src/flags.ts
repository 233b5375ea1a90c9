// A body's flags.
export const STATIC = 1;
export const SENSOR = 2;
export const HALF_SPACE = 4;

/** What has happened to the body since the last update. */
export const CHANGED = 8;
export const ADDED = 16;

/** Marks a slot, whichever body is in it, as being in the list of those whose changes are to be forgotten. */
export const LISTED = 32;
