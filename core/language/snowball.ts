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

/** Gives the Snowball stemmer of a language, if there is one. */
export function snowballOf(code: string): ((word: string) => string) | undefined {
  const algorithm = ALGORITHMS.get(code);
  if (algorithm === undefined) return undefined;
  const stem = createStemmer(algorithm);
  return (word) => stem(word) || word;
}
