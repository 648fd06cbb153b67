import * as stopword from "stopword";
import { Recent } from "../base/recent.ts";
import type { Langs } from "../base/test-set.ts";
import { foldWord, normalize, spellingsOf } from "./folding.ts";
import { Morphology, type ReadData } from "./morphology.ts";

/** A word or a symbol, wherever it stands. */
interface Word {
  /** The word with its capitals. */
  written: string;
  /** The word after folding. */
  text: string;
  /** These are `text` and any other way to fold the word. A Turkish "I" may stand for "ı" or for "i". */
  spellings: readonly string[];
  /** The one name that its forms are counted under. */
  stem: string;
  /** A key for everything that it may be a form of. morphology.ts explains the keys. */
  lemmas: readonly string[];
  /** How many characters it begins with that are capitals, or digits after a capital. */
  capitals: number;
  /** This is false for punctuation and symbols. */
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
const CAPITALS = /^(?:\p{N}*\p{Lu}[\p{Lu}\p{N}]*)?/u;
/** In any language, an acronym may take a short ending ("LEDs", "NATOga"), and a word the number of a footnote. */
const WITH_ADDITION = /^\p{Lu}[\p{Lu}\p{N}]+(?=\p{Ll}{1,2}$)|^\p{L}{5,}(?=\d{1,2}$)/u;
const SENTENCE_END = /^[.!?;:]$/;
/** A verb stands at most this many tokens before its particle. */
const LONGEST_CLAUSE = 40;
const IS_WORD = /^[\p{L}\p{M}\p{N}]/u;

/** A longer token is not analysed. It is no word, and would grow the stemmer's memory, which never shrinks. */
export const LONGEST_WORD = 200;
const MOST_REMEMBERED = 2000;
const MOST_WORDS_KEPT = 10_000;

/**
 * One language with its data. Whatever reads text for terms is given one, and all the work of a job should share it,
 * because it remembers the words that it has analysed. It reads its data files when it first needs them.
 */
export class Language {
  readonly code: string;
  readonly read: ReadData;
  readonly #words = new Recent<Word>(MOST_WORDS_KEPT);
  readonly #termKeys = new Recent<string[]>(MOST_REMEMBERED);
  readonly #partKeys = new Recent<string[]>(MOST_REMEMBERED);
  #morphology?: Morphology;
  #functionWords?: ReadonlySet<string>;

  constructor(code: string, read: ReadData) {
    this.code = code;
    this.read = read;
  }

  get morphology(): Morphology {
    this.#morphology ??= new Morphology(this.code, this.read);
    return this.#morphology;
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
    for (const piece of normalized.match(TOKEN) ?? []) {
      const { written, text, spellings, stem, lemmas, capitals, isWord } = this.#wordOf(piece);
      const index = normalized.indexOf(written, end);
      end = index + written.length;
      tokens.push({
        written,
        text,
        spellings,
        stem,
        lemmas,
        capitals,
        isWord,
        start: origins ? origins.starts[index] : index,
        end: origins ? origins.ends[end - 1] : end,
      });
    }
    return this.#withParticles(tokens);
  }

  /** Gives the keys of a term's token. `isAlone` says that the term has no other. */
  keysOfTerm({ spellings, isWord, text }: Token, isAlone: boolean): readonly string[] {
    if (!isWord || text.length > LONGEST_WORD) return spellings;
    return this.#termKeys.get(`${isAlone} ${spellings}`, () =>
      spellings.flatMap((spelling) => this.morphology.keysOfTerm(spelling, isAlone)),
    );
  }

  /** Gives the keys of a compound's last part, which takes the endings. It has no capital even where it is a noun. */
  keysOfLastPart(part: string): readonly string[] {
    return this.#partKeys.get(part, (copy) => this.morphology.keysOfWord(copy, false));
  }

  #wordOf(written: string): Word {
    return written.length > LONGEST_WORD ? this.#learn(written) : this.#words.get(written, this.#learn);
  }

  readonly #learn = (written: string): Word => {
    const spellings = spellingsOf(written, this.code);
    const [text] = spellings;
    const capitals = CAPITALS.exec(written)?.[0].length ?? 0;
    const word = { written, text, spellings, stem: text, lemmas: spellings, capitals, isWord: IS_WORD.test(written) };
    if (text.length > LONGEST_WORD) return word;
    if (word.isWord) {
      const { morphology } = this;
      const bare = WITH_ADDITION.exec(written)?.[0];
      const keys: string[] = [];
      for (const spelling of spellings) keys.push(...morphology.keysOfWord(spelling, capitals === 0));
      word.lemmas = keys.concat(bare ? this.#wordOf(bare).lemmas : []);
      word.stem = morphology.stemOf(text, keys);
    }
    return word;
  };

  /** Lets each word before a particle at the end of a clause be that particle's verb: "Wählen Sie eine Datei aus." */
  #withParticles(tokens: Token[]): Token[] {
    const { morphology } = this;
    if (!morphology.support.particles) return tokens;
    const { particles, followers, conjunctions, infinitiveMarker } = morphology.support.particles;
    for (let position = 0; position < tokens.length; position++) {
      const particle = tokens[position].text;
      const next = tokens.at(position + 1);
      const infinitive = next && next.text === infinitiveMarker ? tokens.at(position + 2) : undefined;
      if (infinitive)
        infinitive.lemmas = infinitive.lemmas.concat(morphology.keysWithParticle(infinitive.lemmas, particle));
      const endsClause = !next || (next.isWord ? followers.includes(next.text) : next.text !== "-");
      if (!endsClause || !particles.includes(particle)) continue;
      for (let at = position - 1; at >= Math.max(0, position - LONGEST_CLAUSE); at--) {
        const token = tokens[at];
        if (SENTENCE_END.test(token.text) && tokens[at + 1].start > token.end) break;
        token.lemmas = token.lemmas.concat(morphology.keysWithParticle(token.lemmas, particle));
        const beginsClause = token.capitals === 0 && conjunctions.includes(tokens[at - 1]?.text);
        if (beginsClause && morphology.knows(particle + token.text)) break;
      }
    }
    return tokens;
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
  const written = (normalize(text).text.match(TOKEN) ?? []).join(" ");
  return /[^\0-~]/.test(written)
    ? written.replace(/[^ ]+/g, (word) => spellingsOf(word, code)[0])
    : foldWord(written, code);
}

/** The package `stopword` files these languages under a neighbour's name. */
const ALIASES = new Map(Object.entries({ nn: "nb", no: "nb", tl: "fil" }));

/** Gives nothing for a language that the package lacks. */
export function functionWordsOf(language: string): string[] {
  const wanted = ALIASES.get(language) ?? language;
  // The package uses three-letter codes, which Intl shortens: fra becomes fr.
  const name = Object.keys(stopword).find(
    (code) => /^[a-z]{3}$/.test(code) && new Intl.Locale(code).language === wanted,
  );
  return name === undefined ? [] : Reflect.get(stopword, name);
}
