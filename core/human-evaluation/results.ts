/** Puts a campaign's results together, and says in a sentence which metric is closest to the raters. */
import type { Steps } from "../base/steps.ts";
import { count } from "../base/wording.ts";
import { TIE } from "../statistics/significance.ts";
import { ASKED, type JudgedCampaign, type Question } from "./answers.ts";
import {
  type MetricCorrelation,
  type MetricScores,
  metricCorrelations,
  type RaterAgreement,
  raterAgreement,
  type SampledOutcomes,
  type TermCorrelation,
  termCorrelations,
} from "./correlations.ts";
import { humanScores, type SystemPair, systemPairs } from "./human-scores.ts";
import type { SampledSystem } from "./sample.ts";

/** With fewer systems, even the raters' exact order would come up by chance in more than one of 120 tries. */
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

/** `correlations` must be sorted with the best first. A metric that cannot rank a board is never the one to believe. */
export function findingOf(
  correlations: readonly MetricCorrelation[],
  metrics: readonly MetricScores[],
  fleiss: number | null,
): Finding {
  const names = new Map(metrics.filter(({ canRank }) => canRank).map(({ id, name }) => [id, name]));
  const defined = correlations.filter(({ metric, kendall }) => names.has(metric) && kendall.value !== null);
  // Only the metrics that cover the most systems compete, since fewer systems are easier to put in order.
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

/** What the metrics made of the rated segments. */
export interface MetricResults {
  metrics: MetricScores[];
  outcomes: SampledOutcomes;
}

export interface QuestionResults {
  question: Question;
  finding: Finding;
  /** The best system comes first. */
  systems: (SampledSystem & { score: number | null; interval: [number, number] | null; segments: number })[];
  /** A pair names its systems by the ids of their submissions. */
  pairs: (Omit<SystemPair, "first" | "second"> & { first: string; second: string })[];
  agreement: RaterAgreement;
  metrics: MetricCorrelation[];
  terms: TermCorrelation[];
}

function* questionResults(
  question: Question,
  campaign: JudgedCampaign,
  measured: MetricResults,
): Steps<QuestionResults> {
  const scores = yield* humanScores(question, campaign);
  const order = [...scores.keys()].sort((a, b) => (scores[b]?.score ?? -1) - (scores[a]?.score ?? -1));
  const pairs = systemPairs(question, campaign, scores).sort(
    (a, b) => order.indexOf(a.first) - order.indexOf(b.first) || order.indexOf(a.second) - order.indexOf(b.second),
  );
  const metrics = metricCorrelations(measured.metrics, scores, pairs);
  const agreement = yield* raterAgreement(question, campaign);
  const idOf = (system: number): string => campaign.systems[system].submission;
  return {
    question,
    finding: findingOf(metrics, measured.metrics, agreement.fleiss.value),
    systems: order.map((system) => {
      const { score = null, interval = null, segments = 0 } = scores[system] ?? {};
      return { ...campaign.systems[system], score, interval, segments };
    }),
    pairs: pairs.map((pair) => ({ ...pair, first: idOf(pair.first), second: idOf(pair.second) })),
    agreement,
    metrics,
    terms: yield* termCorrelations(question, campaign, measured.outcomes),
  };
}

export function* campaignResults(campaign: JudgedCampaign, measured: MetricResults): Steps<QuestionResults[]> {
  const results: QuestionResults[] = [];
  for (const question of ASKED[campaign.protocol]) results.push(yield* questionResults(question, campaign, measured));
  return results;
}
