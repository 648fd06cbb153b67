/** How closely the raters agree with each other, with each metric over systems, and with CoTERM⁺ over terms. */
import type { Steps } from "../base/steps.ts";
import type { Metric } from "../metrics/metric.ts";
import { accepted, type Counted, concentration, preferred } from "../metrics/renderings.ts";
import { cohenKappa, fleissKappa, matthews } from "../statistics/agreement.ts";
import { average } from "../statistics/correlation.ts";
import { TIE } from "../statistics/significance.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type Answer, answersTo, bySubject, type JudgedCampaign, type Question } from "./answers.ts";
import { type Correlations, correlate, type Figure, figure, whyUndefined } from "./figure.ts";
import { type HumanScore, pairsOf, type SystemPair } from "./human-scores.ts";
import { authorsOf } from "./sample.ts";

export interface RaterAgreement {
  /** How many items, or occurrences, were answered by two raters or more. */
  shared: number;
  fleiss: Figure;
  /** There is an entry for each two raters who answered something in common. */
  pairs: ({ first: string; second: string; shared: number; cohen: Figure; mcc: Figure } & Correlations)[];
}

const ALL_THE_SAME = "Every answer is the same, so chance explains all agreement.";

export function* raterAgreement(question: Question, campaign: JudgedCampaign): Steps<RaterAgreement> {
  const subjects = bySubject(answersTo(question, campaign))
    .filter(({ length }) => length > 1)
    .map((answers) => new Map(answers.map(({ rater, value }) => [rater, value])));
  const pairs: RaterAgreement["pairs"] = [];
  for (const pair of pairsOf(campaign.raters.length)) {
    const common = subjects.filter((values) => pair.every((rater) => values.has(rater)));
    if (common.length === 0) continue;
    const [a, b] = pair.map((rater) => common.flatMap((values) => values.get(rater) ?? []));
    const [first, second] = pair.map((rater) => campaign.raters[rater]);
    const reasons = {
      tooFew: "The two raters have only one answer in common.",
      firstConstant: `${first} always gave the same answer.`,
      secondConstant: `${second} always gave the same answer.`,
    };
    pairs.push({
      first,
      second,
      shared: common.length,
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
  /** The scores are in the order of the sample's systems. */
  scores: (number | undefined)[];
}

export interface MetricCorrelation extends Correlations {
  metric: string;
  /** How many systems have both a human score and a score on this metric. */
  systems: number;
  /** How many pairs of those systems the raters tell apart significantly. */
  separated: number;
  /** How many of those pairs the metric orders as the raters do. */
  agreed: number;
}

const SYSTEM_REASONS = {
  tooFew: "Fewer than two systems have both scores.",
  firstConstant: "The metric gives every system the same score.",
  secondConstant: "The raters give every system the same score.",
};

/**
 * The metric closest to the raters comes first. Kendall's τ decides, since a board is an order, and then Pearson's r.
 */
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

/** Outcomes, indexed by system, then by segment of the sample, then by occurrence. */
export type SampledOutcomes = readonly (readonly (readonly Outcome[])[])[];

export interface TermCorrelation extends Correlations {
  metric: string;
  /** This is null for the mean of all raters. */
  rater: string | null;
  terms: number;
  /** There is one point for each term of each system. */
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
  values: number[];
}

function pointsOf(answers: readonly Answer[], campaign: JudgedCampaign, outcomes: SampledOutcomes): Point[] {
  const points = new Map<string, Point>();
  for (const subject of bySubject(answers)) {
    const [{ item, occurrence }] = subject;
    const { occurrences } = campaign.segments[item.segment];
    const meant = occurrence === undefined ? [...occurrences.keys()] : [occurrence];
    for (const system of authorsOf(campaign, item)) {
      // A segment's score counts once for a term, however often the term stands in it.
      for (const [term, places] of Map.groupBy(meant, (index) => occurrences[index].term)) {
        const point = points.get(`${system} ${term}`) ?? { term, outcomes: [], values: [] };
        point.outcomes.push(...places.map((index) => outcomes[system][item.segment][index]));
        point.values.push(average(subject.map(({ value }) => value)));
        points.set(`${system} ${term}`, point);
      }
    }
  }
  return [...points.values()];
}

/** Correlates CoTERM⁺ with the ratings term by term, as in section 6 of Hazem and Kageura's CoTERM paper. */
export function* termCorrelations(
  question: Question,
  campaign: JudgedCampaign,
  outcomes: SampledOutcomes,
): Steps<TermCorrelation[]> {
  const answers = answersTo(question, campaign);
  const byRater = Map.groupBy(answers, ({ rater }): string | null => campaign.raters[rater]);
  const correlations: TermCorrelation[] = [];
  for (const { metric, counted } of COMPARED[question] ?? []) {
    for (const [rater, given] of [[null, answers] as const, ...byRater]) {
      const points = pointsOf(given, campaign, outcomes);
      const coterm = points.map((point) => concentration(point.outcomes, counted));
      const human = points.map((point) => average(point.values));
      const terms = new Set(points.map(({ term }) => term)).size;
      correlations.push({ metric, rater, terms, points: points.length, ...correlate(coterm, human, TERM_REASONS) });
      yield;
    }
  }
  return correlations;
}
