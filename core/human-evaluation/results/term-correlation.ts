/** CoTERM⁺ beside the raters, term by term: Hazem and Kageura's section 6. */

import type { Steps } from "../../base/steps.ts";
import { accepted, type Counted, concentration, preferred } from "../../metrics/renderings.ts";
import { average } from "../../statistics/correlation.ts";
import type { Outcome } from "../../terms/outcome.ts";
import { type Answer, answersTo, authorsOf, bySubject, type Ratings } from "./answers.ts";
import { type Correlations, correlate } from "./figure.ts";
import type { Question } from "./questions.ts";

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

const REASONS = {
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
      correlations.push({ metric, rater, terms, points: points.length, ...correlate(coterm, human, REASONS) });
      yield;
    }
  }
  return correlations;
}
