/**
 * Decides whether a word of a text is a form of a term's word. Each side is given keys, and they match when they share
 * one. A text's word gets a key for everything that it may be a form of, and a term's word one for everything that it is.
 *
 * | Key        | Meaning                                                                                   |
 * | ---------- | ----------------------------------------------------------------------------------------- |
 * | `pompa`    | The word itself, or an entry of the dictionary                                            |
 * | `pumpu 2`  | A stem, and the number of a paradigm of the grammar                                       |
 * | `pompa ?`  | What the dictionary's rules would make of a word that it does not explain                  |
 * | `pomp ~`   | Snowball's stem, where a language has nothing better                                      |
 * | `wähl 4 aus` | A verb's stem and paradigm, and the particle that stands apart from it                  |
 */
import { once } from "../base/once.ts";
import { Recent } from "../base/recent.ts";
import { Compounds } from "./compounds.ts";
import { splitParticle } from "./grammars/germanic.ts";
import { changed, type Lexicon, type Paradigm } from "./grammars/paradigm.ts";
import { assetOf, Hunspell } from "./hunspell.ts";
import { snowballOf } from "./snowball.ts";
import { SUPPORT, type Support } from "./support.ts";

/** Gives the bytes of a data file, by its path among the static assets. */
export type ReadData = (path: string) => Uint8Array;

export const METHODS = ["dictionary", "rules", "snowball", "none"] as const;

/** What can be said of a language without loading it. */
export interface Coverage {
  /** With `none`, a word matches only itself. */
  method: (typeof METHODS)[number];
  version: number;
  /** The data files that it reads. */
  files: string[];
}

export function coverageOf(code: string): Coverage {
  const support = SUPPORT.get(code);
  if (!support) return { method: "none", version: 1, files: [] };
  const { dictionary, lexicon = dictionary, grammar, version = 2 } = support;
  return {
    method: dictionary ? "dictionary" : grammar ? "rules" : "snowball",
    version,
    files: lexicon ? [assetOf(lexicon)] : [],
  };
}

const openDictionary = once((file: Uint8Array): Hunspell => new Hunspell(file));

interface CompiledParadigm {
  endings: RegExp;
  prefixes?: RegExp;
}

const compile = once(
  ({ endings, prefixes }: Paradigm): CompiledParadigm => ({
    endings: new RegExp(`(?:${endings})$`, "y"),
    prefixes: prefixes === undefined ? undefined : new RegExp(`(?<=^(?:${prefixes}))`, "y"),
  }),
);

const asGuess = (entry: string): string => `${entry} ?`;

const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 10;
const SHORTEST_HEAD = 4;
const LONGEST_PREFIX = 5;
const LONGEST_ENDING = 20;

function matchesAt(pattern: RegExp, word: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(word);
}

/** The word forms of one language. All words that it takes are folded. */
export class Morphology implements Lexicon {
  readonly support: Support;
  readonly compounds?: Compounds;
  readonly #snowball?: (word: string) => string;
  readonly #dictionary?: Hunspell;
  readonly #lexicon?: Hunspell;
  /** Splitting compounds asks about the same short pieces again and again. */
  readonly #known = new Recent<boolean>(MOST_REMEMBERED);
  /** The keys of the paradigm of verbs end in this. */
  readonly #verbMark: string;

  constructor(code: string, read: ReadData) {
    this.support = SUPPORT.get(code) ?? {};
    const { dictionary, lexicon = dictionary, compounds } = this.support;
    this.#snowball = snowballOf(code);
    this.#verbMark = ` ${this.support.grammar?.findIndex(({ isVerb }) => isVerb)}`;
    this.#lexicon = lexicon === undefined ? undefined : openDictionary(read(assetOf(lexicon)));
    this.#dictionary = dictionary === undefined ? undefined : this.#lexicon;
    this.compounds = compounds && new Compounds(compounds, this);
  }

