import type { Steps } from "../base/steps.ts";
import type { Resampled } from "../statistics/significance.ts";
import { bootstrap } from "./bootstrap.ts";
import { Draws } from "./draws.ts";

/** The mean of a value for each segment. With `seedOf` the test set, it gets the draws of every other metric. */
export function* resampleMean(values: readonly number[], seed: number): Steps<Resampled> {
  const formula = (sums: ArrayLike<number>): number => sums[0] / values.length;
  const score = formula([values.reduce((sum, value) => sum + value, 0)]);
  const table = { metric: { id: "mean", formula }, score, width: 1, cells: Float64Array.from(values) };
  return { score, resamples: (yield* bootstrap([table], new Draws(seed))).mean };
}
