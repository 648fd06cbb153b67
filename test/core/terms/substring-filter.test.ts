import * as fc from "fast-check";
import { expect, test } from "vitest";
import { substringFilter } from "../../../core/terms/substring-filter.ts";

test("the filter keeps just the entries that a plain search finds, in the glossary's order", () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom("a", "A", "銀", " "), maxLength });
  const sources = fc.array(text(8).filter((source) => source.trim()));
  fc.assert(
    fc.property(sources, text(40), (terms, sentence) => {
      const glossary = terms.map((source) => ({ source, targets: [] }));
      const plain = glossary.filter(({ source }) => sentence.toLowerCase().includes(source.trim().toLowerCase()));
      expect(substringFilter(glossary)(sentence)).toEqual(plain);
    }),
  );
});
