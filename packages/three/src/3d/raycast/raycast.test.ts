import { createRandom } from '#test/random';
import { animate, randomRaycaster, randomScene, readyForThree, vector } from '#test/three';
import * as THREE from 'three';
import { describe, expect, it, vi } from 'vitest';
import { acceleratedRaycast } from './raycast.js';

const { Mesh, Raycaster, Vector3 } = THREE;
const bothSides = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const down = (x, y) => new Raycaster(new Vector3(x, y, 5), new Vector3(0, 0, -1));

/** Hits in the order in which a method gives them, as text that holds every bit. */
function hitsOf(method, mesh, raycaster) {
  const hits = [];
  method.call(mesh, raycaster, hits);
  return hits.map((hit) => JSON.stringify({ ...hit, object: hit.object.uuid }));
}

/** Returns how many hits there are. */
function expectSameHits(mesh, raycaster) {
  const expected = hitsOf(mesh.raycast, mesh, raycaster);
  const actual = hitsOf(acceleratedRaycast, mesh, raycaster);
  if (actual.join() !== expected.join()) expect(actual).toEqual(expected);
  return expected.length;
}

function meshesOf(scene) {
  const meshes = [];
  scene.traverse((object) => object.isMesh && meshes.push(object));
  return meshes;
}

describe('the hits are those of three, in order and to the bit', () => {
  it('on every kind of mesh, as the scene changes', () => {
    const random = createRandom(1);
    const hitCounts = new Array(7).fill(0);
    for (let round = 0; round < 12; round++) {
      const scene = randomScene(random);
      for (let frame = 0; frame < 3; frame++) {
        readyForThree(scene);
        for (let ray = 0; ray < 25; ray++) {
          const raycaster = randomRaycaster(random);
          if (ray % 3 === 0) [raycaster.near, raycaster.far] = [random.range(0, 5), random.range(5, 9)];
          meshesOf(scene).forEach((mesh, i) => (hitCounts[i] += expectSameHits(mesh, raycaster)));
        }
        animate(random, scene);
      }
    }
    expect(Math.min(...hitCounts)).toBeGreaterThan(5);
  });

  it('as Mesh.prototype.raycast, which instances and batches call too', () => {
    const random = createRandom(2);
    const scenes = Array.from({ length: 6 }, () => randomScene(random));
    scenes.forEach(readyForThree);
    const raycasters = Array.from({ length: 40 }, () => randomRaycaster(random));
    const castAll = () =>
      raycasters
        .flatMap((raycaster) => raycaster.intersectObjects(scenes))
        .map((hit) => ({ ...hit, object: hit.object.id }));
    const expected = castAll();
    const spy = vi.spyOn(Mesh.prototype, 'raycast').mockImplementation(acceleratedRaycast);
    const actual = castAll();
    spy.mockRestore();
    expect(actual).toEqual(expected);
    expect(expected.some((hit) => 'batchId' in hit) && expected.some((hit) => 'instanceId' in hit)).toBe(
      true,
    );
  });

  it('through shared edges and corners, from on the surface, and with near and far at the hit', () => {
    const sheet = new Mesh(new THREE.PlaneGeometry(4, 4, 4, 4), bothSides);
    expect(expectSameHits(sheet, down(0, 0))).toBe(6);
    expect(expectSameHits(sheet, down(0.5, 1))).toBe(2);
    expect(expectSameHits(sheet, down(-2, 2))).toBe(1);
    expect(expectSameHits(sheet, Object.assign(down(0.25, 0.125), { near: 5, far: 5 }))).toBe(1);
    for (const z of [1, -1]) {
      expect(
        expectSameHits(sheet, new Raycaster(new Vector3(0.25, 0.125, 0), new Vector3(0, 0, z), 0, 0)),
      ).toBe(1);
    }
  });

  it('for rays that end at a vertex, or bounce from a hit', () => {
    const random = createRandom(3);
    const knot = new Mesh(new THREE.TorusKnotGeometry(1, 0.4, 30, 6), bothSides);
    knot.position.set(1e3, 2, 3);
    readyForThree(knot);
    let count = 0;
    for (let i = 0; i < 150; i++) {
      const origin = knot.localToWorld(vector(random, 3));
      const target = knot.localToWorld(knot.getVertexPosition(i, new Vector3()));
      const raycaster = new Raycaster(origin, target.sub(origin).normalize());
      count += expectSameHits(knot, raycaster);
      for (const { point, distance } of raycaster.intersectObject(knot).slice(0, 1)) {
        expectSameHits(knot, new Raycaster(origin, raycaster.ray.direction, 0, distance));
        expectSameHits(knot, new Raycaster(point, new Vector3(...random.direction(3))));
      }
    }
    expect(count).toBeGreaterThan(150);
  });

  it('while a draw range or a group slides, by whole triangles or not', () => {
    const random = createRandom(4);
    const geometry = new THREE.SphereGeometry(2, 8, 6);
    geometry.addGroup(0, 200, 0);
    const meshes = [new Mesh(geometry, bothSides), new Mesh(geometry, [bothSides])];
    let count = 0;
    for (let i = 0; i < 200; i++) {
      geometry.setDrawRange(random.int(60), random.int(170));
      geometry.groups[0].start = random.pick([0, 30, 31]);
      for (const mesh of meshes) count += expectSameHits(mesh, randomRaycaster(random));
    }
    expect(count).toBeGreaterThan(30);
  });
});

