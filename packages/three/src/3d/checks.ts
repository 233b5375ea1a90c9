import { invalid } from '@carom/math/internal';
import type { World } from '@carom/world';
import type { Object3D } from 'three';

export function checkWorld(world: World): void {
  if (world?.dimension !== 3 || typeof world.add !== 'function') throw invalid('world', 'a 3D World', world);
}

export function checkObject(object: Object3D): void {
  if (object?.isObject3D !== true)
    throw invalid('object', 'an Object3D, such as a mesh or gltf.scene', object);
}
