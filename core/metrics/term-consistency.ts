import type { Outcome } from "../terms/outcome.ts";
import type { Metric } from "./metric.ts";
import { accepted, concentration, frequencies, rightOrWrong } from "./renderings.ts";
import { perTerm, TERM_METRIC } from "./term-metric.ts";

// Semenov and Bojar's term consistency holds an output to its own rendering of each term, right or wrong.

const TC = { ...TERM_METRIC, canRank: false, version: 1 };

function usesOfCommonest(outcomes: readonly Outcome[]): number {
  return frequencies(outcomes, rightOrWrong).reduce((most, frequency) => Math.max(most, frequency), 0);
}

function usesOfFirst(outcomes: readonly Outcome[]): number {
  return frequencies(outcomes, rightOrWrong).at(0) ?? 0;
}

export const tc: Metric = {
  ...TC,
  id: "tc",
  name: "Term consistency",
  summary: "How often the output keeps to its own most frequent rendering of each term, right or wrong.",
  units: perTerm((outcomes) => [usesOfCommonest(outcomes) / outcomes.length, 1]),
};

export const tcFirst: Metric = {
  ...TC,
  id: "tc_first",
  name: "Term consistency (first)",
  summary: "How often the output keeps to its own first rendering of each term, right or wrong.",
  units: perTerm((outcomes) => [usesOfFirst(outcomes) / outcomes.length, 1]),
};

export const tcF1: Metric = {
  ...TC,
  id: "tc_f1",
  name: "Term consistency (F1)",
  summary: "The share of all occurrences that have the output's most frequent rendering of their term, right or wrong.",
  units: perTerm((outcomes) => [usesOfCommonest(outcomes), outcomes.length]),
};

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
