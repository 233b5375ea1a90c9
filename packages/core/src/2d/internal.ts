// Shared by Carom's own packages, which release together. Not part of the public API.
export * from '@carom/math/internal/2d';
export * from './pair-frame.js';
