import { expect, test } from "vitest";
import { formatLangs, languageName, parseLangs, sameLanguage } from "../../../core/language/codes.ts";
import { problemsOf } from "../formats/examples.ts";

test.each([
  ["en-fr", "en-fr"],
  [" EN-fr ", "en-fr"],
  ["EN - FR", "en-fr"],
  ["en_fr", "en-fr"],
  ["en-fr-FR", "en-fr-FR"],
  ["en-fr-fr", "en-fr-FR"],
  ["en_XX-fr_XX", "en-fr"],
  ["en-US-pt_BR", "en-US-pt-BR"],
  ["en-pt-BR", "en-pt-BR"],
  ["pt-br-en", "pt-BR-en"],
  ["fr-CA-de", "fr-CA-de"],
  ["en-es-419", "en-es-419"],
  ["zh-Hant-TW-en", "zh-Hant-TW-en"],
  ["en-de-DE-1996", "en-de-DE-1996"],
  ["eng_Latn-deu_Latn", "en-de"],
  ["eng_Latn-zho_Hans", "en-zh-Hans"],
  ["en-bho", "en-bho"],
  ["en-tl", "en-tl"],
  ["en-bo", "en-bo"],
])("%j is the pair %s", (text, pair) => {
  expect(formatLangs(parseLangs(text))).toBe(pair);
  expect(parseLangs(pair)).toEqual(parseLangs(text));
});

test.each(["", "en", "enfr", "en-", "en-US", "en-jp", "English-French", "en-fr-de-es-it", "-".repeat(100_000)])(
  "text %# is refused as no language pair",
  (text) => {
    expect(problemsOf(() => parseLangs(text))).toMatchObject([{ code: "invalid_langs" }]);
  },
);

test("the languages stay primary codes, with the whole tags beside them", () => {
  expect(parseLangs("en-pt-BR")).toStrictEqual({ source: "en", target: "pt", targetTag: "pt-BR" });
});

test("a pair with two readings is refused with both", () => {
  expect(problemsOf(() => parseLangs("en-pt-br"))[0].message).toContain("en-pt-BR or en-PT-br");
});

test("a language is named in English, and an unknown code stays as it is", () => {
  expect(["de", "fr_XX", "qqq", "not a code"].map(languageName)).toEqual(["German", "French", "qqq", "not a code"]);
});

test("codes are one language whatever their case, region or length", () => {
  for (const code of [" FR ", "fr-FR", "fr_XX", "fra", "fr-FR-1990"]) expect(sameLanguage(code, "fr")).toBe(true);
  for (const code of ["en", "", "fr_source_text", "fr_status", "__proto__"])
    expect(sameLanguage(code, "fr")).toBe(false);
});
