/** Consumes the queue, whose messages name jobs to score, boards to build and test sets to re-score. */

import { eq, inArray } from "drizzle-orm";
import { boards } from "../../../schema/tables/boards.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { AWAITED_ATTEMPTS, claimJob, noteFailure, RETRY_SECONDS, sendDueJobs } from "../../model/jobs.ts";
import type { Services } from "../../model/services.ts";
import type { JobMessage } from "../../platform/bindings.ts";
import { among } from "../../platform/database.ts";
import { bestEffort, describeFault, logFault } from "../../platform/errors.ts";
import { Gate } from "../../platform/pacing.ts";
import { buildBoards, queueStaleBoards } from "../boards/refresh.ts";
import { queueOutdatedSets, renewEdition } from "./editions.ts";
import { type JobsBehind, scoreJob } from "./score-job.ts";

/** Only one batch is worked on at a time, since a large test set takes much of an isolate's memory. */
const batches = new Gate({ capacity: 1 });

const NEVER_FINISHED =
  "Scoring was cut off each time before it ended, as happens when it runs out of memory or CPU time.";

/** Attempts a job, and gives the seconds to wait where it needs another attempt. */
async function attempt(services: Services, id: number, behind: JobsBehind): Promise<number | undefined> {
  const job = await claimJob(services.db, id);
  if (!job) return undefined;
  if (job.attempts > AWAITED_ATTEMPTS) {
    // The board may be waiting for this job alone, and must be built again to go on without it.
    const board = services.db
      .select({ id: submissions.boardId })
      .from(submissions)
      .where(eq(submissions.id, job.submissionId));
    await raiseRevisions(services.db, inArray(boards.id, board));
  }
  if (job.attempts > RETRY_SECONDS.length + 1) return noteFailure(services.db, job, NEVER_FINISHED);
  try {
    await scoreJob(services, job, behind);
    return undefined;
  } catch (error) {
    logFault(`to score the submission ${job.submissionId}`, error);
    return noteFailure(services.db, job, describeFault(error));
  }
}

/** Scores the jobs of these messages, and gives the ids of their boards. */
async function scoreJobs(services: Services, messages: readonly Message<JobMessage>[]): Promise<string[]> {
  const measured: JobsBehind["measured"] = new Map();
  const own = messages.flatMap((message) => ("job" in message.body ? { id: message.body.job, message } : []));
  const ids = own.map(({ id }) => id);
  for (const [index, { id, message }] of own.entries()) {
    const delaySeconds = await attempt(services, id, { ids: ids.slice(index + 1), measured });
    if (delaySeconds !== undefined) message.retry({ delaySeconds });
  }
  const touched = await services.db
    .selectDistinct({ id: submissions.boardId })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .where(among(jobs.id, ids));
  return touched.map(({ id }) => id);
}

async function consume(services: Services, { messages }: MessageBatch<JobMessage>): Promise<void> {
  const touched = await scoreJobs(services, messages);
  const named = messages.flatMap(({ body }) => ("board" in body ? body.board : []));
  await bestEffort("to build boards", buildBoards(services, [...touched, ...named]));
  for (const { body } of messages) {
    if ("testSet" in body) await bestEffort("to renew an edition", renewEdition(services, body.testSet));
  }
}

/**
 * Scores a batch, rebuilds each board that it touched or names, once, and starts the re-scores that it asks for.
 *
 * The dead-letter queue is consumed here too, so no queue's name matters. A message dies when D1 or R2 stays down,
 * which says nothing about its work. It gets this one more try, and after that the sweep sends a new one.
 */
export async function consumeJobs(services: Services, batch: MessageBatch<JobMessage>): Promise<void> {
  try {
    await batches.pass(1, () => consume(services, batch));
  } catch (error) {
    logFault("to consume a batch", error);
    batch.retryAll({ delaySeconds: RETRY_SECONDS[0] });
  }
}

/** Sends a message for each job, board and edition that is overdue, in case an earlier message was lost. */
export async function queueOverdueWork(services: Services, now: number): Promise<void> {
  await sendDueJobs(services, now);
  await bestEffort("to queue boards", queueStaleBoards(services));
  await bestEffort("to queue re-scores", queueOutdatedSets(services));
}
