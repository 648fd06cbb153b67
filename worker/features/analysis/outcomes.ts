/** Reads the stored outcomes of one output, or those of a board's outputs a few at a time, which bounds the memory. */

import type { Corpus } from "../../../core/analysis/corpus.ts";
import type { Steps } from "../../../core/base/steps.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import {
  decodeHeader,
  decodeMeasurement,
  decodeMisses,
  decodeOutcomes,
  type Extent,
  endOf,
  type Measurement,
} from "../../../core/scoring/measurement.ts";
import type { PackedMisses, PackedOutcomes } from "../../../core/scoring/packed-outcomes.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { Pooled } from "../../../schema/api/analysis.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import type { Cache } from "../../platform/cache.ts";
import { readBytes } from "../../platform/folders.ts";
import { driveRead } from "../../platform/pacing.ts";
import { folderOf } from "../boards/refresh.ts";
import { loadSnapshot, type StoredEntry } from "../boards/snapshot.ts";
import { withCorpus } from "./corpus.ts";

/** The first read of a single measurement takes this much. */
const FIRST_READ_BYTES = 256 * 1024;
/** The reads of a board's measurements start at this size, and grow to fit the longest so far. */
const LEAST_READ_BYTES = 32 * 1024;

/** A view reads only the start of a measurement, which holds the outcomes. */
function readStart(services: Services, folder: string, length: number): Promise<Uint8Array> {
  return readBytes(services, folder, "measurement", { offset: 0, length });
}

/** Reads again if the start that was read is too short. */
async function extend(services: Services, folder: string, start: Uint8Array, extent: Extent): Promise<Uint8Array> {
  const end = endOf(start, extent);
  return end <= start.length ? start.subarray(0, end) : readStart(services, folder, end);
}

/** Gives a measurement without its statistics, which is enough for the flags and for most term metrics. */
export async function loadHeader(services: Services, folder: string): Promise<Measurement> {
  return decodeHeader(await extend(services, folder, await readStart(services, folder, FIRST_READ_BYTES), "header"));
}

export async function loadOutcomes(services: Services, folder: string): Promise<Outcome[][]> {
  return (await loadHeader(services, folder)).outcomes;
}

/** Keeps only the statistics that one metric needs, to save memory. Most term metrics need none. */
export async function loadMeasurement(services: Services, folder: string, metric: string): Promise<Measurement> {
  const units = findMetric(metric)?.units;
  if (!units || "derive" in units) return loadHeader(services, folder);
  const needed = "joins" in units ? [metric, units.joins.id] : [metric];
  return decodeMeasurement(await readBytes(services, folder, "measurement"), needed);
}

/** A view reads each system's outcomes while its visitor waits, so it counts no more systems than this. */
const MOST_SYSTEMS = 900;
/** A Worker may have six connections open. */
export const MOST_AT_ONCE = 6;
const BYTES_AT_ONCE = 8_000_000;
/** The outcomes of so many occurrences take about 8 MB as objects. */
const OCCURRENCES_AT_ONCE = 60_000;

/** These outputs were all scored on one version of a test set. */
export interface Outputs {
  set: TestSetRow;
  version: number;
  /** This names the outputs in a cache. It is made from the folders of snapshots, which never change. */
  key: string;
  entries: StoredEntry[];
}

export interface BoardOutputs extends Outputs {
  /** The API's replies repeat these. */
  facts: Omit<Pooled, "exact">;
}

/** Gives the entries of a board's present snapshot, which are those on time, with the primary systems first. */
export async function loadBoardOutputs(services: Services, set: TestSetRow, board: Board): Promise<BoardOutputs> {
  const folder = await folderOf(services, board);
  const snapshot = await loadSnapshot(services, folder);
  const [{ version, signatures }] = snapshot.bases;
  const entries = snapshot.entries.toSorted((a, b) => Number(b.primary) - Number(a.primary)).slice(0, MOST_SYSTEMS);
  const leftOut = snapshot.entries.length - entries.length;
  return {
    set,
    version,
    key: folder,
    entries,
    facts: { condition: board.condition, version, signatures, pooled: entries.length, leftOut },
  };
}

export function outputsAtOnce({ occurrences }: Corpus): number {
  return Math.min(MOST_AT_ONCE, Math.ceil(OCCURRENCES_AT_ONCE / occurrences));
}

/** How much of each output's outcomes a view reads. */
interface Reading<Packed> {
  extent: Extent;
  decode(bytes: Uint8Array): Packed;
}

export const MISSES: Reading<PackedMisses> = { extent: "misses", decode: decodeMisses };
export const ALL_OUTCOMES: Reading<PackedOutcomes> = { extent: "header", decode: decodeOutcomes };

/** Calls `visit` for each entry in order. To bound the memory, `visit` must not keep the outcomes. */
export async function visitOutcomes<Packed>(
  services: Services,
  entries: readonly StoredEntry[],
  { extent, decode }: Reading<Packed>,
  visit: (outcomes: Packed, entry: StoredEntry) => Steps<void>,
): Promise<void> {
  let guess = LEAST_READ_BYTES;
  for (const waiting = [...entries]; waiting.length > 0; ) {
    const batch = waiting.splice(0, Math.min(MOST_AT_ONCE, Math.ceil(BYTES_AT_ONCE / guess)));
    const starts = await Promise.all(batch.map(({ results }) => readStart(services, results[0], guess)));
    for (const [index, entry] of batch.entries()) {
      const bytes = await extend(services, entry.results[0], starts[index], extent);
      // Guess a quarter more than the longest so far, so that few of the other outputs need a second read.
      guess = Math.max(guess, Math.ceil(1.25 * bytes.length));
      await driveRead(visit(decode(bytes), entry));
    }
  }
}

/** As objects, an analysis takes about twice as many bytes as its JSON has characters. */
export const bytesOfAnalysis = (analysis: object): number => 2 * JSON.stringify(analysis).length;

/** Analyses the outputs, unless the cache has the result. That result must be the same for every caller. */
export async function cachedAnalysis<Result>(
  services: Services,
  cache: Cache<Result>,
  { set, version, key }: Outputs,
  analyse: (corpus: Corpus) => Promise<Result>,
): Promise<Result> {
  // The cache is asked again after the wait for the corpus, since another request may have filled it meanwhile.
  return cache.get(key) ?? withCorpus(services, set, version, (corpus) => cache.getOrLoad(key, () => analyse(corpus)));
}
