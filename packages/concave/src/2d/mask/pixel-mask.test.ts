import { describe, expect, it } from 'vitest';
import { bare } from '#test/composites';
import { expectClose, expectError } from '#test/expect';
import { createRandom, type Random } from '#test/random';
import { add, rotate, scale, sub } from '#test/vectors';
import { createContact, createHit } from '@carom/core/2d';
import { castRay, contact, containsPoint, distance, intersects, separate } from '@carom/queries/2d';
import { box, circle, point } from '@carom/shapes/2d';
import { Character, World } from '@carom/world/2d';
import {
  createPose,
  massProperties,
  overlappingPixels,
  pixelMask,
  shapeFromJSON,
  toGeometry,
  traceOutline,
  transformed,
} from '../index.js';

const ORIGIN = createPose();

const drawn = (...rows: string[]) =>
  pixelMask({
    data: [...rows.join('')].map((mark) => (mark === '#' ? 255 : 0)),
    width: rows[0].length,
    height: rows.length,
  });

const painted = (width: number, height: number, isSolid: (x: number, y: number) => boolean, pixelSize = 1) =>
  pixelMask({
    data: new Uint8Array(width * height).map((_, i) => (isSolid(i % width, Math.floor(i / width)) ? 255 : 0)),
    width,
    height,
    pixelSize,
  });

/** A mask that has been edited, and a list of its solid pixels that is kept apart from it. */
function speckled(random: Random, width: number, height: number, density: number, pixelSize = 1) {
  const data = Array.from({ length: width * height }, () => (random.next() < density ? 255 : 0));
  const mask = pixelMask({ data, width, height, pixelSize });
  data.forEach((alpha, i) => {
    if (random.next() >= (alpha ? 0.5 : density / 2)) return;
    data[i] = 255 - alpha;
    mask.setPixel(i % width, Math.floor(i / width), !alpha);
  });
  return { mask, pixels: data.flatMap((alpha, i) => (alpha ? [[i % width, Math.floor(i / width)]] : [])) };
}

