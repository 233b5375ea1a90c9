import { load, makePose, makeShapes, writeContact } from '../glue/carom.js';
import { type NarrowScene, posed } from '../scenes/narrow.js';
import type { Contenders, SetUp } from './contender.js';

const narrow =
  (isWarm: boolean): SetUp<NarrowScene> =>
  async (scene) => {
    const { dimension, ops, ids, out, query } = scene;
    const api = await load('queries', dimension);
    const { castShape, contact, distance, intersects } = api;
    const shapes = await makeShapes(dimension, scene.shapes);
    const sets = posed(scene, (_, pose) => makePose(pose));
    const translations = scene.translations.map((move) => Float64Array.from(move.slice(0, dimension)));
    const options = Array.from({ length: ops }, () =>
      isWarm ? { cache: api.createPairCache() } : undefined,
    );
    const found = api.createContact();
    const hit = api.createHit();
    return () => {
      const poses = sets[scene.set];
      let count = 0;
      for (let i = 0; i < ops; i++) {
        const a = shapes[ids[2 * i]];
        const b = shapes[ids[2 * i + 1]];
        const poseA = poses[2 * i];
        const poseB = poses[2 * i + 1];
        if (query === 'distance') {
          distance(found, a, poseA, b, poseB, options[i]);
          out[4 * i] = found.distance;
        } else if (query === 'boolean') {
          if (!intersects(a, poseA, b, poseB, options[i])) continue;
          out[4 * i] = 1;
        } else if (query === 'cast') {
          if (!castShape(hit, a, poseA, translations[i], b, poseB)) continue;
          out[4 * i] = hit.time;
        } else {
          if (!contact(found, a, poseA, b, poseB, options[i])) continue;
          writeContact(out, i, found);
        }
        count++;
      }
      return count;
    };
  };

const coldAndWarm = { 'carom cold': narrow(false), 'carom warm': narrow(true) };

export const contenders: Contenders = {
  narrow2d: coldAndWarm,
  narrow3d: coldAndWarm,
  casts2d: { carom: narrow(false) },
  casts3d: { carom: narrow(false) },
};
