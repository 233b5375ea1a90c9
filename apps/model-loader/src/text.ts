/** Decodes UTF-8, or UTF-16 with a byte order mark, and splits it at any kind of line end. */
export function readLines(bytes: Uint8Array): string[] {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes).split(/\r\n?|\n/);
}

/** Refuses words that are not three numbers. The parsers would read "1,5" as 1, and say nothing. */
export function checkCoordinates(words: string[], lineIndex: number): void {
  if (words.length < 3 || !words.every((word) => Number.isFinite(Number(word)))) {
    const found = words.join(' ').slice(0, 60);
    throw new Error(`line ${lineIndex + 1} needs three numbers with decimal points, but has "${found}"`);
  }
}
