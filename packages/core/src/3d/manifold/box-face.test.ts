import { box, cylinder, hull, rounded } from '@carom/shapes';
import { gjkEpa } from '@carom/narrow-phase-gjk-epa';
import { describe, expect, it } from 'vitest';
import { createRandom } from '#test/random';
import { dot, length, scale, sub, turn } from '#test/vectors';
import { createContact, createPose } from '../index.js';
import { createPairFrame, createPatch, fillPatch } from '../kit.js';

/** The same box, but not known for one, so that it is clipped as any polytope is. */
const disguised = (shape) =>
  Object.create(shape, { polytope: { value: { ...shape.polytope, halfExtents: undefined } } });

const OTHERS = {
  box: (size) => box({ halfExtents: [size(), 0.5, size()] }),
  'rounded box': (size) => rounded({ shape: box({ halfExtents: [size(), 0.25, size()] }), radius: 0.25 }),
  prism: (size) =>
    hull({
      points: [-0.5, 0.5].flatMap((y) => [
        [size(), y, 0],
        [0, y, size()],
        [-size(), y, -size()],
      ]),
    }),
  capsule: (size) =>
    rounded({
      shape: hull({
        points: [
          [-size(), 0, 0],
          [size(), 0, 0],
        ],
      }),
      radius: 0.5,
    }),
  cylinder: (size) => cylinder({ radius: size(), halfHeight: 0.5 }),
};

/** On a lattice, corners and sides coincide; then they are moved by about this much. */
const JITTERS = [0, 1e-14, 1e-11, 1e-7, 1e-3, 0.1];

describe.each(Object.keys(OTHERS))("a %s on a box's face", (name) => {
  it.each(JITTERS)('has the patch that any two faces have, off a lattice by %d', (jitter) => {
    const random = createRandom(name.length);
    const [frame, contact, patch] = [createPairFrame(), createContact(), createPatch()];
    const size = () => random.pick([0.25, 0.5, 1]);
    const off = () => jitter * random.range(-1, 1);
    const cornersOf = (a, b) => {
      fillPatch(patch, contact, a, b, frame);
      return structuredClone(patch.points.slice(0, patch.count));
    };
    let corners = 0;
    for (let i = 0; i < 60; i++) {
      const crate = box({ halfExtents: [size(), 0.5, size()] });
      const other = OTHERS[name](size);
      const place = [(random.int(3) - 1) / 4 + off(), 0.96875, (random.int(3) - 1) / 4 + off()];
      const pose = createPose(place, turn([off(), 1, off()], (random.int(8) * Math.PI) / 4 + off()));
      const isFirst = i % 2 === 0;
      const pair = (shape) => (isFirst ? [shape, other] : [other, shape]);
      frame.maxDistance = 1;
      if (isFirst) frame.read(createPose(), pose);
      else frame.read(pose, createPose());
      gjkEpa.contactInFrame(contact, ...pair(crate), frame);

      const found = cornersOf(...pair(crate));
      const expected = cornersOf(...pair(crate).map((shape) => (shape.polytope ? disguised(shape) : shape)));
      const isCovered = (these, those) =>
        these.every((corner) => ['pointA', 'pointB'].every((key) => isOnOutline(corner[key], those, key)));
      expect(isCovered(found, expected) && isCovered(expected, found)).toBe(true);
      expect(new Set(found.map(({ id }) => id)).size).toBe(found.length);
      if (jitter >= 1e-3)
        expect(found.map(({ id }) => id).sort()).toEqual(expected.map(({ id }) => id).sort());
      corners += found.length;
    }
    expect(corners).toBeGreaterThan(90);
  });
});

/** Whether a point lies on a line between two corners. Flush sides may cross anywhere along it. */
function isOnOutline(point, corners, key) {
  const ends = corners.map((corner) => corner[key]);
  const isBetween = (tail, head) => {
    const side = sub(head, tail);
    const t = Math.min(Math.max(dot(sub(point, tail), side) / dot(side, side) || 0, 0), 1);
    return length(sub(sub(point, tail), scale(side, t))) < 1e-6;
  };
  return (
    ends.some((end) => isBetween(end, end)) || ends.some((tail) => ends.some((head) => isBetween(tail, head)))
  );
}
