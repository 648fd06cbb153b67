/** Tests which entries of a board differ significantly, by a paired bootstrap on their stored resamples. */

import type { Steps } from "../../../core/base/steps.ts";
import { weightedMean } from "../../../core/statistics/mean.ts";
import { ALPHA, pValue } from "../../../core/statistics/significance.ts";
import {
  type ByMetric,
  inScope,
  mapMetrics,
  mapScopes,
  mergeScopes,
  type Scope,
  type Scoped,
} from "../../../schema/tables/summary.ts";
import { loadResamples, type Resamples } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { drive } from "../../platform/pacing.ts";
import { meanOverTestSets } from "./pooling.ts";
import { type Draft, metricsOf, PairSet, type Snapshot, type StoredEntry } from "./snapshot.ts";

/** Each upload is tested against every other entry, so a board's build would otherwise read them all from R2. */
const cache = new Cache<Scoped<Resamples>>(({ live = {}, final }) =>
  [...Object.values(live), ...Object.values(final)].reduce((sum, { byteLength }) => sum + byteLength + 100, 0),
);

function mean(arrays: Float32Array[], weights: number[] | undefined): Float32Array {
  const atIndex = (index: number): number[] => arrays.map((values) => values[index]);
  return arrays[0].map((_, index) => weightedMean(atIndex(index), weights));
}

type ResultKeys = Pick<StoredEntry, "results" | "weights" | "pooled" | "extraResamples">;

/** Two entries with the same key have the same numbers. */
export function resultsKey({ results, weights = [], extraResamples = [] }: ResultKeys): string {
  return [...results, ...weights, ...extraResamples.map(({ provider, key }) => `${provider}:${key}`)].join();
}

async function loadPart(
  services: Services,
  folder: string,
  { extraResamples = [] }: ResultKeys,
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

/** Loads an entry's resamples. On an overall board they are the mean over the test sets, weighted as its scores are. */
export function resamplesOf(services: Services, entry: ResultKeys): Promise<Scoped<Resamples>> {
  return cache.getOrLoad(resultsKey(entry), async () => {
    const parts = await Promise.all(entry.results.map((folder) => loadPart(services, folder, entry)));
    if (parts.length === 1) return parts[0];
    return mergeScopes(parts, (byMetric, scope) => meanOverTestSets(byMetric, entry, scope, mean));
  });
}

/** The resamples of this many entries are held at once. All 500 of a large board would not fit in an isolate. */
const BLOCK = 32;
/** A block is read in parts: a local server reads R2 on the thread that answers requests, and would stall. */
const READS_AT_ONCE = 4;
const PAIRS_PER_STEP = 8;

export interface Resampled {
  summary: StoredEntry["summary"];
  resamples: Scoped<Resamples>;
}

/** Gives the p-value of each metric that both have. */
export function testPair(a: Resampled, b: Resampled, scope: Scope): ByMetric<number> {
  const [first, second] = [a, b].map(({ summary, resamples }) => ({
    scores: inScope(summary, scope).scores,
    resamples: inScope(resamples, scope),
  }));
  const pValues: ByMetric<number> = {};
  for (const id of Object.keys(first.resamples)) {
    if (!(id in second.resamples)) continue;
    pValues[id] = pValue(
      { score: first.scores[id], resamples: first.resamples[id] },
      { score: second.scores[id], resamples: second.resamples[id] },
    );
  }
  return pValues;
}

type Differences = Scoped<ByMetric<PairSet>>;
type IndexedEntry = Resampled & { index: number };

function* testPairs(differences: Differences, block: IndexedEntry[], others: IndexedEntry[]): Steps<void> {
  let tested = 0;
  for (const a of block) {
    for (const b of others) {
      if (b.index >= a.index) continue;
      mapScopes(differences, (pairs, scope) => {
        for (const [id, p] of Object.entries(testPair(a, b, scope))) if (p < ALPHA) pairs[id]?.add(a.index, b.index);
      });
      if (++tested % PAIRS_PER_STEP === 0) yield;
    }
  }
}

function* copyPairs(differences: Differences, previous: Snapshot, formerIndices: number[]): Steps<void> {
  for (const scope of ["live", "final"] as const) {
    for (const [id, pairs] of Object.entries(differences[scope] ?? {})) {
      const former = PairSet.unpack(inScope(previous.differences, scope)[id]);
      for (let a = 0; a < formerIndices.length; a++) {
        for (let b = 0; b < a; b++) if (former.has(formerIndices[a], formerIndices[b])) pairs.add(a, b);
      }
      if (formerIndices.length > BLOCK) yield;
    }
  }
}

async function loadBlock(services: Services, entries: StoredEntry[], start: number): Promise<IndexedEntry[]> {
  const block: IndexedEntry[] = [];
  const end = Math.min(start + BLOCK, entries.length);
  for (let first = start; first < end; first += READS_AT_ONCE) {
    const reads = entries.slice(first, first + READS_AT_ONCE).map(async (entry, offset) => ({
      index: first + offset,
      summary: entry.summary,
      resamples: await resamplesOf(services, entry),
    }));
    block.push(...(await Promise.all(reads)));
  }
  return block;
}

/**
 * Tests every pair of entries on every metric. Pairs that the previous snapshot had are copied from it,
 * so one upload costs one test against each other entry. The entries come back with the known ones first.
 */
export async function findDifferences(
  services: Services,
  draft: Draft,
  previous: Snapshot | undefined,
): Promise<Pick<Snapshot, "entries" | "differences">> {
  const formerIndex = new Map(previous?.entries.map((entry, index) => [resultsKey(entry), index]));
  const { known = [], fresh = [] } = Object.groupBy(draft.entries, (entry) =>
    formerIndex.has(resultsKey(entry)) ? "known" : "fresh",
  );
  const entries = [...known, ...fresh];
  const differences = mapScopes(draft.references, () =>
    Object.fromEntries(metricsOf(draft).map((id) => [id, PairSet.empty(entries.length)])),
  );
  if (previous)
    await drive(
      copyPairs(
        differences,
        previous,
        known.flatMap((entry) => formerIndex.get(resultsKey(entry)) ?? []),
      ),
    );

  for (let start = known.length; start < entries.length; start += BLOCK) {
    const block = await loadBlock(services, entries, start);
    for (let other = 0; other < start + block.length; other += BLOCK)
      await drive(testPairs(differences, block, await loadBlock(services, entries, other)));
  }
  return { entries, differences: mapScopes(differences, (byMetric) => mapMetrics(byMetric, (pairs) => pairs.pack())) };
}
