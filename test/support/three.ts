// Seeded three.js scenes, and what three itself says of them.
import type { Random } from './random.js';
import * as THREE from 'three';

const { Vector3 } = THREE;

export const vector = (random: Random, reach: number) => new Vector3(...random.vector(3, -reach, reach));

/** Moves, turns and unevenly scales or mirrors an object, so that its children are sheared. */
export function scatter(random: Random, object) {
  object.position.copy(vector(random, 2));
  object.quaternion.fromArray(random.direction(4));
  object.scale.fromArray(random.vector(3, 0.5, 1.5).map((size) => size * random.pick([1, 1, -1])));
  object.updateMatrix();
  return object;
}

const randomMatrix = (random: Random) => scatter(random, new THREE.Object3D()).matrix;

function interleaved(values, Type, normalized, scale) {
  const array = new Type((values.length / 3) * 5).fill(99);
  values.forEach((value, i) => (array[5 * Math.floor(i / 3) + 1 + (i % 3)] = value * scale));
  return new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(array, 5), 3, 1, normalized);
}

/** Ways to store coordinates from -1 to 1. */
export const STORAGES = {
  float: (values) => new THREE.Float32BufferAttribute(values, 3),
  interleaved: (values) => interleaved(values, Float32Array, false, 1),
  normalised: (values) =>
    new THREE.Int16BufferAttribute(
      values.map((x) => x * 32767),
      3,
      true,
    ),
  'interleaved and normalised': (values) => interleaved(values, Int8Array, true, 127),
  quantised: (values) =>
    new THREE.Int8BufferAttribute(
      values.map((x) => x * 2),
      3,
    ),
  'half-float': (values) => {
    const attribute = new THREE.Float16BufferAttribute(new Uint16Array(values.length), 3);
    for (let i = 0; i < attribute.count; i++) attribute.setXYZ(i, ...values.slice(3 * i, 3 * i + 3));
    return attribute;
  },
};

export function randomGeometry(random: Random) {
  const indexed = random.pick([
    () => new THREE.BoxGeometry(1.5, 1, 2, 2, 2, 2),
    () => new THREE.SphereGeometry(1, 8, 6),
    () => new THREE.TorusGeometry(0.7, 0.3, 5, 8),
    () => new THREE.CylinderGeometry(0.5, 1, 2, 7),
  ])();
  const geometry = random.int(3) ? indexed : indexed.toNonIndexed();
  const { position, uv } = geometry.attributes;
  geometry.setAttribute('position', random.pick(Object.values(STORAGES))([...position.array]));
  if (random.int(2)) geometry.setAttribute('uv1', new THREE.BufferAttribute(uv.array.toReversed(), 2));
  if (random.int(4) === 0) geometry.deleteAttribute(random.pick(['uv', 'normal']));
  const triangles = (geometry.index ?? position).count / 3;
  if (geometry.groups.length === 0) {
    // They leave a gap, overlap, and come out of order.
    for (const from of [0.6, 0, 0.2]) geometry.addGroup(3 * Math.floor(from * triangles), 75, random.int(6));
  }
  if (random.int(3) === 0) geometry.setDrawRange(3 * random.int(9), 3 * (20 + random.int(triangles)));
  return geometry;
}

function addMorphs(random: Random, geometry) {
  const isRelative = (geometry.morphTargetsRelative = random.int(2) === 0);
  for (const name of ['position', 'normal']) {
    const base = geometry.attributes[name];
    if (base === undefined) continue;
    geometry.morphAttributes[name] = [0, 1].map(() => {
      const shift = vector(random, 1);
      const moved = Array.from({ length: base.count }, (_, i) => {
        const point = new Vector3().fromBufferAttribute(base, i);
        return point
          .multiplyScalar(isRelative ? 0.3 : 1.3)
          .add(shift)
          .toArray();
      });
      return new THREE.Float32BufferAttribute(moved.flat(), 3);
    });
  }
  return geometry;
}

