import { acceleratedRaycast } from '@carom/three';
import { pickWith, toThree } from '../glue/three.js';
import type { Contenders } from './contender.js';

export const contenders: Contenders = {
  picking: { carom: (scene) => pickWith(acceleratedRaycast, toThree(scene), scene) },
};
