/** Each system's score from the raters, with its interval, and the test of each two systems against each other. */
import { hash } from "../base/hash.ts";
import type { Steps } from "../base/steps.ts";
import { resampledMean, type WeightedValue } from "../statistics/bootstrap.ts";
import { average } from "../statistics/correlation.ts";
import { ALPHA, interval, pValue, type Resampled, signTest } from "../statistics/significance.ts";
import { answersTo, bySubject, type JudgedCampaign, type Question, ratedSegments } from "./answers.ts";
import { type Figure, figure } from "./figure.ts";
import { authorsOf } from "./sample.ts";

/** How two systems fared against each other in one segment. */
interface HeadToHead {
  segment: number;
  /** `first` and `second` are indices of systems, and `first` is the lower. */
  first: number;
  second: number;
  /** This is 1 where more raters chose the first, −1 where more chose the second, and 0 for a tie. */
  result: number;
  /** This is false where the two read the same with their terms concealed. They then tie, and no rater is asked. */
  asked: boolean;
}

export interface Tally {
  wins: number;
  ties: number;
  losses: number;
  /** How many of the ties are between outputs that read the same. */
  identical: number;
  /** The p-value of the wins and losses alone, for papers that report it. It decides nothing here. */
  signTest: number | null;
}

/** A segment gives one result however many raters saw it, since their votes on it are not independent trials. */
function headToHeads(campaign: JudgedCampaign): HeadToHead[] {
  const votes = Map.groupBy(answersTo("preference", campaign), ({ item }) => item.id);
  if (votes.size === 0) return [];
  const comparisons = Map.groupBy(
    campaign.items.filter(({ kind }) => kind === "comparison"),
    ({ segment }) => segment,
  );
  const compared = ratedSegments(campaign).filter((segment) => !campaign.segments[segment].uncompared);
  return compared.flatMap((segment) => {
    const results = new Map<string, number | undefined>();
    for (const item of comparisons.get(segment) ?? []) {
      const balance = votes.get(item.id)?.reduce((sum, { value }) => sum + value, 0);
      for (const a of authorsOf(campaign, item, 0)) {
        for (const b of authorsOf(campaign, item, 1)) {
          results.set(`${Math.min(a, b)} ${Math.max(a, b)}`, balance && Math.sign(balance * (b - a)));
        }
      }
    }
    return pairsOf(campaign.systems.length).flatMap(([first, second]) => {
      const asked = results.has(`${first} ${second}`);
      const result = asked ? results.get(`${first} ${second}`) : 0;
      return result === undefined ? [] : { segment, first, second, result, asked };
    });
  });
}

/** All pairs of the indices below `length`, with the lower index first. */
export function pairsOf(length: number): [number, number][] {
  const indices = [...Array(length).keys()];
  return indices.flatMap((first) => indices.slice(first + 1).map((second): [number, number] => [first, second]));
}

/** Counts one system's wins, ties and losses against one other system. */
export function tally(meetings: readonly HeadToHead[], system: number): Tally {
  const results = meetings.map(({ first, result }) => (first === system ? result : -result));
  const [wins, ties, losses] = [1, 0, -1].map((kind) => results.filter((result) => result === kind).length);
  const identical = meetings.filter(({ asked }) => !asked).length;
  return { wins, ties, losses, identical, signTest: signTest(wins, losses) };
}

export interface HumanScore extends Resampled {
  /** How many segments the score rests on. */
  segments: number;
  /** This is null where a single segment leaves nothing to resample. */
  interval: [low: number, high: number] | null;
}

/** For each system, what each of the sample's segments adds to its score. */
function weightedValuesOf(question: Question, campaign: JudgedCampaign): WeightedValue[][] {
  const shares = campaign.systems.map(() => campaign.segments.map(() => ({ total: 0, weight: 0 })));
  const add = (system: number, segment: number, value: number): void => {
    shares[system][segment].total += value;
    shares[system][segment].weight++;
  };
  if (question === "preference") {
    for (const { segment, first, second, result } of headToHeads(campaign)) {
      add(first, segment, 50 + 50 * result);
      add(second, segment, 50 - 50 * result);
    }
    return shares;
  }
  for (const answers of bySubject(answersTo(question, campaign))) {
    const [{ item }] = answers;
    const mean = average(answers.map(({ value }) => value));
    for (const system of authorsOf(campaign, item)) add(system, item.segment, mean);
  }
  return shares;
}

/** The scores are in the order of the sample's systems. A system that was not rated has none. */
export function* humanScores(question: Question, campaign: JudgedCampaign): Steps<(HumanScore | undefined)[]> {
  const shares = weightedValuesOf(question, campaign);
  const rated = [...campaign.segments.keys()].filter((segment) => shares.some((own) => own[segment].weight > 0));
  const scores: (HumanScore | undefined)[] = [];
  for (const own of shares) {
    const mean = yield* resampledMean(
      rated.map((segment) => own[segment]),
      hash(campaign.seed),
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
  /** The first system's record against the second, if the raters compared outputs directly. */
  tally?: Tally;
  p: Figure;
  significant: boolean;
}

/**
 * Tests each two scores by the paired bootstrap. The board tests the same resamples, so it never disagrees with this.
 */
export function systemPairs(
  question: Question,
  campaign: JudgedCampaign,
  scores: readonly (HumanScore | undefined)[],
): SystemPair[] {
  const meetings = question === "preference" ? headToHeads(campaign) : [];
  const byPair = Map.groupBy(meetings, ({ first, second }) => `${first} ${second}`);
  return pairsOf(scores.length).flatMap(([a, b]) => {
    const [one, other] = [scores[a], scores[b]];
    if (!one || !other) return [];
    const [first, second] = one.score < other.score ? [b, a] : [a, b];
    const p = figure(one.interval && other.interval && pValue(one, other), "A single segment cannot be resampled.");
    const pair = { first, second, p, significant: (p.value ?? 1) < ALPHA };
    return question === "preference" ? { ...pair, tally: tally(byPair.get(`${a} ${b}`) ?? [], first) } : pair;
  });
}
