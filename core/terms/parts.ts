import { type Language, LONGEST_WORD, type Part, type Token } from "../language/language.ts";

const SHORTEST_COMPOUND = 4;
const SHORTEST_PART = 2;
/** A word's forms begin as it or one of its stems does, but for an umlaut. */
const BEGINNING = 3;

/** Makes a number of a few letters, in which all the vowels that an umlaut can change are the same. */
function beginningAt(text: string, offset: number, length: number): number {
  let bits = 0;
  for (let index = offset; index < offset + length; index++) {
    const code = text.charCodeAt(index);
    const mayChange = (code > 0x7f && code < 0x180) || code === 0x61 || code === 0x6f || code === 0x75;
    bits = (bits << 7) | (mayChange ? 1 : code & 0x7f);
  }
  return bits;
}

/** Finds the parts of a word that may be terms. Few places begin like any term, and only those are analysed. */
export class PartFinder {
  readonly #language: Language;
  readonly #beginnings = new Set<number>();

  constructor(language: Language) {
    this.#language = language;
  }

  /** Takes a term's tokens and their keys. Only a term of one word can be a part. */
  add(tokens: readonly Token[], [keys]: readonly (readonly string[])[]): void {
    if (!this.#language.morphology.compounds || tokens.length !== 1 || !/^\p{L}{2}/u.test(tokens[0].text)) return;
    this.#beginnings.add(beginningAt(tokens[0].text, 0, Math.min(tokens[0].text.length, BEGINNING)));
    for (const key of keys) {
      if (key.split(" ", 1)[0].length >= BEGINNING) this.#beginnings.add(beginningAt(key, 0, BEGINNING));
    }
  }

  /** Gives the parts that begin as some term does, from the left, and the longest first. */
  partsOf(word: string): readonly Part[] | undefined {
    const { compounds } = this.#language.morphology;
    if (!compounds || this.#beginnings.size === 0 || word.length < SHORTEST_COMPOUND || word.length > LONGEST_WORD)
      return undefined;
    let parts: Part[] | undefined;
    for (let start = 0; start + SHORTEST_PART <= word.length; start++) {
      const mayBegin =
        this.#beginnings.has(beginningAt(word, start, BEGINNING)) ||
        this.#beginnings.has(beginningAt(word, start, SHORTEST_PART));
      if (!mayBegin) continue;
      parts ??= [];
      for (const part of this.#language.partsAt(word, start)) parts.push(part);
    }
    return parts;
  }
}
