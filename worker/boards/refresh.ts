/**
 * Boards are computed on write. Whatever a board should show raises its revision, in the batch that makes the
 * change. A builder reads one revision whole, stores a snapshot of it, and points the board there unless a later
 * revision got in first. So builders may race, repeat or die, and the sweep finishes what is left.
 */
import { and, eq, exists, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import { type Board, boards } from "../../schema/tables/boards.ts";
import { submissions } from "../../schema/tables/submissions.ts";
import { bestEffort } from "../faults.ts";
import type { Services } from "../services.ts";
import { among, type Database, type Statement } from "../storage/database.ts";
import { loosenFolders } from "../storage/folders.ts";
import { findDifferences } from "./differences.ts";
import { draftOverallBoard } from "./draft-overall.ts";
import { draftTestSetBoard } from "./draft-test-set.ts";
import { loadSnapshot, storeSnapshot } from "./snapshot.ts";

/** Keeps one call well inside D1's 1,000 queries. The sweep builds the rest. */
const BOARDS_PER_CALL = 24;

export function raiseRevisions(db: Database, which: SQL | undefined): Statement {
  return db
    .update(boards)
    .set({ revision: sql`${boards.revision} + 1` })
    .where(which);
}

async function rebuild(services: Services, stale: Board): Promise<void> {
  const { db } = services;
  const previous = stale.folder ? await loadSnapshot(services, stale.folder) : undefined;
  const drafted = stale.testSetId
    ? await draftTestSetBoard(services, stale, stale.testSetId)
    : await draftOverallBoard(services, stale, previous);
  if (!drafted || drafted.board.builtRevision >= drafted.board.revision) return;

  const {
    board: { id, revision, taskId, testSetId, condition },
    draft,
    editionId,
    newlyScored,
  } = drafted;
  const folder = await storeSnapshot(services, {
    ...draft,
    ...(await findDifferences(services, draft, previous)),
  });
  const isBehind = and(eq(boards.id, id), lt(boards.builtRevision, revision));
  const wins = exists(db.select({ id: boards.id }).from(boards).where(isBehind));
  const overall = and(eq(boards.taskId, taskId), isNull(boards.testSetId), eq(boards.condition, condition));
  await db.batch([
    loosenFolders(db, boards, isBehind),
    db
      .update(submissions)
      .set({ scoredAt: Date.now() })
      .where(and(among(submissions.id, newlyScored), isNull(submissions.scoredAt), wins)),
    db.update(boards).set({ builtRevision: revision, editionId, folder }).where(isBehind),
    ...(testSetId ? [raiseRevisions(db, overall)] : []),
  ]);
}

/** Rebuilds a task's boards that are behind, or those of one condition. */
export async function refreshBoards(services: Services, taskId: string, condition?: string): Promise<void> {
  const isStale = and(
    eq(boards.taskId, taskId),
    condition === undefined ? undefined : eq(boards.condition, condition),
    lt(boards.builtRevision, boards.revision),
  );
  // The overall boards are made from the others, so they come second.
  for (const kind of [isNotNull(boards.testSetId), isNull(boards.testSetId)]) {
    const stale = await services.db.select().from(boards).where(and(isStale, kind)).limit(BOARDS_PER_CALL);
    for (const board of stale) await rebuild(services, board);
  }
}

/** Makes a change that shows on a task's boards, or on one, and has them show it before the caller gets an answer. */
export async function changeBoards(
  services: Services,
  task: { id: string },
  change: Statement[],
  only?: Board,
): Promise<void> {
  const { db } = services;
  await db.batch([raiseRevisions(db, only ? eq(boards.id, only.id) : eq(boards.taskId, task.id)), ...change]);
  await bestEffort("to rebuild boards", refreshBoards(services, task.id, only?.condition));
}
