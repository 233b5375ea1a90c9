// Shared by Carom's own packages, which release together. Not part of the public API.
export * from './read.js';
export * from './transform.js';
