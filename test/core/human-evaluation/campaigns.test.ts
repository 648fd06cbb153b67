import * as fc from "fast-check";
import { expect, test } from "vitest";
import { canConceal } from "../../../core/human-evaluation/conceal.ts";
import { createItems, shuffled } from "../../../core/human-evaluation/items.ts";
import { passageCutter, passagesOf } from "../../../core/human-evaluation/passages.ts";
import { withDueTermsOnly } from "../../../core/human-evaluation/sampling.ts";

const SYSTEMS = ["a", "b", "c", "d"].map((submission) => ({ submission }));
const segmentOf = (texts) => ({ occurrences: [], outputs: texts.map((text) => ({ text })) });

test("each item has its number of raters, and their shares differ by one segment's items at most", async () => {
  const texts = fc.array(fc.constantFrom("w", "x", "y", "z"), { minLength: 4, maxLength: 4 });
  const size = fc.integer({ min: 1, max: 7 });
  const holds = (segments, one, other, seed) => {
    const [ratersPerItem, raters] = [Math.min(one, other), Math.max(one, other)];
    const items = createItems(segments.map(segmentOf), SYSTEMS, { protocol: "scores", seed, raters, ratersPerItem });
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
  const items = createItems([segment], SYSTEMS, { protocol: "scores", seed: "s", raters: 1, ratersPerItem: 1 });
  expect(items.map(({ outputs }) => outputs[0].submissions)).toEqual([["a", "b", "c"], ["d"]]);
});

test("every order is about as likely as any other", () => {
  const orders = Array.from({ length: 6000 }, (_, seed) => shuffled(["a", "b", "c"], String(seed)).join(""));
  const counts = Array.from(Map.groupBy(orders, (order) => order).values(), ({ length }) => length);
  expect(counts).toHaveLength(6);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
});

/** Marks each of the words where it first stands. */
const marked = (paragraphs, ...words) => {
  const text = paragraphs.join("\n\n");
  const spanOf = (word) => (text.includes(word) ? [text.indexOf(word), text.indexOf(word) + word.length] : null);
  return { text, marks: words.map((word) => ({ span: spanOf(word) })) };
};

const SOURCE = marked(["One pump.", "Two.", "Three.", "Four.", "Five valves."], "pump", "valve");
const THIRD = { from: 2, to: 3, occurrences: [] };
const LAST = { from: 4, to: 5, occurrences: [1] };

test("passages hold every paragraph once, and a heading goes with what follows it", () => {
  const long = "word ".repeat(50);
  const source = marked(["Title", `pump ${long}`, `valve ${long}`, "End"], "valve", "pump", "absent");
  expect(passagesOf({ source, references: [source] })).toEqual([
    { from: 0, to: 2, occurrences: [1] },
    { from: 2, to: 4, occurrences: [0] },
  ]);
});

test("a cut follows the terms where paragraphs were joined, and is wider where nothing shows its place", () => {
  const cut = passageCutter(
    SOURCE,
    marked(["Une pompe.", "Deux. Trois.", "Quatre.", "Cinq vannes."], "pompe", "vanne"),
  );
  expect(cut(LAST)).toEqual({ text: "Cinq vannes.", marks: [{ span: [5, 10] }], sure: true });
  expect(cut(THIRD)).toMatchObject({ text: expect.stringContaining("Trois."), sure: false });
});

test("a translation with no paragraphs is shown whole, and an empty one stays empty", () => {
  const text = "Une pompe. Deux. Trois. Quatre. Cinq vannes.";
  expect(passageCutter(SOURCE, marked([text], "pompe", "vanne"))(THIRD)).toMatchObject({ text, sure: false });
  expect(passageCutter(SOURCE, marked([], "pompe", "vanne"))(LAST).text).toBe("");
});

test("a term that was not found spoils only its own passage for comparisons", () => {
  const cut = passageCutter(
    SOURCE,
    marked(["Une pompe.", "Deux.", "Trois.", "Quatre.", "Cinq clapets."], "pompe", "vanne"),
  );
  expect(canConceal(cut({ from: 0, to: 1, occurrences: [0] }))).toBe(true);
  expect(canConceal(cut(LAST))).toBe(false);
});

test("raters are not asked about a term that only forbids, and the other terms keep their marks", () => {
  const [seal, valve] = [
    { source: "seal", targets: [] },
    { source: "valve", targets: ["vanne"] },
  ];
  const text = { text: "seal valve", marks: [{ span: [0, 4] }, { span: [5, 10] }] };
  const narrowed = { text: "seal valve", marks: [{ span: [5, 10] }] };
  const segment = { occurrences: [seal, valve], source: text, references: [text], outputs: [text] };
  expect(withDueTermsOnly({ ...segment, passage: { occurrences: [7, 8] } })).toEqual({
    occurrences: [valve],
    source: narrowed,
    references: [narrowed],
    outputs: [narrowed],
    passage: { occurrences: [8] },
  });
});
