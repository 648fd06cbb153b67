import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { locatorCases, scoreLocator } from "../../../bench/locator-cases.ts";
import { gapsAroundMasks, indexStems } from "../../../core/terms/gaps.ts";
import { describeRealData } from "../../real-data.ts";
import { due, measureAll, outcomesOf, score, testSetOf } from "../scoring/fixtures.ts";
import { wmt25 } from "../scoring/real-sets.ts";

const valve = { reference: "Fermez doucement la vanne avant chaque départ.", terms: [due("valve", "vanne")] };
const summary = (row) => outcomesOf(row).map(({ kind, text }) => (kind === "wrong" ? text : kind));

test.each([
  ["what stands between the anchors", "Fermez doucement la soupape avant chaque départ.", "soupape"],
  ["without function words or punctuation", "Fermez doucement le « Robinet », avant chaque départ.", "Robinet"],
  ["between anchors that are inflected", "Fermer doucement la soupape avant chaque départs", "soupape"],
  ["up to the segment's edge", "Soupape avant chaque départ.", "Soupape"],
  [
    "three words longer than the term",
    "Fermez la grosse soupape rouge neuve avant chaque départ.",
    "grosse soupape rouge neuve",
  ],
  ["unknown at four words longer", "Fermez la grosse soupape rouge neuve cassée avant chaque départ.", "unknown"],
  ["omitted where the gap is empty", "Fermez doucement avant chaque départ.", "omitted"],
  ["omitted where the gap has only function words", "Fermez doucement le avant chaque départ.", "omitted"],
  ["unknown in an unrelated output", "banane.", "unknown"],
  ["unknown in an empty output", "", "unknown"],
  ["unknown where one endless word fills the gap", `Fermez la ${"x".repeat(5000)} avant chaque départ.`, "unknown"],
])("a miss is %s", (_, output, expected) => {
  expect(summary({ ...valve, output })).toEqual([expected]);
});

test("a fifth of the reference's other stems is just enough", () => {
  const terms = valve.terms;
  expect(summary({ terms, reference: "un deux trois quatre cinq vanne", output: "cinq soupape" })).toEqual(["soupape"]);
  expect(summary({ terms, reference: "zéro un deux trois quatre cinq vanne", output: "cinq soupape" })).toEqual([
    "unknown",
  ]);
});

test("a miss is unknown where the reference lacks the term, or has nothing else", () => {
  expect(summary({ ...valve, reference: "Fermez le clapet.", output: "Fermez le robinet." })).toEqual(["unknown"]);
  expect(summary({ ...valve, reference: "Vanne", output: "banane" })).toEqual(["unknown"]);
});

test("a later reference serves where the first lacks the term", () => {
  const references = ["Fermez le clapet.", "Fermez la vanne."];
  expect(summary({ terms: valve.terms, references, output: "Fermez la soupape." })).toEqual(["soupape"]);
});

test("wrong renderings with the same stems are the same rendering", () => {
  const [one, many] = ["la soupape", "les Soupapes"].map(
    (words) => outcomesOf({ ...valve, output: `Fermez doucement ${words} avant chaque départ.` })[0],
  );
  expect([one.found, many.found]).toEqual(["soupape", "Soupapes"]);
  expect(one.rendering).toBe(many.rendering);
});

test("of a term due twice, the wrong rendering is found even when it comes first", () => {
  const row = { reference: "La vanne rouge commande la vanne bleue.", terms: [...valve.terms, ...valve.terms] };
  expect(summary({ ...row, output: "La soupape rouge commande la vanne bleue." })).toEqual(["matched", "soupape"]);
});

test("every miss of a long document is located", () => {
  const sentences = (word) =>
    Array.from({ length: 400 }, (_, n) => `Le poste ${n} ferme la ${word} du bassin ${n}.`).join(" ");
  const row = { reference: sentences("vanne"), terms: Array(400).fill(valve.terms[0]), output: sentences("soupape") };
  expect(summary(row)).toEqual(Array(400).fill("soupape"));
});

