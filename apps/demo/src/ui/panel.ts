import { type Color, css } from '../palette.js';
import { element } from './page.js';

/** Shows a figure. A number is rounded, with its thousands marked. */
export type Readout = (value: string | number) => void;

/** A slider over a list of values, which may be replaced. */
export interface Slider {
  readonly value: number;
  setValues(values: number[]): void;
}

/** Gives the value now chosen. */
export interface Select<Value> {
  (): Value;
  add(name: string, value: Value): void;
}

export const showCount = (value: number): string => Math.round(value).toLocaleString('en-US');

/** The controls and figures beside a scene. */
export class Panel {
  private readonly root: HTMLElement;

  constructor(root: HTMLElement) {
    this.root = root;
    this.clear();
  }

  clear(): void {
    this.root.replaceChildren();
    this.root.scrollTop = 0;
  }

  append<Child extends HTMLElement>(child: Child): Child {
    return this.root.appendChild(child);
  }

  /** A part of the panel that can be hidden as one. */
  group(): Panel {
    return new Panel(this.append(element('div', { className: 'group' })));
  }

  show(isShown: boolean): void {
    this.root.hidden = !isShown;
  }

  heading(text: string): void {
    this.append(element('h2', {}, text));
  }

  note(text: string): HTMLElement {
    return this.append(element('p', {}, text));
  }

  /** Says what a colour stands for. */
  legend(text: string, color: Color): void {
    this.append(element('p', { className: 'swatch' }, text)).style.setProperty('--swatch', css(color));
  }

  select<Value>(
    label: string,
    choices: Record<string, Value>,
    onChange?: () => void,
    first?: string,
  ): Select<Value> {
    const options = Object.keys(choices).map((name) => element('option', { selected: name === first }, name));
    const select = this.row(label, element('select', { onchange: () => onChange?.() }, ...options));
    const add = (name: string, value: Value): void => {
      choices = { ...choices, [name]: value };
      select.add(element('option', {}, name));
    };
    return Object.assign(() => choices[select.value], { add });
  }

  toggle(label: string, checked = false, color?: Color): HTMLInputElement {
    return this.row(label, element('input', { type: 'checkbox', checked }), color);
  }

  slider(label: string, values: number[], first: number, onChange?: () => void): Slider {
    const input = this.row(label, element('input', { type: 'range' }));
    const shown = element('span');
    input.after(shown);
    const slider = {
      get value(): number {
        return values[input.valueAsNumber];
      },
      setValues(next: number[]): void {
        values = next;
        input.max = String(values.length - 1);
        shown.textContent = showCount(slider.value);
      },
    };
    input.max = String(values.length - 1);
    input.value = String(values.indexOf(first));
    slider.setValues(values);
    input.oninput = () => {
      slider.setValues(values);
      onChange?.();
    };
    return slider;
  }

  buttons(actions: Record<string, () => void>): void {
    const buttons = Object.entries(actions).map(([name, onclick]) => element('button', { onclick }, name));
    this.append(element('div', { className: 'row' }, ...buttons));
  }

  readout(label: string, color?: Color): Readout {
    // Figures change every frame, so a screen reader should not announce them unasked.
    const output = this.row(label, element('output', { ariaLive: 'off' }, '–'), color);
    return (value) => {
      const text = typeof value === 'number' ? showCount(value) : value;
      if (output.value !== text) output.value = text;
    };
  }

  row<Control extends HTMLElement>(label: string, control: Control, color?: Color): Control {
    const name = element('span', { className: color ? 'swatch' : '' }, label);
    if (color) name.style.setProperty('--swatch', css(color));
    control.ariaLabel = label;
    this.append(element('label', { className: 'row' }, name, control));
    return control;
  }
}
