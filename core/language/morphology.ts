/** What Termboard knows of the forms of words in each language. */
import { createStemmer, Languages } from "#stemmer";

const ALGORITHMS = new Map(
  Object.entries({
    ar: Languages.Arabic,
    ca: Languages.Catalan,
    cs: Languages.Czech,
    da: Languages.Danish,
    de: Languages.German,
    el: Languages.Greek,
    en: Languages.English,
    eo: Languages.Esperanto,
    es: Languages.Spanish,
    et: Languages.Estonian,
    eu: Languages.Basque,
    fa: Languages.Persian,
    fi: Languages.Finnish,
    fr: Languages.French,
    ga: Languages.Irish,
    hi: Languages.Hindi,
    hu: Languages.Hungarian,
    hy: Languages.Armenian,
    id: Languages.Indonesian,
    it: Languages.Italian,
    lt: Languages.Lithuanian,
    nb: Languages.Norwegian,
    ne: Languages.Nepali,
    nl: Languages.Dutch,
    nn: Languages.Norwegian,
    no: Languages.Norwegian,
    pl: Languages.Polish,
    pt: Languages.Portuguese,
    ro: Languages.Romanian,
    ru: Languages.Russian,
    sr: Languages.Serbian,
    st: Languages.Sesotho,
    sv: Languages.Swedish,
    ta: Languages.Tamil,
    tr: Languages.Turkish,
    yi: Languages.Yiddish,
  }),
);

const COMPOUNDING = new Set(["da", "de", "et", "eu", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv", "tr"]);

/** Gives the bytes of a data file, by its path among the static assets. */
export type ReadData = (path: string) => Uint8Array;

/** A folded word, reduced to what it shares with its other forms. */
export interface Analysis {
  /** The one name that the word is counted under. */
  stem: string;
  /** Each entry that the word may be a form of. Two words match when they share one. */
  lemmas: readonly string[];
}

export interface Morphology {
  /** Signatures show this. It is `none` where a word matches only itself. */
  method: string;
  /** Raise it with any change that can alter an outcome in this language. No other language is then re-scored. */
  version: number;
  /** Whether the language writes its compounds as one word. */
  hasCompounds: boolean;
  /** The data files that `open` reads. */
  files: readonly string[];
  open(read: ReadData): (word: string) => Analysis;
}

export function morphologyOf(code: string): Morphology {
  const algorithm = ALGORITHMS.get(code);
  return {
    method: algorithm === undefined ? "none" : "snowball",
    version: 1,
    hasCompounds: COMPOUNDING.has(code),
    files: [],
    open() {
      const snowball = algorithm === undefined ? undefined : createStemmer(algorithm);
      return (word) => {
        const stem = snowball?.(word) || word;
        return { stem, lemmas: [stem] };
      };
    },
  };
}
