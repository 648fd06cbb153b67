/** Moves a test set from one track to another, or into or out of its track's overall rankings. */

import { and, eq, isNull, sql } from "drizzle-orm";
import { boards } from "../../../schema/tables/boards.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import type { Consequences } from "../../model/consequences.ts";
import { isClosed } from "../../model/schedule.ts";
import { type LoadedTask, officialMetric } from "../../model/tasks.ts";
import { type LoadedTestSet, testSetsOf } from "../../model/test-sets.ts";
import { addOverallBoards, rankingNameOf, requireDeclared } from "../../model/tracks.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { copyTaskMetrics } from "../external-metrics/declarations.ts";

export interface Move {
  task: LoadedTask;
  before: LoadedTestSet;
  after: LoadedTestSet;
}

export function requirePossible({ task, after }: Move): void {
  if (after.track !== null) requireDeclared(task, after.track);
  if (after.development && after.overall) {
    throw new ApiError(422, "development_set", "A development set is open to all, so it cannot be ranked overall.");
  }
}

/** A move matters once results are final: those of the test set itself, or of a ranking that it leaves or joins. */
export async function consequencesOfMove(db: Database, { task, before, after }: Move): Promise<Consequences> {
  if (before.development) return {};
  const isTouched = (set: LoadedTestSet): boolean =>
    set.id === before.id || (set.overall && [before, after].some((end) => end.overall && end.track === set.track));
  const final = (await testSetsOf(db, task)).filter((set) => isTouched(set) && isClosed(task, set));
  const boardIds = final.flatMap((set) => set.boards.map(({ id }) => id));
  if (!(await db.$count(submissions, among(submissions.boardId, boardIds)))) return {};
  const sentences = [
    before.overall && `“${before.slug}” leaves ${rankingNameOf(task, before.track)}.`,
    after.overall && `“${after.slug}” joins ${rankingNameOf(task, after.track)}.`,
    before.track !== after.track &&
      `Its boards are ranked by ${officialMetric(task, after.track)}, with the primaries of its new track.`,
  ];
  return { rankings: sentences.filter(Boolean).join(" ") };
}

/** These go in the batch of `changeBoards` that saves the test set's row. */
export async function moveStatements(db: Database, { task, after }: Move): Promise<Statement[]> {
  const sets = (await testSetsOf(db, task)).map((set) => (set.id === after.id ? after : set));
  return [
    db.update(boards).set({ track: after.track }).where(eq(boards.testSetId, after.id)),
    // Mark the overall boards' snapshots as too old to show. They average the former test sets, but the policy would
    // judge them by the new ones, and so might show hidden scores.
    db
      .update(boards)
      .set({ dueRevision: sql`${boards.revision}` })
      .where(and(eq(boards.taskId, task.id), isNull(boards.testSetId))),
    ...(await addOverallBoards(db, task, sets)),
    ...copyTaskMetrics(db, task.id),
  ];
}
