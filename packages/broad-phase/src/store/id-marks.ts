const WORDS = 512;

/** A set of ids in little memory. It never forgets one, but may claim some that were not added. */
export class IdMarks {
  isEmpty = true;
  private readonly bits = new Int32Array(WORDS);

  add(id: number): void {
    this.bits[wordOf(id)] |= 1 << id;
    this.isEmpty = false;
  }

  mayHave(id: number): boolean {
    return (this.bits[wordOf(id)] & (1 << id)) !== 0;
  }

  clear(): void {
    if (!this.isEmpty) this.bits.fill(0);
    this.isEmpty = true;
  }
}

function wordOf(id: number): number {
  return ((id >>> 5) ^ (id >>> 14) ^ (id >>> 23)) & (WORDS - 1);
}
