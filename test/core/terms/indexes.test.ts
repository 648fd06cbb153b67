import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PartIndex, SHORTEST_PART } from "../../../core/terms/part-index.ts";
import { PhraseFilter } from "../../../core/terms/phrase-filter.ts";
import { tokenizerOf } from "../languages.ts";

// The low seven bits of "á" are those of "a".
const text = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom("a", "á", "b"), minLength, maxLength, size: "max" });

test("the index finds the stems that trying each at each place finds", async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(text(SHORTEST_PART, 7), { maxLength: 40, size: "max" }), text(0, 30), (stems, word) => {
      const index = new PartIndex();
      for (const stem of stems) index.add(stem);
      const plain = [...word].flatMap((_, offset) =>
        stems.filter((stem) => word.startsWith(stem, offset)).map((stem) => `${offset} ${stem}`),
      );
      const found = index.findIn(word).map(({ offset, part }) => `${offset} ${part}`);
      expect(found.sort()).toEqual(plain.sort());
    }),
    { seed: 7, numRuns: 300 },
  );
});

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
