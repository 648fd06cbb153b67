import { RESAMPLES } from "../scoring/bootstrap.ts";
import { Draw } from "../scoring/draw.ts";
import type { Resampled } from "./significance.ts";

/** What one segment adds to a mean. A segment that was not rated has no weight. */
export interface Share {
  total: number;
  weight: number;
}

/**
 * The mean Σ total / Σ weight, and the same on each resample of the segments; undefined where nothing has weight.
 * The draws depend on the seed and the number of segments alone, so the resamples of two systems are paired.
 */
export function resampledMean(segments: readonly Share[], seed: number): Resampled | undefined {
  const meanWith = (times: ArrayLike<number>): number => {
    let total = 0;
    let weight = 0;
    for (let index = 0; index < segments.length; index++) {
      total += times[index] * segments[index].total;
      weight += times[index] * segments[index].weight;
    }
    return total / weight;
  };
  const score = meanWith(new Int32Array(segments.length).fill(1));
  if (Number.isNaN(score)) return undefined;
  const draw = new Draw(segments.length, seed);
  const resamples = Float32Array.from({ length: RESAMPLES }, () => {
    draw.next();
    const resampled = meanWith(draw.counts);
    return Number.isNaN(resampled) ? score : resampled;
  });
  return { score, resamples };
}
