import { signTest } from "../../statistics/sign-test.ts";
import { answersTo, authorsOf, type Ratings, ratedSegments } from "./answers.ts";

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
