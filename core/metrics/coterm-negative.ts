import type { Metric } from "./metric.ts";
import { concentration, wrong } from "./renderings.ts";
import { perTerm, TERM_METRIC } from "./term-metric.ts";

// CoTERM⁻ is the mean of Σ(gⱼ/|t|)² over terms, where gⱼ counts a wrong rendering: Hazem and Kageura's equation 7.

const NEGATIVE = { ...TERM_METRIC, higherIsBetter: false, canRank: false, version: 1 };

export const cotermNegative: Metric = {
  ...NEGATIVE,
  id: "coterm_negative",
  name: "CoTERM⁻",
  summary: "How much of the terminology the output gets wrong in the same way each time.",
  units: perTerm((outcomes) => [concentration(outcomes, wrong), 1]),
};

export const cotermNegativeErring: Metric = {
  ...NEGATIVE,
  id: "coterm_negative_erring",
  name: "CoTERM⁻ (erring terms)",
  summary: "Among the terms that the output gets wrong at least once, how steadily it repeats the same error.",
  units: perTerm((outcomes) => [concentration(outcomes, wrong), outcomes.some(wrong) ? 1 : 0]),
};
