import type { Steps } from "../../base/steps.ts";
import type { SampledSystem } from "../campaigns/sample.ts";
import type { Ratings } from "./answers.ts";
import { type Finding, findingOf } from "./finding.ts";
import { humanScores } from "./human-scores.ts";
import { type MetricCorrelation, type MetricScores, metricCorrelations } from "./metric-correlation.ts";
import { ASKED, type Question } from "./questions.ts";
import { type RaterAgreement, raterAgreement } from "./rater-agreement.ts";
import { type SystemPair, systemPairs } from "./system-pairs.ts";
import { type SampledOutcomes, type TermCorrelation, termCorrelations } from "./term-correlation.ts";

/** What the metrics made of the rated segments. */
export interface Measured {
  metrics: MetricScores[];
  outcomes: SampledOutcomes;
}

export interface QuestionResults {
  question: Question;
  finding: Finding;
  /** The best first. */
  systems: (SampledSystem & { score: number | null; interval: [number, number] | null; segments: number })[];
  /** By the ids of their submissions. */
  pairs: (Omit<SystemPair, "first" | "second"> & { first: string; second: string })[];
  agreement: RaterAgreement;
  metrics: MetricCorrelation[];
  terms: TermCorrelation[];
}

function* questionResults(question: Question, ratings: Ratings, measured: Measured): Steps<QuestionResults> {
  const scores = yield* humanScores(question, ratings);
  const order = [...scores.keys()].sort((a, b) => (scores[b]?.score ?? -1) - (scores[a]?.score ?? -1));
  const pairs = systemPairs(question, ratings, scores).sort(
    (a, b) => order.indexOf(a.first) - order.indexOf(b.first) || order.indexOf(a.second) - order.indexOf(b.second),
  );
  const metrics = metricCorrelations(measured.metrics, scores, pairs);
  const agreement = yield* raterAgreement(question, ratings);
  const idOf = (system: number): string => ratings.systems[system].submission;
  return {
    question,
    finding: findingOf(metrics, measured.metrics, agreement.fleiss.value),
    systems: order.map((system) => {
      const { score = null, interval = null, segments = 0 } = scores[system] ?? {};
      return { ...ratings.systems[system], score, interval, segments };
    }),
    pairs: pairs.map((pair) => ({ ...pair, first: idOf(pair.first), second: idOf(pair.second) })),
    agreement,
    metrics,
    terms: yield* termCorrelations(question, ratings, measured.outcomes),
  };
}

export function* campaignResults(ratings: Ratings, measured: Measured): Steps<QuestionResults[]> {
  const results: QuestionResults[] = [];
  for (const question of ASKED[ratings.protocol]) results.push(yield* questionResults(question, ratings, measured));
  return results;
}