it('firstHitOnly gives the hit that three would sort first', () => {
  const random = createRandom(5);
  const sheet = new Mesh(new THREE.PlaneGeometry(4, 4, 4, 4), bothSides);
  const cases = [
    [sheet, down(0, 0)],
    [sheet, down(1, 0.5)],
  ];
  for (let round = 0; round < 10; round++) {
    const scene = randomScene(random);
    readyForThree(scene);
    for (const mesh of meshesOf(scene).filter((mesh) => !mesh.isInstancedMesh && !mesh.isBatchedMesh)) {
      for (let ray = 0; ray < 30; ray++)
        cases.push([mesh, Object.assign(randomRaycaster(random), { near: ray % 5 })]);
    }
  }
  let count = 0;
  for (const [mesh, raycaster] of cases) {
    const expected = hitsOf(mesh.raycast, mesh, raycaster).sort(
      (a, b) => JSON.parse(a).distance - JSON.parse(b).distance,
    );
    raycaster.firstHitOnly = true;
    expect(hitsOf(acceleratedRaycast, mesh, raycaster)).toEqual(expected.slice(0, 1));
    if (expected.length > 1) count++;
  }
  expect(count).toBeGreaterThan(5);
});

it('follows vertices that leave their old bounds, a new index and a new attribute, and changes no geometry', () => {
  const geometry = new THREE.PlaneGeometry(2, 2);
  // Faces of no area make it large enough for a tree.
  geometry.setIndex([...geometry.index.array, ...new Array(30).fill(0)]);
  const mesh = Object.assign(new Mesh(geometry, bothSides), { raycast: acceleratedRaycast });
  const facesAt = (x, y) =>
    down(x, y)
      .intersectObject(mesh)
      .map((hit) => hit.faceIndex);
  const before = JSON.stringify(geometry);
  expect(facesAt(-0.5, 0.5)).toEqual([0]);
  expect(JSON.stringify(geometry)).toBe(before);

  const { position } = geometry.attributes;
  for (let i = 0; i < 4; i++) position.setX(i, position.getX(i) + 50);
  position.needsUpdate = true;
  expect([facesAt(-0.5, 0.5), facesAt(49.5, 0.5)]).toEqual([[], [0]]);
  geometry.index.array.set([2, 3, 1, 0, 2, 1]);
  geometry.index.needsUpdate = true;
  expect(facesAt(49.5, 0.5)).toEqual([1]);
  geometry.setAttribute('position', new THREE.PlaneGeometry(2, 2).attributes.position);
  expect(facesAt(-0.5, 0.5)).toEqual([1]);
});

it('tests only the faces near the ray', () => {
  const mesh = new Mesh(new THREE.SphereGeometry(1, 100, 50), bothSides);
  const spy = vi.spyOn(THREE.Ray.prototype, 'intersectTriangle');
  expect(hitsOf(acceleratedRaycast, mesh, down(0.1, 0.2))).toHaveLength(2);
  expect(spy.mock.calls.length).toBeLessThan(50);
  spy.mockRestore();
});

it('hits the sound faces of a mesh with a NaN vertex, and nothing that is empty or has no size', () => {
  const mesh = new Mesh(new THREE.PlaneGeometry(4, 4, 2, 2), bothSides);
  mesh.geometry.attributes.position.setX(8, NaN);
  expect(hitsOf(acceleratedRaycast, mesh, down(-1.5, 1.5)).map((hit) => JSON.parse(hit).faceIndex)).toEqual([
    0,
  ]);
  const speck = new Mesh(new THREE.BoxGeometry());
  speck.matrixWorld.makeScale(0, 0, 0);
  for (const empty of [new Mesh(), speck]) expect(hitsOf(acceleratedRaycast, empty, down(0, 0))).toEqual([]);
});
