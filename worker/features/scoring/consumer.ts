/** Consumes the queue, whose messages name jobs to score, boards to build and test sets to re-score. */

import { eq } from "drizzle-orm";
import { boards } from "../../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../../schema/tables/submissions.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { AWAITED_ATTEMPTS, claimJob, noteFailure, RETRY_SECONDS, sendDueJobs } from "../../model/jobs.ts";
import type { Services } from "../../model/services.ts";
import { enqueue, type JobMessage } from "../../platform/bindings.ts";
import { among, type Database } from "../../platform/database.ts";
import { bestEffort, describeFault, logFault } from "../../platform/errors.ts";
import { Gate } from "../../platform/pacing.ts";
import { buildBoards, queueStaleBoards } from "../boards/refresh.ts";
import { queueOutdatedSets, renewEdition } from "./editions.ts";
import { EditionScorer, type JobOutput } from "./score-job.ts";

/** Only one batch is worked on at a time, since a large test set takes much of an isolate's memory. */
const batches = new Gate({ capacity: 1 });

const NEVER_FINISHED =
  "Scoring was cut off each time before it ended, as happens when it runs out of memory or CPU time.";

/**
 * A batch has many messages, so that small outputs share a pass through their test set. But the passes of large ones
 * would outlast an invocation's CPU time, so whatever needs more than this many goes back to the queue.
 */
const MOST_PASSES = 8;

/** Attempts a job, and gives the seconds to wait where it needs another attempt. */
async function attempt({ db }: Services, scorer: EditionScorer, output: JobOutput): Promise<number | undefined> {
  const job = await claimJob(db, output.id);
  if (!job) return undefined;
  // The board may be waiting for this job alone, and must be built again to go on without it.
  if (job.attempts > AWAITED_ATTEMPTS) await raiseRevisions(db, eq(boards.id, output.boardId));
  if (job.attempts > RETRY_SECONDS.length + 1) return noteFailure(db, job, NEVER_FINISHED);
  try {
    await scorer.score(job, output);
    return undefined;
  } catch (error) {
    logFault(`to score the submission ${job.submissionId}`, error);
    return noteFailure(db, job, describeFault(error));
  }
}

interface NamedJob extends JobOutput, Pick<Job, "editionId" | "status"> {
  message: Message<JobMessage>;
}

/** Looks up the jobs that these messages name, each once and in the messages' order. */
async function jobsNamedBy(db: Database, messages: readonly Message<JobMessage>[]): Promise<NamedJob[]> {
  const byJob = new Map(messages.flatMap((message) => ("job" in message.body ? [[message.body.job, message]] : [])));
  const { id, editionId, status } = jobs;
  const rows = await db
    .select({ id, editionId, status, boardId: submissions.boardId, folder: submissions.folder })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .where(among(id, [...byJob.keys()]));
  return [...byJob].flatMap(([job, message]) => rows.flatMap((row) => (row.id === job ? { ...row, message } : [])));
}

async function consume(services: Services, { messages }: MessageBatch<JobMessage>): Promise<void> {
  const named = await jobsNamedBy(services.db, messages);
  const waiting = named.filter(({ status }) => status === "queued");
  const left: JobMessage[] = [];
  let passes = 0;
  for (const ofEdition of Map.groupBy(waiting, ({ editionId }) => editionId).values()) {
    const scorer = new EditionScorer(services, ofEdition);
    for (const job of ofEdition) {
      if (scorer.needsPass(job) && ++passes > MOST_PASSES) {
        left.push(job.message.body);
        continue;
      }
      const delaySeconds = await attempt(services, scorer, job);
      if (delaySeconds !== undefined) job.message.retry({ delaySeconds });
    }
  }
  const touched = named.map(({ boardId }) => boardId);
  const asked = messages.flatMap(({ body }) => ("board" in body ? body.board : []));
  await bestEffort("to build boards", buildBoards(services, [...touched, ...asked]));
  // A new edition takes a pass too, which scores the references.
  for (const testSet of new Set(messages.flatMap(({ body }) => ("testSet" in body ? body.testSet : [])))) {
    if (++passes > MOST_PASSES) left.push({ testSet });
    else await bestEffort("to renew an edition", renewEdition(services, testSet));
  }
  await bestEffort("to queue the rest of a batch", enqueue(services, left));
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
