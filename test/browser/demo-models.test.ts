import { BoxGeometry, TorusGeometry, TorusKnotGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { control, DESKTOP, eventually, numberOf, numbersOf, pixelsOf, pointAt, textOf } from '#test/browser';
import { enter, frames, hold, messageOf, photograph, positionAfter, useDemo, WIDTHS } from '#test/demo';
import { exportsOf, fileOf, objOf } from '#test/exporters';

const demo = useDemo();

const CUBE = objOf('cube.obj', new BoxGeometry());
const KNOT = new TorusKnotGeometry(1, 0.3, 48, 8);
const [KNOT_TRIANGLES, BUNNY_TRIANGLES] = [2 * 48 * 8, 3674];

const statusOf = (page) => page.locator('p[role=status]').textContent();

async function choose(page, ...files) {
  const opened = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open your own' }).click();
  await (await opened).setFiles(files);
}

const drop = (page, ...files) =>
  page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    files.map(({ name, buffer }) => [name, [...buffer]]),
  );

async function load(page, ...files) {
  await choose(page, ...files);
  const outcome = async () => (await messageOf(page)) || statusOf(page);
  await eventually(outcome).toMatch(new RegExp(`^(Loaded ${files.at(-1).name}|Cannot)`));
  expect(await messageOf(page)).toBe('');
}

/** A model stands about this point of the floor, and its longest side is 3.6. */
const [X, Z, HALF] = [4.2, 3, 1.8];
const isInCube = ([x, , z]) => Math.max(Math.abs(x - X), Math.abs(z - Z)) < HALF + 0.3;

/** Keeps the job of a file called slow.obj from its worker. */
function stallSlowFile() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (job, ...rest) {
    const send = () => postMessage.call(this, job, ...rest);
    if (job?.files?.[0].name === 'slow.obj') window.resume = send;
    else send();
  };
}