  readonly isEntry = (word: string): boolean => this.#lexicon?.flagsOf(word) !== undefined;

  /** Whether the dictionary has the word, in any form. */
  readonly knows = (word: string): boolean =>
    word.length <= LONGEST_REMEMBERED ? this.#known.get(word, this.#lookUp) : this.#lookUp(word);

  readonly #lookUp = (word: string): boolean => this.isEntry(word) || Boolean(this.#lexicon?.lemmasOf(word).length);

  /** Gives the one name that a word's forms are counted under. It is rougher than the keys, and decides no match. */
  stemOf(word: string, keys: readonly string[]): string {
    if (this.#snowball) return this.#snowball(word);
    const bodies = keys.map((key) => key.split(" ")[0]).filter(({ length }) => length > 1);
    return this.#dictionary
      ? (keys.find((key) => key !== word && !key.includes(" ")) ?? word)
      : bodies.reduce((a, b) => (b.length < a.length ? b : a), word);
  }

  /** Gives the keys of a text's word. */
  keysOfWord(word: string, isLowerCase: boolean): string[] {
    const { transliterate, plainForms, isStemmed, infinitive, capitalisesNouns } = this.support;
    const spelt = transliterate?.(word) ?? word;
    const forms = [spelt, ...(plainForms?.(spelt) ?? [])];
    const keys = [word];
    for (const form of forms) keys.push(...this.#stemsIn(form));
    if (isStemmed || infinitive) keys.push(...this.#snowballKey(word));
    const dictionary = this.#dictionary;
    if (!dictionary) return keys;
    if (capitalisesNouns) return this.#keysByCase(word, isLowerCase, keys, dictionary);
    for (const form of forms) {
      const lemmas = dictionary.lemmasOf(form);
      keys.push(form, ...lemmas);
      // Dictionaries list many regular forms as entries of their own, so an entry may be a form too.
      const isExplained = !this.isEntry(form) && lemmas.some((lemma) => !lemma.includes("/"));
      if (!isExplained || this.support.lacksEndings) keys.push(...dictionary.guessLemmas(form).map(asGuess));
    }
    return [...new Set(keys)];
  }

  /**
   * German tells more by its spelling. A word in lower case that can be a verb is no noun: "teilen" is no form of "Teil".
   * A compound is inflected as its last part is, so "Laserdrucker" is no form of "Laserdruck".
   */
  #keysByCase(word: string, isLowerCase: boolean, byGrammar: string[], dictionary: Hunspell): string[] {
    const mayBeVerb = isLowerCase && dictionary.lemmasOf(word.replace(/e?n$/, "t")).includes(word);
    if (mayBeVerb) return [word, ...byGrammar.filter((key) => key.endsWith(this.#verbMark))];
    const [before, head] = this.#splitAtHead(word);
    const guesses =
      isLowerCase || !this.knows(head) || dictionary.flagsOf(head) === "" ? dictionary.guessLemmas(head) : [];
    return [...byGrammar, ...[...dictionary.lemmasOf(head), ...guesses.map(asGuess)].map((key) => before + key)];
  }

  /** Splits a German word before its longest end that the dictionary knows. A word with none stays whole. */
  #splitAtHead(word: string): [before: string, head: string] {
    for (let start = 0; this.support.capitalisesNouns && start + SHORTEST_HEAD <= word.length; start++) {
      if (this.knows(word.slice(start))) return [word.slice(0, start), word.slice(start)];
    }
    return ["", word];
  }

  /**
   * Gives the keys of a term's word. A word that is all of its term, and an entry, stands for that entry alone. In a
   * phrase it may be inflected, as an adjective is that agrees with its noun.
   */
  keysOfTerm(word: string, isAlone: boolean): string[] {
    const {
      grammar = [],
      particles,
      isStemmed,
      infinitive,
      transliterate,
      declinedByGrammar,
      relatedEntries = [],
    } = this.support;
    const plain = transliterate?.(word) ?? word;
    const keys = [word];
    for (const [index, { stems, isVerb, needsPhrase }] of grammar.entries()) {
      if (needsPhrase && isAlone) continue;
      keys.push(...stems(plain, this).map((stem) => `${stem} ${index}`));
      if (!isVerb || !particles) continue;
      for (const [particle, base] of splitParticle(word, particles).slice(1)) {
        keys.push(...stems(base, this).map((stem) => `${stem} ${index} ${particle}`));
      }
    }
    if (isStemmed || infinitive?.test(word)) keys.push(...this.#snowballKey(word));
    const dictionary = this.#dictionary;
    if (dictionary) {
      const [before, head] = this.#splitAtHead(plain);
      const isDeclined = isAlone && declinedByGrammar?.test(plain);
      const isHeadword = isDeclined || (isAlone && Boolean(dictionary.flagsOf(head)));
      const lemmas = dictionary
        .lemmasOf(head)
        .filter((lemma) => !isHeadword || lemma.includes("/"))
        .map((lemma) => before + lemma);
      const guesses = isAlone || this.knows(plain) ? [] : dictionary.guessLemmas(plain);
      const entries = [plain, ...lemmas, ...changed(plain, relatedEntries)];
      keys.push(...entries);
      if (!isDeclined || !this.knows(plain)) keys.push(...[...entries, ...guesses].map(asGuess));
      if (this.support.hasVerbalNouns?.test(plain)) keys.push(...dictionary.derivedFrom(plain));
    }
    return [...new Set(keys)];
  }

  /** Gives the dictionary's entries that a word is a form of. An entry that takes endings is a form of itself alone. */
  entriesOf(word: string): string[] {
    const [before, head] = this.#splitAtHead(word);
    // The German dictionary cannot tell, since it lists many plurals with flags of their own.
    if (this.#dictionary?.flagsOf(head)) return this.support.capitalisesNouns ? [] : [word];
    const entries = this.#dictionary?.lemmasOf(head) ?? [];
    return entries.flatMap((entry) => (entry.includes("/") ? [] : before + entry));
  }

  /** Gives the keys of a verb whose particle stands apart from it. */
  keysWithParticle(keys: readonly string[], particle: string): string[] {
    return keys.filter((key) => key.endsWith(this.#verbMark)).map((key) => `${key} ${particle}`);
  }

  /** Lists a term's word in the forms that the dictionary has, and the stems, with a hyphen, that take endings. */
  formsOf(word: string): string[] {
    const keys = this.keysOfTerm(word, true).map((key) => key.split(" "));
    const forms = keys.flatMap(([lemma, mark]) => (mark === undefined ? (this.#dictionary?.formsOf(lemma) ?? []) : []));
    // The stems of an acronym or a preposition are no help to a reader.
    const hasStems = word.length > 3 && (forms.length === 0 || this.support.particles !== undefined);
    const stems = keys.flatMap(([stem, mark, particle]) => (hasStems && mark && !particle ? `${stem}-` : []));
    return [...new Set([word, ...forms.sort((a, b) => a.length - b.length), ...stems])];
  }

  /** Gives a key for each way to read a word as a stem with the prefixes and the endings of a paradigm. */
  #stemsIn(word: string): string[] {
    const keys: string[] = [];
    for (const [index, paradigm] of this.support.grammar?.entries() ?? []) {
      const { endings, prefixes } = compile(paradigm);
      for (let end = word.length; end > 0 && end >= word.length - LONGEST_ENDING; end--) {
        if (!matchesAt(endings, word, end)) continue;
        for (let start = 0; start < end && start <= (prefixes ? LONGEST_PREFIX : 0); start++) {
          if (!prefixes || matchesAt(prefixes, word, start)) keys.push(`${word.slice(start, end)} ${index}`);
        }
      }
    }
    return keys;
  }

  #snowballKey(word: string): string[] {
    return this.#snowball ? [`${this.#snowball(word)} ~`] : [];
  }
}
