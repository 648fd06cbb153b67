import { describe, expect, it } from "vitest";
import { metricLabel } from "../../../core/reports/labels.ts";
import { chooseColumns, placesOn } from "../../../core/reports/ranking.ts";

describe("a board's columns", () => {
  const metrics = ["bleu", "chrf", "chrfpp", "term_accuracy", "coterm_flexible", "coterm_rigid"];
  const places = { pair: { generic: "chrfpp", term: "coterm_flexible" } };
  const columns = (metric, choice) =>
    chooseColumns({ metrics, metric, officialMetric: "coterm_flexible" }, choice, metricLabel, places);

  it("are at first the two that are compared and one more, and stay put when sorted", () => {
    expect(columns("coterm_flexible").shown).toEqual(["coterm_flexible", "term_accuracy", "chrfpp"]);
    expect(columns("term_accuracy").shown).toEqual(columns("coterm_flexible").shown);
  });

  it("include whichever metric ranks, on a phone too", () => {
    expect(columns("chrf")).toMatchObject({
      shown: ["coterm_flexible", "chrfpp", "chrf"],
      essential: ["coterm_flexible", "chrf"],
    });
  });

  it("are those that were chosen and that the board has, with the one that ranks", () => {
    expect(columns("chrf", "ter,bleu,coterm_rigid").shown).toEqual(["coterm_rigid", "bleu", "chrf"]);
  });

  it("are none where there are no scores to see", () => {
    expect(
      chooseColumns({ metrics: [], metric: "chrfpp", officialMetric: "chrfpp" }, undefined, metricLabel).shown,
    ).toEqual([]);
  });

  it("are generic where the test set has no terms", () => {
    const board = { metrics: ["bleu", "chrf", "chrfpp"], metric: "chrfpp", officialMetric: "chrfpp" };
    expect(chooseColumns(board, undefined, metricLabel).shown).toEqual(["chrfpp", "bleu", "chrf"]);
  });
});

it("places are counted among ranked systems, with ties shared and the lowest TER first", () => {
  const entry = (submission, rank, ter, tc) => ({ submission, rank, scores: { ter, tc } });
  const entries = [entry("a", 1, 50, 90), entry("b", 2, 40, 90), entry("c", 3, 30, 10), entry("flagged", null, 0, 99)];
  expect(Object.fromEntries(placesOn({ entries }, metricLabel, { generic: "ter", term: "tc" }).ranks)).toEqual({
    a: { generic: 3, term: 1 },
    b: { generic: 2, term: 1 },
    c: { generic: 1, term: 3 },
  });
});
