/** A difference is significant where its p-value is below this. */
export const ALPHA = 0.05;

/** Scores this close differ only by the order in which they were summed. */
export const TIE = 1e-9;

/** A score, and that score on each of the resamples that all systems share. */
export interface Resampled {
  score: number;
  resamples: Float32Array;
}

/** The middle 95% of the resamples. Half its width is the ± that sacreBLEU prints. */
export function interval(resamples: Float32Array): [low: number, high: number] {
  const sorted = resamples.toSorted();
  const tail = Math.floor(sorted.length / 40);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

/**
 * The paired bootstrap test: how often the gap between two systems, centred on zero, reaches the real gap.
 * sacreBLEU counts only gaps that exceed it, and so finds two identical systems different.
 */
export function pValue(a: Resampled, b: Resampled): number {
  const first = a.resamples;
  const second = b.resamples;
  const count = first.length;
  let total = 0;
  for (let i = 0; i < count; i++) total += Math.abs(first[i] - second[i]);
  const threshold = total / count + Math.abs(a.score - b.score) - TIE;
  let reached = 0;
  // The processor could not predict a branch here, which made the test three times slower.
  for (let i = 0; i < count; i++) reached += Number(Math.abs(first[i] - second[i]) >= threshold);
  return (reached + 1) / (count + 1);
}

/** The exact two-sided p-value of so many wins and losses from a fair coin; null where there is neither. */
export function signTest(wins: number, losses: number): number | null {
  const trials = wins + losses;
  if (trials === 0) return null;
  // Work in logarithms, since 2 to the power of −1,075 is already 0.
  let logChance = -trials * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((trials - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}
