// The SIMD loops that find a Bvh's pairs, and neighbours. They share one memory, and each names its twin in
// TypeScript.
export { crossTree } from './cross';
export { scratchStart } from './lanes';
export { scanRing } from './neighbors';
