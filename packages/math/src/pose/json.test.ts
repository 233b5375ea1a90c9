import { describe, expect, it } from 'vitest';
import { createPose as createPose2d, getAngle } from '../2d/index.js';
import { createPose } from '../3d/index.js';
import { readPose } from '../3d/pose/transform.js';

describe("a pose's JSON", () => {
  it('holds plain arrays, and is a pose', () => {
    expect(JSON.stringify(createPose([1, 2, 3]))).toBe('{"position":[1,2,3],"rotation":[0,0,0,1]}');
    const pose = createPose2d([1, 2], 0.7);
    expect(getAngle(JSON.parse(JSON.stringify(pose)))).toBe(getAngle(pose));
  });

  it('reads back where its arrays were written as typed ones are', () => {
    const text = '{"position":{"0":1,"1":2,"2":3},"rotation":{"0":0,"1":1,"2":0,"3":0}}';
    const flat = new Float64Array(7);
    readPose(flat, 0, JSON.parse(text), 'pose');
    expect([...flat]).toEqual([1, 2, 3, 0, 1, 0, 0]);
    expect(() => getAngle(JSON.parse(text))).toThrow(/pose.position/);
  });
});
