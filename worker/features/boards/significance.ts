/** Tests which entries of a board differ significantly, by a paired bootstrap on their stored resamples. */

import { pace, type Steps } from "../../../core/base/steps.ts";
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
import { type Draft, metricsOf, PairSet, pairsAmong, type Snapshot, type StoredEntry } from "./snapshot.ts";

/** Each upload is tested against every other entry, so a board's build would otherwise read them all from R2. */
const cache = new Cache<Scoped<Resamples>>(({ live = {}, final }) =>
  [...Object.values(live), ...Object.values(final)].reduce((sum, { byteLength }) => sum + byteLength + 100, 0),
);

function mean(arrays: Float32Array[], weights: number[] | undefined): Float32Array {
  const means = new Float32Array(arrays[0].length);
  const values = arrays.map(() => 0);
  for (let index = 0; index < means.length; index++) {
    for (let part = 0; part < arrays.length; part++) values[part] = arrays[part][index];
    means[index] = weightedMean(values, weights);
  }
  return means;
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

async function readResamples(services: Services, entry: ResultKeys): Promise<Scoped<Resamples>> {
  const parts = await Promise.all(entry.results.map((folder) => loadPart(services, folder, entry)));
  if (parts.length === 1) return parts[0];
  return mergeScopes(parts, (byMetric, scope) => meanOverTestSets(byMetric, entry, scope, mean));
}

/** Loads an entry's resamples. On an overall board they are the mean over the test sets, weighted as its scores are. */
export function resamplesOf(services: Services, entry: ResultKeys): Promise<Scoped<Resamples>> {
  return cache.getOrLoad(resultsKey(entry), () => readResamples(services, entry));
}

/**
 * Only a board's first entries go into the cache, which takes 18 MB for this many. A build reads the entries in turn,
 * so if they did not all fit, each would be pushed out just before it was needed again.
 */
const CACHED_ENTRIES = 100;
/** The resamples of this many new entries are held at once, in about 23 MB, while all the earlier ones pass by. */
const BLOCK = 128;
/** A local server reads R2 on the thread that answers requests, and would stall with more. */
const READS_AT_ONCE = 4;
const PAIRS_PER_STEP = 8;
const COPIES_PER_STEP = 200_000;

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

/** Tests each of a block's entries against those of the others that come before it. */
function* testPairs(differences: Differences, block: IndexedEntry[], others: IndexedEntry[]): Steps<void> {
  const isStepDone = pace(PAIRS_PER_STEP);
  for (const a of block) {
    for (const b of others) {
      if (b.index >= a.index) continue;
      mapScopes(differences, (pairs, scope) => {
        for (const [id, p] of Object.entries(testPair(a, b, scope))) if (p < ALPHA) pairs[id]?.add(a.index, b.index);
      });
      if (isStepDone(1)) yield;
    }
  }
}

function* copyPairs(differences: Differences, tested: Snapshot, formerIndices: number[]): Steps<void> {
  const isStepDone = pace(COPIES_PER_STEP);
  for (const scope of ["live", "final"] as const) {
    for (const [id, pairs] of Object.entries(differences[scope] ?? {})) {
      pairs.addFrom(PairSet.unpack(inScope(tested.differences, scope)[id]), formerIndices);
      if (isStepDone(pairsAmong(formerIndices.length))) yield;
    }
  }
}

/** Gives the entries from `start` up to `end` with their resamples, a few at a time. */
async function* readEntries(
  services: Services,
  entries: StoredEntry[],
  start: number,
  end: number,
): AsyncGenerator<IndexedEntry[]> {
  for (let first = start; first < end; first += READS_AT_ONCE) {
    const reads = entries.slice(first, Math.min(first + READS_AT_ONCE, end)).map(async (entry, offset) => {
      const index = first + offset;
      const read = index < CACHED_ENTRIES ? resamplesOf : readResamples;
      return { index, summary: entry.summary, resamples: await read(services, entry) };
    });
    yield Promise.all(reads);
  }
}

interface Tests extends Pick<Snapshot, "entries" | "differences"> {
  /** This counts the pairs that could not be copied. */
  pairsTested: number;
}

/**
 * Tests every pair of entries on every metric. Pairs that the snapshot `tested` has are copied from it,
 * so one upload costs one test against each other entry. The entries come back with the known ones first.
 */
export async function findDifferences(services: Services, draft: Draft, tested: Snapshot | undefined): Promise<Tests> {
  const formerIndex = new Map(tested?.entries.map((entry, index) => [resultsKey(entry), index]));
  const { known = [], fresh = [] } = Object.groupBy(draft.entries, (entry) =>
    formerIndex.has(resultsKey(entry)) ? "known" : "fresh",
  );
  const entries = [...known, ...fresh];
  const differences = mapScopes(draft.references, () =>
    Object.fromEntries(metricsOf(draft).map((id) => [id, PairSet.empty(entries.length)])),
  );
  const formerIndices = known.flatMap((entry) => formerIndex.get(resultsKey(entry)) ?? []);
  if (tested) await drive(copyPairs(differences, tested, formerIndices));

  for (let start = known.length; start < entries.length; start += BLOCK) {
    const block: IndexedEntry[] = [];
    const end = Math.min(start + BLOCK, entries.length);
    for await (const some of readEntries(services, entries, start, end)) block.push(...some);
    await drive(testPairs(differences, block, block));
    for await (const some of readEntries(services, entries, 0, start)) await drive(testPairs(differences, block, some));
  }
  return {
    entries,
    differences: mapScopes(differences, (byMetric) => mapMetrics(byMetric, (pairs) => pairs.pack())),
    pairsTested: pairsAmong(entries.length) - pairsAmong(known.length),
  };
}
