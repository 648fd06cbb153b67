/**
 * The n-grams of a segment's references, as a trie in one hash table. An n-gram's id is its slot, and its key is
 * the id of the n-gram before its last symbol together with that symbol. So no n-gram is ever built as a string,
 * and the walk from a place in an output stops at the first symbol that the references lack there.
 */
export class NgramIndex {
  readonly #order: number;
  readonly #shift: number;
  /** Two numbers for each slot: the prefix's id, which is 0 in a free slot, and the last symbol. */
  readonly #keys: Int32Array;
  /** How often each n-gram may be matched: its highest count in any one reference. */
  readonly #allowed: Int32Array;
  readonly #used: Int32Array;

  constructor(references: readonly (readonly number[])[], order: number) {
    const most = order * references.reduce((sum, { length }) => sum + length, 0);
    this.#order = order;
    this.#shift = Math.clz32(most + (most >> 2) + 1);
    const slots = 2 ** (32 - this.#shift);
    const memory = new Int32Array(4 * slots);
    this.#keys = memory.subarray(0, 2 * slots);
    this.#allowed = memory.subarray(2 * slots, 3 * slots);
    this.#used = memory.subarray(3 * slots);
    for (const symbols of references) this.#add(symbols);
  }

  /** For each order from 1 up, how many of the output's n-grams the references have, clipped to their counts. */
  matches(symbols: readonly number[]): number[] {
    const [keys, allowed, used] = [this.#keys, this.#allowed, this.#used.fill(0)];
    const matches = new Array<number>(this.#order).fill(0);
    for (let start = 0; start < symbols.length; start++) {
      const longest = Math.min(this.#order, symbols.length - start);
      for (let n = 0, prefix = ROOT; n < longest; n++) {
        const slot = this.#slotOf(prefix, symbols[start + n]);
        if (keys[2 * slot] === 0) break;
        if (used[slot]++ < allowed[slot]) matches[n]++;
        prefix = slot + 1;
      }
    }
    return matches;
  }

  #add(symbols: readonly number[]): void {
    const [keys, allowed, used] = [this.#keys, this.#allowed, this.#used.fill(0)];
    for (let start = 0; start < symbols.length; start++) {
      const longest = Math.min(this.#order, symbols.length - start);
      for (let n = 0, prefix = ROOT; n < longest; n++) {
        const slot = this.#slotOf(prefix, symbols[start + n]);
        keys[2 * slot] = prefix;
        keys[2 * slot + 1] = symbols[start + n];
        if (++used[slot] > allowed[slot]) allowed[slot]++;
        prefix = slot + 1;
      }
    }
  }

  /** The slot that holds an n-gram, or the free one where it would go. */
  #slotOf(prefix: number, symbol: number): number {
    const keys = this.#keys;
    const mask = this.#used.length - 1;
    let slot = Math.imul(Math.imul(prefix, 0x85ebca6b) ^ symbol, 0x9e3779b1) >>> this.#shift;
    while (keys[2 * slot] !== 0 && (keys[2 * slot] !== prefix || keys[2 * slot + 1] !== symbol)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}

/** The id of the empty n-gram. */
const ROOT = -1;

/** An index of words, which it numbers. */
export class WordNgramIndex {
  readonly #ids = new Map<string, number>();
  readonly #index: NgramIndex;

  constructor(references: readonly (readonly string[])[], order: number) {
    for (const words of references)
      for (const word of words) this.#ids.set(word, this.#ids.get(word) ?? this.#ids.size);
    this.#index = new NgramIndex(
      references.map((words) => this.#number(words)),
      order,
    );
  }

  matches(words: readonly string[]): number[] {
    return this.#index.matches(this.#number(words));
  }

  #number(words: readonly string[]): number[] {
    return words.map((word) => this.#ids.get(word) ?? -1);
  }
}

/** How many n-grams a sequence has. */
export function countNgrams(length: number, n: number): number {
  return Math.max(length - n + 1, 0);
}
