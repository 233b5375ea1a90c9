import { createRandom } from '#test/random';
import { animate, randomRaycaster, randomScene, readyForThree } from '#test/three';
import { capsule, sphere } from '@carom/shapes';
import { Character, createBodyHit, createPose, World } from '@carom/world';
import { World as World2d } from '@carom/world/2d';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it, vi } from 'vitest';
import { SceneLink } from './scene-link.js';

const { BoxGeometry, Group, Matrix4, Mesh } = THREE;
const hit = createBodyHit();

function setUp() {
  const world = new World();
  /** The height of what lies on top at this x. */
  const topAt = (x) => (world.castRay(hit, [x, 50, 0.1], [0, -1, 0]) ? +hit.point[1].toFixed(5) : undefined);
  return { world, link: new SceneLink(world), topAt };
}

function cubeAt(x, geometry = new BoxGeometry()) {
  const mesh = new Mesh(geometry);
  mesh.position.x = x;
  return mesh;
}

function rowOf(count, geometry = new BoxGeometry()) {
  const mesh = new THREE.InstancedMesh(geometry, undefined, count);
  for (let i = 0; i < count; i++) mesh.setMatrixAt(i, new Matrix4().makeTranslation(2 * i, 0, 0));
  return mesh;
}

function growingCube() {
  const geometry = new BoxGeometry();
  geometry.morphAttributes.position = [new BoxGeometry(1, 3, 1).attributes.position];
  return geometry;
}

it("rays meet the bodies where three's meet the meshes, of every kind, as the scene changes", () => {
  const random = createRandom(1);
  const kinds = new Set();
  for (let round = 0; round < 10; round++) {
    const { world, link } = setUp();
    const scene = randomScene(random, [THREE.DoubleSide]);
    link.add(scene);
    for (let frame = 0; frame < 3; frame++) {
      readyForThree(scene);
      for (let ray = 0; ray < 30; ray++) {
        const raycaster = randomRaycaster(random);
        const [first] = raycaster.intersectObject(scene);
        const { origin, direction } = raycaster.ray;
        expect(world.castRay(hit, origin.toArray(), direction.toArray())).toBe(first !== undefined);
        if (first === undefined) continue;
        expect(hit.time).toBeCloseTo(first.distance, 8);
        expect(link.objectOf(hit.body)?.id).toBe(first.object.id);
        expect(link.instanceOf(hit.body)).toBe(first.instanceId ?? first.batchId);
        kinds.add(first.object.constructor);
      }
      animate(random, scene);
      link.sync();
    }
  }
  expect(kinds.size).toBe(4);
});

it('a character walks on a loaded glTF, whose node is mirrored and whose positions are normalised', async () => {
  const corners = Int8Array.of(0, 0, -127, 0, 0, 0, 127, 0, 127, 0, 0, 0);
  const json = Buffer.from(
    JSON.stringify({
      asset: { version: '2.0' },
      extensionsUsed: ['KHR_mesh_quantization'],
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, translation: [0, 2, 0], scale: [-10, 10, 10] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [
        {
          bufferView: 0,
          componentType: 5120,
          normalized: true,
          count: 3,
          type: 'VEC3',
          min: [0, 0, -127],
          max: [127, 0, 127],
        },
      ],
      bufferViews: [{ buffer: 0, byteLength: 12, byteStride: 4 }],
      buffers: [{ byteLength: 12 }],
    }).padEnd(1024),
  );
  const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
  const glb = new Blob(['glTF', words(2, 1064, 1024), 'JSON', json, words(12), 'BIN\0', corners]);
  const gltf = await new GLTFLoader().parseAsync(await glb.arrayBuffer(), '');

  const { world, link } = setUp();
  link.add(gltf.scene, { static: true });
  const hero = new Character(world, {
    shape: capsule({ radius: 0.3, halfHeight: 0.6 }),
    pose: createPose([-1, 3, 0]),
  });
  for (let step = 0; step < 50; step++) hero.move([-0.1, -0.1, 0]);
  expect(hero.pose.position[0]).toBeCloseTo(-6, 1);
  expect(hero.pose.position[1]).toBeCloseTo(2.9, 1);
});

