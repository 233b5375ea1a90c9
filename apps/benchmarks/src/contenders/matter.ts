import Matter from 'matter-js';
import { outline, writeAnswer } from '../glue/values.js';
import { posed } from '../scenes/narrow.js';
import type { Contenders } from './contender.js';

export const contenders: Contenders = {
  narrow2d: {
    'matter-js'(scene) {
      const { ops, shapes, out } = scene;
      // Its circles are polygons.
      if (shapes[0].type === 'circle') return undefined;
      const { Body, Collision, Vector, Vertices } = Matter;
      const sets = posed(scene, (id, [x, y, angle]) => {
        const vertices = outline(shapes[id]).map((corner) =>
          Vector.add(Vector.rotate(corner, angle), { x, y }),
        );
        return Body.create({ vertices, position: Vertices.centre(vertices) });
      });
      return () => {
        const all = sets[scene.set];
        let hits = 0;
        for (let i = 0; i < ops; i++) {
          const collision = Collision.collides(all[2 * i], all[2 * i + 1]);
          if (!collision) continue;
          writeAnswer(out, i, collision.depth, collision.normal);
          hits++;
        }
        return hits;
      };
    },
  },
};
