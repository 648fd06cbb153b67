/** The accumulated precision of a ranking of term candidates: Figure 2 of the Q-value paper. */
export const RANKINGS = ["q", "dice", "frequency"] as const;

export type RankingName = (typeof RANKINGS)[number];

/** A reviewed candidate of the random sample. */
export interface Sampled extends Record<RankingName, number> {
  approved: boolean;
}

/**
 * The share that is approved among the best 1, 2, 3… candidates. A ranking does not order those that tie, so their
 * approvals are spread evenly over them, which is the mean over all their orders.
 */
export function accumulatedPrecision(sample: readonly Sampled[], ranking: RankingName): number[] {
  const sorted = sample.toSorted((a, b) => b[ranking] - a[ranking]);
  const precisions: number[] = [];
  let before = 0;
  for (const tied of Map.groupBy(sorted, (candidate) => candidate[ranking]).values()) {
    const approved = tied.filter((candidate) => candidate.approved).length;
    for (let read = 1; read <= tied.length; read++) {
      precisions.push((before + (approved * read) / tied.length) / (precisions.length + 1));
    }
    before += approved;
  }
  return precisions;
}

export interface PrecisionPoint extends Record<RankingName, number> {
  read: number;
}

/** The three curves at evenly spaced ranks, from the first to the last. */
export function precisionCurves(sample: readonly Sampled[], mostPoints = 201): PrecisionPoint[] {
  const [q, dice, frequency] = RANKINGS.map((ranking) => accumulatedPrecision(sample, ranking));
  const length = Math.min(sample.length, mostPoints);
  return Array.from({ length }, (_, point) => {
    const at = Math.round((point * (sample.length - 1)) / Math.max(1, length - 1));
    return { read: at + 1, q: q[at], dice: dice[at], frequency: frequency[at] };
  });
}
