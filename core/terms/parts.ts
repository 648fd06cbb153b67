import { type Language, LONGEST_WORD, type Token } from "../language/language.ts";

/** A stretch of a compound, with the keys of the word that it is. */
export interface Part {
  start: number;
  end: number;
  keys: readonly string[];
}

const SHORTEST_COMPOUND = 4;
const SHORTEST_PART = 2;
/** A word's forms begin as it or one of its stems does, but for an umlaut and for the last few letters. */
const CHANGING_LETTERS = 3;
const [SHORTEST_BEGINNING, LONGEST_BEGINNING] = [3, 8];

/** Hashes a beginning with one more letter. All the vowels that an umlaut can change count as the same. */
function extend(beginning: number, code: number): number {
  const mayChange = (code > 0x7f && code < 0x180) || code === 0x61 || code === 0x6f || code === 0x75;
  return (Math.imul(beginning, 0x01000193) + (mayChange ? 1 : code)) & 0x3fffffff;
}

/** Gives one of 32 bits for the two letters at a place. */
function bitOfPair(word: string, at: number): number {
  return 1 << (Math.imul(extend(extend(0, word.charCodeAt(at)), word.charCodeAt(at + 1)), 0x9e3779b1) >>> 27);
}

/** Finds the parts of a word that are terms. Few places begin like any term, and only those are analysed. */
export class PartFinder {
  readonly #language: Language;
  readonly #beginnings = new Set<number>();
  /** The bits of the terms' first two letters. A sentence has few terms, so they rule out most places with no look-up. */
  #pairs = 0;

  constructor(language: Language) {
    this.#language = language;
  }

  /** Takes a term's tokens and their keys. Only a term of one word can be a part. */
  add(tokens: readonly Token[], [keys]: readonly (readonly string[])[]): void {
    if (!this.#language.morphology.compounds || tokens.length !== 1 || !/^\p{L}{2}/u.test(tokens[0].text)) return;
    for (const key of keys) {
      const [stem] = key.split(/[ /]/, 1);
      if (stem.length < SHORTEST_BEGINNING && stem !== tokens[0].text) continue;
      const length = Math.min(
        stem.length,
        LONGEST_BEGINNING,
        Math.max(SHORTEST_BEGINNING, stem.length - CHANGING_LETTERS),
      );
      let beginning = 0;
      for (let at = 0; at < length; at++) beginning = extend(beginning, stem.charCodeAt(at));
      this.#beginnings.add(beginning);
      this.#pairs |= bitOfPair(stem, 0);
    }
  }

  /** Gives the real parts whose keys are wanted, from the left, and the longest first. */
  partsOf(word: string, isWanted: (keys: readonly string[]) => boolean): Part[] | undefined {
    const { compounds } = this.#language.morphology;
    if (!compounds || this.#beginnings.size === 0) return undefined;
    if (word.length < SHORTEST_COMPOUND || word.length > LONGEST_WORD) return undefined;
    let parts: Part[] | undefined;
    for (let start = 0; start + SHORTEST_PART <= word.length; start++) {
      if (!(this.#pairs & bitOfPair(word, start))) continue;
      const begunBy = this.#endOfBeginning(word, start);
      for (let end = word.length - Number(start === 0); end >= begunBy; end--) {
        const isLast = end === word.length;
        const keys = isLast
          ? this.#language.keysOfLastPart(word.slice(start))
          : compounds.keysOfPart(word.slice(start, end));
        if (!isWanted(keys) || !compounds.canBegin(word, start) || !(isLast || compounds.canEnd(word, start, end)))
          continue;
        parts ??= [];
        parts.push({ start, end, keys });
      }
    }
    return parts;
  }

  /** Gives where the shortest beginning of a term ends that starts here, or infinity if there is none. */
  #endOfBeginning(word: string, start: number): number {
    let beginning = extend(0, word.charCodeAt(start));
    for (let at = start + 1; at < word.length && at < start + LONGEST_BEGINNING; at++) {
      beginning = extend(beginning, word.charCodeAt(at));
      if (this.#beginnings.has(beginning)) return at + 1;
    }
    return Infinity;
  }
}
