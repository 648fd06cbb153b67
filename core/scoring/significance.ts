import { runThrough } from "../base/steps.ts";
import { interval, pValue, type Resampled } from "../statistics/significance.ts";
import type { Measurement } from "./measurement.ts";
import type { Scorer } from "./scorer.ts";

/** Both fields are keyed by the metric's id. */
export interface Significance {
  intervals: Record<string, [low: number, high: number]>;
  pValues: Record<string, number>;
}

interface ResampledOutput {
  scores: Record<string, number>;
  resamples: Record<string, Float32Array>;
}

/** Each output's intervals, and its p-values against the first output, which itself has none. */
export function significanceAmong(outputs: readonly ResampledOutput[]): Significance[] {
  const of = ({ scores, resamples }: ResampledOutput, id: string): Resampled => ({
    score: scores[id],
    resamples: resamples[id],
  });
  return outputs.map((output, index) => {
    const significance: Significance = { intervals: {}, pValues: {} };
    for (const [id, resamples] of Object.entries(output.resamples)) {
      significance.intervals[id] = interval(resamples);
      if (index > 0 && id in outputs[0].resamples)
        significance.pValues[id] = pValue(of(outputs[0], id), of(output, id));
    }
    return significance;
  });
}

/** Does what `significanceAmong` does, on the whole test set. Give the scores too if they are at hand. */
export function significanceOf(
  scorer: Scorer,
  measurements: Measurement[],
  scores = measurements.map((measurement) => scorer.scores(measurement)),
): Significance[] {
  return significanceAmong(
    measurements.map((measurement, index) => ({
      scores: scores[index],
      resamples: runThrough(scorer.resamples(measurement)),
    })),
  );
}
