import * as fc from "fast-check";
import { expect, test } from "vitest";
import { FormIndex } from "../../../core/terms/form-index.ts";
import { Matcher } from "../../../core/terms/matcher.ts";
import { TermFilter } from "../../../core/terms/term-filter.ts";
import { languageOf } from "../languages.ts";

test.each([
  ["en", "exact", "drum drums brake cover"],
  ["en", "inflected", "drum drums leaf leaves leave left"],
  ["de", "inflected", "Typ Typen Konto Konten Kontotyp Typenschild"],
])("in %s with %s matching, the filter names the terms that a full index finds", async (code, matching, words) => {
  const matcher = new Matcher(languageOf(code), matching);
  const text = (minLength, maxLength) =>
    fc.array(fc.constantFrom(...words.split(" ")), { minLength, maxLength, size: "max" }).map((list) => list.join(" "));
  const property = fc.property(
    fc.array(text(1, 5), { maxLength: 30, size: "max" }),
    text(0, 20),
    (sources, sentence) => {
      const terms = sources.map((source) => matcher.form(source));
      const tokens = matcher.tokenize(sentence);
      const found = new FormIndex(terms, matcher.language, matching).find(tokens).map(({ form }) => form);
      expect(new TermFilter(terms, matcher).candidatesIn(tokens)).toEqual(new Set(found));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
