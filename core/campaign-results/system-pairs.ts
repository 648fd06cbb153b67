import { ALPHA, pValue } from "../statistics/significance.ts";
import type { Ratings } from "./answers.ts";
import { contestsOf, pairsOf, type Tally, tally } from "./contests.ts";
import { type Figure, figure } from "./figure.ts";
import type { HumanScore } from "./human-scores.ts";
import type { Question } from "./questions.ts";

/** Two systems, by index. The raters put the first ahead of the second, or level with it. */
export interface SystemPair {
  first: number;
  second: number;
  /** Of the first, where the raters compared them directly. */
  tally?: Omit<Tally, "p">;
  /** By the sign test where there is a tally, and otherwise by the paired bootstrap. */
  p: Figure;
  significant: boolean;
}

const judge = (p: Figure): Pick<SystemPair, "p" | "significant"> => ({ p, significant: (p.value ?? 1) < ALPHA });

function comparedDirectly(ratings: Ratings): SystemPair[] {
  const byPair = Map.groupBy(contestsOf(ratings), ({ first, second }) => `${first} ${second}`);
  return [...byPair.values()].map((contests) => {
    const [{ first: a, second: b }] = contests;
    const [first, second] = contests.reduce((sum, { result }) => sum + result, 0) < 0 ? [b, a] : [a, b];
    const { p, ...counts } = tally(contests, first);
    return { first, second, tally: counts, ...judge(p) };
  });
}

export function systemPairs(
  question: Question,
  ratings: Ratings,
  scores: readonly (HumanScore | undefined)[],
): SystemPair[] {
  if (question === "preference") return comparedDirectly(ratings);
  return pairsOf(scores.length).flatMap(([a, b]) => {
    const [one, other] = [scores[a], scores[b]];
    if (!one || !other) return [];
    const [first, second] = one.score < other.score ? [b, a] : [a, b];
    const p = one.interval && other.interval && pValue(one, other);
    return { first, second, ...judge(figure(p, "A single segment cannot be resampled.")) };
  });
}
