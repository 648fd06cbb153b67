import { and, desc, eq, gt, inArray, isNotNull, isNull, ne, notExists, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Status } from "../../schema/api/submissions.ts";
import { type Board, boards } from "../../schema/tables/boards.ts";
import { type Job, jobs, type Submission, submissions } from "../../schema/tables/submissions.ts";
import { type System, systems, type Team, teams } from "../../schema/tables/tasks.ts";
import { type Edition, editions, type TestSetRow, testSets, versions } from "../../schema/tables/test-sets.ts";
import type { Database } from "../platform/database.ts";

export interface LoadedSubmission {
  submission: Submission;
  system: System;
  team: Team;
  board: Board;
  set: TestSetRow;
  /** These are the edition that its board shows, that edition's version, and the submission's job there. */
  edition: Edition | null;
  version: number | null;
  result: Job | null;
  /** This is its job that is not done. It never has more than one. */
  pending: Job | null;
}

export const pendingJobs = alias(jobs, "pending");
export const isPendingJob = and(eq(pendingJobs.submissionId, submissions.id), ne(pendingJobs.status, "done"));

/** A job that is done still reads `scoring` until the board has its result. */
export function statusOf(scoredAt: number | null, pending: Job["status"] | null | undefined): Status {
  if (scoredAt !== null) return "scored";
  return pending === "queued" || pending === "failed" ? pending : "scoring";
}

const isSystem = eq(systems.id, submissions.systemId);
const isTeam = eq(teams.id, systems.teamId);
const isBoard = eq(boards.id, submissions.boardId);
const isTestSet = eq(testSets.id, boards.testSetId);
const isResult = and(eq(jobs.submissionId, submissions.id), eq(jobs.editionId, boards.editionId));

/** Loads submissions with all that belongs to them, newest first. `where` cannot ask about the edition or its version. */
export function loadSubmissions(
  db: Database,
  where: SQL | undefined,
  limit: number,
  offset = 0,
): Promise<LoadedSubmission[]> {
  const newestFirst = [desc(submissions.arrivedAt), desc(sql`${submissions}.rowid`)];
  // Only ids are sorted to find the page, since a whole row carries kilobytes of scores.
  const page = db
    .select({ id: submissions.id })
    .from(submissions)
    .innerJoin(systems, isSystem)
    .innerJoin(teams, isTeam)
    .innerJoin(boards, isBoard)
    .innerJoin(testSets, isTestSet)
    .leftJoin(jobs, isResult)
    .leftJoin(pendingJobs, isPendingJob)
    .where(where)
    .orderBy(...newestFirst)
    .limit(limit)
    .offset(offset);
  return db
    .select({
      submission: submissions,
      system: systems,
      team: teams,
      board: boards,
      set: testSets,
      edition: editions,
      version: versions.number,
      result: jobs,
      pending: pendingJobs,
    })
    .from(submissions)
    .innerJoin(systems, isSystem)
    .innerJoin(teams, isTeam)
    .innerJoin(boards, isBoard)
    .innerJoin(testSets, isTestSet)
    .leftJoin(editions, eq(editions.id, boards.editionId))
    .leftJoin(versions, eq(versions.id, editions.versionId))
    .leftJoin(jobs, isResult)
    .leftJoin(pendingJobs, isPendingJob)
    .where(inArray(submissions.id, page))
    .orderBy(...newestFirst);
}

export async function findSubmission(db: Database, id: string): Promise<LoadedSubmission | undefined> {
  return (await loadSubmissions(db, eq(submissions.id, id), 1)).at(0);
}

export function isNotReplaced(db: Database): SQL {
  const later = alias(submissions, "later");
  const replaces = and(
    eq(later.systemId, submissions.systemId),
    eq(later.boardId, submissions.boardId),
    gt(later.selectedAt, submissions.selectedAt),
    isNotNull(later.scoredAt),
    isNull(later.withdrawnAt),
    // A late upload never displaces one that came in time.
    or(isNull(later.arrivedAfter), isNotNull(submissions.arrivedAfter)),
  );
  return notExists(db.select({ id: later.id }).from(later).where(replaces));
}
