/** Scores a board's entries on one metric in each slice of one label, from their stored measurements. */
import type { Steps } from "../../../core/base/steps.ts";
import type { Metric } from "../../../core/metrics/metric.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { type Slice, sliceResamples, sliceScores } from "../../../core/scoring/slices.ts";
import { ALPHA, interval, pValue } from "../../../core/statistics/significance.ts";
import type { Estimate } from "../../../schema/tables/summary.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { sha256 } from "../../platform/ids.ts";
import { driveRead, Gate } from "../../platform/pacing.ts";
import { loadMeasurement, MOST_AT_ONCE } from "../analysis/outcomes.ts";
import { PairSet, type StoredEntry } from "../boards/snapshot.ts";

/** Each slice tests every pair of systems, and this many make 100,000 pairs. */
const MOST_SYSTEMS = 450;
/** This limits the systems times the slices. The resamples of each such pair take 4 KB, and all are held at once. */
const MOST_RESAMPLED = 6000;
/** This counts the segments and occurrences of all the systems. So many take about a third of the CPU time allowed. */
const MOST_UNITS = 3_000_000;
/** Measurements with this many segments and occurrences among them are read at once. They take about 10 MB. */
const UNITS_AT_ONCE = 15_000;

export interface Slicing {
  /** This names the label and the scope. A result's folder settles the version and the holdout. */
  key: string;
  slices: Slice[];
  metric: Metric;
  /** The segments and occurrences of the whole test set. */
  units: number;
}

/** One slice's results, in the order of the entries. They are the same for every caller. */
export interface SliceResults {
  estimates: (Estimate | undefined)[];
  differing: PairSet;
}

interface Sliced {
  score: number | undefined;
  resamples: Float32Array | undefined;
}

/** With these kept, a new upload costs one read, and not one for each entry. */
const ofOutputs = new Cache<Sliced[]>((all) =>
  all.reduce((sum, { resamples }) => sum + 200 + (resamples?.byteLength ?? 0), 0),
);
const ofBoards = new Cache<SliceResults[]>((all) =>
  all.reduce((sum, { estimates: { length } }) => sum + 120 * length + length ** 2 / 16, 0),
);
const inWork = new Gate({ capacity: 1 });

/** Gives the entries that one request has room for, with the primary systems first. */
export function entriesWithRoom(entries: readonly StoredEntry[], { slices, units }: Slicing): StoredEntry[] {
  const room = Math.min(MOST_SYSTEMS, MOST_RESAMPLED / slices.length, MOST_UNITS / units);
  return entries.toSorted((a, b) => Number(b.primary) - Number(a.primary)).slice(0, room);
}

function* sliceOutput({ slices, metric }: Slicing, measurement: Measurement): Steps<Sliced[]> {
  const sliced: Sliced[] = [];
  for (const slice of slices) {
    const resamples = yield* sliceResamples(slice, [metric], measurement);
    sliced.push({ score: sliceScores(slice, [metric], measurement)[metric.id], resamples: resamples[metric.id] });
  }
  return sliced;
}

const PAIRS_PER_STEP = 2000;

function* compare(outputs: Sliced[]): Steps<SliceResults> {
  const resampled = outputs.flatMap(({ score, resamples }, index) =>
    score !== undefined && resamples ? { index, score, resamples } : [],
  );
  const differing = PairSet.empty(outputs.length);
  let tested = 0;
  for (const [place, a] of resampled.entries()) {
    for (const b of resampled.slice(0, place)) {
      if (pValue(a, b) < ALPHA) differing.add(a.index, b.index);
      if (++tested % PAIRS_PER_STEP === 0) yield;
    }
  }
  const estimates = outputs.map(({ score, resamples }) =>
    score === undefined ? undefined : { score, interval: resamples && interval(resamples) },
  );
  return { estimates, differing };
}

async function sliceBoard(services: Services, folders: string[], slicing: Slicing): Promise<SliceResults[]> {
  const { key, slices, metric, units } = slicing;
  const load = (folder: string): Promise<Sliced[]> =>
    ofOutputs.getOrLoad(`${folder} ${metric.id} ${key}`, async () =>
      driveRead(sliceOutput(slicing, await loadMeasurement(services, folder, metric.id))),
    );
  const width = Math.min(MOST_AT_ONCE, Math.ceil(UNITS_AT_ONCE / units));
  const outputs: Sliced[][] = [];
  for (let start = 0; start < folders.length; start += width) {
    outputs.push(...(await Promise.all(folders.slice(start, start + width).map(load))));
  }
  const results: SliceResults[] = [];
  for (const index of slices.keys()) results.push(await driveRead(compare(outputs.map((sliced) => sliced[index]))));
  return results;
}

export async function resultsBySlice(
  services: Services,
  entries: readonly StoredEntry[],
  slicing: Slicing,
): Promise<SliceResults[]> {
  const folders = entries.map(({ results }) => results[0]);
  // With no entry, no folder would tell one test set's slices from another's.
  if (folders.length === 0) return sliceBoard(services, folders, slicing);
  const key = `${await sha256(folders.join())} ${slicing.metric.id} ${slicing.key}`;
  // The cache is asked again after the wait, since another request may have filled it meanwhile.
  return (
    ofBoards.get(key) ?? inWork.pass(1, () => ofBoards.getOrLoad(key, () => sliceBoard(services, folders, slicing)))
  );
}
