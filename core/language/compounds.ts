/**
 * Decides whether a stretch of a word is a real part of a compound. It is one if the rest of the word is made of words
 * too. "Konto" and "Typ" are parts of "Kontotyp". "Teil" is no part of "Vorteil" or "Teilung", whose rests are affixes,
 * and "Art" is none of "Neustart", whose rest is nothing at all.
 */
import type { CompoundRules } from "./grammars/joining.ts";
import type { Lexicon } from "./grammars/paradigm.ts";

const SHORTEST_PART = 2;

export class Compounds {
  readonly #links: string[];
  readonly #dropped: string[];
  readonly #prefixes: Set<string>;
  readonly #prepositions: Set<string>;
  readonly #suffix: RegExp;
  readonly #joint: RegExp;
  readonly #safeLength: number;
  readonly #headsOnly: boolean;
  readonly #inflectsFirstParts: boolean;
  readonly #lexicon: Lexicon;

  constructor(rules: CompoundRules, lexicon: Lexicon) {
    const listed = (list: string): string[] => list.split(/\s+/).filter(Boolean);
    this.#links = ["", ...listed(rules.links)];
    this.#dropped = listed(rules.dropped);
    this.#prefixes = new Set(listed(rules.prefixes));
    this.#prepositions = new Set(listed(rules.prepositions));
    this.#suffix = new RegExp(`^(?:${rules.suffixes})`);
    this.#joint = new RegExp(rules.joint ?? "", "y");
    this.#safeLength = rules.safeLength ?? 4;
    this.#headsOnly = rules.headsOnly ?? false;
    this.#inflectsFirstParts = rules.inflectsFirstParts ?? false;
    this.#lexicon = lexicon;
  }

  /** Gives the keys of a first or middle part. morphology.ts explains the keys. */
  keysOfPart(part: string): string[] {
    return this.#wordsOfPart(part).concat(this.#inflectsFirstParts ? `${part} 0` : []);
  }

  /** Gives the words that a first or middle part may stand for. */
  #wordsOfPart(part: string): string[] {
    const words: string[] = [];
    for (const link of this.#links) {
      const length = part.length - link.length;
      if (length < SHORTEST_PART || !part.endsWith(link)) continue;
      const word = part.slice(0, length);
      words.push(word);
      if (length > SHORTEST_PART) for (const end of this.#dropped) words.push(word + end);
    }
    return words;
  }

  /** Whether a part can begin here, judged by what comes before it. */
  canBegin(word: string, start: number): boolean {
    if (start === 0) return true;
    const { knows } = this.#lexicon;
    const before = word.slice(0, start);
    if (
      start < SHORTEST_PART ||
      !this.#canJoinAt(word, start) ||
      this.#prefixes.has(before) ||
      this.#suffix.test(word.slice(start))
    )
      return false;
    if (this.#prepositions.has(before)) return !knows(word);
    if (this.#isFirstPart(before)) return start > SHORTEST_PART || word.length - start > this.#safeLength;
    // "Kostenvorteil" ends in "Vorteil", and so not in "Teil".
    for (const prefix of this.#prefixes) {
      if (prefix.length > 2 && before.endsWith(prefix) && this.#isFirstPart(before.slice(0, -prefix.length)))
        return false;
    }
    for (let from = SHORTEST_PART; from + this.#safeLength <= start; from++) {
      if (this.#isFirstPart(before.slice(from))) return true;
    }
    // Names and loanwords are in no dictionary. They count, unless a known word runs across this place.
    for (let from = 0; from < start; from++) if (knows(word.slice(from))) return false;
    return start >= this.#safeLength - Number(word.length - start >= this.#safeLength);
  }

  /** Whether a part can end here before the end of the word, judged by what follows it. */
  canEnd(word: string, start: number, end: number): boolean {
    const { knows } = this.#lexicon;
    const [part, rest] = [word.slice(start, end), word.slice(end)];
    // Two letters are an ending, unless they are a word such as "Öl".
    const isTooShort = rest.length <= SHORTEST_PART && !(/^[äöøå].$/.test(rest) && knows(rest));
    if (this.#headsOnly || isTooShort || !this.#canJoinAt(word, end) || this.#suffix.test(rest)) return false;
    if (this.#prefixes.has(part) || this.#prepositions.has(part)) return false;
    // A suffix that begins with a vowel often looks like a short word.
    if (/^[aeiou].{0,4}$/.test(rest) && knows(word)) return false;
    // Two short words often spell a third by chance.
    if (knows(rest)) return rest.length + part.length >= 2 * this.#safeLength - 1 || !knows(word);
    for (let to = this.#safeLength; to + SHORTEST_PART < rest.length; to++) {
      if (this.#isFirstPart(rest.slice(0, to)) && !this.#suffix.test(rest.slice(to))) return true;
    }
    for (let from = end - 1; from >= start + SHORTEST_PART; from--) if (knows(word.slice(from))) return false;
    return !knows(word) && rest.length >= this.#safeLength && part.length >= this.#safeLength;
  }

  #canJoinAt(word: string, at: number): boolean {
    this.#joint.lastIndex = at;
    return this.#joint.test(word);
  }

  #isFirstPart(part: string): boolean {
    if (this.#prefixes.has(part) || this.#prepositions.has(part)) return false;
    return this.#wordsOfPart(part).some(this.#lexicon.isEntry);
  }
}
