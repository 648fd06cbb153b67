/** Gives the plain mean, unless there are weights. They need not add up to one. */
export function weightedMean(values: readonly number[], weights?: readonly number[]): number {
  let [sum, total] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    const weight = weights?.[index] ?? 1;
    sum += weight * values[index];
    total += weight;
  }
  return sum / total;
}
