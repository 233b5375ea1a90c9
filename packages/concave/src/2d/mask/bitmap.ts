/**
 * An image of one bit a pixel, for comparing 32 pixels at a time.
 *
 * It also knows the first and last solid pixel of each row, and of the band of rows that starts at each. Rows and bands
 * that cannot meet are passed without reading them.
 */

const WORD_SHIFT = 5;
const WORD_BITS = 32;

/** The widest smear. As many empty rows lie above and below, and empty words between rows, so that no read needs a test. */
const MARGIN = 2;

/** A band's span is that of this many rows, and of those that they can smear into. */
const BAND_ROWS = 6;

/** The first pixel of an empty row, and minus its last. */
const FAR = 1 << 29;

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The 32 bits of two words that start at bit `shift % 32` of the first. Shifting twice makes a shift by 32 give 0. */
function bitsFrom(lower: number, upper: number, shift: number): number {
  return (lower >>> shift) | ((upper << ~shift) << 1);
}

/** In here a `row` counts the margin, and a `y` does not. */
export class Bitmap {
  readonly width: number;
  readonly height: number;
  /** Pixel `x` of a row is bit `x % 32` of its word `x / 32`. */
  private readonly words: Int32Array;
  private readonly stride: number;
  private readonly firsts: Int32Array;
  private readonly lasts: Int32Array;
  private readonly bandFirsts: Int32Array;
  private readonly bandLasts: Int32Array;

  constructor(width: number, height: number, isSolid: (pixel: number) => boolean) {
    const rows = height + 2 * MARGIN;
    this.width = width;
    this.height = height;
    this.stride = ((width + WORD_BITS - 1) >> WORD_SHIFT) + MARGIN;
    this.words = new Int32Array(this.stride * rows);
    this.firsts = new Int32Array(rows).fill(FAR);
    this.lasts = new Int32Array(rows).fill(-FAR);
    this.bandFirsts = new Int32Array(rows);
    this.bandLasts = new Int32Array(rows);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (isSolid(y * width + x)) this.words[this.wordOf(x, y)] |= 1 << x;
      this.fitRow(y + MARGIN, 0, width - 1);
    }
    for (let row = 0; row < rows; row++) this.fitBand(row);
  }

  /** It may be asked of the pixels next to the image too, which are empty. */
  has(x: number, y: number): boolean {
    return (this.words[this.wordOf(x, y)] & (1 << x)) !== 0;
  }

  toggle(x: number, y: number): void {
    const row = y + MARGIN;
    this.words[this.wordOf(x, y)] ^= 1 << x;
    if (x > this.firsts[row] && x < this.lasts[row]) return;
    this.fitRow(row, Math.min(this.firsts[row], x), Math.max(this.lasts[row], x));
    for (let band = Math.max(row + 1 - BAND_ROWS - MARGIN, 0); band <= row; band++) this.fitBand(band);
  }

  /**
   * Counts the solid pixels that coincide with another's, shifted by `dx` and `dy`, and may stop once it has `enough`.
   * With a smear, each of the other's also meets the next `smearX` and `smearY`; only whether the count is 0 then holds.
   */
  countOverlap(
    other: Bitmap,
    dx: number,
    dy: number,
    smearX: number,
    smearY: number,
    enough: number,
  ): number {
    const { firsts, lasts, bandFirsts, bandLasts } = this;
    const {
      firsts: otherFirsts,
      lasts: otherLasts,
      bandFirsts: otherBandFirsts,
      bandLasts: otherBandLasts,
    } = other;
    const end = Math.min(other.height, this.height - dy) + MARGIN;
    let count = 0;
    for (let band = Math.max(0, -dy - smearY) + MARGIN; band < end && count < enough; band += BAND_ROWS) {
      if (bandFirsts[band + dy] > otherBandLasts[band] + dx + smearX) continue;
      if (bandLasts[band + dy] < otherBandFirsts[band] + dx) continue;
      const bandEnd = Math.min(band + BAND_ROWS, end);
      for (let otherRow = band; otherRow < bandEnd; otherRow++) {
        const otherFirst = otherFirsts[otherRow] + dx;
        const otherLast = otherLasts[otherRow] + dx + smearX;
        const top = otherRow + dy;
        if (firsts[top] > otherLast && firsts[top + 1] > otherLast && firsts[top + 2] > otherLast) continue;
        if (lasts[top] < otherFirst && lasts[top + 1] < otherFirst && lasts[top + 2] < otherFirst) continue;
        for (let row = top; row <= top + smearY; row++) {
          const first = Math.max(firsts[row], otherFirst);
          const last = Math.min(lasts[row], otherLast);
          if (first <= last) count += this.countInRow(row, first, last, other, otherRow, dx, smearX);
        }
      }
    }
    return count;
  }

  private countInRow(
    row: number,
    first: number,
    last: number,
    other: Bitmap,
    otherRow: number,
    dx: number,
    smear: number,
  ): number {
    const { words, stride } = this;
    // `lower` and `upper` are 64 pixels of the other, from the farthest that can smear into the word at hand.
    const from = (first & -WORD_BITS) - dx - smear;
    let at = otherRow * other.stride + (from >> WORD_SHIFT);
    let lower = bitsFrom(other.words[at], other.words[++at], from);
    let count = 0;
    for (let word = first >> WORD_SHIFT; word <= last >> WORD_SHIFT; word++) {
      const upper = bitsFrom(other.words[at], other.words[++at], from);
      const theirs = lower | bitsFrom(lower, upper, smear >> 1) | bitsFrom(lower, upper, smear);
      const shared = theirs & words[row * stride + word];
      if (shared !== 0) count += countBits(shared);
      lower = upper;
    }
    return count;
  }

  private wordOf(x: number, y: number): number {
    return (y + MARGIN) * this.stride + (x >> WORD_SHIFT);
  }

  /** Finds a row's span, which lies between two pixels. */
  private fitRow(row: number, from: number, to: number): void {
    const { words } = this;
    const start = row * this.stride;
    let first = from >> WORD_SHIFT;
    let last = to >> WORD_SHIFT;
    while (first <= last && words[start + first] === 0) first++;
    while (first <= last && words[start + last] === 0) last--;
    const lowestBit = words[start + first] & -words[start + first];
    this.firsts[row] = first > last ? FAR : (first + 1) * WORD_BITS - 1 - Math.clz32(lowestBit);
    this.lasts[row] = first > last ? -FAR : (last + 1) * WORD_BITS - 1 - Math.clz32(words[start + last]);
  }

  private fitBand(band: number): void {
    const { firsts, lasts, bandFirsts, bandLasts } = this;
    bandFirsts[band] = FAR;
    bandLasts[band] = -FAR;
    for (let row = band; row < Math.min(band + BAND_ROWS + MARGIN, firsts.length); row++) {
      bandFirsts[band] = Math.min(bandFirsts[band], firsts[row]);
      bandLasts[band] = Math.max(bandLasts[band], lasts[row]);
    }
  }
}
