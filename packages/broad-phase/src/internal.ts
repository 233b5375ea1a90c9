// Shared by Carom's own packages, which release together. Not part of the public API.
export * from './build-layout.js';
export { buildFixedTree } from './build.js';
export * from './static-query.js';
export { allowSimd } from './scratch.js';
export { IdTable, NO_SLOT } from './store/id-table.js';
export { withRoom } from './arrays.js';
export * from './tree/inspect.js';
