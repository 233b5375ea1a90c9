import { Frame } from '@carom/core/internal/2d';

// A kernel works in the frame of one core, the reference, which is the first core of its `separation`.

/** Which core was the reference; or that they are out of reach, and `separation` holds nothing. */
export type Reference = 'a' | 'b' | 'none';

/** Where each shape of the pair lies as seen from the other. */
export const bInA = new Frame();
export const aInB = new Frame();
