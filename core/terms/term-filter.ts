/**
 * A `FormIndex` keeps about a kilobyte for each term, which for the largest glossaries passes a Worker's memory. This
 * filter keeps a few numbers for each, and names the terms that are worth indexing for one text. It works in two steps:
 * a token's keys lead to the glossary's words that it is a form of, and a run of such words leads to the terms.
 */
import { countBelow } from "../base/binary-search.ts";
import { hash } from "../base/hash.ts";
import type { Token } from "../language/language.ts";
import { compared, keysInTerm, keysInText } from "./form-index.ts";
import type { Matcher } from "./matcher.ts";
import { PartFinder } from "./parts.ts";

const NONE = -1;
/** The hashes of a key and of a word fit one double together, with 28 and 25 bits. */
const WORD_HASHES = 2 ** 25;
const SLOTS_PER_TERM = 16;
const FEWEST_SLOTS = 4096;

const hashOfKey = (key: string): number => hash(key) >>> 4;

/** Hashes a phrase with one more word. The result has 30 bits, which V8 stores without a box. */
function extend(phrase: number, word: number): number {
  const mixed = Math.imul(phrase ^ word, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >>> 2;
}

/** Says which terms may stand in a text. It misses none, and rarely names one too many. */
export class TermFilter<Term extends { tokens: readonly Token[] }> {
  readonly #terms: readonly Term[];
  readonly #matcher: Matcher;
  readonly #parts: PartFinder;
  /** Each pair of a key and a word that has it, in order. */
  readonly #wordsByKey: Float64Array;
  /** The terms whose words have the same hash form a linked list, from the last to the first. */
  readonly #lastTerm = new Map<number, number>();
  readonly #earlierTerm: Int32Array;
  /** A hash's slot holds 1 if some term begins with words that have this hash. */
  readonly #isBeginning: Uint8Array;
  #mostWords = 0;

  constructor(terms: readonly Term[], matcher: Matcher) {
    const { language, matching } = matcher;
    this.#terms = terms;
    this.#matcher = matcher;
    this.#parts = new PartFinder(language);
    this.#earlierTerm = new Int32Array(terms.length);
    this.#isBeginning = new Uint8Array(Math.max(FEWEST_SLOTS, SLOTS_PER_TERM * terms.length));
    const pairs: number[] = [];
    const seen = new Set<string>();
    for (const [index, { tokens }] of terms.entries()) {
      const isAlone = tokens.length === 1;
      let phrase = 0;
      for (const token of compared(tokens, matching)) {
        // A word has other keys by itself than in a phrase, where the same words come again and again.
        const name = `${token.spellings}${isAlone ? " alone" : ""}`;
        const word = hash(name) % WORD_HASHES;
        if (!seen.has(name)) {
          const keys = keysInTerm(token, isAlone, language, matching);
          for (const key of keys) pairs.push(hashOfKey(key) * WORD_HASHES + word);
          if (matching === "inflected") this.#parts.add(tokens, [keys]);
          if (!isAlone) seen.add(name);
        }
        phrase = extend(phrase, word);
        this.#isBeginning[phrase % this.#isBeginning.length] = 1;
      }
      this.#earlierTerm[index] = this.#lastTerm.get(phrase) ?? NONE;
      this.#lastTerm.set(phrase, index);
      this.#mostWords = Math.max(this.#mostWords, tokens.length);
    }
    this.#wordsByKey = Float64Array.from(pairs).sort();
  }

  candidatesIn(text: readonly Token[]): Set<Term> {
    const tokens = compared(text, this.#matcher.matching);
    const candidates = new Set<Term>();
    const addTermsOf = (phrase: number): void => {
      for (let term = this.#lastTerm.get(phrase) ?? NONE; term !== NONE; term = this.#earlierTerm[term]) {
        candidates.add(this.#terms[term]);
      }
    };
    const words = tokens.map((token) => this.#wordsWith(keysInText(token, this.#matcher.matching)));
    const readOn = (before: number, at: number, end: number): void => {
      for (const word of words[at]) {
        const phrase = extend(before, word);
        if (!this.#isBeginning[phrase % this.#isBeginning.length]) continue;
        addTermsOf(phrase);
        if (at + 1 < end) readOn(phrase, at + 1, end);
      }
    };
    for (const [from, token] of tokens.entries()) {
      readOn(0, from, Math.min(from + this.#mostWords, words.length));
      for (const { keys } of this.#parts.partsOf(token.text, (keys) => this.#wordsWith(keys).length > 0) ?? []) {
        for (const word of this.#wordsWith(keys)) addTermsOf(extend(0, word));
      }
    }
    return candidates;
  }

  #wordsWith(keys: readonly string[]): number[] {
    const pairs = this.#wordsByKey;
    const words: number[] = [];
    for (const key of keys) {
      const first = hashOfKey(key) * WORD_HASHES;
      for (let at = countBelow(pairs, first); pairs[at] < first + WORD_HASHES; at++) {
        if (!words.includes(pairs[at] - first)) words.push(pairs[at] - first);
      }
    }
    return words;
  }
}
