import { hash } from "../../base/hash.ts";
import type { Steps } from "../../base/steps.ts";
import { resampledMean, type Share } from "../../statistics/bootstrap.ts";
import { average } from "../../statistics/correlation.ts";
import { interval, type Resampled } from "../../statistics/significance.ts";
import { answersTo, authorsOf, bySubject, type Ratings } from "./answers.ts";
import { contestsOf } from "./contests.ts";
import type { Question } from "./questions.ts";

export interface HumanScore extends Resampled {
  /** Those behind the score. */
  segments: number;
  /** Null where a single segment leaves nothing to resample. */
  interval: [low: number, high: number] | null;
}

/** For each system, what each of the sample's segments adds to its score. */
function sharesOf(question: Question, ratings: Ratings): Share[][] {
  const shares = ratings.systems.map(() => ratings.segments.map(() => ({ total: 0, weight: 0 })));
  const add = (system: number, segment: number, value: number): void => {
    shares[system][segment].total += value;
    shares[system][segment].weight++;
  };
  if (question === "preference") {
    for (const { segment, first, second, result } of contestsOf(ratings)) {
      add(first, segment, 50 + 50 * result);
      add(second, segment, 50 - 50 * result);
    }
    return shares;
  }
  for (const answers of bySubject(answersTo(question, ratings))) {
    const [{ item }] = answers;
    const mean = average(answers.map(({ value }) => value));
    for (const system of authorsOf(ratings, item)) add(system, item.segment, mean);
  }
  return shares;
}

/** In the order of the sample's systems; undefined for one that was not rated. */
export function* humanScores(question: Question, ratings: Ratings): Steps<(HumanScore | undefined)[]> {
  const shares = sharesOf(question, ratings);
  const rated = [...ratings.segments.keys()].filter((segment) => shares.some((own) => own[segment].weight > 0));
  const scores: (HumanScore | undefined)[] = [];
  for (const own of shares) {
    const mean = yield* resampledMean(
      rated.map((segment) => own[segment]),
      hash(ratings.seed),
    );
    const segments = own.filter(({ weight }) => weight > 0).length;
    scores.push(
      segments > 0 ? { ...mean, segments, interval: segments > 1 ? interval(mean.resamples) : null } : undefined,
    );
  }
  return scores;
}
