import type { TestSetView } from "../../../../../worker/api-types.ts";

/** The attributes of an element that holds text in a language. */
export interface Language {
  lang: string;
  dir: "ltr" | "rtl";
}

export type Languages = Record<"source" | "target", Language>;

const RIGHT_TO_LEFT = ["Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"];

/** `dir="auto"` would turn an Arabic sentence around whenever it opens with a name in Latin letters. */
function language(lang: string): Language {
  return { lang, dir: RIGHT_TO_LEFT.includes(new Intl.Locale(lang).maximize().script ?? "") ? "rtl" : "ltr" };
}

export function languagesOf({ langs }: Pick<TestSetView, "langs">): Languages {
  const [source, target] = langs.split("-").map(language);
  return { source, target };
}
