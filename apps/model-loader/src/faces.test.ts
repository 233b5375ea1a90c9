import { Quaternion, Triangle, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { Faces } from './faces.js';

/** Triangulates a face in a tilted plane far away, and gives each triangle's signed area in that plane. */
function areasOf(outline, turn) {
  const faces = new Faces();
  for (const [x, y, z = 0] of outline) {
    faces.addVertex(new Vector3(x, y, z).applyQuaternion(turn).addScalar(1e4).toArray().map(String), '');
  }
  faces.addFace(outline.map((_, i) => i));
  const triangles = faces.triangles();
  return Array.from({ length: triangles.length / 9 }, (_, i) => {
    const corners = [0, 3, 6].map((at) =>
      new Vector3()
        .fromArray(triangles, 9 * i + at)
        .subScalar(1e4)
        .applyQuaternion(turn.clone().invert())
        .setZ(0),
    );
    const triangle = new Triangle(...corners);
    return triangle.getArea() * triangle.getNormal(new Vector3()).z;
  });
}

function expectCovered(outline, random) {
  const area = outline.reduce(
    (sum, [x, y], i) => sum + (outline.at(i - 1)[0] * y - outline.at(i - 1)[1] * x) / 2,
    0,
  );
  const areas = areasOf(outline, new Quaternion(...random.direction(4)));
  expect(areas.reduce((sum, part) => sum + part)).toBeCloseTo(area, 6);
  expect(areas.reduce((sum, part) => sum + Math.abs(part), 0)).toBeCloseTo(area, 6);
}

it('covers a concave face once and keeps its winding, flat or warped', () => {
  const random = createRandom(1);
  for (let trial = 0; trial < 200; trial++) {
    const sides = trial === 0 ? 2000 : 4 + random.int(30);
    const star = Array.from({ length: sides }, (_, i) => {
      const [radius, angle] = [random.range(0.3, 2), (2 * Math.PI * i) / sides];
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      return [x, y, (trial % 2) * 1e-4 * x * y];
    });
    expectCovered(star, random);
  }
});

it.each([
  ['a U with corners along its sides', '0,0 1,0 2,0 3,0 3,3 2,3 2,1 1,1 1,3 0,3 0,1'],
  ['a hole that a cut joins to the outline', '0,0 4,0 4,4 0,4 0,0 1,1 1,3 3,3 3,1 1,1'],
  ['an L with a repeated corner', '0,0 2,0 2,1 1,1 1,1 1,2 0,2'],
])('covers %s, from whichever corner it starts', (_, text) => {
  const random = createRandom(2);
  const outline = text.split(' ').map((point) => point.split(',').map(Number));
  for (let start = 0; start < 10 * outline.length; start++) {
    expectCovered(
      outline.map((_, i) => outline[(start + i) % outline.length]),
      random,
    );
  }
});

it('refuses a concave face of too many corners, but not a convex one', () => {
  const parabola = Array.from({ length: 50_001 }, (_, i) => [i, i * i]);
  const facesOf = (outline) => {
    const faces = new Faces();
    for (const point of outline) faces.addVertex([...point, 0].map(String), '');
    faces.addFace(outline.map((_, i) => i));
    return faces;
  };
  expect(facesOf(parabola).triangles().length).toBe(9 * 49_999);
  expect(() => facesOf(parabola.with(9, [9, 1000])).triangles()).toThrow(/limit is 50000/);
});
