import { describe, expect, it } from "vitest";
import { metricLabel } from "../../../core/reports/labels.ts";
import { chooseColumns, placesOn } from "../../../core/reports/ranking.ts";
import { formatScore, nameParts, ordinal } from "../../../site/src/ui/wording/format.ts";
import { takeLabels } from "../../../site/src/ui/wording/metric-labels.ts";

describe("numbers", () => {
  it("have English ordinals", () => {
    expect([1, 2, 3, 11, 12, 21, 53].map(ordinal)).toEqual(["1st", "2nd", "3rd", "11th", "12th", "21st", "53rd"]);
  });

  it("have two decimals, a true minus and no negative zero", () => {
    expect([100, 1.6, -0.46, -0.001].map(formatScore)).toEqual(["100.00", "1.60", "−0.46", "0.00"]);
  });
});

it("adds external metrics to a first view, and places systems by their own direction", () => {
  const externalMetrics = [{ id: "errors", name: "Errors", kind: "generic", higherIsBetter: false, summary: "" }];
  const labelOf = takeLabels({ locals: {} }, { externalMetrics });
  const metrics = ["bleu", "chrf", "chrfpp", "term_accuracy", "coterm_rigid", "errors"];
  const { shown } = chooseColumns(
    { metrics, metric: "coterm_rigid", officialMetric: "coterm_rigid" },
    undefined,
    labelOf,
  );
  expect(shown).toEqual(["coterm_rigid", "term_accuracy", "chrfpp", "bleu", "errors"]);

  const entries = [3, 1].map((errors) => ({
    submission: `with ${errors}`,
    rank: 1,
    scores: { errors, coterm_rigid: 50 },
  }));
  expect(placesOn({ entries }, labelOf, { generic: "errors", term: "coterm_rigid" }).ranks.get("with 1").generic).toBe(
    1,
  );
  expect(metricLabel("errors").name).toBe("errors");
});

it.each([
  ["organizers_MADLAD", ["organizers_", "MADLAD"]],
  ["DeepTermTranslator.v2", ["Deep", "Term", "Translator.", "v2"]],
  ["organizers_gpt-4.1-nano", ["organizers_", "gpt-4.1-nano"]],
  ["CommandA_MT", ["Command", "A_", "MT"]],
  ["TermMT", ["TermMT"]],
])("a line may end between the words of a name that is too long for a phone's column: %s", (name, parts) => {
  expect(nameParts(name)).toEqual(parts);
});
