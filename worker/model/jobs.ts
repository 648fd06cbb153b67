/**
 * The life of a job. D1 is the truth and the queue is a hint.
 *
 * A job's row is written in the same batch as its submission or edition. Whenever a job that has not ended
 * falls due, it is sent to the queue (again), so a lost message or a dead consumer only costs time. A consumer
 * claims it by moving it from `queued` to `running`, which one consumer alone can do, so a repeated message does
 * nothing. If a claim runs out while its holder still works, both finish, and only the first result is kept.
 *
 * During a re-score, a board waits for its jobs. It stops waiting for one that has failed twice, and goes on without
 * that entry until a later attempt succeeds.
 */
import { and, eq, inArray, lte, ne, type SQL, sql } from "drizzle-orm";
import { boards } from "../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../schema/tables/submissions.ts";
import { editions } from "../../schema/tables/test-sets.ts";
import { enqueue } from "../platform/bindings.ts";
import { among, type Database, type Statement } from "../platform/database.ts";
import { bestEffort } from "../platform/errors.ts";
import type { Services } from "./services.ts";

/** The waits between attempts. After the last attempt the job has failed. */
export const RETRY_SECONDS = [1, 5, 30, 120];
const RESEND_MS = 60_000;
/** A claim lasts longer than the CPU time that wrangler.toml allows an invocation. */
const CLAIM_MS = 6 * 60_000;
const JOBS_PER_SEND = 2_000;

/** A job that needs more attempts than this is not waited for by its board. */
export const AWAITED_ATTEMPTS = 2;

export const isUnfinished = inArray(jobs.status, ["queued", "running"]);

/** Gives each of these submissions a job for its test set's newest edition, unless it has one. `which` may name `boards`. */
export function addMissingJobs(db: Database, which: SQL | undefined): Statement {
  const newest = sql`(select ${editions.id} from ${editions} where ${editions.testSetId} = ${boards.testSetId} order by ${editions.number} desc limit 1)`;
  const hasJob = sql`exists (select 1 from ${jobs} where ${jobs.submissionId} = ${submissions.id} and ${jobs.editionId} = ${newest})`;
  const rows = db
    .select({
      id: sql`null`.as("id"),
      submissionId: submissions.id,
      editionId: newest.as("editionId"),
      status: sql`'queued'`.as("status"),
      attempts: sql`0`.as("attempts"),
      dueAt: sql`0`.as("dueAt"),
      error: sql`null`.as("error"),
      folder: sql`null`.as("folder"),
      summary: sql`null`.as("summary"),
    })
    .from(submissions)
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(and(which, sql`not ${hasJob}`));
  return db.insert(jobs).select(rows);
}

/** Gives a write that takes the jobs that are due, and a read of their messages. Enqueue those once the batch is made. */
export function takeDueJobs(db: Database, dueBy = Date.now()) {
  const due = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(isUnfinished, lte(jobs.dueAt, dueBy)))
    .limit(JOBS_PER_SEND);
  const dueAt = Date.now() + RESEND_MS;
  return [
    db.update(jobs).set({ status: "queued", dueAt }).where(inArray(jobs.id, due)),
    // Another sender may have chosen the same millisecond. Its jobs are then sent twice, which does no harm.
    db
      .select({ job: jobs.id })
      .from(jobs)
      .where(and(eq(jobs.status, "queued"), eq(jobs.dueAt, dueAt))),
  ] as const;
}

async function send(services: Services, dueBy: number): Promise<void> {
  const [, taken] = await services.db.batch(takeDueJobs(services.db, dueBy));
  await enqueue(services, taken);
}

export function sendDueJobs(services: Services, dueBy = Date.now()): Promise<void> {
  return bestEffort("to send jobs to the queue", send(services, dueBy));
}

/** Call this when the queue and its consumers are known to be gone, so that no claim or message is waited for. */
export async function makeAllJobsDue(db: Database): Promise<void> {
  await db.update(jobs).set({ dueAt: 0 }).where(isUnfinished);
}

export async function claimJob(db: Database, id: number): Promise<Job | undefined> {
  const [claimed, [job]] = await db.batch([
    db
      .update(jobs)
      .set({ status: "running", attempts: sql`${jobs.attempts} + 1`, dueAt: Date.now() + CLAIM_MS })
      .where(and(eq(jobs.id, id), eq(jobs.status, "queued"))),
    db.select().from(jobs).where(eq(jobs.id, id)),
  ]);
  return claimed.meta.changes > 0 ? job : undefined;
}

export function finishJob(db: Database, job: Job, result: Pick<Job, "folder" | "summary">): Statement {
  return db
    .update(jobs)
    .set({ ...result, status: "done", error: null })
    .where(and(eq(jobs.id, job.id), ne(jobs.status, "done")));
}

/** Gives the seconds until the next attempt, or nothing where that was the last. */
export async function noteFailure(db: Database, job: Job, error: string): Promise<number | undefined> {
  const wait = RETRY_SECONDS.at(job.attempts - 1);
  await db
    .update(jobs)
    .set(
      wait === undefined
        ? { error, status: "failed" }
        : { error, status: "queued", dueAt: Date.now() + wait * 1000 + RESEND_MS },
    )
    .where(and(eq(jobs.id, job.id), eq(jobs.status, "running")));
  return wait;
}

/**
 * Queues the failed jobs of these submissions again. If there is one and `required` does not hold, its status is set to
 * null. The column refuses that, and so the whole batch fails.
 */
export function retryFailedJobs(db: Database, submissionIds: string[], required?: SQL): Statement {
  return db
    .update(jobs)
    .set({
      status: required ? sql`case when ${required} then 'queued' end` : "queued",
      attempts: 0,
      dueAt: 0,
      error: null,
    })
    .where(and(eq(jobs.status, "failed"), among(jobs.submissionId, submissionIds)));
}
