/**
 * How an overall board joins a metric that is a ratio of totals. The test sets of one direction are pooled, so that they
 * give the figure that a single test set of all their segments would. That is their mean, weighted by their counts.
 * Directions are then averaged as for any metric, since their counts are in different languages.
 */
import { type ByMetric, inScope, mergeMetrics, mergeScopes, type Scope } from "../../../schema/tables/summary.ts";
import type { StoredEntry } from "./snapshot.ts";

/** Each test set of an overall board has a direction, and perhaps a weight. */
export interface Weighing {
  directions: string[];
  weights?: number[];
}

/**
 * Gives each test set a part of its direction's weight, in proportion to its count. If all the counts of a direction
 * are 0, the list is empty, and the metric has no overall score.
 */
function weightsFor(counts: number[], { directions, weights }: Weighing): number[] {
  const totalIn = (direction: string, values?: number[]): number =>
    directions.reduce((sum, own, index) => (own === direction ? sum + (values?.[index] ?? 1) : sum), 0);
  if (directions.some((direction) => totalIn(direction, counts) === 0)) return [];
  return directions.map((own, index) => (totalIn(own, weights) * counts[index]) / totalIn(own, counts));
}

export function pooledWeights(parts: StoredEntry[], weighing: Weighing): StoredEntry["pooled"] {
  const counts = parts.flatMap((part) => part.counts ?? []);
  if (counts.length < parts.length) return undefined;
  return mergeScopes(counts, (byMetric) => mergeMetrics(byMetric, (each) => weightsFor(each, weighing)));
}

/** Averages the scores or the resamples of an entry's test sets. A ratio may be missing where its weight is 0. */
export function meanOverTestSets<Value>(
  parts: ByMetric<Value>[],
  { weights, pooled }: Pick<StoredEntry, "weights" | "pooled">,
  scope: Scope,
  mean: (values: Value[], weights: number[] | undefined) => Value,
): ByMetric<Value> {
  const means = mergeMetrics(parts, (values) => mean(values, weights));
  for (const [id, own] of Object.entries(pooled ? inScope(pooled, scope) : {})) {
    const values = parts.filter((_, index) => own[index] > 0).map((part) => part[id]);
    const positive = own.filter((weight) => weight > 0);
    if (values.length > 0) means[id] = mean(values, positive);
  }
  return means;
}