describe('pixelMask', () => {
  it('is as near as its nearest pixel at any angle and scale, and names that pixel', () => {
    const random = createRandom(1);
    const { mask, pixels } = speckled(random, 37, 21, 0.05, 0.3);
    const pose = { position: [3, -2], rotation: random.direction(2) };
    const out = createContact();
    for (let i = 0; i < 100; i++) {
      const local = random.vector(2, -5, 40);
      const gapTo = (pixel: number[]) =>
        0.3 * Math.hypot(...sub(local, pixel).map((x) => Math.max(0, -x, x - 1)));
      const probe = createPose(add(pose.position, rotate(pose.rotation, scale(local, 0.3))));
      const gap = Math.max(0, distance(out, point(), probe, mask, pose));
      expectClose(gap, Math.min(...pixels.map(gapTo)));
      if (gap > 0) expectClose(gapTo([out.partB % 37, Math.floor(out.partB / 37)]), gap);
    }
  });

  it('meets another where any two of their pixels touch, and counts those that coincide', () => {
    const random = createRandom(2);
    const verdicts = [0, 0];
    for (let pair = 0; pair < 30; pair++) {
      const density = random.pick([0.004, 0.02, 0.1]);
      const [a, b] = [0, 1].map(() =>
        speckled(random, random.pick([1, 31, 32, 33, 64, 97]), 1 + random.int(30), density, 0.5),
      );
      const rotation = random.pick([
        [1, 0],
        [0, 1],
      ]);
      for (let i = 0; i < 60; i++) {
        // Half of the shifts bring two pixels to the brink of touching.
        const [p, q] = [a, b].map(
          ({ mask, pixels }) =>
            (i % 2 && random.pick(pixels)) || [random.int(mask.width), random.int(mask.height)],
        );
        const shift = sub(p, q).map((x) => x + random.pick([-2, -1.25, -1, 0, 0.5, 1, 1.25, 2]));
        const countWithin = (reach: number, [dx, dy]: number[]) =>
          a.pixels.filter(([x, y]) =>
            b.pixels.some((o) => Math.abs(o[0] + dx - x) <= reach && Math.abs(o[1] + dy - y) <= reach),
          ).length;
        const [poseA, poseB] = [[0, 0], scale(shift, 0.5)].map((at) => ({
          position: add([7, 3], rotate(rotation, at)),
          rotation,
        }));
        const touches = countWithin(1, shift) > 0;
        verdicts[Number(touches)]++;
        const [dx, dy] = shift.map(Math.floor);
        expect([intersects(a.mask, poseA, b.mask, poseB), overlappingPixels(a.mask, b.mask, dx, dy)]).toEqual(
          [touches, countWithin(0, [dx, dy])],
        );
      }
    }
    expect(Math.min(...verdicts)).toBeGreaterThan(200);
  });

  it('meets a mask that is turned, of another scale, or within reach, as its parts do', () => {
    const [a, b] = [drawn('#.', '..'), drawn('.#')];
    const apart = createPose([0.5, 0]);
    expect(
      [undefined, { maxDistance: 0.5 }].map((options) => intersects(a, ORIGIN, b, apart, options)),
    ).toEqual([false, true]);
    expect(contact(createContact(), a, ORIGIN, b, apart, { maxDistance: 0.5 })).toBe(true);
    expect(intersects(a, ORIGIN, b, createPose([2.2, 1], Math.PI))).toBe(true);
    expect(
      intersects(
        a,
        ORIGIN,
        painted(2, 1, (x) => x === 1, 0.25),
        apart,
      ),
    ).toBe(true);
    expect(intersects(a, ORIGIN, bare(b) as never, apart)).toBe(false);
  });

  it('is pushed out of another by the shortest way', () => {
    const block = painted(24, 24, () => true);
    const out = createContact();
    expect(contact(out, block, createPose([21.5, 6]), block, ORIGIN)).toBe(true);
    expectClose([out.distance, ...out.normal], [-2.5, -1, 0]);
    const push = [0, 0];
    expect(separate(push, block, createPose([21.5, 6]), block, ORIGIN)).toBe('separated');
    expectClose(push, [2.5, 0], 1e-9);
    expect(intersects(block, createPose(add([21.5, 6], push)), block, ORIGIN)).toBe(false);
  });

  it('is as deep in another as the nearest shift at which no two pixels overlap', () => {
    const random = createRandom(6);
    const out = createContact();
    let deep = 0;
    for (let i = 0; i < 60; i++) {
      const [a, b] = [speckled(random, 9, 7, 0.7, 0.5), speckled(random, 4, 5, 0.5, 0.5)];
      const shift = random.vector(2, -1, 5).map((x) => random.pick([x, Math.round(x)]));
      const clashes = a.pixels.flatMap((p) => b.pixels.map((q) => sub(p, q)));
      const isFree = ([x, y]: number[]) =>
        clashes.every(([u, v]) => Math.max(Math.abs(u - x), Math.abs(v - y)) > 1 - 1e-9);
      const [xs, ys] = shift.map((x) => [x, ...Array.from({ length: 16 }, (_, k) => k - 5)]);
      const depth = Math.min(
        ...xs
          .flatMap((x) => ys.map((y) => [x, y]))
          .filter(isFree)
          .map((to) => Math.hypot(...sub(to, shift))),
      );
      if (depth === 0) continue;
      deep++;
      const rotation = random.direction(2);
      const [poseA, poseB] = [[0, 0], scale(shift, 0.5)].map((at) => ({
        position: add([7, 3], rotate(rotation, at)),
        rotation,
      }));
      expect(contact(out, a.mask, poseA, b.mask, poseB) && out.converged).toBe(true);
      expectClose(
        [out.distance, ...sub([...out.pointB], [...out.pointA])],
        [-depth / 2, ...scale([...out.normal], -depth / 2)],
      );
      expect(isFree(add(shift, rotate(rotation, scale([...out.normal], depth), -1)))).toBe(true);
      expectClose(Math.max(0, distance(createContact(), point(), createPose(out.pointA), a.mask, poseA)), 0);
    }
    expect(deep).toBeGreaterThan(30);
  });

  it('lets a character slide over its pixels at any angle, and sink into a hole that is dug', () => {
    for (const angle of [0, Math.PI / 2, 0.2]) {
      const [ground, pose] = [painted(200, 200, () => true, 0.1), createPose([0, 0], angle)];
      const world = new World();
      world.add({ shape: ground, pose, static: true });
      const start = createPose(rotate(pose.rotation, [2, 20.6]));
      const hero = new Character(world, {
        shape: circle({ radius: 0.5 }),
        pose: start,
        floating: true,
        skin: 0.01,
      });
      const place = () => rotate(pose.rotation, [...hero.pose.position], -1);
      for (let step = 0; step < 40; step++) hero.move(rotate(pose.rotation, [0.25, -0.2]));
      // Within a weld of a joint, a ball may take the corner's normal, which is 1e-4 off at most.
      expectClose(place(), [12, 20.51], 40 * 0.2 * 1e-4);
      for (let i = 0; i < 20 * 30; i++) ground.setPixel(110 + (i % 20), 199 - Math.floor(i / 20), false);
      hero.move(rotate(pose.rotation, [0, -9]));
      expectClose(place()[1], 17.51, 1e-6);
    }
  });

  it('shows an edit in a world and through a wrapper', () => {
    const mask = drawn('#..');
    const wide = transformed({ shape: mask, matrix: [2, 0, 0, 1, 0, 0] });
    const world = new World();
    world.add({ shape: wide, static: true });
    world.add({ shape: box({ halfExtents: [0.2, 0.2] }), pose: createPose([5, 1.1]) });
    const hit = createHit();
    const look = () => [
      [...world.update()].length,
      castRay(hit, [9, 0.5], [-1, 0], wide, ORIGIN) && hit.part,
      mask.version,
    ];
    expect(look()).toEqual([0, 0, 0]);
    mask.setPixel(2, 0, true);
    mask.setPixel(2, 0, true);
    expect(look()).toEqual([1, 2, 1]);
    for (const x of [0, 2]) mask.setPixel(x, 0, false);
    expect(look()).toEqual([0, false, 3]);
  });

  it('weighs and draws its pixels, with no side between two', () => {
    const { mask, pixels } = speckled(createRandom(3), 40, 9, 0.6, 2);
    const centers = pixels.map((pixel) => pixel.map((x) => 2 * x + 1));
    const middle = scale(centers.reduce(add), 1 / centers.length);
    const inertia = centers.reduce(
      (sum, center) => sum + 4 * Math.hypot(...sub(center, middle)) ** 2 + 16 / 6,
      0,
    );
    const found = massProperties(mask);
    expectClose([found.mass, ...found.centroid, found.inertia / inertia], [4 * pixels.length, ...middle, 1]);
    expect(toGeometry(drawn('###', '#.#', '###')).indices.length).toBe(2 * 8);
    expect(massProperties(drawn('..')).mass).toBe(0);
  });

  it('reads the alpha of an ImageData, and is stored as it now is', () => {
    const data = Uint8ClampedArray.of(255, 255, 255, 127, 0, 0, 0, 128, 9, 9, 9, 0);
    const image = { data, width: 3, height: 1, colorSpace: 'srgb' };
    const rowOf = (mask) => [0, 1, 2].map((x) => mask.getPixel(x, 0));
    expect(rowOf(pixelMask(image))).toEqual([false, true, false]);
    const mask = pixelMask({ ...image, threshold: 0, pixelSize: 4 });
    mask.setPixel(1, 0, false);
    const record = JSON.parse(JSON.stringify(mask));
    expect(record).toEqual({
      type: 'pixelMask',
      data: [1, 0, 0],
      width: 3,
      height: 1,
      threshold: 0,
      pixelSize: 4,
    });
    expect(rowOf(shapeFromJSON(record))).toEqual([true, false, false]);
  });

  it('refuses bad input, and stays as it was', () => {
    const good = { data: [0, 255], width: 2, height: 1 };
    for (const bad of [
      { data: [1, 2, 3] },
      { data: [0, NaN] },
      { width: 1.5 },
      { height: 0 },
      { pixelSize: 0 },
      { threshold: NaN },
    ]) {
      expectError(() => pixelMask({ ...good, ...bad }), 'INVALID_ARGUMENT', new RegExp(Object.keys(bad)[0]));
    }
    expectError(() => pixelMask({ ...good, width: 1e4, height: 1e4 }), 'LIMIT_EXCEEDED', /pixels/);
    const mask = pixelMask(good);
    expectError(() => mask.setPixel(2, 0, true), 'INVALID_ARGUMENT', /x must be/);
    expectError(() => mask.setPixel(0, 0, undefined as never), 'INVALID_ARGUMENT', /solid/);
    expectError(() => overlappingPixels(mask, mask, 0.5, 0), 'INVALID_ARGUMENT', /dx.*Math.round/);
    expectError(
      () => overlappingPixels(mask, point() as never, 0, 0),
      'INVALID_ARGUMENT',
      /b must be a shape from pixelMask/,
    );
    expectError(
      () => intersects(mask, ORIGIN, mask, createPose(), { maxDistance: NaN }),
      'INVALID_ARGUMENT',
      /maxDistance/,
    );
    expectError(() => traceOutline(mask, { tolerance: -1 }), 'INVALID_ARGUMENT', /tolerance/);
    expect(mask.version).toBe(0);
  });
});

