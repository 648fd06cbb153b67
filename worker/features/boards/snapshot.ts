/**
 * A snapshot is a board at one revision, before any policy is applied. It is stored in R2 as the JSON of these types,
 * so their field names must not change.
 */

import { Buffer } from "node:buffer";
import { isFlagged } from "../../../core/flags/flags.ts";
import type { EditionView, Overall } from "../../../schema/api/boards.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import type { ByMetric, Scoped, Summary } from "../../../schema/tables/summary.ts";
import type { EntryNames } from "../../model/policy.ts";
import type { Services } from "../../model/services.ts";
import { Cache } from "../../platform/cache.ts";
import { readFile, writeFolder } from "../../platform/folders.ts";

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
const bytesOfParsed = (json: string): number => 2 * json.length;

export function bytesOfSnapshot(snapshot: Snapshot): number {
  return bytesOfParsed(JSON.stringify(snapshot));
}

const cache = new Cache<{ snapshot: Snapshot; bytes: number }>(({ bytes }) => bytes);

/** `replaced` is the folder of the board's last snapshot. */
export async function storeSnapshot(services: Services, snapshot: Snapshot, replaced: string | null): Promise<string> {
  const json = JSON.stringify(snapshot);
  const folder = await writeFolder(services, "boards", { "snapshot.json": json });
  if (replaced) cache.delete(replaced);
  cache.set(folder, { snapshot, bytes: bytesOfParsed(json) });
  return folder;
}

export async function loadSnapshot(services: Services, folder: string): Promise<Snapshot> {
  const { snapshot } = await cache.getOrLoad(folder, async () => {
    const json = await readFile(services, folder, "snapshot.json", (file) => file.text());
    return { snapshot: JSON.parse(json), bytes: bytesOfParsed(json) };
  });
  return snapshot;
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
    return new PairSet(new Uint8Array(Math.ceil(pairsAmong(entries) / 8)));
  }

  static unpack(packed = ""): PairSet {
    return new PairSet(Buffer.from(packed, "base64"));
  }

  pack(): string {
    return Buffer.from(this.#bits).toString("base64");
  }

  add(a: number, b: number): void {
    const bit = bitOf(a, b);
    this.#bits[bit >> 3] |= 1 << (bit & 7);
  }

  /** Fills an empty set with the pairs of its first entries, which have these indices in the other set. */
  addFrom(other: PairSet, indices: readonly number[]): void {
    // The entries that kept their indices kept their bits too, so those are copied by the byte.
    const firstMoved = indices.findIndex((former, index) => former !== index);
    const kept = firstMoved < 0 ? indices.length : firstMoved;
    const bytes = Math.floor(pairsAmong(kept) / 8);
    this.#bits.set(other.#bits.subarray(0, bytes));
    for (let a = 0; a < indices.length; a++) {
      if (pairsAmong(a + 1) <= 8 * bytes) continue;
      for (let b = 0; b < a; b++) if (other.has(indices[a], indices[b])) this.add(a, b);
    }
  }

  has(a: number, b: number): boolean {
    const bit = bitOf(a, b);
    return (this.#bits[bit >> 3] & (1 << (bit & 7))) !== 0;
  }
}

export function pairsAmong(entries: number): number {
  return (entries * (entries - 1)) / 2;
}

function bitOf(a: number, b: number): number {
  return a > b ? pairsAmong(a) + b : pairsAmong(b) + a;
}
