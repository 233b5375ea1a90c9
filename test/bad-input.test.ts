// Every public call, with one value spoiled, gives an answer without NaN or a CaromError, and damages nothing.
import { CaromError } from '@carom/math';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { validArguments, validMethodArguments } from '#test/calls';
import { BOTH_DIMENSIONS } from '#test/packages';

const NUMBERS = [NaN, Infinity, -Infinity, 0, -1, 0.5, 1e-300, 1e29, -1e300, 2 ** 32];
const NON_NUMBERS = [undefined, null, '1', {}, []];
const SEED = Number(process.env.CAROM_SEED ?? 0);

const isRecord = (value) => typeof value === 'object' && value !== null;
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** Shapes, phases, caches and results are Carom's own: they can be swapped for something else, but not edited. */
const isOpaque = (value) =>
  ['kind', 'supports', 'data', 'converged', 'ids', 'manifolds', 'hits'].some((key) => key in value);

/** Every way to spoil one place in a value, as a path of keys and what to put there. */
function* spoilings(value, strangers, path = []) {
  const replacements =
    typeof value === 'number' ? [...NUMBERS, ...NON_NUMBERS] : [...NON_NUMBERS, NaN, ...strangers];
  if (isList(value))
    replacements.push(
      value.slice(1),
      [...value, 0],
      Array.from(value, () => 0),
      Array.from(value, () => value[0]),
    );
  if (path.length > 0) for (const replacement of replacements) yield { path, replacement };
  if (!isRecord(value) || (!isList(value) && isOpaque(value))) return;
  // Of a long list, the ends and the middle stand for the rest.
  const keys =
    isList(value) && path.length > 0 ? new Set([0, value.length >> 1, value.length - 1]) : Object.keys(value);
  for (const key of keys) if (key in value) yield* spoilings(value[key], strangers, [...path, key]);
}

function spoil(args, { path, replacement }) {
  const parent = path.slice(0, -1).reduce((value, key) => value?.[key], args);
  if (isRecord(parent) && !Object.isFrozen(parent)) parent[path.at(-1)] = replacement;
  return args;
}

function hasNaN(value, depth = 5) {
  if (!isRecord(value)) return Number.isNaN(value);
  return depth > 0 && Object.values(value).some((item) => hasNaN(item, depth - 1));
}

/** Returns what is wrong with how a call took its arguments, or whether it answered or refused. */
function outcomeOf(call, args) {
  const hadNaN = hasNaN(args[0]);
  try {
    const result = call(...args);
    return hasNaN(result) || (result !== false && !hadNaN && hasNaN(args[0])) ? 'gave NaN' : 'answered';
  } catch (error) {
    return error instanceof CaromError ? 'refused' : String(error);
  }
}

const isSound = (outcome) => outcome === 'answered' || outcome === 'refused';
const show = (name, { path, replacement }, outcome) =>
  `${name}, with ${replacement?.type ?? (isRecord(replacement) ? JSON.stringify(replacement) : replacement)} at ${path.join('.')}: ${outcome}`;

