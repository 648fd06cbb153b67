/** Drafts an overall board from the snapshots of the test sets that count towards it. */

import { and, eq } from "drizzle-orm";
import { weightedMean } from "../../../core/statistics/mean.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { type Board, boards, isShowable } from "../../../schema/tables/boards.ts";
import { inScope, mapMetrics, mapScopes, mergeMetrics, mergeScopes } from "../../../schema/tables/summary.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import type { Services } from "../../model/services.ts";
import { testSetsOf } from "../../model/test-sets.ts";
import { directionOf, isDue, setsBehind, weightsOf } from "../../model/tracks.ts";
import { loosenFolders } from "../../platform/folders.ts";
import type { BoardDraft } from "./draft-test-set.ts";
import { meanOverTestSets, pooledWeights, type Weighing } from "./pooling.ts";
import { resamplesOf, resultsKey } from "./significance.ts";
import { descriptionsOf, loadSnapshot, markPrimaries, type Snapshot, type StoredEntry } from "./snapshot.ts";

/** Averages one system's entries on every test set. `former` saves reading resamples that have not changed. */
async function average(
  services: Services,
  parts: StoredEntry[],
  weighing: Weighing,
  former: Map<string, StoredEntry>,
  shared: Set<string>,
): Promise<StoredEntry> {
  const latest = parts.reduce((a, b) => (b.selectedAt > a.selectedAt ? b : a));
  const entry = {
    ...latest,
    results: parts.flatMap(({ results }) => results),
    weights: weighing.weights,
    counts: undefined,
    pooled: pooledWeights(parts, weighing),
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
      scores: meanOverTestSets(
        summaries.map(({ scores }) => scores),
        entry,
        scope,
        weightedMean,
      ),
      intervals: inScope(intervals, scope),
      warnings: [
        ...new Map(summaries.flatMap(({ warnings }) => warnings).map((warning) => [warning.code, warning])).values(),
      ],
    }),
  );
  return { ...entry, summary };
}

/** Leaves out what a mean does not need, since a thousand systems' snapshots take 8 MB for each test set. */
function withScoresAlone(part: Snapshot): Snapshot {
  const entries = part.entries.map((entry) => ({
    ...entry,
    summary: mapScopes(entry.summary, (summary) => ({ ...summary, intervals: {} })),
  }));
  return { ...part, entries, late: [], differences: { final: {} } };
}

/**
 * Takes the mean over the test sets behind a board, and gives nothing until those are built. A board whose test sets
 * were moved or deleted is deleted here.
 */
export async function draftOverallBoard(
  services: Services,
  stale: Board,
  previous: Snapshot | undefined,
): Promise<BoardDraft | undefined> {
  const { db } = services;
  // The board is read first, so that whatever follows is at least as new as its revision.
  const row = await db
    .select({ board: boards, task: tasks })
    .from(boards)
    .innerJoin(tasks, eq(tasks.id, boards.taskId))
    .where(eq(boards.id, stale.id))
    .get();
  if (!row) return undefined;
  const { board, task } = row;
  const allSets = await testSetsOf(db, task);
  if (!isDue(board, task, allSets)) {
    const unchanged = and(eq(boards.id, board.id), eq(boards.revision, board.revision));
    await db.batch([loosenFolders(db, boards, unchanged), db.delete(boards).where(unchanged)]);
    return undefined;
  }
  const sets = setsBehind(board, allSets);
  const parts: Snapshot[] = [];
  for (const part of sets.flatMap((set) => set.boards.filter(({ condition }) => condition === board.condition))) {
    if (!isShowable(part)) return undefined;
    const snapshot = await loadSnapshot(services, part.folder);
    parts.push(sets.length > 1 ? withScoresAlone(snapshot) : snapshot);
  }
  // The mean over one test set is that test set's own score, so its intervals and tests hold here too.
  const tested = sets.length > 1 ? previous : parts[0];

  const declared = task.tracks.find(({ slug }) => slug === board.track);
  const weighting = board.direction === null ? declared?.weighting : undefined;
  const weights = weighting === "directions" && sets.length > 1 ? weightsOf(weighting, sets) : undefined;
  const grouping = { track: board.track ?? undefined, direction: board.direction ?? undefined, weighting };
  const editions = parts.flatMap((part) => part.bases);
  const extraIds = parts.map((part) => new Set(descriptionsOf(part).map(({ id }) => id)));
  const shared = extraIds.reduce((a, b) => a.intersection(b));
  const extraMetrics = parts[0].extraMetrics?.filter(({ description }) => shared.has(description.id));
  const allEntries = parts.flatMap((part) => part.entries.map((entry) => ({ entry, testSet: part.bases[0].testSet })));
  const former = new Map(tested?.entries.map((entry) => [resultsKey(entry), entry]));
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
          { directions: sets.map(directionOf), weights },
          former,
          shared,
        ),
      );
  }
  const references = mergeScopes(
    parts.map((part) => part.references),
    (scores) => mergeMetrics(scores, (values) => weightedMean(values, weights)),
  );
  const absent = Object.assign({}, ...parts.map((part) => part.absent));
  for (const id of extraIds.flatMap((ids) => [...ids.difference(shared)])) absent[id] = "Not every test set has it.";
  return {
    board,
    draft: {
      bases: editions,
      grouping,
      extraMetrics,
      absent,
      references,
      entries: markPrimaries(entries),
      late: [],
      incomplete,
    },
    tested,
    editionId: null,
    newlyScored: [],
  };
}
