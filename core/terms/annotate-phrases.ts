import { hash } from "../base/hash.ts";
import type { Token } from "../language/tokens.ts";
import type { Matching } from "./form-index.ts";

const NONE = -1;

/** An odd multiplier, and a shift that brings the high bits down to those that choose a slot. */
function extend(phrase: number, word: number): number {
  const mixed = Math.imul(phrase ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/**
 * Says which phrases of two words or more may stand in a text. It misses none, and rarely names one too many.
 * It keeps a few numbers for each, where a `FormIndex` keeps some 300 bytes of strings and lists.
 */
export class PhraseFilter<Phrase> {
  readonly #phrases: Phrase[] = [];
  readonly #hashes: Int32Array;
  /** By a hash's slot, the last phrase that has it. */
  readonly #last: Int32Array;
  /** For each phrase, the one before it in its slot. */
  readonly #earlier: Int32Array;
  /** By the slot of two words, how many words the longest phrase has that begins with them. */
  readonly #reach: Int32Array;
  readonly #compared: "text" | "stem";

  constructor(capacity: number, matching: Matching) {
    this.#hashes = new Int32Array(capacity);
    this.#earlier = new Int32Array(capacity);
    this.#last = new Int32Array(2 * capacity + 1).fill(NONE);
    this.#reach = new Int32Array(this.#last.length);
    this.#compared = matching === "exact" ? "text" : "stem";
  }

  add(phrase: Phrase, tokens: readonly Token[]): void {
    const words = this.#wordsOf(tokens);
    const beginning = this.#slotOf(words.slice(0, 2).reduce(extend, 0));
    this.#reach[beginning] = Math.max(this.#reach[beginning], words.length);
    const whole = words.reduce(extend, 0);
    const index = this.#phrases.push(phrase) - 1;
    this.#hashes[index] = whole;
    this.#earlier[index] = this.#last[this.#slotOf(whole)];
    this.#last[this.#slotOf(whole)] = index;
  }

  candidatesIn(tokens: readonly Token[]): Set<Phrase> {
    const candidates = new Set<Phrase>();
    const words = this.#wordsOf(tokens);
    for (let from = 0; from + 1 < words.length; from++) {
      let sofar = extend(0, words[from]);
      const end = Math.min(from + this.#reach[this.#slotOf(extend(sofar, words[from + 1]))], words.length);
      for (let at = from + 1; at < end; at++) {
        sofar = extend(sofar, words[at]);
        for (let index = this.#last[this.#slotOf(sofar)]; index !== NONE; index = this.#earlier[index]) {
          if (this.#hashes[index] === sofar) candidates.add(this.#phrases[index]);
        }
      }
    }
    return candidates;
  }

  #wordsOf(tokens: readonly Token[]): number[] {
    return tokens.map((token) => hash(token[this.#compared]));
  }

  #slotOf(hashed: number): number {
    return (hashed >>> 0) % this.#last.length;
  }
}
