import type { Character, Move } from '@carom/world';
import type { Character as Character2d, Move as Move2d } from '@carom/world/2d';
import { subtract, type Vector } from './vectors.js';

const SPEED = 4;
const GRAVITY = 22;
const JUMP_SPEED = 9;
/** A jump that is asked for this many seconds before a landing is still made. */
const JUMP_BUFFER = 0.12;
/** A surface whose normal points down by more than this stops a jump, even if it is too steep for `onCeiling`. */
const OVERHANG = 0.2;

export interface Intent {
  /** Level, and zero when no key is held. */
  steering: number[];
  jump?: boolean;
  drop?: boolean;
}

/** Gives a `Character` its speed, gravity and jumps, in 2D or 3D with y up. */
export class Walker<Hero extends Character | Character2d> {
  readonly hero: Hero;
  /** Where it walks when no key is held. */
  goal: Vector | undefined;
  private readonly start: number[];
  private rise = 0;
  private isGrounded = false;
  private jumpWait = 0;

  constructor(hero: Hero) {
    this.hero = hero;
    this.start = [...hero.pose.position];
  }

  /** Puts it somewhere at rest, by default where it started. */
  place(position = this.start): void {
    this.hero.setPose({ position, rotation: this.hero.pose.rotation });
    this.goal = undefined;
    this.rise = this.jumpWait = 0;
    this.isGrounded = false;
  }

  jump(): void {
    this.jumpWait = JUMP_BUFFER;
  }

  step({ steering, jump, drop = false }: Intent, seconds: number): Move | Move2d {
    if (jump) this.jump();
    const translation = this.stride(steering, seconds).with(1, this.climb(seconds));
    const move = this.hero.move(translation, { dropThrough: drop });
    this.isGrounded = move.grounded;
    if ([...move.contacts].some(({ normal }) => normal[1] < -OVERHANG)) this.rise = Math.min(this.rise, 0);
    // It has been crushed.
    if (move.stuck) this.place();
    return move;
  }

  private stride(steering: number[], seconds: number): number[] {
    if (steering.some((x) => x !== 0)) this.goal = undefined;
    const heading = this.goal ? subtract(this.goal, this.hero.pose.position).with(1, 0) : steering;
    const length = Math.hypot(...heading);
    const stride = Math.min(SPEED * seconds, this.goal ? length : Infinity);
    return heading.map((x) => length && (x * stride) / length);
  }

  /** It takes the mean speed over the frame, so that a jump is as high at any frame rate. */
  private climb(seconds: number): number {
    if (this.isGrounded) {
      this.rise = this.jumpWait > 0 ? JUMP_SPEED : 0;
      this.jumpWait = 0;
    }
    this.jumpWait -= seconds;
    this.rise -= GRAVITY * seconds;
    return (this.rise + (GRAVITY * seconds) / 2) * seconds;
  }
}
