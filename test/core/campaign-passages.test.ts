import { expect, test } from "vitest";
import { canConceal } from "../../core/human-evaluation/campaigns/conceal.ts";
import { cutterOf, passagesOf } from "../../core/human-evaluation/campaigns/passages.ts";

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
  const cut = cutterOf(SOURCE, marked(["Une pompe.", "Deux. Trois.", "Quatre.", "Cinq vannes."], "pompe", "vanne"));
  expect(cut(LAST)).toEqual({ text: "Cinq vannes.", marks: [{ span: [5, 10] }], sure: true });
  expect(cut(THIRD)).toMatchObject({ text: expect.stringContaining("Trois."), sure: false });
});

test("a translation with no paragraphs is shown whole, and an empty one stays empty", () => {
  const text = "Une pompe. Deux. Trois. Quatre. Cinq vannes.";
  expect(cutterOf(SOURCE, marked([text], "pompe", "vanne"))(THIRD)).toMatchObject({ text, sure: false });
  expect(cutterOf(SOURCE, marked([], "pompe", "vanne"))(LAST).text).toBe("");
});

test("a term that was not found spoils only its own passage for comparisons", () => {
  const cut = cutterOf(SOURCE, marked(["Une pompe.", "Deux.", "Trois.", "Quatre.", "Cinq clapets."], "pompe", "vanne"));
  expect(canConceal(cut({ from: 0, to: 1, occurrences: [0] }))).toBe(true);
  expect(canConceal(cut(LAST))).toBe(false);
});
