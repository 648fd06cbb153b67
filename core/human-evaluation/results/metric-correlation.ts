import type { Metric } from "../../metrics/metric.ts";
import { TIE } from "../../statistics/significance.ts";
import { type Correlations, correlate } from "./figure.ts";
import type { HumanScore } from "./human-scores.ts";
import type { SystemPair } from "./system-pairs.ts";

export interface MetricScores extends Pick<Metric, "id" | "name" | "kind" | "higherIsBetter" | "canRank"> {
  signature: string;
  /** In the order of the sample's systems. */
  scores: (number | undefined)[];
}

export interface MetricCorrelation extends Correlations {
  metric: string;
  /** Those with both scores. */
  systems: number;
  /** The pairs of them that the raters tell apart. */
  separated: number;
  /** Of those, the ones that the metric orders as the raters do. */
  agreed: number;
}

const REASONS = {
  tooFew: "Fewer than two systems have both scores.",
  firstConstant: "The metric gives every system the same score.",
  secondConstant: "The raters give every system the same score.",
};

/** The closest to the raters first: by Kendall's τ, since a board is an order, and then by Pearson's r. */
export function metricCorrelations(
  metrics: readonly MetricScores[],
  human: readonly (HumanScore | undefined)[],
  pairs: readonly SystemPair[],
): MetricCorrelation[] {
  const correlations = metrics.map(({ id, higherIsBetter, scores }): MetricCorrelation => {
    const merits = scores.map((score) => score && (higherIsBetter ? score : -score));
    const both = [...human.keys()].filter((system) => human[system] && merits[system] !== undefined);
    const gaps = pairs.flatMap(({ first, second, significant }) => {
      const [ahead, behind] = [merits[first], merits[second]];
      return significant && ahead !== undefined && behind !== undefined ? ahead - behind : [];
    });
    return {
      metric: id,
      systems: both.length,
      separated: gaps.length,
      agreed: gaps.filter((gap) => gap >= TIE).length,
      ...correlate(
        both.flatMap((system) => merits[system] ?? []),
        both.flatMap((system) => human[system]?.score ?? []),
        REASONS,
      ),
    };
  });
  const lead = (a: Correlations, b: Correlations, by: keyof Correlations): number => {
    const gap = (b[by].value ?? -2) - (a[by].value ?? -2);
    return Math.abs(gap) < TIE ? 0 : gap;
  };
  return correlations.sort((a, b) => lead(a, b, "kendall") || lead(a, b, "pearson"));
}
