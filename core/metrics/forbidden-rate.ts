import { NO_FORBIDDEN_FORMS } from "./absence.ts";
import type { Metric } from "./metric.ts";
import { TERM_METRIC } from "./term-metric.ts";

export const forbiddenRate: Metric = {
  ...TERM_METRIC,
  id: "forbidden_rate",
  name: "Forbidden forms",
  higherIsBetter: false,
  // An empty output would win.
  canRank: false,
  summary: "Of the term occurrences that forbid a form, the share where the output uses one. Lower is better.",
  version: 1,
  whyAbsent: ({ outline }) =>
    outline.segments.some(({ terms }) => terms.some(({ forbids }) => forbids)) ? undefined : NO_FORBIDDEN_FORMS,
  units: {
    unit: "segment",
    derive: ({ outline, segments, outcomes }) =>
      segments.map((segment) => [
        outcomes[segment].filter(({ kind }) => kind === "forbidden").length,
        outline.segments[segment].terms.filter(({ forbids }) => forbids).length,
      ]),
  },
};