describe('matrices', () => {
  it('are read fresh from above what was added, and from bones that lie elsewhere', () => {
    const { link, topAt } = setUp();
    const geometry = new BoxGeometry();
    geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(96, 4));
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(new Array(24).fill([1, 0, 0, 0]).flat(), 4),
    );
    const [skin, bone, cube] = [new THREE.SkinnedMesh(geometry), new THREE.Bone(), cubeAt(5)];
    const parent = new Group().add(new Group().add(bone), cube);
    skin.bind(new THREE.Skeleton([bone]));
    link.add(skin, { type: 'solid' });
    link.add(cube);
    parent.matrixAutoUpdate = false;
    parent.matrix.makeTranslation(0, 2, 0);
    link.sync();
    expect([topAt(0), topAt(5)]).toEqual([2.5, 2.5]);
    skin.scale.setScalar(0);
    link.sync();
    expect(topAt(0)).toBeUndefined();
  });

  it.each(['mesh', 'solid', 'hull'])(
    'that flatten a %s leave it flat, and those that leave no area take it out for a while',
    (type) => {
      const { world, link, topAt } = setUp();
      const cube = cubeAt(0);
      const [id] = link.add(cube, { type });
      world.setOptions(id, { group: 4 });
      for (const [scale, top] of [
        [[1, 0, 1], 0],
        [[0, 0, 0], undefined],
        [[0, 1, 0], undefined],
        [[1, -3, 1], 1.5],
      ]) {
        cube.scale.fromArray(scale);
        link.sync();
        expect([topAt(0.1), world.has(id)]).toEqual([top, top !== undefined]);
      }
      expect(world.getOptions(id).group).toBe(4);
    },
  );
});

describe('a sync does no more than it must:', () => {
  it('copies share one shape, and turning makes no new one, even in float32', () => {
    const { world, link } = setUp();
    const row = rowOf(2);
    const big = cubeAt(9, row.geometry);
    big.scale.set(1, 2, 3);
    const ids = link.add(new Group().add(row, cubeAt(5, row.geometry), big));
    const shapes = ids.map((id) => world.getShape(id));
    expect(new Set(shapes.slice(0, 3)).size).toBe(1);
    expect(shapes[3].inner).toBe(shapes[0]);
    const [setShape, setPose] = [vi.spyOn(world, 'setShape'), vi.spyOn(world, 'setPose')];
    big.rotation.set(1, 2, 3);
    row.setMatrixAt(1, new Matrix4().makeRotationFromEuler(big.rotation));
    row.instanceMatrix.needsUpdate = true;
    link.sync();
    link.sync();
    expect(setShape).not.toHaveBeenCalled();
    expect(setPose.mock.calls.map(([id]) => id)).toEqual([ids[1], ids[3]]);
  });

  it('moving vertices refit, and a batch keeps the trees that it has when it gains a geometry', () => {
    const { world, link, topAt } = setUp();
    const cube = cubeAt(5);
    const batch = new THREE.BatchedMesh(4, 100, 100);
    batch.addInstance(batch.addGeometry(new BoxGeometry()));
    const ids = link.add(new Group().add(cube, batch));
    cube.geometry.translate(0, 1, 0);
    link.sync();
    const shapes = ids.map((id) => world.getShape(id));
    cube.geometry.translate(0, 1, 0);
    batch.addInstance(batch.addGeometry(new BoxGeometry(1, 4, 1)));
    link.sync();
    expect([topAt(0), topAt(5)]).toEqual([2, 2.5]);
    ids.forEach((id, i) => expect(world.getShape(id)).toBe(shapes[i]));
    batch.deleteGeometry(0).optimize();
    link.sync();
    expect([topAt(0), world.size]).toEqual([2, 2]);
  });
});

describe('a sync follows', () => {
  it("an instanced mesh's count, and each instance's morphs", () => {
    const { world, link, topAt } = setUp();
    const row = rowOf(3, growingCube());
    const ids = link.add(row);
    for (const [i, weight] of [0, 1, 0.5].entries()) row.setMorphAt(i, { morphTargetInfluences: [weight] });
    row.count = 2;
    link.sync();
    expect([topAt(0), topAt(2), topAt(4), world.size]).toEqual([0.5, 1.5, undefined, 2]);
    row.count = 3;
    link.sync();
    expect([topAt(4), link.idsOf(row)]).toEqual([1, ids]);
  });

  it('one instance among many, there and back', () => {
    const { link, topAt } = setUp();
    const row = rowOf(3);
    link.add(row);
    for (const y of [2, 0]) {
      row.setMatrixAt(1, new Matrix4().makeTranslation(2, y, 0));
      row.instanceMatrix.needsUpdate = true;
      link.sync();
      expect([0, 2, 4].map(topAt)).toEqual([0.5, 0.5 + y, 0.5]);
    }
  });

  it('the morphs of one mesh, and not of its twin', () => {
    const { link, topAt } = setUp();
    const [a, b] = ((geometry) => [cubeAt(0, geometry), cubeAt(5, geometry)])(growingCube());
    link.add(new Group().add(a, b), { type: 'solid' });
    for (const weight of [1, 0, 2]) {
      a.morphTargetInfluences[0] = weight;
      link.sync();
      expect([topAt(0), topAt(5)]).toEqual([0.5 + weight, 0.5]);
    }
  });

  it('a new geometry, index, draw range or array of materials', () => {
    const { link, topAt } = setUp();
    const cube = cubeAt(0, new THREE.BufferGeometry());
    expect(link.add(cube)).toEqual([]);
    // A box's third face is its top, and its fourth its bottom.
    const material = cube.material;
    const steps = [
      [() => (cube.geometry = new BoxGeometry(1, 2, 1)), 1],
      [() => (cube.material = [material, material, null, material]), -1],
      [() => (cube.material = material), 1],
      [() => cube.geometry.setDrawRange(18, Infinity), -1],
      [() => cube.geometry.setIndex([...cube.geometry.index.array].reverse()), 1],
      [() => cube.geometry.setDrawRange(0, 0), undefined],
    ];
    for (const [change, top] of steps) {
      change();
      link.sync();
      expect(topAt(0.2)).toBe(top);
    }
  });

  it('meshes that come, go, or move to another added object', () => {
    const { world, link, topAt } = setUp();
    const [level, hand, crate, late] = [new Group(), new Group(), cubeAt(0), cubeAt(5)];
    const [id] = link.add(level.add(crate), { data: 'level' });
    link.add(hand, { data: 'hand' });
    level.add(late).remove(crate);
    link.sync();
    expect([topAt(0), topAt(5), link.objectOf(id)]).toEqual([undefined, 0.5, undefined]);
    hand.add(late);
    link.sync();
    expect([world.size, world.getData(link.idsOf(late)[0])]).toEqual([1, 'hand']);
  });
});

