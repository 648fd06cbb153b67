import { mapScopes, mergeMetrics, mergeScopes, type Scoped } from "../../../schema/summary.ts";
import { loadResamples, type Resamples } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import type { StoredEntry } from "./snapshot.ts";

/** Each upload is tested against every other entry, so a board's build would otherwise read them all from R2. */
const cache = new Cache<Scoped<Resamples>>(({ live = {}, final }) =>
  [...Object.values(live), ...Object.values(final)].reduce((sum, { byteLength }) => sum + byteLength + 100, 0),
);

function mean(arrays: Float32Array[]): Float32Array {
  return arrays[0].map((_, index) => arrays.reduce((sum, values) => sum + values[index], 0) / arrays.length);
}

type Sources = Pick<StoredEntry, "results" | "extraResamples">;

/** Two entries with the same key have the same numbers. */
export function resultsKey({ results, extraResamples = [] }: Sources): string {
  return [...results, ...extraResamples.map(({ provider, key }) => `${provider}:${key}`)].join();
}

async function loadPart(
  services: Services,
  folder: string,
  { extraResamples = [] }: Sources,
): Promise<Scoped<Resamples>> {
  const resamples = await loadResamples(services, folder);
  for (const { metric, provider, key } of extraResamples.filter(({ result }) => result === folder)) {
    const extra = await services.providers[provider].resamples(services, key);
    mapScopes(resamples, (byMetric, scope) => {
      if (extra[scope]) byMetric[metric] = extra[scope];
    });
  }
  return resamples;
}

/** An entry's resamples; on an overall board, their mean over the test sets. */
export function resamplesOf(services: Services, entry: Sources): Promise<Scoped<Resamples>> {
  return cache.getOrLoad(resultsKey(entry), async () => {
    const parts = await Promise.all(entry.results.map((folder) => loadPart(services, folder, entry)));
    return parts.length === 1 ? parts[0] : mergeScopes(parts, (values) => mergeMetrics(values, mean));
  });
}
