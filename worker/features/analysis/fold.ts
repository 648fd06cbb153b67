/** Goes through the stored outcomes of a board's systems, holding only a few at a time. */
import { LRUCache } from "lru-cache";
import type { Corpus } from "../../../core/analysis/corpus.ts";
import type { Steps } from "../../../core/base/steps.ts";
import { decodeOutcomes } from "../../../core/scoring/measurement.ts";
import type { Outcome } from "../../../core/terms/outcome.ts";
import type { Pooled } from "../../../schema/api/analysis.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import type { TestSetRow } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { driveRead } from "../../platform/pacing.ts";
import { folderOf } from "../boards/refresh.ts";
import { loadSnapshot, type StoredEntry } from "../boards/snapshot.ts";
import { withCorpus } from "./corpus.ts";
import { loadHeader } from "./measurements.ts";

/** Each costs one of an invocation's 1,000 subrequests. */
const MOST_SYSTEMS = 900;
/** A Worker may have six connections open. */
const MOST_AT_ONCE = 6;
/** About 8 MB as stored. */
const OCCURRENCES_AT_ONCE = 60_000;

/** A board as one snapshot shows it. */
export interface FoldableBoard {
  set: TestSetRow;
  /** The snapshot's. */
  folder: string;
  /** Those on time, primary systems first. */
  entries: StoredEntry[];
  facts: Omit<Pooled, "exact">;
}

export async function openBoard(services: Services, set: TestSetRow, board: Board): Promise<FoldableBoard> {
  const folder = await folderOf(services, board);
  const snapshot = await loadSnapshot(services, folder);
  const [{ version, signatures }] = snapshot.bases;
  const entries = snapshot.entries.toSorted((a, b) => Number(b.primary) - Number(a.primary)).slice(0, MOST_SYSTEMS);
  const leftOut = snapshot.entries.length - entries.length;
  return {
    set,
    folder,
    entries,
    facts: { condition: board.condition, version, signatures, pooled: entries.length, leftOut },
  };
}

export function outputsAtOnce({ occurrences }: Corpus): number {
  return Math.min(MOST_AT_ONCE, Math.ceil(OCCURRENCES_AT_ONCE / occurrences));
}

/** Calls `visit` for each entry in order. It must not keep the outcomes. */
export async function foldOutcomes(
  services: Services,
  corpus: Corpus,
  entries: readonly StoredEntry[],
  visit: (outcomes: Outcome[][], entry: StoredEntry) => Steps<void>,
): Promise<void> {
  if (corpus.occurrences === 0) return;
  const width = outputsAtOnce(corpus);
  let guess = 0;
  for (let start = 0; start < entries.length; start += width) {
    const batch = entries.slice(start, start + width);
    const headers = await Promise.all(batch.map(({ results }) => loadHeader(services, results[0], guess)));
    // With room to spare, so that few of the others need a second read.
    guess = Math.max(guess, ...headers.map(({ length }) => Math.ceil(1.25 * length)));
    for (const [index, header] of headers.entries()) await driveRead(visit(decodeOutcomes(header), batch[index]));
  }
}

/** Keeps what was folded from a snapshot, which never changes. It must be the same for every caller. */
export class Folds<Result extends object> {
  readonly #recent: LRUCache<string, Result>;

  /** The limit is in characters of JSON. */
  constructor(maxSize: number) {
    this.#recent = new LRUCache({ maxSize, sizeCalculation: (result) => JSON.stringify(result).length });
  }

  async get(
    services: Services,
    board: FoldableBoard,
    choices: string[],
    fold: (corpus: Corpus) => Promise<Result>,
  ): Promise<Result> {
    const key = JSON.stringify([board.folder, ...choices]);
    return (
      this.#recent.get(key) ??
      withCorpus(services, board.set, board.facts.version, async (corpus) => {
        // Another request may have folded it while this one waited.
        const result = this.#recent.get(key) ?? (await fold(corpus));
        this.#recent.set(key, result);
        return result;
      })
    );
  }
}
