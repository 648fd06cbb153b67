import { Vocabulary } from "../symbols/vocabulary.ts";

/** A text as the ids that its words have in one reference. Those that it lacks share 0: no distance tells them apart. */
export type Words = number[];

/** Bits of a block, which holds that many neighbouring places in the reference. */
export const BLOCK = 32;

/** A reference with its words numbered, ready to be compared with any number of outputs. */
export class Reference {
  readonly words: Words;
  readonly blocks: number;
  /** For each id, its blocks: a bit is set where the reference has that word. */
  readonly places: Int32Array;
  readonly #vocabulary: Vocabulary;

  constructor(text: string) {
    this.#vocabulary = new Vocabulary(text.length);
    this.words = this.number(text, true);
    this.blocks = Math.ceil(this.words.length / BLOCK);
    this.places = new Int32Array((this.#vocabulary.size + 1) * this.blocks);
    for (let place = 0; place < this.words.length; place++) {
      this.places[this.words[place] * this.blocks + Math.floor(place / BLOCK)] |= 1 << (place % BLOCK);
    }
  }

  number(text: string, learns = false): Words {
    const { cells, length } = this.#vocabulary.readWords(text, learns);
    return cells.slice(0, length);
  }
}
