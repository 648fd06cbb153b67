import type { Metric, OutcomeUnits } from "./metric.ts";
import { isDue } from "./outline.ts";
import { TERM_METRIC } from "./term-metric.ts";

/** A segment's row has its matches, and the occurrences that ask for a form. */
export const ACCURACY_UNITS: OutcomeUnits = {
  unit: "segment",
  derive: ({ outline, segments, outcomes }) =>
    segments.map((segment) => [
      outcomes[segment].filter(({ kind }) => kind === "matched").length,
      outline.segments[segment].terms.filter(isDue).length,
    ]),
};

export const termAccuracy: Metric = {
  ...TERM_METRIC,
  id: "term_accuracy",
  name: "Term accuracy",
  canRank: true,
  summary: "The share of term occurrences that the output translates with an accepted form.",
  version: 1,
  units: ACCURACY_UNITS,
};
