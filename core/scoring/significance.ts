import { runThrough } from "../base/steps.ts";
import { interval, pValue, type Resampled } from "../statistics/significance.ts";
import type { Measurement } from "./measurement.ts";
import type { Scorer } from "./scorer.ts";

/** Both fields are keyed by the metric's id. */
export interface Significance {
  intervals: Record<string, [low: number, high: number]>;
  pValues: Record<string, number>;
}

function resampled(scorer: Scorer, measurement: Measurement): Map<string, Resampled> {
  const scores = scorer.scores(measurement);
  const resamples = Object.entries(runThrough(scorer.resamples(measurement)));
  return new Map(resamples.map(([id, resamples]) => [id, { score: scores[id], resamples }]));
}

/** Each output's intervals, and its p-values against the first output, which itself has none. */
export function significanceOf(scorer: Scorer, measurements: Measurement[]): Significance[] {
  const outputs = measurements.map((measurement) => resampled(scorer, measurement));
  return outputs.map((output, index) => {
    const significance: Significance = { intervals: {}, pValues: {} };
    for (const [id, own] of output) {
      significance.intervals[id] = interval(own.resamples);
      const first = outputs[0].get(id);
      if (first && index > 0) significance.pValues[id] = pValue(first, own);
    }
    return significance;
  });
}
