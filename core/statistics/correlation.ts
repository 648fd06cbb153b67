import { TIE } from "./significance.ts";

export const average = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export const varies = (values: readonly number[]): boolean =>
  values.some((value) => Math.abs(value - values[0]) >= TIE);

/** Pearson's r; null where one side does not vary. */
export function pearson(first: readonly number[], second: readonly number[]): number | null {
  if (!varies(first) || !varies(second)) return null;
  const [firstMean, secondMean] = [average(first), average(second)];
  let product = 0;
  let firstSquares = 0;
  let secondSquares = 0;
  for (let index = 0; index < first.length; index++) {
    const x = first[index] - firstMean;
    const y = second[index] - secondMean;
    product += x * y;
    firstSquares += x * x;
    secondSquares += y * y;
  }
  return Math.max(-1, Math.min(1, product / Math.sqrt(firstSquares * secondSquares)));
}

/** Tied values share the mean of their ranks. */
function midRanks(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranks = values.map(() => 0);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] - values[order[start]] < TIE) end++;
    for (const index of order.slice(start, end)) ranks[index] = (start + 1 + end) / 2;
  }
  return ranks;
}

/** Spearman's ρ; null where one side does not vary. */
export function spearman(first: readonly number[], second: readonly number[]): number | null {
  return pearson(midRanks(first), midRanks(second));
}
