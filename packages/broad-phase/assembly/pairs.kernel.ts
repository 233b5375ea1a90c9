// The SIMD loops that find pairs. They share one memory, and each names its twin in TypeScript.
export { fillColumns, planSweep } from './columns';
export { crossTree } from './cross';
export { scratchStart } from './lanes';
export { sweepColumns, sweptPairs } from './sweep';
export { scanRing } from './neighbors';
