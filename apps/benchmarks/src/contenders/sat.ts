import SAT from 'sat';
import { outline, writeAnswer } from '../glue/values.js';
import { posed } from '../scenes/narrow.js';
import type { Contenders } from './contender.js';

export const contenders: Contenders = {
  narrow2d: {
    sat(scene) {
      const { ops, shapes, out } = scene;
      const sets = posed(scene, (id, [x, y, angle]) => {
        const spec = shapes[id];
        if (spec.type === 'circle') return new SAT.Circle(new SAT.Vector(x, y), spec.radius);
        const corners = outline(spec).map((corner) => new SAT.Vector(corner.x, corner.y));
        return new SAT.Polygon(new SAT.Vector(x, y), corners).setAngle(angle);
      });
      const test = shapes[0].type === 'circle' ? SAT.testPolygonCircle : SAT.testPolygonPolygon;
      const response = new SAT.Response();
      return () => {
        const all = sets[scene.set];
        let hits = 0;
        for (let i = 0; i < ops; i++) {
          if (!test(all[2 * i + 1] as SAT.Polygon, all[2 * i] as never, response.clear())) continue;
          writeAnswer(out, i, response.overlap, response.overlapN);
          hits++;
        }
        return hits;
      };
    },
  },
};
