import type { Steps } from "../base/steps.ts";
import type { Metric } from "../metrics/metric.ts";
import { accepted, type Counted, concentration, preferred } from "../metrics/renderings.ts";
import { cohenKappa, fleissKappa, matthews } from "../statistics/agreement.ts";
import { average } from "../statistics/correlation.ts";
import { TIE } from "../statistics/significance.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type Answer, answersTo, authorsOf, bySubject, type Question, type Ratings } from "./answers.ts";
import { type Correlations, correlate, type Figure, figure, whyUndefined } from "./figure.ts";
import { type HumanScore, pairsOf, type SystemPair } from "./human-scores.ts";

export interface RaterAgreement {
  /** How many things two raters or more answered. */
  shared: number;
  fleiss: Figure;
  /** Each two raters who answered something in common. */
  pairs: ({ first: string; second: string; shared: number; cohen: Figure; mcc: Figure } & Correlations)[];
}

const ALL_THE_SAME = "Every answer is the same, so chance explains all agreement.";

export function* raterAgreement(question: Question, ratings: Ratings): Steps<RaterAgreement> {
  const subjects = bySubject(answersTo(question, ratings))
    .filter(({ length }) => length > 1)
    .map((answers) => new Map(answers.map(({ rater, value }) => [rater, value])));
  const pairs: RaterAgreement["pairs"] = [];
  for (const pair of pairsOf(ratings.raters.length)) {
    const common = subjects.filter((values) => pair.every((rater) => values.has(rater)));
    if (common.length === 0) continue;
    const [a, b] = pair.map((rater) => common.flatMap((values) => values.get(rater) ?? []));
    const [first, second] = pair.map((rater) => ratings.raters[rater]);
    const reasons = {
      tooFew: "The two raters have only one answer in common.",
      firstConstant: `${first} always gave the same answer.`,
      secondConstant: `${second} always gave the same answer.`,
    };
    pairs.push({
      ...{ first, second, shared: common.length },
      cohen: figure(cohenKappa(a, b), ALL_THE_SAME),
      mcc: figure(matthews(a, b), whyUndefined(a, reasons)),
      ...correlate(a, b, reasons),
    });
    yield;
  }
  const fleiss = fleissKappa(subjects.map((values) => [...values.values()]));
  const reason = subjects.length ? ALL_THE_SAME : "No item was judged by more than one rater.";
  return { shared: subjects.length, fleiss: figure(fleiss, reason), pairs };
}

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

const SYSTEM_REASONS = {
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
        SYSTEM_REASONS,
      ),
    };
  });
  const lead = (a: Correlations, b: Correlations, by: keyof Correlations): number => {
    const gap = (b[by].value ?? -2) - (a[by].value ?? -2);
    return Math.abs(gap) < TIE ? 0 : gap;
  };
  return correlations.sort((a, b) => lead(a, b, "kendall") || lead(a, b, "pearson"));
}

/** CoTERM⁺ beside the raters, term by term: Hazem and Kageura's section 6. */

/** By system, segment of the sample and occurrence. */
export type SampledOutcomes = readonly (readonly (readonly Outcome[])[])[];

export interface TermCorrelation extends Correlations {
  metric: string;
  /** Null for the mean of all raters. */
  rater: string | null;
  terms: number;
  /** One for each term of each system. */
  points: number;
}

const FLEXIBLE = { metric: "coterm_flexible", counted: accepted };
const RIGID = { metric: "coterm_rigid", counted: preferred };
const COMPARED: Partial<Record<Question, { metric: string; counted: Counted }[]>> = {
  flexible: [FLEXIBLE],
  rigid: [RIGID],
  correct: [FLEXIBLE, RIGID],
};

const TERM_REASONS = {
  tooFew: "Fewer than two terms were rated.",
  firstConstant: "CoTERM⁺ is the same for every term.",
  secondConstant: "The ratings are the same for every term.",
};

/** One term in one system's rated segments. */
interface Point {
  term: string;
  outcomes: Outcome[];
  ratings: number[];
}

function pointsOf(answers: readonly Answer[], ratings: Ratings, outcomes: SampledOutcomes): Point[] {
  const points = new Map<string, Point>();
  for (const subject of bySubject(answers)) {
    const [{ item, occurrence }] = subject;
    const { occurrences } = ratings.segments[item.segment];
    const meant = occurrence === undefined ? [...occurrences.keys()] : [occurrence];
    for (const system of authorsOf(ratings, item)) {
      // A segment's score counts once for a term, however often the term stands in it.
      for (const [term, places] of Map.groupBy(meant, (index) => occurrences[index].term)) {
        const point = points.get(`${system} ${term}`) ?? { term, outcomes: [], ratings: [] };
        point.outcomes.push(...places.map((index) => outcomes[system][item.segment][index]));
        point.ratings.push(average(subject.map(({ value }) => value)));
        points.set(`${system} ${term}`, point);
      }
    }
  }
  return [...points.values()];
}

export function* termCorrelations(
  question: Question,
  ratings: Ratings,
  outcomes: SampledOutcomes,
): Steps<TermCorrelation[]> {
  const answers = answersTo(question, ratings);
  const byRater = Map.groupBy(answers, ({ rater }): string | null => ratings.raters[rater]);
  const correlations: TermCorrelation[] = [];
  for (const { metric, counted } of COMPARED[question] ?? []) {
    for (const [rater, given] of [[null, answers] as const, ...byRater]) {
      const points = pointsOf(given, ratings, outcomes);
      const coterm = points.map((point) => concentration(point.outcomes, counted));
      const human = points.map((point) => average(point.ratings));
      const terms = new Set(points.map(({ term }) => term)).size;
      correlations.push({ metric, rater, terms, points: points.length, ...correlate(coterm, human, TERM_REASONS) });
      yield;
    }
  }
  return correlations;
}
