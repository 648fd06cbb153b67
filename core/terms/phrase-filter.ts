/**
 * A `FormIndex` keeps some 300 bytes for each phrase, which for the largest glossaries passes a Worker's memory. This
 * filter keeps a few numbers for each, and names the phrases that are worth indexing for one text.
 */
import { hash } from "../base/hash.ts";
import type { Token } from "../language/language.ts";
import { keysOf, type Matching } from "./form-index.ts";

const NONE = -1;
const SLOTS_PER_PHRASE = 16;
const FEWEST_SLOTS = 4096;
/** A phrase has a reading for each choice among its words' lemmas. Once it has this many, its other words are ignored. */
const MOST_READINGS = 8;

/** Hashes a phrase with one more word. The result has 30 bits, which V8 stores without a box. */
function extend(phrase: number, word: number): number {
  const mixed = Math.imul(phrase ^ word, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >>> 2;
}

/** Says which phrases may stand in a text. It misses none, and rarely names one too many. */
export class PhraseFilter<Phrase> {
  /** An entry is one reading of a phrase. Entries with the same hash form a linked list, from the last to the first. */
  readonly #lastEntry = new Map<number, number>();
  readonly #earlierEntry: number[] = [];
  readonly #phraseOfEntry: Phrase[] = [];
  /** A hash's slot holds 1 if some phrase begins with words that have this hash. */
  readonly #isBeginning: Uint8Array;
  readonly #matching: Matching;
  #mostWords = 0;

  constructor(capacity: number, matching: Matching) {
    this.#isBeginning = new Uint8Array(Math.max(FEWEST_SLOTS, SLOTS_PER_PHRASE * capacity));
    this.#matching = matching;
  }

  add(phrase: Phrase, tokens: readonly Token[]): void {
    let readings = [0];
    for (const words of this.#hashesOf(tokens)) {
      if (readings.length >= MOST_READINGS) break;
      readings = readings.flatMap((reading) => words.map((word) => extend(reading, word)));
      for (const reading of readings) this.#isBeginning[reading % this.#isBeginning.length] = 1;
    }
    for (const reading of readings) {
      this.#earlierEntry.push(this.#lastEntry.get(reading) ?? NONE);
      this.#lastEntry.set(reading, this.#phraseOfEntry.push(phrase) - 1);
    }
    this.#mostWords = Math.max(this.#mostWords, tokens.length);
  }

  candidatesIn(tokens: readonly Token[]): Set<Phrase> {
    const candidates = new Set<Phrase>();
    const words = this.#hashesOf(tokens);
    const readOn = (before: number, at: number, end: number): void => {
      for (const word of words[at]) {
        const reading = extend(before, word);
        if (!this.#isBeginning[reading % this.#isBeginning.length]) continue;
        for (let entry = this.#lastEntry.get(reading) ?? NONE; entry !== NONE; entry = this.#earlierEntry[entry]) {
          candidates.add(this.#phraseOfEntry[entry]);
        }
        if (at + 1 < end) readOn(reading, at + 1, end);
      }
    };
    for (const from of words.keys()) readOn(0, from, Math.min(from + this.#mostWords, words.length));
    return candidates;
  }

  #hashesOf(tokens: readonly Token[]): number[][] {
    return tokens.map((token) => keysOf(token, this.#matching).map((key) => hash(key)));
  }
}