describe.each(BOTH_DIMENSIONS)('bad input in $dimension dimensions', (api) => {
  const { dimension, core, shapes, concave, broad, queries, world: worlds } = api;
  const other = BOTH_DIMENSIONS.find((candidate) => candidate !== api);
  const strangers = [other.shapes.point(), other.core.createPose(), other.core.createContact()];
  const unit = Array(dimension).fill(1);
  const cube = shapes.box({ halfExtents: unit });
  const egg = (shapes.ellipsoid ?? shapes.ellipse)({ radii: unit.with(0, 2) });
  const make = (name) => concave[name](...validArguments(api, cube, cube)[name]());
  const composites = (
    dimension === 3 ? ['triangleMesh', 'heightfield', 'compound'] : ['concavePolygon', 'chain', 'tileMap']
  ).map(make);

  const functions = ['math', 'shapes', 'concave', 'broad', 'sat', 'gjk', 'queries'].flatMap((owner) =>
    Object.entries(api[owner])
      .filter(([name, value]) => typeof value === 'function' && /^[a-z]/.test(name) && name !== 'usesSimd')
      .filter(([name]) => owner === 'math' || !name.startsWith('create') || name === 'createQueries')
      .map(([name, call]) => ({ owner, name, call })),
  );
  const shapesFor = (owner) =>
    ({ sat: [cube], concave: composites, queries: [cube, egg, ...composites] })[owner] ?? [cube, egg];

  it.each(functions)('$owner: $name answers or refuses', ({ owner, name, call }) => {
    const faults = [];
    // A shape that was made of odd values must then work.
    const callAndUse = (...args) => {
      const result = call(...args);
      const made = result?.shape ?? result;
      if (!made?.kind) return result;
      const found = core.createContact();
      const isHit = queries.contact(found, made, core.createPose(), cube, core.createPose(), {
        maxDistance: Infinity,
      });
      return [made.bounds(core.createAabb(), core.createPose()), isHit && found, result.pose];
    };
    for (const shape of shapesFor(owner)) {
      const makeArgs = validArguments(api, cube, shape)[name];
      expect(outcomeOf(callAndUse, makeArgs())).toBe('answered');
      for (const spoiling of spoilings(makeArgs(), strangers)) {
        const outcome = outcomeOf(callAndUse, spoil(makeArgs(), spoiling));
        if (!isSound(outcome)) faults.push(show(name, spoiling, outcome));
      }
    }
    expect(faults).toEqual([]);
  });

  const methods = validMethodArguments(api, cube);
  const everywhere = [...unit.map(() => -Infinity), ...unit.map(() => Infinity)];
  const boxSet = (Class) => ({
    title: Class.name,
    methods: methods.broadPhase,
    create() {
      const boxes = new Class();
      boxes.setAll([0, 1].flatMap(() => [...unit.map(() => 0), ...unit]));
      return boxes;
    },
    stateOf: (boxes) => [
      [...boxes.pairs(core.createPairList())],
      [...boxes.query(core.createIdList(), everywhere)],
    ],
  });
  const bodySet = {
    title: 'World',
    methods: methods.world,
    create() {
      const world = new worlds.World();
      for (const shape of [cube, egg]) world.add({ shape });
      return Object.assign(world, {
        moveAndSlide: (out, ...rest) => worlds.moveAndSlide(out, world, ...rest),
      });
    },
    stateOf: (world) => [
      world.size,
      world.update().map(({ a, b, distance }) => [a, b, distance]),
      world.add({ shape: cube }),
    ],
  };

  describe.each([boxSet(broad.SpatialHash), boxSet(broad.Bvh), bodySet])(
    '$title',
    ({ methods, create, stateOf }) => {
      it.each(Object.keys(methods))('%s answers, or refuses and changes nothing', (name) => {
        const untouched = JSON.stringify(stateOf(create()));
        const faults = [];
        expect(outcomeOf((...args) => create()[name](...args), methods[name]())).toBe('answered');
        for (const spoiling of spoilings(methods[name](), strangers)) {
          const target = create();
          const outcome = outcomeOf((...args) => target[name](...args), spoil(methods[name](), spoiling));
          const state = stateOf(target);
          if (!isSound(outcome)) faults.push(show(name, spoiling, outcome));
          else if (hasNaN(state) || (outcome === 'refused' && JSON.stringify(state) !== untouched)) {
            faults.push(show(name, spoiling, 'did damage'));
          }
        }
        expect(faults).toEqual([]);
      });
    },
  );

  it('degenerate shapes give unit normals and consistent points in every query', () => {
    const coordinate = fc.constantFrom(0, 0, 0, 1, -1, 2, 1e-9, 1e-200, 1e6);
    const size = coordinate.map(Math.abs);
    const vectorOf = (element, length = dimension) =>
      fc.array(element, { minLength: length, maxLength: length });
    const named = (types, fields) =>
      fc.record({ type: fc.constantFrom(...types), ...fields }, { noNullPrototype: true });
    const is3d = dimension === 3;
    const shape = fc.oneof(
      named(['box'], { halfExtents: vectorOf(size) }),
      named([is3d ? 'ellipsoid' : 'ellipse'], { radii: vectorOf(size) }),
      named(is3d ? ['capsule', 'cylinder', 'cone'] : ['capsule'], { radius: size, halfHeight: size }),
      named(['hull'], { points: fc.array(vectorOf(coordinate), { minLength: 1, maxLength: 6 }) }),
      named(['segment'], { points: vectorOf(vectorOf(coordinate), 2) }),
      is3d
        ? named(['triangleMesh'], { positions: vectorOf(coordinate, 18) })
        : named(['segment'], { points: vectorOf(coordinate, 4) }),
    );
    const turn = is3d
      ? fc.constantFrom([0, 0, 0, 1], [0, 0, 1, 1], [1, 2, 3, 4])
      : fc.constantFrom(0, Math.PI / 2, 1);
    const pose = fc.tuple(vectorOf(coordinate), turn).map((args) => core.createPose(...args));

    const property = fc.property(shape, pose, shape, pose, pose, (recordA, poseA, recordB, poseB, end) => {
      const [a, b] = [recordA, recordB].map((record) => concave.shapeFromJSON(record));
      const [found, list, hit, push] = [
        core.createContact(),
        core.createManifoldList(),
        core.createHit(),
        unit.slice(),
      ];
      const distance = queries.distance(found, a, poseA, b, poseB);
      expect(Math.hypot(...found.normal)).toBeCloseTo(1, 9);
      const slip = found.normal.map((n, i) => found.pointB[i] - found.pointA[i] - n * distance);
      const reach = Math.max(
        ...[a, b].flatMap((each) => [...each.bounds(core.createAabb(), end)].map(Math.abs)),
        Math.abs(distance),
        ...poseA.position.map(Math.abs),
      );
      expect(Math.hypot(...slip)).toBeLessThanOrEqual(1e-4 * reach + 1e-100);
      queries.manifolds(list, a, poseA, b, poseB, { maxDistance: 1 });
      queries.separate(push, a, poseA, b, poseB);
      expect(hasNaN([[...list], push], 6)).toBe(false);
      const casts = [
        () => queries.castRay(hit, poseA.position, unit, b, poseB),
        () => queries.castShape(hit, a, poseA, end.position, b, poseB),
        () => queries.timeOfImpact(hit, a, poseA, end, b, poseB, poseB),
      ];
      for (const cast of casts) {
        if (cast()) expect([hasNaN(hit), Math.hypot(...hit.normal)]).toEqual([false, expect.closeTo(1, 9)]);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 1500 });
  });
});
