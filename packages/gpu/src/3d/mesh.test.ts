import { deserializeMesh, serializeMesh, triangleMesh } from '@carom/concave';
import { createContact, createHit, createPose } from '@carom/core';
import { gpuTriangleMesh } from '@carom/gpu';
import { castRay, contact } from '@carom/queries';
import { sphere } from '@carom/shapes';
import { describe, expect, it } from 'vitest';
import { boxMesh, stockMesh } from '#test/composites';
import { expectRejection, hasGpu, lowerLimits, useDevice } from '#test/gpu';
import { createRandom } from '#test/random';

const device = await useDevice();
const random = createRandom(19);
const pose = createPose();

/** Aims rays and balls at random points of a mesh's triangles, and holds the answers to `triangleMesh`'s. */
async function expectSameMesh(options) {
  const [found, wanted] = [await gpuTriangleMesh(device, options), triangleMesh(options)];
  expect(found.toJSON()).toEqual(wanted.toJSON());
  // Opening works out every bound again from the triangles, and checks that the tree holds each once.
  expect(deserializeMesh(serializeMesh(found)).tree).toEqual(found.tree);

  const corners = new Float64Array(9);
  const ball = sphere({ radius: 0.01 });
  let hits = 0;
  for (let i = 0; i < 100; i++) {
    wanted.loadTriangle(corners, random.int(wanted.partCount));
    const direction = random.direction(3);
    const center = [0, 1, 2].map((axis) => (corners[axis] + corners[3 + axis] + corners[6 + axis]) / 3);
    const origin = center.map((x, axis) => x - direction[axis]);
    const [answer, truth] = [found, wanted].map((mesh) => {
      const [hit, touch] = [createHit(), createContact()];
      hits += +castRay(hit, origin, direction, mesh, pose);
      contact(touch, ball, createPose(origin), mesh, pose, { maxDistance: 2 });
      return { hit, distance: touch.distance };
    });
    expect(answer.hit).toEqual(truth.hit);
    expect(answer.distance).toBeCloseTo(truth.distance, 8);
  }
  expect(hits).toBeGreaterThan(100);
}

describe.skipIf(!hasGpu)('gpuTriangleMesh', () => {
  it('answers as triangleMesh does for a model, and serializes', () => expectSameMesh(stockMesh('bunny')));

  it('makes a solid', () => expectSameMesh({ positions: boxMesh([1, 2, 3]), solid: true }));

  it('takes a mesh far from the origin', () =>
    expectSameMesh({ positions: boxMesh([1, 2, 3], [1e9, 0, -1e7]) }));

  it.each([1, 2, 4, 5, 17, 1025])('takes %i scattered triangles', (count) =>
    expectSameMesh({
      positions: Array.from({ length: count }, (_, i) =>
        random.vector(9, 0, 1).map((x, k) => x + 3 * (Math.floor(i / 11 ** (k % 3)) % 11)),
      ).flat(),
    }),
  );

  it('takes triangles that all have one code', () =>
    expectSameMesh({ positions: Array(300).fill([0, 0, 0, 1, 0, 0, 0, 1, 1]).flat() }));

  it('reads its options at the call, and builds several meshes at once', async () => {
    const positions = new Float32Array(9);
    const pending = [1, 2, 3].map((size) => {
      positions.set([0, 0, 0, size, 0, 0, 0, size, 0]);
      return gpuTriangleMesh(device, { positions });
    });
    expect((await Promise.all(pending)).map((mesh) => mesh.toJSON().positions[3])).toEqual([1, 2, 3]);
  });

  it('rejects bad options, and more triangles than the device takes', async () => {
    await expectRejection(
      gpuTriangleMesh({}, { positions: boxMesh([1, 1, 1]) }),
      'INVALID_ARGUMENT',
      /GPUDevice/,
    );
    await expectRejection(
      gpuTriangleMesh(device, { positions: [0, 0, NaN] }),
      'INVALID_ARGUMENT',
      /vertex 0/,
    );
    lowerLimits(device, { maxBufferSize: 32 * 512 });
    await expectRejection(
      gpuTriangleMesh(device, stockMesh('bunny')),
      'LIMIT_EXCEEDED',
      /triangles.*at most 512/,
    );
  });

  it('rejects when the device is lost', async () => {
    const pending = gpuTriangleMesh(device, { positions: boxMesh([1, 1, 1]) });
    device.destroy();
    await expectRejection(pending, 'DEVICE_LOST');
  });
});