describe.each(WIDTHS)('at $width width', ({ device }) => {
  it('puts the capsule outside a model that appears or is stood upright where it is', async () => {
    const page = await demo.open('Level', device);
    await hold(page, 'ArrowRight', 48);
    expect(isInCube(await positionAfter(page))).toBe(true);
    await page.mouse.click(...(await pointAt(page, 0.68, 0.53)));
    expect(await textOf(page, 'Ray pick')).toMatch(/triangle \d{2,}$/);
    expect(isInCube(await numbersOf(page, 'At'))).toBe(true);

    await load(page, CUBE);
    const outside = await positionAfter(page, 30);
    expect([isInCube(outside), outside[1]]).toEqual([false, 0.8]);
    expect([
      await textOf(page, 'Ray pick'),
      await textOf(page, 'At'),
      await textOf(page, 'Triangles'),
    ]).toEqual(['–', '–', '12']);
    await photograph(page, 'level-cube');

    // A slab that lies flat with z up comes in as a wall. The capsule walks up to it.
    await load(page, objOf('slab.obj', new BoxGeometry(3.6, 3.6, 1)));
    await hold(page, 'ArrowUp', 40);
    expect((await positionAfter(page))[2]).toBeCloseTo(Z + 0.5 + 0.3, 1);
    await page.getByRole('checkbox').check();
    expect(isInCube(await positionAfter(page, 30))).toBe(false);
    await page.keyboard.press('Space');
    await hold(page, 'ArrowUp', 30);
    expect((await positionAfter(page, 30))[1]).toBeCloseTo(1 + 0.8, 1);
  });

  it('names what is wrong with a file, until that is dismissed or the next one loads', async () => {
    const page = await demo.open('Level', device);
    const alert = page.getByRole('alert');
    const markup = '<img src=x onerror=alert(1)>';
    for (const [file, cause, dismiss] of [
      [
        fileOf('line.obj', 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3'),
        'it has no surface',
        () => control(page, 'Dismiss').click(),
      ],
      [fileOf('notes.txt', 'Hello'), 'it is not an .obj', () => page.keyboard.press('Escape')],
      [fileOf(`${markup}.stl`, ''), 'it is empty', () => load(page, { ...CUBE, name: '<b>cube.obj' })],
    ]) {
      await choose(page, file);
      await eventually(() => messageOf(page)).toContain(`Cannot read ${file.name}: ${cause}`);
      expect([await alert.isVisible(), await numberOf(page, 'Triangles')]).toEqual([true, BUNNY_TRIANGLES]);
      expect([await statusOf(page), await page.locator('img').count()]).toEqual([
        expect.stringMatching(/bunny/),
        0,
      ]);
      if (file.name === 'line.obj') await photograph(page, 'level-message');
      await dismiss();
      expect(await alert.isVisible()).toBe(false);
    }
    expect(await statusOf(page)).toBe('Loaded <b>cube.obj.');
  });

  it('keeps a model across tabs, and decomposes the one that it shows', async () => {
    const page = await demo.open('2D', device);
    await drop(page, CUBE);
    await eventually(() => statusOf(page)).toBe('Loaded cube.obj.');
    expect(await page.locator('[aria-current]').textContent()).toBe('Level');

    await enter(page, 'Meshes');
    await eventually(() => numberOf(page, 'Hulls')).toBe(1);
    await load(page, objOf('ring.obj', new TorusGeometry(1, 0.3, 4, 6)));
    expect(await textOf(page, 'Hulls')).not.toBe('1');
    await eventually(() => numberOf(page, 'Hulls')).toBeGreaterThan(5);
    await page.getByRole('checkbox', { name: 'Z-up' }).check();

    await enter(page, 'Level');
    expect([await statusOf(page), await page.getByRole('checkbox').isChecked()]).toEqual([
      'Loaded ring.obj.',
      true,
    ]);
    await control(page, 'Model').selectOption('Bunny');
    expect([await numberOf(page, 'Triangles'), await page.getByRole('checkbox').isChecked()]).toEqual([
      BUNNY_TRIANGLES,
      false,
    ]);
    await control(page, 'Model').selectOption('Your file');
    expect(await numberOf(page, 'Triangles')).toBe(2 * 4 * 6);
  });
});

it('shows the same model from what each exporter writes', async () => {
  const page = await demo.open('Level');
  const sets = await exportsOf(KNOT);
  const areas = [];
  for (const files of sets) {
    await load(page, ...files);
    expect(await numberOf(page, 'Triangles')).toBe(KNOT_TRIANGLES);
    areas.push((await pixelsOf(page)).violet);
  }
  expect([sets.length, Math.min(...areas) > 5000, Math.max(...areas) / Math.min(...areas)]).toEqual([
    9,
    true,
    expect.closeTo(1, 2),
  ]);

  const [buffer, gltf] = sets.at(-1);
  await drop(page, gltf);
  await eventually(() => messageOf(page)).toContain(buffer.name);
  await drop(page, gltf, buffer);
  await eventually(async () => [await messageOf(page), await statusOf(page)]).toEqual([
    '',
    `Loaded ${gltf.name}.`,
  ]);
});

it('shows a load’s progress in any tab, and lets the later of two win', async () => {
  const page = await demo.open('Level', DESKTOP, stallSlowFile);
  const bar = control(page, 'Loading');
  const started = page.waitForEvent('worker');
  await choose(page, objOf('slow.obj', KNOT));
  const slowWorker = await started;
  await enter(page, '2D');
  await enter(page, 'Level');
  expect([await statusOf(page), await bar.isVisible()]).toEqual(['Reading slow.obj…', true]);

  await bar.evaluate((bar) =>
    new MutationObserver(() => (window.furthest ||= bar.value)).observe(bar, { attributes: true }),
  );
  await load(page, CUBE);
  await page.evaluate('resume()');
  await eventually(() => page.workers().includes(slowWorker)).toBe(false);
  await frames(page);
  expect([await numberOf(page, 'Triangles'), await bar.isVisible()]).toEqual([12, false]);
  expect(await page.evaluate('furthest')).toBeGreaterThan(0);
});
