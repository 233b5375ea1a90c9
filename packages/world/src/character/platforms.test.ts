import { expectClose, expectError } from '#test/expect';
import { BOTH_DIMENSIONS } from '#test/packages';
import { createRandom } from '#test/random';
import { kitFor } from '#test/world';
import { describe, expect, it } from 'vitest';

const skin = 0.004;

describe.each(BOTH_DIMENSIONS)('Characters on platforms in $dimension dimensions', (api) => {
  const { World, Character } = api.world;
  const { block, ball, at, vector, terrain } = kitFor(api);
  const [shape, crouched] = [block(0.3, 0.9), block(0.3, 0.5)];
  const GRAVITY = vector(0, -0.02);

  /** Body 0 is a platform, with its top at the origin. Each place is that of a character's feet. */
  function aboard(places, options = {}) {
    const world = new World();
    world.add({ shape: block(9, 0.1), pose: at(0, -0.1), ...options });
    const heroes = places.map(
      ([x, y = 0]) =>
        new Character(world, { shape, pose: at(x, y + 0.9 + skin), skin, body: world.add({ shape }) }),
    );
    for (const hero of heroes) hero.move(GRAVITY);
    return { world, heroes, moveTo: (x, y) => world.setPose(0, at(x, y - 0.1)) };
  }

  it.each([0.05, -0.05, 2])('keep their places in a crowd that moves by %f a frame', (speed) => {
    const places = [[0], [1.24], [0.62], [0.62, 1.8 + skin]];
    const { heroes, moveTo } = aboard(places);
    for (let frame = 1; frame <= 10; frame++) {
      moveTo(frame * speed, frame * speed);
      for (const hero of heroes) expect(hero.move(GRAVITY).stuck).toBe(false);
      places.forEach(([x, y = 0], i) =>
        expectClose(heroes[i].pose.position, vector(x + frame * speed, y + frame * speed + 0.9 + skin), 1e-9),
      );
    }
  });

  it('queue at a wall that the platform passes under, and report it', () => {
    const { world, heroes, moveTo } = aboard([[0], [0.7]]);
    world.add({ shape: block(0.1, 1), pose: at(1.5, 1.1), static: true });
    moveTo(2, 0);
    expectError(() => heroes[0].move(vector(NaN)), 'INVALID_ARGUMENT');
    expectClose(heroes[1].pose.position[0], 0.7);
    expect(heroes.map((hero) => hero.move(GRAVITY).onWall)).toEqual([true, true]);
    expectClose(
      heroes.map((hero) => hero.pose.position[0]),
      [0.5, 1.1],
      3 * skin,
    );
  });

  it('are not crushed by a neighbour that they are wedged against', () => {
    const { world, moveTo } = aboard([]);
    world.add({ shape: block(0.05, 1), pose: at(3.05, 1.1), static: true });
    const round = ball(0.5);
    const heroes = [2, 0.9, -0.2].map(
      (x) => new Character(world, { shape: round, pose: at(x, 0.502), body: world.add({ shape: round }) }),
    );
    for (let frame = 0; frame < 10; frame++) {
      moveTo(0.3 * frame, 0);
      for (const hero of heroes) expect(hero.move(vector(0, -0.003)).stuck).toBe(false);
    }
  });

  it('stay crushed under a block, even once its side is the nearest way out', () => {
    const { world, heroes } = aboard([[0]]);
    const press = world.add({ shape: block(1, 1), pose: at(0.4, 2.9) });
    for (let y = 2.9; y > 1.1; y -= 0.07) {
      world.setPose(press, at(0.4, y));
      expect(heroes[0].move(GRAVITY).stuck).toBe(y < 2.8);
    }
  });

  it('crouch and stand while a lift rises into them', () => {
    const { heroes, moveTo } = aboard([[0]]);
    for (let frame = 1; frame <= 4; frame++) {
      moveTo(0, frame / 10);
      expect(heroes[0].setShape(frame % 2 ? crouched : shape)).toBe(true);
      expectClose(heroes[0].move(GRAVITY).position[1], frame / 10 + (frame % 2 ? 0.5 : 0.9) + skin, 1e-9);
    }
  });

  it('grow wider on a slope', () => {
    const world = new World();
    world.add({
      shape: terrain([
        [-4, -2],
        [4, 2],
      ]),
      static: true,
    });
    const hero = new Character(world, { shape: ball(0.25), pose: at(0, 1), skin });
    hero.move(vector(0, -2));
    expect(hero.setShape(ball(0.5))).toBe(true);
    expectClose(hero.pose.position, vector(0, 0.5 * Math.hypot(1, 0.5)), 2 * skin);
  });

  it('drop through a one-way lift that is going down', () => {
    const { heroes, moveTo } = aboard([[0]], { oneWay: vector(0, 1) });
    for (let frame = 1; frame <= 30; frame++) {
      moveTo(0, -0.02 * frame);
      expect(heroes[0].move(vector(0, -0.003 * frame), { dropThrough: frame === 1 }).grounded).toBe(false);
    }
  });

  it('drop through a row of one-way tiles on a round foot, wherever the seams are', () => {
    const world = new World();
    for (const x of [-0.5, 0.5])
      world.add({ shape: block(0.5, 0.1), pose: at(x, -0.1), oneWay: vector(0, 1) });
    for (let x = -0.3; x < 0.3; x += 0.05) {
      const hero = new Character(world, { shape: ball(0.5), pose: at(x, 0.5 + skin), skin });
      hero.move(GRAVITY);
      for (let frame = 1; frame <= 20; frame++)
        expect(hero.move(vector(0.01, -0.003 * frame), { dropThrough: frame === 1 }).grounded).toBe(false);
    }
  });

  it('repeat their moves to the bit after a restore', () => {
    const { world, heroes, moveTo } = aboard([[0], [0.7], [-2]], { oneWay: vector(0, 1) });
    world.add({ shape: block(20, 0.1), pose: at(0, -1), static: true });
    const pusher = world.add({ shape: block(0.05, 2), pose: at(-4, 0) });
    function play(frame) {
      const random = createRandom(frame);
      moveTo(Math.sin(frame / 5), 0.3 * Math.sin(frame / 3));
      world.setPose(pusher, at(-4 + 0.4 * (frame % 12), 0));
      return heroes.map((hero) => {
        if (random.next() < 0.2) hero.setShape(random.pick([shape, crouched]));
        const translation = vector(random.range(-0.1, 0.1), random.pick([0.3, -0.001, -0.1, -0.3]));
        return JSON.stringify(
          [hero.move(translation, { dropThrough: random.next() < 0.05 }), hero.pose],
          listed,
        );
      });
    }
    const listed = (key, value) => (key === 'contacts' || key === 'hits' ? [...value] : value);
    const all = [world, ...heroes];
    const frames = Array.from({ length: 60 }, (_, frame) => [
      all.map((each) => each.snapshot()),
      play(frame),
    ]);
    for (let start = 56; start >= 0; start--) {
      for (const i of start % 2 ? [0, 1, 2, 3] : [3, 2, 1, 0]) all[i].restore(frames[start][0][i]);
      for (let frame = start; frame < start + 4; frame++) expect(play(frame)).toEqual(frames[frame][1]);
    }
    expectError(() => heroes[0].restore(heroes[1].snapshot()), 'INVALID_ARGUMENT', /snapshot/);
  });
});

