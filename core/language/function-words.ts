import * as stopword from "stopword";

/** Where the package files a language under a neighbour's name. */
const ALIASES = new Map(Object.entries({ nn: "nb", no: "nb", tl: "fil" }));

/** A language's function words. There are none for a language that the package lacks. */
export function functionWordsOf(language: string): string[] {
  const wanted = ALIASES.get(language) ?? language;
  for (const [code, words] of Object.entries(stopword)) {
    // The package uses three-letter codes, which Intl shortens: fra becomes fr.
    if (Array.isArray(words) && /^[a-z]{3}$/.test(code) && new Intl.Locale(code).language === wanted) return words;
  }
  return [];
}
