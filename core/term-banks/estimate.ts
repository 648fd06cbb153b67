/**
 * Estimates from a reviewed random sample how many of a bank's candidates are terms. It gives the accumulated precision
 * of three rankings (Figure 2 of the Q-value paper), and what reading down to each Q threshold yields (its Tables 2 and
 * 3).
 */

export const RANKINGS = ["q", "dice", "frequency"] as const;

export type RankingName = (typeof RANKINGS)[number];

/** This is a reviewed candidate of the random sample, with its figure in each ranking. */
export interface Sampled extends Record<RankingName, number> {
  approved: boolean;
}

/**
 * Gives the share that is approved among the best 1, 2, 3… candidates. A ranking does not order those that tie, so
 * their approvals are spread evenly over them, which is the mean over all their orders.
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

interface PrecisionPoint extends Record<RankingName, number> {
  read: number;
}

/** Gives the three curves at evenly spaced ranks, from the first to the last. */
export function precisionCurves(sample: readonly Sampled[], mostPoints = 201): PrecisionPoint[] {
  const [q, dice, frequency] = RANKINGS.map((ranking) => accumulatedPrecision(sample, ranking));
  const length = Math.min(sample.length, mostPoints);
  return Array.from({ length }, (_, point) => {
    const at = Math.round((point * (sample.length - 1)) / Math.max(1, length - 1));
    return { read: at + 1, q: q[at], dice: dice[at], frequency: frequency[at] };
  });
}

const Z_95 = 1.959964;

export interface Threshold {
  q: number;
  /** This is the exact number of the bank's candidates that have at least this Q. */
  candidates: number;
}

export interface Yield {
  precision: number;
  terms: number;
  /** This is the 95% interval of `terms`. */
  interval: [low: number, high: number];
}

/** A step to a lower threshold adds candidates to read (`effort`) and terms (`gain`), as shares of those before. */
export interface Step {
  effort: number;
  gain: number;
  difference: number;
}

interface ThresholdEstimate extends Threshold {
  sampled: number;
  approved: number;
  /** The yield is null where the sample has nothing at or above the threshold. */
  yield: Yield | null;
  step: Step | null;
}

/** The interval is Wilson's, corrected for a finite population, so it closes once every candidate is read. */
export function estimateYield(candidates: number, sampled: number, approved: number): Yield {
  const precision = approved / sampled;
  if (sampled >= candidates) return { precision, terms: approved, interval: [approved, approved] };
  const spread = (Z_95 ** 2 * (candidates - sampled)) / (sampled * (candidates - 1));
  const centre = (precision + spread / 2) / (1 + spread);
  const reach = Math.sqrt(spread * precision * (1 - precision) + spread ** 2 / 4) / (1 + spread);
  return {
    precision,
    terms: Math.round(candidates * precision),
    interval: [
      Math.max(approved, Math.floor(candidates * (centre - reach))),
      Math.min(candidates - (sampled - approved), Math.ceil(candidates * (centre + reach))),
    ],
  };
}

type Volume = Record<"candidates" | "terms", number>;

export function stepBetween(from: Volume, to: Volume): Step {
  const effort = to.candidates / from.candidates - 1;
  const gain = to.terms / from.terms - 1;
  return { effort, gain, difference: gain - effort };
}

/** The estimates run from the highest threshold to the lowest. */
export function estimateThresholds(thresholds: readonly Threshold[], sample: readonly Sampled[]): ThresholdEstimate[] {
  let before: Volume | undefined;
  return thresholds
    .toSorted((a, b) => b.q - a.q)
    .map(({ q, candidates }) => {
      const above = sample.filter((candidate) => candidate.q >= q);
      const [sampled, approved] = [above.length, above.filter((candidate) => candidate.approved).length];
      const expected = sampled > 0 ? estimateYield(candidates, sampled, approved) : null;
      const volume = { candidates, terms: expected?.terms ?? 0 };
      const step = before?.terms ? stepBetween(before, volume) : null;
      before = volume;
      return { q, candidates, sampled, approved, yield: expected, step };
    });
}

const USUAL_SHARES = [0.05, 0.1, 0.25, 0.5, 0.75, 1];

/**
 * `levels` has the number of candidates at each Q. Unless thresholds are `asked` for, they are chosen so as to take in
 * the `USUAL_SHARES` of all candidates.
 */
export function thresholdsOf(levels: readonly { q: number; size: number }[], asked?: readonly number[]): Threshold[] {
  let total = 0;
  const reached: Threshold[] = [];
  for (const { q, size } of levels.toSorted((a, b) => b.q - a.q)) {
    total += size;
    reached.push({ q, candidates: total });
  }
  // Round down to three decimals, so that the threshold that is shown is the one that was counted.
  const usual = USUAL_SHARES.flatMap(
    (share) => reached.find(({ candidates }) => candidates >= share * total) ?? [],
  ).map(({ q }) => (Number(q.toFixed(3)) <= q ? Number(q.toFixed(3)) : Math.floor(q * 1000) / 1000));
  return [...new Set(asked ?? usual)].map((q) => ({
    q,
    candidates: reached.findLast((level) => level.q >= q)?.candidates ?? 0,
  }));
}
