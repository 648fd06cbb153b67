/** Drafts an overall board from the snapshots of the test sets that count towards it. */

import { and, eq } from "drizzle-orm";
import { interval } from "../../../core/statistics/significance.ts";
import { type Board, boards, isShowable } from "../../../schema/tables/boards.ts";
import { inScope, mapMetrics, mapScopes, mergeMetrics, mergeScopes } from "../../../schema/tables/summary.ts";
import { testSets } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import type { BoardDraft } from "./draft-test-set.ts";
import { resamplesOf, resultsKey } from "./significance.ts";
import { descriptionsOf, loadSnapshot, markPrimaries, type Snapshot, type StoredEntry } from "./snapshot.ts";

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Averages one system's entries on every test set. `former` saves reading resamples that have not changed. */
async function average(
  services: Services,
  parts: StoredEntry[],
  former: Map<string, StoredEntry>,
  shared: Set<string>,
): Promise<StoredEntry> {
  const latest = parts.reduce((a, b) => (b.selectedAt > a.selectedAt ? b : a));
  const entry = {
    ...latest,
    results: parts.flatMap(({ results }) => results),
    extraResamples: parts.flatMap(({ extraResamples = [] }) => extraResamples),
    pending: [...new Set(parts.flatMap(({ pending = [] }) => pending))].filter((id) => shared.has(id)),
  };
  const known = former.get(resultsKey(entry))?.summary;
  const intervals = known
    ? mapScopes(known, (summary) => summary.intervals)
    : mapScopes(await resamplesOf(services, entry), (resamples) => mapMetrics(resamples, interval));
  const summary = mergeScopes(
    parts.map((part) => part.summary),
    (summaries, scope) => ({
      scores: mergeMetrics(
        summaries.map(({ scores }) => scores),
        mean,
      ),
      intervals: inScope(intervals, scope),
      warnings: [
        ...new Map(summaries.flatMap(({ warnings }) => warnings).map((warning) => [warning.code, warning])).values(),
      ],
    }),
  );
  return { ...entry, summary };
}

/** Takes the plain mean over the test sets that count and have this condition. Gives nothing until those are built. */
export async function draftOverallBoard(
  services: Services,
  stale: Board,
  previous: Snapshot | undefined,
): Promise<BoardDraft | undefined> {
  const rows = await services.db
    .select({ board: boards, counts: testSets.overall })
    .from(boards)
    .leftJoin(testSets, eq(testSets.id, boards.testSetId))
    .where(and(eq(boards.taskId, stale.taskId), eq(boards.condition, stale.condition)))
    .orderBy(testSets.slug);
  const board = rows.find((row) => row.board.id === stale.id)?.board;
  const parts: Snapshot[] = [];
  for (const { board: part, counts } of rows) {
    if (!counts) continue;
    if (!isShowable(part)) return undefined;
    parts.push(await loadSnapshot(services, part.folder));
  }
  if (!board || !parts.length) return undefined;

  const editions = parts.flatMap((part) => part.bases);
  const extraIds = parts.map((part) => new Set(descriptionsOf(part).map(({ id }) => id)));
  const shared = extraIds.reduce((a, b) => a.intersection(b));
  const extraMetrics = parts[0].extraMetrics?.filter(({ description }) => shared.has(description.id));
  const allEntries = parts.flatMap((part) => part.entries.map((entry) => ({ entry, testSet: part.bases[0].testSet })));
  const former = new Map(previous?.entries.map((entry) => [resultsKey(entry), entry]));
  const entries: StoredEntry[] = [];
  const incomplete: Snapshot["incomplete"] = [];
  for (const own of Map.groupBy(allEntries, ({ entry }) => entry.systemId).values()) {
    const missing = editions
      .map(({ testSet }) => testSet)
      .filter((slug) => !own.some(({ testSet }) => testSet === slug));
    if (missing.length) incomplete.push({ ...own[0].entry, missing });
    else
      entries.push(
        await average(
          services,
          own.map(({ entry }) => entry),
          former,
          shared,
        ),
      );
  }
  const references = mergeScopes(
    parts.map((part) => part.references),
    (scores) => mergeMetrics(scores, mean),
  );
  const absent = Object.assign({}, ...parts.map((part) => part.absent));
  for (const id of extraIds.flatMap((ids) => [...ids.difference(shared)])) absent[id] = "Not every test set has it.";
  return {
    board,
    draft: { bases: editions, extraMetrics, absent, references, entries: markPrimaries(entries), late: [], incomplete },
    editionId: null,
    newlyScored: [],
  };
}
