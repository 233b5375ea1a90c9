import { bare } from '#test/composites';
import { expectError } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { describe, expect, it } from 'vitest';

describe.each(BOTH_DIMENSIONS)('a $dimension D compound', (packages) => {
  const { dimension, concave, core, shapes } = packages as (typeof BOTH_DIMENSIONS)[0];
  const ones = Array.from({ length: dimension }, () => 1);
  const box = shapes.box({ halfExtents: ones });
  const single = concave.compound({ children: [{ shape: box }] });

  it('copies its poses, normalised, and puts a child with none at the origin', () => {
    const pose = { position: [...ones], rotation: [...core.createPose().rotation].map((x) => -3 * x + 0) };
    const shape = concave.compound({ children: [{ shape: box }, { shape: box, pose }] });
    pose.position.fill(7);
    const part = core.createPart();
    shape.loadPart(part, 1);
    expect(part.shape).toBe(box);
    expect([...part.pose.position]).toEqual(ones);
    expect(Math.min(...part.pose.rotation)).toBe(-1);
    shape.loadPart(part, 0);
    expect(part.pose).toEqual(core.createPose());
  });

  it('names the child that is wrong', () => {
    const withChild = (child: unknown) => () =>
      concave.compound({ children: [{ shape: box }, child as never] });
    const other = BOTH_DIMENSIONS[dimension - 2].shapes.point();
    expectError(() => concave.compound({ children: [] }), 'INVALID_ARGUMENT', /at least one/);
    expectError(withChild(null), 'INVALID_ARGUMENT', /children\[1\]/);
    expectError(withChild(box), 'INVALID_ARGUMENT', /children\[1\].*known keys are: shape, pose/);
    expectError(withChild({ shape: { ...bare(single), loadPart: 3 } }), 'INVALID_ARGUMENT', /shape.loadPart/);
    expectError(withChild({ shape: shapes.halfSpace({ normal: ones }) }), 'INVALID_ARGUMENT', /halfSpace/);
    expectError(withChild({ shape: other }), 'DIMENSION_MISMATCH', /children\[1\].shape/);
    expectError(
      withChild({ shape: box, pose: { position: ones } }),
      'INVALID_ARGUMENT',
      /children\[1\].pose.rotation/,
    );
  });

  it("cannot be stored with a child of the user's own", () => {
    const shape = concave.compound({ children: [{ shape: core.createPart().shape }] });
    expectError(() => JSON.stringify(shape), 'INVALID_ARGUMENT', /children\[0\].shape/);
  });

  it('refuses damaged or endlessly nested JSON', () => {
    const holding = (shape: unknown) => ({ type: 'compound', children: [{ shape }] });
    const loop = holding(null);
    loop.children[0].shape = loop;
    const rounded = { type: 'rounded', radius: 1, shape: {} };
    rounded.shape = rounded;
    expectError(() => concave.shapeFromJSON(loop), 'LIMIT_EXCEEDED', /nested/);
    expectError(() => concave.shapeFromJSON(holding(rounded)), 'LIMIT_EXCEEDED', /children\[0\].shape/);
    expectError(
      () => concave.shapeFromJSON(holding({ type: 'box' })),
      'INVALID_ARGUMENT',
      /children\[0\].shape.*halfExtents/,
    );
    for (const record of [null, 'box', {}, { type: 'constructor' }, { type: 'compound' }, holding(3)]) {
      expectError(() => concave.shapeFromJSON(record), 'INVALID_ARGUMENT');
    }
  });
});
