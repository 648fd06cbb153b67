import type { Metric } from "./metric.ts";
import { isDue } from "./outline.ts";
import { TERM_METRIC } from "./term-metric.ts";

export const termAccuracy: Metric = {
  ...TERM_METRIC,
  id: "term_accuracy",
  name: "Term accuracy",
  canRank: true,
  summary: "The share of term occurrences that the output translates with an accepted form.",
  version: 1,
  units: {
    unit: "segment",
    derive: ({ outline, segments, outcomes }) =>
      segments.map((segment) => [
        outcomes[segment].filter(({ kind }) => kind === "matched").length,
        outline.segments[segment].terms.filter(isDue).length,
      ]),
  },
};