/** Its bones are its siblings, as in a glTF file. */
function skinned(random: Random, geometry, material) {
  const { count } = geometry.attributes.position;
  const shares = Array.from({ length: count }, (_, i) =>
    geometry.attributes.position.getY(i) > 0 ? 51 : 204,
  );
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      shares.flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const weights = shares.flatMap((share) => [share, 255 - share, 0, 0]);
  geometry.setAttribute('skinWeight', new THREE.Uint8BufferAttribute(weights, 4, true));
  const mesh = scatter(random, new THREE.SkinnedMesh(geometry, material));
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const group = new THREE.Group().add(mesh, bones[0].add(bones[1]));
  group.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));
  mesh.bindMode = random.pick([THREE.AttachedBindMode, THREE.DetachedBindMode]);
  return group;
}

function batched(random: Random, material) {
  const batch = new THREE.BatchedMesh(8, 900, 2000, material);
  const hasIndex = random.int(2) === 0;
  const parts = [new THREE.BoxGeometry(), new THREE.ConeGeometry(1, 2, 6), new THREE.SphereGeometry(1, 6, 4)];
  const ids = parts.map((part) => batch.addGeometry(hasIndex ? part : part.toNonIndexed(), 200, 300));
  for (let i = 0; i < 6; i++) batch.addInstance(ids[i % 3]);
  return batch.deleteInstance(1).setVisibleAt(3, false);
}

export function randomScene(random: Random, sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide]) {
  const one = () => new THREE.MeshBasicMaterial({ side: random.pick(sides) });
  const material = () => (random.int(2) ? one() : Array.from({ length: 6 }, one));
  const geometry = () => randomGeometry(random);
  const shared = geometry();
  const objects = [
    new THREE.Mesh(shared, material()),
    new THREE.Mesh(shared, material()),
    new THREE.Mesh(addMorphs(random, geometry()), material()),
    new THREE.InstancedMesh(geometry(), material(), 4),
    skinned(random, geometry(), material()),
    skinned(random, addMorphs(random, geometry()), material()),
    batched(random, one()),
  ];
  const scene = new THREE.Scene();
  for (const object of objects) scene.add(new THREE.Group().add(object));
  animate(random, scene);
  return scene;
}

/** Changes all that can move, and updates no world matrix. */
export function animate(random: Random, scene): void {
  scene.traverse((object) => {
    if (object !== scene) scatter(random, object);
    object.morphTargetInfluences?.forEach((_, i, weights) => (weights[i] = random.pick([0, 0.3, 0.5])));
    if (object.isInstancedMesh) {
      object.count = 2 + random.int(3);
      for (let i = 0; i < 4; i++) object.setMatrixAt(i, randomMatrix(random));
      object.instanceMatrix.needsUpdate = true;
    } else if (object.isBatchedMesh) {
      for (const id of [0, 2, 3, 4, 5]) object.setMatrixAt(id, randomMatrix(random));
      object.setVisibleAt(4, random.int(2) === 0).setGeometryIdAt(5, random.int(3));
    } else if (object.isMesh && random.int(2)) {
      const { position } = object.geometry.attributes;
      for (let i = 0; i < position.count; i++) position.setXY(i, position.getY(i), 0.75 * position.getX(i));
      position.needsUpdate = true;
    }
  });
}

/** Updates world matrices, and widens the bounds by which three culls, which go stale and are too small under shear. */
export function readyForThree(scene): void {
  scene.updateMatrixWorld(true);
  const everywhere = () => new THREE.Sphere(new Vector3(), 1e4);
  scene.traverse((object) => {
    if (!object.isMesh) return;
    object.geometry.boundingSphere = everywhere();
    if ('boundingSphere' in object) object.boundingSphere = everywhere();
    if (object.isBatchedMesh) object.getBoundingSphereAt = (_, out) => out.copy(everywhere());
  });
}

export function randomRaycaster(random: Random) {
  const origin = vector(random, 6);
  return new THREE.Raycaster(origin, vector(random, 2).sub(origin).normalize());
}
