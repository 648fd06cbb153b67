/**
 * Writes a phrase with each word as its lemma, as a glossary would list it. The matcher keeps every lemma that a word may
 * have, and this picks one: an entry of the language's dictionary, or else the shortest word of the corpus that the
 * matcher takes it for a form of.
 */
import { Recent } from "../base/recent.ts";
import { foldWord } from "../language/folding.ts";
import { type Language, LONGEST_WORD, type Token } from "../language/language.ts";

const MOST_REMEMBERED = 100_000;

interface Seen {
  token: Token;
  count: number;
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export class Lemmas {
  readonly #language: Language;
  /** This has the commonest spelling of each word of the corpus, by the folded word. */
  readonly #words = new Map<string, Seen>();
  /** This has the corpus's words under each key that they would have as a term. */
  readonly #byKey = new Map<string, Token[]>();
  readonly #found = new Recent<string>(MOST_REMEMBERED);

  constructor(language: Language, corpus: Iterable<string>) {
    this.#language = language;
    const spellings = new Map<string, Seen>();
    for (const text of corpus) {
      for (const token of language.tokenize(text)) {
        if (!this.#inflects(token)) continue;
        const seen = spellings.get(token.written) ?? { token, count: 0 };
        spellings.set(token.written, seen);
        if (++seen.count > (this.#words.get(token.text)?.count ?? 0)) this.#words.set(token.text, seen);
      }
    }
    for (const { token } of this.#words.values()) {
      for (const key of language.keysOfTerm(token, true)) {
        this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), token]);
      }
    }
  }

  /** Function words, acronyms and whatever stands between the words stay as they are. */
  of(phrase: string): string {
    let lemmas = "";
    let done = 0;
    for (const token of this.#language.tokenize(phrase)) {
      if (!this.#inflects(token)) continue;
      lemmas += phrase.slice(done, token.start) + this.#found.get(token.written, () => this.#ofWord(token));
      done = token.end;
    }
    return lemmas + phrase.slice(done);
  }

  #inflects({ isWord, capitals, text }: Token): boolean {
    const isPlain = isWord && capitals < 2 && text.length > 2 && text.length <= LONGEST_WORD;
    return isPlain && !this.#language.functionWords.has(text);
  }

  #ofWord(token: Token): string {
    const lemma = this.#inDictionary(token) ?? this.#inCorpus(token);
    const usual = this.#words.get(lemma)?.token;
    // A capital may only mark the start of a sentence, but a word in lower case never gains one.
    return usual && usual.capitals <= token.capitals ? usual.written : this.#spelt(lemma, token.written);
  }

  /** Of several entries, the likeliest is one that the corpus has, and then the nearest: "mesures" is mostly the noun. */
  #inDictionary({ text, lemmas, capitals }: Token): string | undefined {
    const { morphology } = this.#language;
    // The lemma of a German noun is never longer than its forms: "Bremse" is no form of "bremsen".
    const longest = morphology.support.capitalisesNouns && capitals > 0 ? text.length : Infinity;
    const distance = (entry: string): number => entry.length - 2 * sharedStart(entry, text);
    const entries = morphology.entriesOf(text).filter((entry) => lemmas.includes(entry) && entry.length <= longest);
    const seen = entries.filter((entry) => this.#words.has(entry));
    return (seen.length > 0 ? seen : entries).sort((a, b) => distance(a) - distance(b)).at(0);
  }

  #inCorpus(token: Token): string {
    const keys = this.#language.keysOfTerm(token, true);
    const { capitalisesNouns } = this.#language.morphology.support;
    const bases = token.lemmas
      .flatMap((key) => this.#byKey.get(key) ?? [])
      .filter(({ capitals }) => !capitalisesNouns || capitals === token.capitals)
      .filter(({ text, lemmas }) => text.length < token.text.length || !lemmas.some((key) => keys.includes(key)));
    return bases.sort((a, b) => a.text.length - b.text.length).at(0)?.text ?? token.text;
  }

  /** A lemma is folded, so it takes back the word's own letters as far as the two agree: "Œufs" gives "Œuf". */
  #spelt(lemma: string, written: string): string {
    for (let end = written.length; end > 0; end--) {
      const folded = foldWord(written.slice(0, end), this.#language.code);
      if (lemma.startsWith(folded)) return written.slice(0, end) + lemma.slice(folded.length);
    }
    return /^\p{Lu}/u.test(written) ? lemma.replace(/^./u, (first) => first.toUpperCase()) : lemma;
  }
}
