import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dealItems } from "../../core/human-evaluation/campaigns/items.ts";
import { shuffled } from "../../core/human-evaluation/campaigns/lots.ts";

const SYSTEMS = ["a", "b", "c", "d"].map((submission) => ({ submission }));
const segmentOf = (texts) => ({ occurrences: [], outputs: texts.map((text) => ({ text })) });

test("each item has its number of raters, and their shares differ by one segment's items at most", async () => {
  const texts = fc.array(fc.constantFrom("w", "x", "y", "z"), { minLength: 4, maxLength: 4 });
  const size = fc.integer({ min: 1, max: 7 });
  const holds = (segments, one, other, seed) => {
    const [ratersPerItem, raters] = [Math.min(one, other), Math.max(one, other)];
    const items = dealItems(segments.map(segmentOf), SYSTEMS, { protocol: "scores", seed, raters, ratersPerItem });
    for (const item of items) expect(new Set(item.raters).size).toBe(ratersPerItem);
    const loads = Array.from(
      { length: raters },
      (_, rater) => items.filter((item) => item.raters.includes(rater)).length,
    );
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(
      Math.max(...segments.map((each) => new Set(each).size)),
    );
  };
  await fc.assert(fc.property(fc.array(texts, { minLength: 1, maxLength: 30 }), size, size, fc.string(), holds), {
    seed: 9,
  });
});

test("outputs that a browser shows alike are rated once", () => {
  const segment = segmentOf(["la bouée", " la  bouée", "la bouée".normalize("NFD"), "La bouée"]);
  const items = dealItems([segment], SYSTEMS, { protocol: "scores", seed: "s", raters: 1, ratersPerItem: 1 });
  expect(items.map(({ outputs }) => outputs[0].submissions)).toEqual([["a", "b", "c"], ["d"]]);
});

test("every order is about as likely as any other", () => {
  const orders = Array.from({ length: 6000 }, (_, seed) => shuffled(["a", "b", "c"], String(seed)).join(""));
  const counts = Array.from(Map.groupBy(orders, (order) => order).values(), ({ length }) => length);
  expect(counts).toHaveLength(6);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
});
