import { count } from "../../formats/wording.ts";
import { TIE } from "../../statistics/significance.ts";
import type { MetricCorrelation, MetricScores } from "./metric-correlation.ts";

/** With fewer, even the raters' exact order would come up by chance in more than one of 120 tries. */
const ENOUGH_SYSTEMS = 5;
const SLIGHT_KAPPA = 0.2;

export interface Finding {
  /** The metric to believe, if the judgements support one. */
  metric: string | null;
  headline: string;
  detail: string;
}

const none = (detail: string): Finding => ({ metric: null, headline: "No metric can be singled out.", detail });
const tauOf = ({ kendall }: MetricCorrelation): number => kendall.value ?? 0;
const written = (value: number): string => value.toFixed(2).replace("-", "−");

/** From correlations that stand best first. A diagnostic cannot rank a board, so it is never the one to believe. */
export function findingOf(
  correlations: readonly MetricCorrelation[],
  metrics: readonly MetricScores[],
  fleiss: number | null,
): Finding {
  const names = new Map(metrics.filter(({ canRank }) => canRank).map(({ id, name }) => [id, name]));
  const defined = correlations.filter(({ metric, kendall }) => names.has(metric) && kendall.value !== null);
  // A metric that is still pending for some systems has an easier order to get right.
  const systems = Math.max(...defined.map((correlation) => correlation.systems));
  const ranked = defined.filter((correlation) => correlation.systems === systems);
  const [best, worst] = [ranked.at(0), ranked.at(-1)];
  if (!best || !worst) return none(correlations.at(0)?.kendall.reason ?? "No metric that can rank has scores.");
  if (best.separated === 0) return none("The raters tell no two systems apart significantly.");
  if (tauOf(best) <= 0) return none("None orders the systems more like the raters than unlike them.");

  const level = ranked.filter((other) => tauOf(best) - tauOf(other) < TIE);
  if (systems === 2) {
    const agreeing = level.map(({ metric }) => names.get(metric)).join(", ");
    return none(`With two systems, a metric can only agree with the raters or not. These agree: ${agreeing}.`);
  }
  const detail = [
    `Its Kendall’s τ with the raters is ${written(tauOf(best))} over ${count(systems, "system")}, and it agrees on ${best.agreed} of the ${count(best.separated, "pair")} that they tell apart.`,
    level.length > 1 &&
      `That τ is shared by ${count(level.length - 1, "other metric")}, with a Pearson’s r that is no higher.`,
    !level.includes(worst) && `${names.get(worst.metric)} is furthest, at ${written(tauOf(worst))}.`,
    systems < ENOUGH_SYSTEMS && "So few systems make this weak evidence.",
    fleiss !== null &&
      fleiss < SLIGHT_KAPPA &&
      `The raters agree little among themselves: Fleiss’s κ is ${written(fleiss)}.`,
  ];
  const headline = `${names.get(best.metric)} is closest to the raters.`;
  return { metric: best.metric, headline, detail: detail.filter(Boolean).join(" ") };
}
