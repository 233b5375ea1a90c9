// Shared by Carom's own packages, which release together. Not part of the public API.
export { writeManifold } from './manifold/manifold.js';
