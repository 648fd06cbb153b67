import { hash } from "../base/hash.ts";
import type { Steps } from "../base/steps.ts";
import { resampledMean, type Share } from "../statistics/bootstrap.ts";
import { average } from "../statistics/correlation.ts";
import { ALPHA, interval, pValue, type Resampled, signTest } from "../statistics/significance.ts";
import { answersTo, authorsOf, bySubject, type Question, type Ratings, ratedSegments } from "./answers.ts";
import { type Figure, figure } from "./figure.ts";

/** How two systems fared against each other in one segment. */
export interface Contest {
  segment: number;
  /** Indices of systems; the first is the lower. */
  first: number;
  second: number;
  /** 1 where more raters chose the first, −1 where more chose the second, and 0 for a tie. */
  result: number;
  /** False where the two read the same with their terms concealed, and so tie. */
  asked: boolean;
}

export interface Tally {
  wins: number;
  ties: number;
  losses: number;
  /** Of the ties. */
  identical: number;
  /** The p-value of the wins and losses alone, for papers that report it. It decides nothing here. */
  signTest: number | null;
}

/** A segment gives one result however many raters saw it, since their votes on it are not independent trials. */
export function contestsOf(ratings: Ratings): Contest[] {
  const votes = Map.groupBy(answersTo("preference", ratings), ({ item }) => item.id);
  if (votes.size === 0) return [];
  const comparisons = Map.groupBy(
    ratings.items.filter(({ kind }) => kind === "comparison"),
    ({ segment }) => segment,
  );
  const compared = ratedSegments(ratings).filter((segment) => !ratings.segments[segment].uncompared);
  return compared.flatMap((segment) => {
    const results = new Map<string, number | undefined>();
    for (const item of comparisons.get(segment) ?? []) {
      const balance = votes.get(item.id)?.reduce((sum, { value }) => sum + value, 0);
      for (const a of authorsOf(ratings, item, 0)) {
        for (const b of authorsOf(ratings, item, 1)) {
          results.set(`${Math.min(a, b)} ${Math.max(a, b)}`, balance && Math.sign(balance * (b - a)));
        }
      }
    }
    return pairsOf(ratings.systems.length).flatMap(([first, second]) => {
      const asked = results.has(`${first} ${second}`);
      const result = asked ? results.get(`${first} ${second}`) : 0;
      return result === undefined ? [] : { segment, first, second, result, asked };
    });
  });
}

/** Every two of so many indices, the lower one first. */
export function pairsOf(length: number): [number, number][] {
  const indices = [...Array(length).keys()];
  return indices.flatMap((first) => indices.slice(first + 1).map((second): [number, number] => [first, second]));
}

/** Of one system against another, from the contests between the two. */
export function tally(contests: readonly Contest[], system: number): Tally {
  const results = contests.map(({ first, result }) => (first === system ? result : -result));
  const [wins, ties, losses] = [1, 0, -1].map((kind) => results.filter((result) => result === kind).length);
  const identical = contests.filter(({ asked }) => !asked).length;
  return { wins, ties, losses, identical, signTest: signTest(wins, losses) };
}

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
