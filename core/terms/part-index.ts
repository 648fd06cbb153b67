/**
 * Finds stems inside a word. Few places in a word begin like any stem, so each place is first looked up by a number
 * made of its next letters, which cuts out no string. That gives the lengths worth trying, however many stems there are.
 */
export const SHORTEST_PART = 4;

export class PartIndex {
  readonly #stems = new Set<string>();
  readonly #lengths = new Map<number, number[]>();

  get isEmpty(): boolean {
    return this.#stems.size === 0;
  }

  /** The stem has at least `SHORTEST_PART` characters. */
  add(stem: string): void {
    const beginning = beginningAt(stem, 0);
    const lengths = this.#lengths.get(beginning) ?? [];
    if (!lengths.includes(stem.length)) this.#lengths.set(beginning, [...lengths, stem.length]);
    this.#stems.add(stem);
  }

  /** From left to right. */
  findIn(word: string): { part: string; offset: number }[] {
    const found: { part: string; offset: number }[] = [];
    for (let offset = 0; offset + SHORTEST_PART <= word.length; offset++) {
      const lengths = this.#lengths.get(beginningAt(word, offset));
      if (!lengths) continue;
      for (const length of lengths) {
        if (offset + length > word.length) continue;
        const part = word.slice(offset, offset + length);
        if (this.#stems.has(part)) found.push({ part, offset });
      }
    }
    return found;
  }
}

/** Seven bits of each character, which makes a small integer. Different beginnings may share one. */
function beginningAt(word: string, offset: number): number {
  let bits = 0;
  for (let index = 0; index < SHORTEST_PART; index++) bits = (bits << 7) | (word.charCodeAt(offset + index) & 0x7f);
  return bits;
}
