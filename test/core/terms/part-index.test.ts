import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PartIndex, SHORTEST_PART } from "../../../core/terms/part-index.ts";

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
