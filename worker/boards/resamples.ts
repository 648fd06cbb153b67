import { LRUCache } from "lru-cache";
import { mergeMetrics, mergeScopes, type Scoped } from "../../schema/summary.ts";
import { loadResamples, type Resamples } from "../scoring/results.ts";
import type { Services } from "../services.ts";

/** About 20 MB with every metric in both scopes: enough to rebuild a board of 100 without reading R2. */
const recent = new LRUCache<string, Scoped<Resamples>>({ max: 110 });

function mean(arrays: Float32Array[]): Float32Array {
  return arrays[0].map((_, index) => arrays.reduce((sum, values) => sum + values[index], 0) / arrays.length);
}

/** Two entries with the same key have the same numbers. */
export function resultsKey(entry: { results: string[] }): string {
  return entry.results.join();
}

/** An entry's resamples; on an overall board, their mean over the test sets. */
export async function resamplesOf(services: Services, entry: { results: string[] }): Promise<Scoped<Resamples>> {
  const key = resultsKey(entry);
  const kept = recent.get(key);
  if (kept) return kept;
  const parts = await Promise.all(entry.results.map((folder) => loadResamples(services, folder)));
  const resamples = parts.length === 1 ? parts[0] : mergeScopes(parts, (values) => mergeMetrics(values, mean));
  recent.set(key, resamples);
  return resamples;
}
