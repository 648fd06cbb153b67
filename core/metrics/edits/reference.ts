/** A text as the ids that its words have in one reference. */
export type Words = number[];

/** The id of every word that the reference lacks. No distance depends on telling those apart. */
const ABSENT = 0;

/** Bits of a block, which holds that many neighbouring places in the reference. */
export const BLOCK = 32;

/** A reference with its words numbered, ready to be compared with any number of outputs. */
export class Reference {
  readonly words: Words;
  readonly blocks: number;
  /** For each id, its blocks: a bit is set where the reference has that word. */
  readonly places: Int32Array;
  readonly #ids = new Map<string, number>();

  constructor(words: readonly string[]) {
    for (const word of words) if (!this.#ids.has(word)) this.#ids.set(word, this.#ids.size + 1);
    this.words = this.number(words);
    this.blocks = Math.ceil(words.length / BLOCK);
    this.places = new Int32Array((this.#ids.size + 1) * this.blocks);
    for (let place = 0; place < words.length; place++) {
      this.places[this.words[place] * this.blocks + Math.floor(place / BLOCK)] |= 1 << (place % BLOCK);
    }
  }

  number(words: readonly string[]): Words {
    const ids: Words = [];
    for (let place = 0; place < words.length; place++) ids.push(this.#ids.get(words[place]) ?? ABSENT);
    return ids;
  }
}
