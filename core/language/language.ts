import * as stopword from "stopword";
import type { Langs } from "../base/test-set.ts";
import { lowerCase, normalize } from "./folding.ts";
import { type Analysis, type Morphology, morphologyOf, type ReadData } from "./morphology.ts";

/** A word or a symbol, wherever it stands. */
interface Word extends Analysis {
  /** The word after folding. */
  text: string;
  /** False for punctuation and symbols. */
  isWord: boolean;
}

/** A word at its place in the original text, in UTF-16 offsets. */
export interface Token extends Word {
  start: number;
  end: number;
}

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
// Unicode gives the Japanese length mark and closing mark to no script.
export const UNSPACED = `[${UNSPACED_SCRIPTS.map((script) => `\\p{Script=${script}}`).join("")}ー〆]`;
const WORD = `[[\\p{L}\\p{M}\\p{N}]--${UNSPACED}]+|[[\\p{L}\\p{M}\\p{N}]&&${UNSPACED}]\\p{M}*`;
const TOKEN = new RegExp(`${WORD}|[^\\s\\p{Cc}]`, "gv");
const IS_WORD = /^[\p{L}\p{M}\p{N}]/u;

/** A longer token is not analysed. It is no word, and would grow the stemmer's memory, which never shrinks. */
const LONGEST_WORD = 200;
const MOST_WORDS_KEPT = 16_000;
/** V8 keeps a substring of this length or more as a view, which holds the whole line in memory. */
const SHORTEST_VIEW = 13;

/**
 * One language with its data. Whatever reads text for terms is given one, and all the work of a job should share it,
 * because it remembers the words that it has analysed. It reads its data files when it first needs them.
 */
export class Language {
  readonly code: string;
  readonly read: ReadData;
  readonly morphology: Morphology;
  readonly #words = new Map<string, Word>();
  #analyse?: (word: string) => Analysis;
  #functionWords?: ReadonlySet<string>;

  constructor(code: string, read: ReadData, morphology = morphologyOf(code)) {
    this.code = code;
    this.read = read;
    this.morphology = morphology;
  }

  /** The folded articles, prepositions and the like. The set is empty where the language has no list. */
  get functionWords(): ReadonlySet<string> {
    this.#functionWords ??= new Set(functionWordsOf(this.code).map((word) => foldedKey(word, this.code)));
    return this.#functionWords;
  }

  /** Cuts a text into the tokens that terms are matched on. */
  tokenize(original: string): Token[] {
    const { text: normalized, origins } = normalize(original);
    const tokens: Token[] = [];
    let end = 0;
    // Finding each token again costs less than `matchAll` does, with its object for each match.
    for (const written of normalized.match(TOKEN) ?? []) {
      const { text, stem, lemmas, isWord } = this.#words.get(written) ?? this.#learn(written);
      const index = normalized.indexOf(written, end);
      end = index + written.length;
      tokens.push({
        text,
        stem,
        lemmas,
        isWord,
        start: origins ? origins.starts[index] : index,
        end: origins ? origins.ends[end - 1] : end,
      });
    }
    return tokens;
  }

  #learn(cutOut: string): Word {
    const written = cutOut.length < SHORTEST_VIEW ? cutOut : structuredClone(cutOut);
    const text = lowerCase(written, this.code);
    const isWord = IS_WORD.test(written);
    if (text.length > LONGEST_WORD) return { text, stem: text, lemmas: [text], isWord };
    this.#analyse ??= this.morphology.open(this.read);
    const { stem, lemmas } = isWord ? this.#analyse(text) : { stem: text, lemmas: [text] };
    const word = { text, stem, lemmas, isWord };
    if (this.#words.size === MOST_WORDS_KEPT) this.#words.clear();
    this.#words.set(written, word);
    return word;
  }
}

export interface Languages {
  source: Language;
  target: Language;
}

export function languagesOf({ source, target }: Langs, read: ReadData): Languages {
  return { source: new Language(source, read), target: new Language(target, read) };
}

/** Equal for two texts exactly when their folded tokens are. It names a term or one of its forms, and needs no data. */
export function foldedKey(text: string, code: string): string {
  return lowerCase((normalize(text).text.match(TOKEN) ?? []).join(" "), code);
}

/** The package `stopword` files these languages under a neighbour's name. */
const ALIASES = new Map(Object.entries({ nn: "nb", no: "nb", tl: "fil" }));

/** Gives nothing for a language that the package lacks. */
export function functionWordsOf(language: string): string[] {
  const wanted = ALIASES.get(language) ?? language;
  for (const [code, words] of Object.entries(stopword)) {
    // The package uses three-letter codes, which Intl shortens: fra becomes fr.
    if (Array.isArray(words) && /^[a-z]{3}$/.test(code) && new Intl.Locale(code).language === wanted) return words;
  }
  return [];
}
