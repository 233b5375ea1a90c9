/** Red, green, blue and opacity, each from 0 to 1. */
export type Color = readonly [number, number, number, number];

const hex = (rgb: number): Color => [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, 1];

export const SLATE = hex(0x6579a8);
export const STONE = hex(0x46557a);
export const AMBER = hex(0xf7b844);
export const CORAL = hex(0xff5d73);
export const TEAL = hex(0x35d0ba);
export const VIOLET = hex(0x9a86ff);
export const WHITE = hex(0xffffff);

export const faded = ([r, g, b]: Color, opacity: number): Color => [r, g, b, opacity];

export const css = ([r, g, b]: Color): string => `rgb(${255 * r} ${255 * g} ${255 * b})`;
