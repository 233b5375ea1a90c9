// The SIMD loops that find a SpatialHash's pairs. Each names its twin in TypeScript.
export { fillColumns, planSweep } from './columns';
export { scratchStart } from './lanes';
export { sweepColumns, sweptPairs } from './sweep';