it('an object that is new beneath an added one may be added with its own options', () => {
  const { world, link } = setUp();
  const [scene, coin] = [new Group(), cubeAt(0)];
  link.add(scene);
  scene.add(coin);
  const [id] = link.add(coin, { sensor: true });
  link.sync();
  expect([world.size, world.getOptions(id).sensor]).toEqual([1, true]);
});

describe('remove', () => {
  it('takes out a part for good, which may then be added with other options', () => {
    const { world, link } = setUp();
    const [wall, door] = [cubeAt(0), cubeAt(5)];
    const level = new Group().add(wall, door);
    link.add(level);
    expect(() => link.add(door)).toThrow(expect.objectContaining({ code: 'DUPLICATE_ID' }));
    link.remove(door);
    link.sync();
    expect(world.size).toBe(1);
    const [id] = link.add(door, { sensor: true });
    link.sync();
    expect([world.size, world.getOptions(id).sensor]).toEqual([2, true]);
    level.remove(wall);
    link.remove(level);
    expect(world.size).toBe(0);
  });

  it("leaves the world's other bodies, and bears with one that was removed behind its back", () => {
    const { world, link } = setUp();
    const own = world.add({ shape: sphere({ radius: 1 }) });
    const cube = cubeAt(0);
    const [id] = link.add(cube);
    world.remove(id);
    cube.position.x = 1;
    link.sync();
    expect([link.objectOf(id), link.objectOf(own)]).toEqual([undefined, undefined]);
    link.remove(cube);
    expect([world.size, world.has(own)]).toEqual([1, true]);
  });
});

describe('bad input', () => {
  it.each([
    ['a NaN vertex', (mesh) => mesh.geometry.attributes.position.setX(0, NaN), /"bad".*NaN/],
    ['a NaN position', (mesh) => (mesh.position.y = NaN), /"bad".*world matrix/],
    ['a sheet as a solid', (mesh) => (mesh.geometry = new THREE.PlaneGeometry()), /"bad"/],
  ])('such as %s makes add name the mesh and add nothing', (_, spoil, message) => {
    const { world, link } = setUp();
    const bad = Object.assign(cubeAt(5), { name: 'bad' });
    const level = new Group().add(cubeAt(0), bad);
    spoil(bad);
    expect(() => link.add(level, { type: 'solid' })).toThrow(message);
    link.sync();
    expect(world.size).toBe(0);
    expect(link.add(level.remove(bad))).toEqual([0]);
  });

  it('holds back only its own mesh at a sync, until it is mended', () => {
    const { link, topAt } = setUp();
    const [bad, good] = [cubeAt(0), cubeAt(5)];
    link.add(new Group().add(bad, good));
    const { position } = bad.geometry.attributes;
    position.setX(0, NaN).needsUpdate = true;
    bad.position.y = good.position.y = 1;
    for (let i = 0; i < 2; i++) expect(() => link.sync()).toThrow(/NaN/);
    expect([topAt(0), topAt(5)]).toEqual([0.5, 1.5]);
    position.setX(0, 0.5).needsUpdate = true;
    link.sync();
    expect(topAt(0)).toBe(1.5);
  });

  it('in the arguments is refused, even with no mesh to use it on', () => {
    const { link } = setUp();
    expect(() => new SceneLink(new World2d())).toThrow(/3D World/);
    expect(() => link.add({ scene: new Group() })).toThrow(/gltf\.scene/);
    expect(() => link.add(new Group(), { isStatic: true })).toThrow(/"isStatic"/);
    expect(() => link.add(new Group(), { mask: 'all' })).toThrow(/mask/);
  });
});
