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

/** Anything longer is no word, and would grow the WASM memory, which never shrinks. */
const LONGEST_WORD = 200;
const CACHED_STEMS = 25_000;

export function hasStemmer(language: string): boolean {
  return ALGORITHMS.has(language);
}

/** Stems folded words. In a language that Snowball lacks, each word is its own stem. */
export function stemmerFor(language: string): (word: string) => string {
  const algorithm = ALGORITHMS.get(language);
  if (algorithm === undefined) return (word) => word;
  const snowball = createStemmer(algorithm);
  const stems = new Map<string, string>();
  return (word) => {
    if (word.length > LONGEST_WORD) return word;
    let stem = stems.get(word);
    if (stem === undefined) {
      if (stems.size === CACHED_STEMS) stems.clear();
      stem = snowball(word) || word;
      stems.set(word, stem);
    }
    return stem;
  };
}
