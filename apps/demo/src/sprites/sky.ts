import { overlappingPixels } from '@carom/concave/2d';
import { intersects } from '@carom/queries/2d';
import { grab, place } from '../flat/figure.js';
import { CORAL, TEAL, VIOLET, WHITE } from '../palette.js';
import type { Exhibit } from '../scene.js';
import type { Panel } from '../ui/panel.js';
import { addScaled, subtract } from '../vectors.js';
import { paint, PIXEL_SIZE, Sprite } from './sprite.js';

const MILL_CENTER = [6.5, 5.5];

/** A rock with a hollow, and a chip beside it. */
function isRock(x: number, y: number): boolean {
  const [reach, angle] = [Math.hypot(x - 4, y - 4), Math.atan2(y - 4, x - 4)];
  const isShell = reach > 2 + 0.2 * Math.cos(3 * angle) && reach < 3.4 + 0.4 * Math.sin(5 * angle);
  return isShell || Math.hypot(x - 7.3, y - 7.3) < 0.5;
}

function isMill(x: number, y: number): boolean {
  const [reach, angle] = [Math.hypot(x - 3.5, y - 3.5), Math.atan2(y - 3.5, x - 3.5)];
  return reach > 0.4 && reach < 2.2 + 1.3 * Math.cos(5 * angle + reach);
}

function isShip(x: number, y: number): boolean {
  const side = Math.abs(x - 1);
  return y < 2 - 1.7 * side && y > 0.6 - 0.9 * side && Math.hypot(side, y - 1.1) > 0.2;
}

/** A ship to drag among sprites that it hits only where their pixels meet. */
export function createSky(panel: Panel): Exhibit {
  const rock = new Sprite(paint(64, 64, isRock), [-9, 1.5], VIOLET);
  const mill = new Sprite(paint(56, 56, isMill), MILL_CENTER, VIOLET);
  const ship = new Sprite(paint(16, 16, isShip), [-6, 4.5], TEAL);
  let angle = 0;

  panel.heading('Sprites');
  panel.note(
    'The ship hits only where solid pixels meet, at any angle. The white outline is traced from the rock.',
  );
  const showHit = panel.readout('The ship hits', CORAL);
  const showShared = panel.readout('Pixels in the rock');
  const tolerance = panel.slider(
    'Tolerance, pixels',
    [0, 1, 2, 4],
    1,
    () => (outline = rock.trace(tolerance.value)),
  );
  const showParts = panel.readout('Parts when traced', WHITE);
  let outline = rock.trace(tolerance.value);

  return {
    update(seconds): void {
      angle += 0.4 * seconds;
      mill.pose.rotation.set([Math.cos(angle), Math.sin(angle)]);
      const drift = subtract(MILL_CENTER, place([3.5, 3.5], mill.pose));
      mill.pose.position.set(addScaled(mill.pose.position, drift, 1));

      // Pixels are counted at whole shifts, so the ship keeps to them.
      ship.pose.position.set(ship.pose.position.map((x) => PIXEL_SIZE * Math.round(x / PIXEL_SIZE)));
      const hit = [rock, mill].find(({ mask, pose }) => intersects(ship.mask, ship.pose, mask, pose));
      ship.color = hit ? CORAL : TEAL;
      showHit(hit ? `the ${hit === rock ? 'rock' : 'mill'}` : 'nothing');
      const [dx, dy] = subtract(ship.pose.position, rock.pose.position).map((x) => x / PIXEL_SIZE);
      showShared(overlappingPixels(rock.mask, ship.mask, dx, dy));
      showParts(outline.partCount);
    },
    grab: (ray) => grab({ shape: ship.mask, pose: ship.pose }, ray, 0.8),
    draw(sketch): void {
      for (const each of [rock, mill, ship, outline]) each.draw(sketch);
      sketch.captions.push({ text: 'Sprites that meet pixel by pixel', at: [0, 10.7] });
    },
  };
}
