// A game's controls: the keyboard, and a pad of buttons under the scene that names the keys and takes touches.
import { byId, element } from './page.js';

type Action = 'left' | 'right' | 'forward' | 'back' | 'jump' | 'down';

export interface Binding {
  action: Action;
  label: string;
  /** What the pad shows as its key. */
  cap: string;
  /** Keys by their places, so that WASD is the same four on any layout. */
  codes: string[];
}

/** What the player asks for in one frame. Each axis is -1, 0 or 1. */
export interface Input {
  right: number;
  forward: number;
  jump: boolean;
  down: boolean;
}

const LEFT: Binding = { action: 'left', label: 'Left', cap: '←', codes: ['ArrowLeft', 'KeyA'] };
const RIGHT: Binding = { action: 'right', label: 'Right', cap: '→', codes: ['ArrowRight', 'KeyD'] };

export const FROM_ABOVE: Binding[] = [
  LEFT,
  { action: 'forward', label: 'Forward', cap: '↑', codes: ['ArrowUp', 'KeyW'] },
  { action: 'back', label: 'Back', cap: '↓', codes: ['ArrowDown', 'KeyS'] },
  RIGHT,
  { action: 'down', label: 'Drop', cap: 'C', codes: ['KeyC'] },
  { action: 'jump', label: 'Jump', cap: 'Space', codes: ['Space'] },
];

export const fromTheSide = (downLabel: string): Binding[] => [
  LEFT,
  RIGHT,
  { action: 'down', label: downLabel, cap: '↓', codes: ['ArrowDown', 'KeyS', 'KeyC'] },
  { action: 'jump', label: 'Jump', cap: 'Space', codes: ['Space', 'ArrowUp', 'KeyW'] },
];

/** Whether a pointer put the focus where it is. `:focus-visible` will not do, since any key turns it on. */
let isFocusFromPointer = false;
addEventListener('pointerdown', () => (isFocusFromPointer = true));
addEventListener('keydown', ({ key }) => (isFocusFromPointer &&= key !== 'Tab'));

/** A control that was reached by the keyboard keeps the keys that work it. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  if (isFocusFromPointer || !(target instanceof Element)) return false;
  if (target.matches('select')) return true;
  if (target.matches('[type=range]')) return code.startsWith('Arrow');
  return target.matches('button, input') && code === 'Space';
}

export class Controls {
  private readonly bindings: Binding[];
  private readonly buttons = new Map<Action, HTMLElement>();
  /** By a key's code or a pointer's id. */
  private readonly held = new Map<string | number, Action>();
  /** Since the last frame, so that a press which ends before the next still counts. */
  private readonly pressed = new Set<Action>();
  private readonly listening = new AbortController();

  constructor(bindings: Binding[]) {
    this.bindings = bindings;
    const { signal } = this.listening;
    addEventListener('keydown', (event) => this.takeKey(event), { signal });
    // A Mac reports no other key's release while Command is down.
    addEventListener(
      'keyup',
      ({ key, code }) => (key === 'Meta' ? this.held.clear() : this.held.delete(code)),
      { signal },
    );
    for (const type of ['blur', 'contextmenu']) addEventListener(type, () => this.held.clear(), { signal });
    byId('pad').replaceChildren(...bindings.map((binding) => this.createButton(binding)));
  }

  /** Call it once a frame. */
  read(): Input {
    const active = new Set([...this.held.values(), ...this.pressed]);
    this.pressed.clear();
    for (const [action, button] of this.buttons) button.classList.toggle('active', active.has(action));
    const axis = (plus: Action, minus: Action): number =>
      Number(active.has(plus)) - Number(active.has(minus));
    return {
      right: axis('right', 'left'),
      forward: axis('forward', 'back'),
      jump: active.has('jump'),
      down: active.has('down'),
    };
  }

  dispose(): void {
    this.listening.abort();
    byId('pad').replaceChildren();
  }

  private press(source: string | number, action: Action): void {
    this.held.set(source, action);
    this.pressed.add(action);
  }

  private takeKey(event: KeyboardEvent): void {
    const binding = this.bindings.find(({ codes }) => codes.includes(event.code));
    if (!binding || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
    event.preventDefault();
    // Some browsers would still click a button when Space is let go.
    if (isFocusFromPointer && event.target instanceof HTMLElement) event.target.blur();
    this.press(event.code, binding.action);
  }

  private createButton({ action, label, cap }: Binding): HTMLElement {
    const isNamed = action === 'jump' || action === 'down';
    const button = element('button', { ariaLabel: label, tabIndex: -1 }, element('kbd', {}, cap));
    if (isNamed) button.append(element('span', {}, label));
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.press(pointerId, action);
    };
    button.onpointerup = button.onpointercancel = ({ pointerId }) => this.held.delete(pointerId);
    // A long touch is a long walk, not a call for the menu.
    button.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    this.buttons.set(action, button);
    return button;
  }
}