describe('a Character and a slab of triangles', () => {
  const api = BOTH_DIMENSIONS[0];
  const { block, floor, at } = kitFor(api);
  const slab = api.concave.triangleMesh(api.concave.toGeometry(block(2, 0.05)));

  it.each([
    ['box', block(0.3, 0.9)],
    ['capsule', api.shapes.capsule({ radius: 0.3, halfHeight: 0.6 })],
  ])('as a %s, stays crushed under one, however far it comes down', (_, shape) => {
    const world = new api.world.World();
    world.add({ shape: floor(), static: true });
    const lift = world.add({ shape: slab, pose: at(0, 2) });
    const hero = new api.world.Character(world, { shape, pose: at(0.1, 0.9 + skin), skin });
    for (let y = 2; y > 0.1; y -= 0.04) {
      world.setPose(lift, at(0, y));
      expect(hero.move([0, -0.02, 0]).stuck).toBe(y < 1.85);
    }
  });

  it('drops right through one that is one-way', () => {
    const world = new api.world.World();
    world.add({ shape: slab, pose: at(0, -0.05), oneWay: [0, 1, 0] });
    const hero = new api.world.Character(world, { shape: block(0.3, 0.9), pose: at(0, 0.9 + skin), skin });
    expect(hero.move([0, -0.02, 0]).grounded).toBe(true);
    for (let frame = 0; frame < 20; frame++)
      expect(hero.move([0, -0.02, 0], { dropThrough: frame === 0 }).grounded).toBe(false);
  });
});
