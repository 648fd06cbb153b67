/** The HTML attributes of an element that holds text in a language. */
export interface LangAttributes {
  lang: string;
  dir: "ltr" | "rtl";
}

export type LangAttributesPair = Record<"source" | "target", LangAttributes>;

const RIGHT_TO_LEFT = ["Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"];

/** `dir="auto"` is not used, since it turns an Arabic sentence around if that opens with a name in Latin letters. */
function attributesOf(lang: string): LangAttributes {
  return { lang, dir: RIGHT_TO_LEFT.includes(new Intl.Locale(lang).maximize().script ?? "") ? "rtl" : "ltr" };
}

/** `langs` is a pair as the API writes it, such as en-fr or en-US-pt-BR, where only a language is short and in lower case. */
export function langAttributesOf({ langs }: { langs: string }): LangAttributesPair {
  const [source, target] = langs.split(/-(?=[a-z]{2,3}\b)/).map(attributesOf);
  return { source, target };
}