describe('traceOutline', () => {
  it('has just the pixels, with their holes, islands and meetings at corners', () => {
    const random = createRandom(4);
    for (const density of [0.1, 0.5, 0.9]) {
      const { mask, pixels } = speckled(random, 33, 12, density, 0.1);
      const outline = traceOutline(mask);
      const all = Array.from({ length: 33 * 12 }, (_, i) => [i % 33, Math.floor(i / 33)]);
      expect(
        all.filter((pixel) =>
          containsPoint(
            pixel.map((x) => (x + 0.5) / 10),
            outline,
            ORIGIN,
          ),
        ),
      ).toEqual(pixels);
      expectClose(massProperties(outline).mass, pixels.length / 100);
    }
    expect([drawn('..'), drawn('###', '###')].map((mask) => traceOutline(mask).partCount)).toEqual([0, 1]);
  });

  it('strays no farther than its tolerance, with far fewer sides', () => {
    const random = createRandom(5);
    const reachOf = (x: number, y: number) => Math.hypot(x - 40, y - 40);
    const mask = painted(
      80,
      80,
      (x, y) => reachOf(x, y) > 12 && reachOf(x, y) < 30 + 6 * Math.sin(5 * Math.atan2(y - 40, x - 40)),
      0.5,
    );
    const [exact, smooth] = [0, 0.5].map((tolerance) => traceOutline(mask, { tolerance }));
    expect(toGeometry(smooth).indices.length).toBeLessThan(toGeometry(exact).indices.length / 4);
    const out = createContact();
    const errors = Array.from({ length: 300 }, () => {
      const pose = createPose(random.vector(2, 0, 40));
      return Math.abs(
        distance(out, point(), pose, smooth, ORIGIN) - distance(out, point(), pose, exact, ORIGIN),
      );
    });
    expect(Math.max(...errors)).toBeLessThanOrEqual(0.5);
  });

  it('keeps a speck, a pinhole and a thin line under any tolerance', () => {
    const outline = traceOutline(drawn('#.###', '..#.#', '..###', '.....', '#####'), { tolerance: 9 });
    const probes = [
      [0.5, 0.5],
      [3.5, 1.5],
      [2.5, 4.5],
    ];
    expect(probes.map((probe) => containsPoint(probe, outline, ORIGIN))).toEqual([true, false, true]);
  });
});
