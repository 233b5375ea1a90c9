export type { BodyDefinition, WorldOptions } from '../options.js';
export type { BodyContact, BodyHit, Move } from '../records.js';
