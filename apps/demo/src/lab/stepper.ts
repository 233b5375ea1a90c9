import { element } from '../ui/page.js';
import type { Panel, Readout } from '../ui/panel.js';
import { drawChart } from './chart.js';
import type { Lesson } from './lesson.js';
import { type Method, METHODS } from './set-up.js';

const METHOD_NAMES: Record<Method, string> = { contact: 'Contact', sat: 'Step SAT', gjk: 'Step GJK / EPA' };

/** A bar that stays at the top of the panel, to pick a method and a step, and below it what that step does. */
export class Stepper {
  private readonly methods: HTMLButtonElement[];
  private readonly slider = element('input', { type: 'range', min: '1', ariaLabel: 'Step' });
  private readonly count = element('span');
  private readonly steps: HTMLElement;
  private readonly title = element('strong');
  private readonly text = element('span');
  private readonly chart = element('canvas', { ariaLabel: 'The signed distance, step by step', role: 'img' });
  private readonly figures: Panel;
  private labels = '';
  private readouts: Readout[] = [];

  /** Steps count from 1. `onStep` may be given one past either end. */
  constructor(panel: Panel, onMethod: (method: Method) => void, onStep: (step: number) => void) {
    const { slider } = this;
    const stepBy = (change: number) => (): void => onStep(slider.valueAsNumber + change);
    const pick = (method: Method): void => {
      onMethod(method);
      this.title.scrollIntoView({ block: 'nearest' });
    };
    slider.oninput = stepBy(0);
    this.methods = METHODS.map((method) =>
      element('button', { onclick: () => pick(method) }, METHOD_NAMES[method]),
    );
    this.steps = element(
      'div',
      { className: 'row steps' },
      element('button', { ariaLabel: 'Previous step', onclick: stepBy(-1) }, '‹'),
      element('button', { ariaLabel: 'Next step', onclick: stepBy(1) }, '›'),
      slider,
      this.count,
    );
    const methods = element(
      'div',
      { className: 'row methods', role: 'group', ariaLabel: 'Method' },
      ...this.methods,
    );
    panel.append(element('div', { className: 'stepper' }, methods, this.steps));
    panel.append(element('p', { className: 'story', role: 'status' }, this.title, this.text));
    panel.append(this.chart);
    this.figures = panel.group();
  }

  show(method: Method, lesson: Lesson, step: number): void {
    const { title, text, figures } = lesson.tell(step - 1);
    this.methods.forEach((button, i) => (button.ariaPressed = String(METHODS[i] === method)));
    this.steps.hidden = this.chart.hidden = lesson.stepCount === 0;
    Object.assign(this.slider, { max: lesson.stepCount, value: step });
    this.count.textContent = `${step} / ${lesson.stepCount}`;
    this.title.textContent = title;
    this.text.textContent = text.replaceAll(' − ', '\u00a0−\u00a0');
    if (lesson.stepCount > 0) drawChart(this.chart, lesson.chart, step - 1);

    const labels = figures.map(({ label }) => label).join();
    if (labels !== this.labels) {
      this.labels = labels;
      this.figures.clear();
      this.readouts = figures.map(({ label, color }) => this.figures.readout(label, color));
    }
    figures.forEach(({ text }, i) => this.readouts[i](text));
  }
}
