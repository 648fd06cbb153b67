import { ALPHA, pValue } from "../../statistics/significance.ts";
import type { Ratings } from "./answers.ts";
import { contestsOf, pairsOf, type Tally, tally } from "./contests.ts";
import { type Figure, figure } from "./figure.ts";
import type { HumanScore } from "./human-scores.ts";
import type { Question } from "./questions.ts";

/** Two systems, by index. The first has the higher human score, or the same. */
export interface SystemPair {
  first: number;
  second: number;
  /** Of the first, where the raters compared them directly. */
  tally?: Tally;
  p: Figure;
  significant: boolean;
}

/** Tests each two scores by the paired bootstrap, on the resamples that the board tests too, so the two never disagree. */
export function systemPairs(
  question: Question,
  ratings: Ratings,
  scores: readonly (HumanScore | undefined)[],
): SystemPair[] {
  const contests = question === "preference" ? contestsOf(ratings) : [];
  const byPair = Map.groupBy(contests, ({ first, second }) => `${first} ${second}`);
  return pairsOf(scores.length).flatMap(([a, b]) => {
    const [one, other] = [scores[a], scores[b]];
    if (!one || !other) return [];
    const [first, second] = one.score < other.score ? [b, a] : [a, b];
    const p = figure(one.interval && other.interval && pValue(one, other), "A single segment cannot be resampled.");
    const pair = { first, second, p, significant: (p.value ?? 1) < ALPHA };
    return question === "preference" ? { ...pair, tally: tally(byPair.get(`${a} ${b}`) ?? [], first) } : pair;
  });
}
