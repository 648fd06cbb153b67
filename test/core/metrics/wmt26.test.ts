import { describe, expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { worthTelling } from "../../../core/metrics/absence.ts";
import { createScorer } from "../../../library/index.ts";
import { due, score, testSetOf } from "../scoring/fixtures.ts";

describe("chrF++ by document", () => {
  // The first two lines have each other's words, which costs little once they are joined.
  const rows = [
    { doc: "a", reference: "Fermez la vanne.", output: "Puis videz le bassin." },
    { doc: "a", reference: "Puis videz le bassin !", output: "Fermez les vannes." },
    { doc: "a", reference: "Attendez (une heure).", output: "" },
    { doc: "b", reference: "La pompe tourne.", output: "La pompe marche." },
    { doc: "b", reference: "Elle est bruyante.", output: "Elle fait du bruit." },
  ];
  const metrics = ["chrfpp_doc"];
  const ofRows = (indices) =>
    score(
      indices.map((index) => rows[index]),
      { metrics },
    ).scores.chrfpp_doc;

  test("is sacreBLEU's chrF++ of the joined documents", () => {
    expect(ofRows([0, 1, 2, 3, 4])).toBeCloseTo(42.89324087043543, 10);
  });

  test("under a holdout joins the live segments alone, and has no score for another cut", () => {
    const live = [0, 2, 3, 4];
    const scorer = createScorer(testSetOf(rows), { matching: "exact", tokenizer: "13a" }, { metrics, live });
    const [measurement] = runThrough(scorer.measure([rows.map(({ output }) => output)]));
    expect(scorer.scores(measurement, live).chrfpp_doc).toBeCloseTo(22.680355252477035, 10);
    expect(scorer.scores(measurement).chrfpp_doc).toBe(ofRows([0, 1, 2, 3, 4]));
    expect(scorer.scores(measurement, [0, 1, 3, 4])).toEqual({});
  });

  test.each([
    ["aaaaa", "not divided"],
    ["abcde", "would equal chrF++"],
    ["abaab", "do not stand together"],
  ])("is absent where the documents are %s", (docs, reason) => {
    const regrouped = rows.map((row, index) => ({ ...row, doc: docs[index] }));
    expect(score(regrouped, { metrics }).scorer.absent.chrfpp_doc).toContain(reason);
  });

  test("is absent, and says so unasked, where a document is too long to index", () => {
    const long = rows.with(0, { ...rows[0], reference: "mot ".repeat(50_000) });
    expect(worthTelling(score(long, { metrics }).scorer.absent).chrfpp_doc).toContain("200,000 characters");
  });
});

describe("the accuracies", () => {
  const rowsWith = (more) =>
    [
      ["a", "vanne"],
      ["a", "Vannes"],
      ["a", "clapet"],
      ["b", "clapet"],
      ["b", "clapets"],
      ["c", "porte"],
    ].map(([doc, word]) => ({
      doc,
      terms: [due("valve", "vanne|clapet", more)],
      reference: "Fermez la vanne avant le départ.",
      output: `Fermez la ${word} avant le départ.`,
    }));
  const accuracies = (rows) =>
    Object.fromEntries(
      Object.entries(score(rows).scores).flatMap(([id, value]) =>
        id.startsWith("term_accuracy") ? [[id.slice("term_accuracy".length), Math.round(value)]] : [],
      ),
    );

  test("count a match by its form and its inflection, and a term once per document", () => {
    expect(accuracies(rowsWith({ annotated: ["vanne"] }))).toEqual({
      "": 83,
      _listed: 50,
      _annotated: 33,
      _annotated_listed: 17,
      _doc: 67,
      _annotated_doc: 33,
    });
  });

  test("an annotated inflection counts as listed", () => {
    const both = { targets: ["vanne", "clapet", "vannes"], annotated: ["vanne", "vannes"] };
    expect(accuracies(rowsWith(both))).toMatchObject({ _annotated: 33, _annotated_listed: 33 });
  });

  test("a test set without annotated forms has only those that say something", () => {
    expect(accuracies(rowsWith())).toEqual({ "": 83, _doc: 67 });
    expect(accuracies(rowsWith().map((row, doc) => ({ ...row, doc: `${doc}` })))).toEqual({ "": 83 });
  });

  test("a test set with them has all, so that a track's mean has them too", () => {
    const { scores } = score(rowsWith({ annotated: ["vanne"] }).map((row, doc) => ({ ...row, doc: `${doc}` })));
    expect([scores.chrfpp_doc, scores.term_accuracy_doc]).toEqual([scores.chrfpp, scores.term_accuracy]);
  });
});
