import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PhraseFilter } from "../../../core/terms/phrase-filter.ts";
import { tokenizerOf } from "../languages.ts";

const tokenize = tokenizerOf("en");
const words = (minLength, maxLength) =>
  fc.array(fc.constantFrom("drum", "drums", "brake", "cover"), { minLength, maxLength, size: "max" });

test.each([
  ["exact", "text"],
  ["inflected", "stem"],
])("with %s matching, the filter names the phrases that trying each finds", async (matching, compared) => {
  const keyOf = (phrase) =>
    ` ${tokenize(phrase.join(" "))
      .map((token) => token[compared])
      .join(" ")} `;
  await fc.assert(
    fc.property(fc.array(words(2, 5), { maxLength: 30, size: "max" }), words(0, 20), (phrases, text) => {
      const filter = new PhraseFilter(phrases.length, matching);
      for (const phrase of phrases) filter.add(phrase, tokenize(phrase.join(" ")));
      const plain = phrases.filter((phrase) => keyOf(text).includes(keyOf(phrase)));
      expect([...filter.candidatesIn(tokenize(text.join(" ")))].sort()).toEqual(plain.sort());
    }),
    { seed: 7, numRuns: 200 },
  );
});