function plainGaps(reference, output, [a, b, c, d] = [0, reference.length, 0, output.length]) {
  if (!reference.slice(a, b).includes(undefined)) return [];
  let best = { length: 0 };
  for (let i = a; i < b; i++) {
    for (let j = c; j < d; j++) {
      let length = 0;
      while (i + length < b && j + length < d && reference[i + length] === output[j + length]) length++;
      if (length > best.length) best = { i, j, length };
    }
  }
  const { i, j, length } = best;
  if (length === 0) return [{ reference: { from: a, to: b }, output: { from: c, to: d } }];
  return [
    [a, i, c, j],
    [i + length, b, j + length, d],
  ].flatMap((side) => plainGaps(reference, output, side));
}

test("the alignment equals one that compares every pair of places", async () => {
  const text = (...stems) => fc.array(fc.constantFrom(...stems), { maxLength: 30, size: "max" });
  const property = fc.property(text("a", "b", "c", "a", "b", undefined), text("a", "b", "c"), (reference, output) => {
    const gaps = gapsAroundMasks(reference, indexStems(output)).sort((x, y) => x.reference.from - y.reference.from);
    expect(gaps).toEqual(plainGaps(reference, output));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe("with the source", () => {
  const places = ["pont", "quai", "bassin", "canal", "moulin", "barrage", "puits", "fossé"];
  const rows = places.flatMap((place, index) => [
    {
      source: `Close the valve near post ${index}.`,
      reference: `Fermez la vanne près du ${place} ${index}.`,
      terms: valve.terms,
      output: `Au ${place} ${index}, la soupape est à fermer.`,
    },
    {
      source: `Close the door near post ${index}.`,
      reference: "-",
      output: `Au ${place} ${index}, la porte est à fermer.`,
    },
  ]);
  const located = (all) =>
    score(all)
      .measurement.outcomes.flat()
      .map(({ kind, text }) => text ?? kind);

  test("a rendering is named wherever it stands, by its going with the source term", () => {
    expect(located(rows)).toEqual(Array(8).fill("soupape"));
  });

  test("no other word is blamed for a term that is left out", () => {
    const omission = { ...rows[0], output: "Fermez près du pont 0." };
    expect(located([...rows, omission]).at(-1)).toBe("omitted");
  });

  test("in a small test set, the one place where the output differs is named whole", () => {
    expect(located([{ ...rows[0], output: "Fermez le robinet principal près du pont 0." }])).toEqual([
      "robinet principal",
    ]);
  });

  test("an unrelated output has no rendering", () => {
    expect(located([{ ...rows[0], output: "Il pleut des bananes depuis hier soir." }])).toEqual(["unknown"]);
  });

  test("an output gets the same verdicts alone as beside others", () => {
    const own = rows.map(({ output }) => output);
    const other = own.map((line, index) => (index % 4 === 0 ? line : line.replace("soupape", "porte")));
    const [alone, together] = [[own], [other, own]].map((outputs) =>
      measureAll(testSetOf(rows), outputs).measurements.at(-1),
    );
    expect(together).toEqual(alone);
  });
});

describeRealData("on WMT25's outputs without a hand-out", () => {
  test.each(["de", "es"])(
    "in %s, 90% of the renderings are named, and at most 15% of omissions get a blame",
    (target) => {
      const { testSet, submissions } = wmt25(target);
      // The benchmark takes them all. These are a quarter, and not the one that the weights were set on.
      const outputs = submissions.filter(({ name }) => name.includes(".noterm.")).filter((_, index) => index % 4 === 2);
      const { named, blamed } = scoreLocator(outputs.map(({ lines }) => locatorCases(testSet, lines)));
      expect(named).toBeGreaterThanOrEqual(90);
      expect(blamed).toBeLessThanOrEqual(15);
    },
  );
});
