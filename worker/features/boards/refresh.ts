/**
 * Boards are computed on write. Whatever a board should show raises its revision, in the batch that makes the
 * change. A builder reads one revision whole, stores a snapshot of it, and points the board there unless a later
 * revision got in first. So builders may race, repeat or die, and the sweep queues what is left.
 *
 * A change must show once its call has returned, but one call cannot build any number of boards. Those that it leaves
 * are marked as overdue and queued. An overdue board is never shown: whoever asks for it first builds it.
 */

import { and, eq, exists, inArray, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { type Board, boards, isShowable } from "../../../schema/tables/boards.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { raiseRevisions } from "../../model/boards.ts";
import type { Services } from "../../model/services.ts";
import { enqueue } from "../../platform/bindings.ts";
import { among, type Database, type Statement } from "../../platform/database.ts";
import { ApiError, bestEffort, logFault } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";
import { draftOverallBoard } from "./draft-overall.ts";
import { draftTestSetBoard } from "./draft-test-set.ts";
import { findDifferences } from "./significance.ts";
import { loadSnapshot, storeSnapshot } from "./snapshot.ts";

/** No build starts past this count, which leaves the caller the rest of D1's 1,000 queries. A build takes about 20. */
const MOST_QUERIES = 700;
/** No build starts once a call has tested this many pairs of entries, which takes about ten seconds. */
const MOST_PAIRS = 100_000;
/** A change builds this many boards before it answers. Each takes four calls to D1 in a row. */
const MOST_AFTER_CHANGE = 12;
const POLL_MS = 500;
const MOST_POLLS = 40;

const isStale = lt(boards.builtRevision, boards.revision);
const isOverdue = or(isNull(boards.folder), lt(boards.builtRevision, boards.dueRevision));

function inTask(taskId: string, condition?: string): SQL | undefined {
  return and(eq(boards.taskId, taskId), condition === undefined ? undefined : eq(boards.condition, condition));
}

/** Gives the number of pairs that it tested. */
async function rebuild(services: Services, stale: Board): Promise<number> {
  const { db } = services;
  const previous = stale.folder ? await loadSnapshot(services, stale.folder) : undefined;
  const drafted = stale.testSetId
    ? await draftTestSetBoard(services, stale, stale.testSetId)
    : await draftOverallBoard(services, stale, previous);
  if (!drafted || drafted.board.builtRevision >= drafted.board.revision) return 0;

  const {
    board: { id, revision, taskId, testSetId, track, condition },
    draft,
    tested = previous,
    editionId,
    newlyScored,
  } = drafted;
  const { pairsTested, ...tests } = await findDifferences(services, draft, tested);
  const folder = await storeSnapshot(services, { ...draft, ...tests }, stale.folder);
  const isBehind = and(eq(boards.id, id), lt(boards.builtRevision, revision));
  const wins = exists(db.select({ id: boards.id }).from(boards).where(isBehind));
  const overall = and(inTask(taskId, condition), isNull(boards.testSetId), sql`${boards.track} is ${track}`);
  await db.batch([
    loosenFolders(db, boards, isBehind),
    db
      .update(submissions)
      .set({ scoredAt: Date.now() })
      .where(and(among(submissions.id, newlyScored), isNull(submissions.scoredAt), wins)),
    db.update(boards).set({ builtRevision: revision, editionId, folder }).where(isBehind),
    ...(testSetId ? [raiseRevisions(db, overall)] : []),
  ]);
  return pairsTested;
}

/** Rebuilds those of these boards that are behind. One that fails keeps no other waiting. */
async function build(
  services: Services,
  which: SQL | undefined,
  most = Number.POSITIVE_INFINITY,
): Promise<{ left: Board[]; errors: unknown[] }> {
  const left: Board[] = [];
  const errors: unknown[] = [];
  let pairs = 0;
  let boardsSeen = 0;
  // The overall boards are made from the others, so they come second.
  for (const kind of [isNotNull(boards.testSetId), isNull(boards.testSetId)]) {
    for (const board of await services.db
      .select()
      .from(boards)
      .where(and(which, isStale, kind))) {
      if (++boardsSeen > most || services.queriesSent() > MOST_QUERIES || pairs > MOST_PAIRS) left.push(board);
      else
        pairs += await rebuild(services, board).catch((error: unknown) => {
          logFault(`to build the board ${board.id}`, error);
          left.push(board);
          errors.push(error);
          return 0;
        });
    }
  }
  return { left, errors };
}

/** Selects these boards, and the overall boards that are made from them. */
function withOverall(db: Database, ids: string[]): SQL | undefined {
  const places = db
    .select({ taskId: boards.taskId, condition: boards.condition })
    .from(boards)
    .where(among(boards.id, ids));
  const isOverall = and(isNull(boards.testSetId), sql`(${boards.taskId}, ${boards.condition}) in ${places}`);
  return or(among(boards.id, ids), isOverall);
}

function queueBuilds(services: Services, stale: { id: string }[]): Promise<void> {
  return enqueue(
    services,
    stale.map(({ id }) => ({ board: id })),
  );
}

/** Builds boards for the queue's consumer. If any of them fails, it throws after the last one. */
export async function buildBoards(services: Services, ids: string[]): Promise<void> {
  const { left, errors } = await build(services, withOverall(services.db, ids));
  if (errors.length) throw errors[0];
  await queueBuilds(services, left);
}

/** The order is random, so that a board whose build kills its consumer does not always stand before the same others. */
export async function queueStaleBoards(services: Services): Promise<void> {
  const { db } = services;
  const open = db.select({ id: tasks.id }).from(tasks).where(isNull(tasks.restoring));
  const stale = await db
    .select({ id: boards.id })
    .from(boards)
    .where(and(isStale, inArray(boards.taskId, open)))
    .orderBy(sql`random()`);
  await queueBuilds(services, stale);
}

/** Once this returns, nobody is shown a task's boards, or those of one condition, as they were before it was called. */
export async function refreshBoards(
  services: Services,
  taskId: string,
  condition?: string,
  mostBuilt?: number,
): Promise<void> {
  const { db } = services;
  const { left } = await build(services, inTask(taskId, condition), mostBuilt);
  if (!left.length) return;
  const next = sql`${boards.revision} + 1`;
  await db
    .update(boards)
    .set({ revision: next, dueRevision: next })
    .where(
      withOverall(
        db,
        left.map(({ id }) => id),
      ),
    );
  await bestEffort("to queue boards", queueBuilds(services, left));
}

/** Builds as many of these boards as one call can, and waits for the queue to build the rest. */
async function finishBoards(services: Services, which: SQL | undefined): Promise<void> {
  const { left, errors } = await build(services, which);
  if (errors.length) throw errors[0];
  if (!left.length) return;
  await queueBuilds(services, left);
  for (let polls = 0; await services.db.$count(boards, and(which, isStale)); polls++) {
    if (polls === MOST_POLLS) {
      throw new ApiError(409, "still_scoring", "The boards are being rebuilt after a change. Try again in a minute.");
    }
    await scheduler.wait(POLL_MS);
  }
}

/** Call this before reading all of a task's boards. */
export function finishOverdueBoards(services: Services, taskId: string): Promise<void> {
  return finishBoards(services, and(inTask(taskId), isOverdue));
}

/** Gives the folder of a snapshot that may be shown. Take a board's snapshot from here, and not from `board.folder`. */
export async function folderOf(services: Services, board: Board): Promise<string> {
  if (isShowable(board)) return board.folder;
  const itself = eq(boards.id, board.id);
  await finishBoards(services, and(board.testSetId ? itself : inTask(board.taskId, board.condition), isOverdue));
  const built = await services.db.select().from(boards).where(itself).get();
  if (!built?.folder || built.builtRevision < board.dueRevision) throw new Error("A board could not be built.");
  return built.folder;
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
  await bestEffort("to rebuild boards", refreshBoards(services, task.id, only?.condition, MOST_AFTER_CHANGE));
}
