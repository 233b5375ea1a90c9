import { type Attribute, versionOf } from './geometry/attributes.js';

/**
 * Notices a change in what three gives no event for. Show it the same things in the same order after each `start`.
 * It makes no garbage once it has seen them all.
 */
export class Watch {
  /** It stays true until its owner has dealt with the change, so that work which throws is tried again. */
  hasChanged = true;
  private readonly values: unknown[] = [];
  private readonly numbers: number[] = [];
  private valueAt = 0;
  private numberAt = 0;

  start(): this {
    this.valueAt = this.numberAt = 0;
    return this;
  }

  /** Takes an object, a flag or a small integer. */
  see(value: unknown): this {
    if (this.values[this.valueAt] !== value || this.valueAt === this.values.length) {
      this.values[this.valueAt] = value;
      this.hasChanged = true;
    }
    this.valueAt++;
    return this;
  }

  seeAttribute(attribute: Attribute | null | undefined): this {
    return this.see(attribute).see(attribute && versionOf(attribute));
  }

  seeNumbers(list: ArrayLike<number>): this {
    const { numbers } = this;
    for (let i = 0; i < list.length; i++) {
      const at = this.numberAt++;
      if (at < numbers.length && numbers[at] === list[i]) continue;
      numbers[at] = list[i];
      this.hasChanged = true;
    }
    return this.see(list.length);
  }
}
