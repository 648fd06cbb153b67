/**
 * A snapshot is a board at one revision, before any policy is applied. It is stored in R2 as the JSON of these types,
 * so their field names must not change.
 */

import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import { isFlagged } from "../../../core/flags/flags.ts";
import type { EditionView, Overall } from "../../../schema/api/boards.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import type { ByMetric, Scoped, Summary } from "../../../schema/tables/summary.ts";
import type { EntryNames } from "../../model/policy.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";

/** A metric that a provider gives. */
export interface StoredMetric {
  description: MetricDescription;
  signature: string;
}

/** A system's place on a board, with its real names and full precision. */
export interface StoredEntry extends EntryNames {
  submission: string;
  /** Its team marked it as primary. If the marked system is not on the board, `primary` falls to the team's latest. */
  marked: boolean;
  primary: boolean;
  arrivedAt: number;
  selectedAt: number;
  /** These are the folders of its results: one, or on an overall board one for each test set. */
  results: string[];
  /** Each of `results` has this weight in the mean. Without these, all weigh the same. */
  weights?: number[];
  /** On a test set's board, these are the denominators of the metrics that are ratios of totals. */
  counts?: Scoped<ByMetric<number>>;
  /** On an overall board, such a metric has weights of its own in place of `weights`. */
  pooled?: Scoped<ByMetric<number[]>>;
  summary: Scoped<Summary>;
  /** These say where the providers keep the resamples that go with each of `results`. */
  extraResamples?: { result: string; metric: string; provider: string; key: string }[];
  /** These metrics of the providers have no value for it yet. */
  pending?: string[];
}

export function isFlaggedEntry({ summary }: StoredEntry): boolean {
  return isFlagged(summary.final);
}

export interface Snapshot {
  /** The scores are based on these editions, one for each test set behind the board. */
  bases: EditionView[];
  /** This says what an overall board ranks. */
  grouping?: Pick<Overall, "track" | "direction" | "weighting">;
  /** Every test set behind the board has these metrics. */
  extraMetrics?: StoredMetric[];
  absent: ByMetric<string>;
  references: Scoped<ByMetric<number>>;
  entries: StoredEntry[];
  late: StoredEntry[];
  /** On an overall board, these systems skipped some test sets. */
  incomplete: (StoredEntry & { missing: string[] })[];
  /** These pairs of `entries` differ significantly, as packed by `PairSet`. */
  differences: Scoped<ByMetric<string>>;
}

export type Draft = Omit<Snapshot, "differences">;

/** Gives the metrics that every test set behind a board supports. */
export function metricsOf(draft: Draft): string[] {
  const { bases } = draft;
  const builtIn = Object.keys(bases[0].signatures).filter((id) => bases.every(({ signatures }) => id in signatures));
  return [...builtIn, ...descriptionsOf(draft).map(({ id }) => id)];
}

export function descriptionsOf({ extraMetrics = [] }: Pick<Draft, "extraMetrics">): MetricDescription[] {
  return extraMetrics.map(({ description }) => description);
}

/** Parsed, a snapshot takes about as much as its JSON. The policy's rounded copies of its scores take as much again. */
export function bytesOfSnapshot(snapshot: Snapshot): number {
  return 2 * JSON.stringify(snapshot).length;
}

const cache = new Cache(bytesOfSnapshot);

export async function storeSnapshot(services: Services, snapshot: Snapshot): Promise<string> {
  const folder = await writeFolder(services, "boards", { "snapshot.json": JSON.stringify(snapshot) });
  cache.set(folder, snapshot);
  return folder;
}

export function loadSnapshot(services: Services, folder: string): Promise<Snapshot> {
  return cache.getOrLoad(folder, () => readJson(services, folder, "snapshot.json"));
}

/** Marks as primary each team's marked system, or else its latest. Every baseline counts as primary. */
export function markPrimaries<Entry extends Omit<StoredEntry, "primary">>(
  entries: Entry[],
): (Entry & { primary: boolean })[] {
  const byPreference = entries.toSorted((a, b) => Number(a.marked) - Number(b.marked) || a.selectedAt - b.selectedAt);
  const chosen = new Map(byPreference.map((entry) => [entry.teamId, entry]));
  return entries.map((entry) => ({ ...entry, primary: entry.baseline || chosen.get(entry.teamId) === entry }));
}

/** A set of unordered pairs of entries, a bit for each: 500 entries take 16 KB. */
export class PairSet {
  readonly #bits: Uint8Array<ArrayBuffer>;

  private constructor(bits: Uint8Array<ArrayBuffer>) {
    this.#bits = bits;
  }

  static empty(entries: number): PairSet {
    return new PairSet(new Uint8Array(Math.ceil((entries * (entries - 1)) / 16)));
  }

  static unpack(packed = ""): PairSet {
    return new PairSet(decodeBase64(packed));
  }

  pack(): string {
    return encodeBase64(this.#bits.buffer);
  }

  add(a: number, b: number): void {
    const bit = bitOf(a, b);
    this.#bits[bit >> 3] |= 1 << (bit & 7);
  }

  has(a: number, b: number): boolean {
    const bit = bitOf(a, b);
    return (this.#bits[bit >> 3] & (1 << (bit & 7))) !== 0;
  }
}

function bitOf(a: number, b: number): number {
  return a > b ? (a * (a - 1)) / 2 + b : (b * (b - 1)) / 2 + a;
}
