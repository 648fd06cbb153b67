import type { Metric } from "./metric.ts";
import { TERM_METRIC } from "./term-metric.ts";

const NO_FORBIDDEN_FORMS = "The test set has no forbidden forms.";

/** Most test sets forbid nothing, so pages and the terminal do not say of each that it lacks this metric. */
export function worthTelling(absent: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(absent).filter(([, reason]) => reason !== NO_FORBIDDEN_FORMS));
}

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
