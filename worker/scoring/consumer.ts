import { eq } from "drizzle-orm";
import { boards } from "../../schema/tables/boards.ts";
import { jobs, submissions } from "../../schema/tables/submissions.ts";
import { refreshBoards } from "../boards/refresh.ts";
import { describeFault, logFault } from "../faults.ts";
import { Gate } from "../pacing.ts";
import type { JobMessage, Services } from "../services.ts";
import { among } from "../storage/database.ts";
import { claimJob, noteFailure, RETRY_SECONDS } from "./jobs.ts";
import { type ScorerMemo, scoreJob } from "./score-job.ts";

/** One batch at a time, since a large test set takes much of an isolate's memory. */
const batches = new Gate({ capacity: 1, leaseMs: 60_000 });

const NEVER_FINISHED =
  "Scoring was cut off each time before it ended, as happens when it runs out of memory or CPU time.";

/** Attempts the first of the jobs, and gives the seconds to wait where it needs another attempt. */
async function attempt(services: Services, [id, ...behind]: number[], memo: ScorerMemo): Promise<number | undefined> {
  const job = await claimJob(services.db, id);
  if (!job) return undefined;
  if (job.attempts > RETRY_SECONDS.length + 1) return noteFailure(services.db, job, NEVER_FINISHED);
  try {
    await scoreJob(services, job, behind, memo);
    return undefined;
  } catch (error) {
    logFault(`to score the submission ${job.submissionId}`, error);
    return noteFailure(services.db, job, describeFault(error));
  }
}

async function consume(services: Services, batch: MessageBatch<JobMessage>): Promise<void> {
  const memo: ScorerMemo = {};
  const ids = batch.messages.map(({ body }) => body.job);
  for (const [index, message] of batch.messages.entries()) {
    const delaySeconds = await attempt(services, ids.slice(index), memo);
    if (delaySeconds !== undefined) message.retry({ delaySeconds });
  }
  const touched = await services.db
    .selectDistinct({ taskId: boards.taskId, condition: boards.condition })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(among(jobs.id, ids));
  for (const { taskId, condition } of touched) await refreshBoards(services, taskId, condition);
}

/** Scores a batch, then rebuilds each board that it touched, once. */
export async function consumeJobs(services: Services, batch: MessageBatch<JobMessage>): Promise<void> {
  try {
    await batches.pass(1, () => consume(services, batch));
  } catch (error) {
    logFault("to consume a batch", error);
    batch.retryAll({ delaySeconds: RETRY_SECONDS[0] });
  }
}

/** A message dies when D1 or R2 stays down, which says nothing about its job. The sweep sends that again. */
export function consumeDeadLetters(batch: MessageBatch<JobMessage>): void {
  console.error(`The queue gave up on the jobs ${batch.messages.map(({ body }) => body.job).join(", ")}.`);
}
