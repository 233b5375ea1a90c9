import { VIOLET } from '../palette.js';
import { element } from '../ui/page.js';
import type { Panel } from '../ui/panel.js';
import { type Item, SAMPLE_NAMES, type SampleName, shelf } from './shelf.js';

const OWN = 'Your file';

export interface Picker {
  readonly item: Item;
  dispose(): void;
}

function addFileButton(panel: Panel): void {
  const accept = '.obj,.stl,.gltf,.glb,.bin';
  const input = panel.append(element('input', { type: 'file', accept, multiple: true, hidden: true }));
  input.onchange = () => {
    if (input.files?.length) void shelf.load([...input.files]);
    // Otherwise the same file could not be chosen twice.
    input.value = '';
  };
  panel.buttons({ 'Open your own…': () => input.click() });
  panel.note('Or drop it here: OBJ, STL, GLB, or glTF with its .bin files. It stays in your browser.');
}

/** The controls that choose a model. `onChange` is called when there is another, or it has been turned. */
export function createPicker(panel: Panel, first: SampleName, onChange: () => void): Picker {
  const ownOption = element('option', {}, OWN);
  const select = panel.row(
    'Model',
    element('select', {}, ...SAMPLE_NAMES.map((name) => element('option', {}, name))),
  );
  const isZUp = panel.toggle('Stand a Z-up model upright');
  const showTriangles = panel.readout('Triangles', VIOLET);
  const status = Object.assign(panel.note(''), { role: 'status' });
  const progress = panel.append(element('progress', { ariaLabel: 'Loading' }));
  addFileButton(panel);
  let item = shelf.chosen ?? shelf.sample(first);

  function refresh(): void {
    const { own, loading } = shelf;
    if (own) select.add(ownOption);
    select.value = item === own ? OWN : item.name;
    isZUp.checked = item.isZUp;
    showTriangles(item.mesh.partCount);
    status.textContent = loading?.stage ?? item.note;
    progress.hidden = !loading;
    // A bar with no value shows work of unknown length.
    if (loading?.fraction === undefined) progress.removeAttribute('value');
    else progress.value = loading.fraction;
  }

  select.onchange = () =>
    shelf.choose(ownOption.selected && shelf.own ? shelf.own : shelf.sample(select.value as SampleName));
  isZUp.onchange = () => {
    item.isZUp = isZUp.checked;
    onChange();
  };
  shelf.onChange = () => {
    const before = item;
    item = shelf.chosen ?? item;
    refresh();
    if (item !== before) onChange();
  };
  refresh();

  return {
    get item(): Item {
      return item;
    },
    dispose: () => (shelf.onChange = undefined),
  };
}
