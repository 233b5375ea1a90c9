import { describe, expect, it } from 'vitest';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { randomBody, randomPose } from '#test/shapes';

const ROUNDS = Number(process.env.CAROM_ROUNDS ?? 1);
const [{ core, shapes, concave, queries }] = BOTH_DIMENSIONS;
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const origin = core.createPose();

/** The same mesh, for the traversal to walk. */
const unswept = (mesh) => Object.create(mesh, { sweepTriangles: { value: undefined } });

function ground(height) {
  const corner = (x, z) => [0.7 * x - 4, height(x, z), 0.7 * z - 4];
  const cell = (x, z) =>
    [0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1, 0].flatMap((d, i, ds) => (i & 1 ? [] : corner(x + d, z + ds[i + 1])));
  return range(144, (i) => cell(i % 12, Math.floor(i / 12))).flat();
}

describe('a cast that sweeps bare triangles', () => {
  const random = createRandom(1);
  const vector = (reach) => range(3, () => random.range(-reach, reach));
  /** Among them are slivers, segments and points. */
  const soup = range(150, (i) => {
    const [center, u, v] = [vector(4), vector(i % 7 ? 1 : 0), vector([1, 1, 1e-9, 0][i % 4])];
    return [0, 1, 2].flatMap((k) => center.map((x, axis) => x + (k > 0) * u[axis] + (k > 1) * v[axis]));
  }).flat();

  describe.each([
    ['level ground', ground(() => 0)],
    ['rolling ground', ground((x, z) => 0.5 * Math.sin(x / 2) * Math.cos(z / 3))],
    ['a soup', soup],
  ])('on %s', (_, positions) => {
    const mesh = concave.triangleMesh({ positions });
    const general = unswept(mesh);
    const [hit, expected] = [core.createHit(), core.createHit()];

    function expectAsGeneral(cast) {
      const isHit = cast(expected, general);
      expect(cast(hit, mesh)).toBe(isHit);
      if (!isHit) return false;
      expect(hit.time).toBeCloseTo(expected.time, 7);
      expect(hit.startedInside).toBe(expected.startedInside);
      return true;
    }

    it('hits when the traversal does: from afar, from touch and with the mesh on the move', () => {
      let hits = 0;
      for (let round = 0; round < 150 * ROUNDS; round++) {
        const { shape, pose } = randomBody(random, 3, 3);
        const meshPose = round % 2 ? origin : randomPose(random, 3, 1);
        const way = vector(8).map((x, axis) => (round % 5 === axis ? 0 : x));
        const options = { margin: round % 3 ? 0 : 0.1, maxTime: round % 7 ? 1 : 0.5 };
        const back = way.map((x) => -x);
        expectAsGeneral((out, target) =>
          queries.castShape(out, target, meshPose, back, shape, pose, options),
        );
        if (
          !expectAsGeneral((out, target) =>
            queries.castShape(out, shape, pose, way, target, meshPose, options),
          )
        )
          continue;
        if (hit.startedInside) continue;
        hits++;
        for (let axis = 0; axis < 3; axis++) pose.position[axis] += way[axis] * hit.time;
        const slide = [random.range(-2, 2), round % 4 ? 0 : random.range(-1, 1), random.range(-2, 2)];
        expectAsGeneral((out, target) =>
          queries.castShape(out, shape, pose, slide, target, meshPose, options),
        );
      }
      expect(hits).toBeGreaterThan(5);
    });
  });

  it('loads few of the triangles that a turned box passes over', () => {
    const mesh = concave.triangleMesh({ positions: ground(() => 0) });
    let loads = 0;
    const watched = Object.create(mesh, {
      loadPart: { value: (out, index) => (loads++, mesh.loadPart(out, index)) },
    });
    const crate = shapes.box({ halfExtents: [1, 1, 1] });
    const pose = core.createPose([-2, 2, -2], [0.1, 0.5, 0.5, 0.7]);
    expect(queries.castShape(core.createHit(), crate, pose, [4, -1, 3], watched, origin)).toBe(true);
    expect(loads).toBeLessThan(4);
  });

  it('follows a mesh that deforms', () => {
    const mesh = concave.deformableMesh({ positions: ground(() => 0) });
    const [ball, hit] = [shapes.sphere({ radius: 1 }), core.createHit()];
    for (const level of [0, 5, -3]) {
      mesh.setPositions(ground(() => level));
      for (let i = 0; i < 9; i++) {
        expect(
          queries.castShape(hit, ball, core.createPose([0, level + 2, 0]), [0, -2, 0], mesh, origin),
        ).toBe(true);
        expect(hit.time).toBeCloseTo(0.5, 12);
      }
    }
  });
});
