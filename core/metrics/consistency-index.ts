import type { Metric } from "./metric.ts";
import { accepted, concentration } from "./renderings.ts";
import { perTerm, TERM_METRIC } from "./term-metric.ts";

/** Itagaki's Cₜ: the mean over terms of Σ(fᵢ/k)², where k counts only the matched occurrences. */
export const consistencyIndex: Metric = {
  ...TERM_METRIC,
  id: "consistency_index",
  name: "Consistency index",
  canRank: false,
  summary: "How steadily the output keeps to one accepted form of each term, ignoring the occurrences that it missed.",
  version: 1,
  units: perTerm((outcomes) => {
    const matched = outcomes.filter(({ kind }) => kind === "matched");
    return [concentration(matched, accepted), 1];
  }),
};
