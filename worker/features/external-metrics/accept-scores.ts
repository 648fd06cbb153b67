import { and, eq, isNull } from "drizzle-orm";
import { count } from "../../../core/base/wording.ts";
import type { ScoresReceipt } from "../../../schema/api/external-metrics.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { externalJobs } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import type { ExternalScorer } from "../../model/actors.ts";
import type { Services } from "../../model/services.ts";
import { ApiError } from "../../platform/errors.ts";
import { changeBoards } from "../boards/refresh.ts";
import { isUnderLease, leaseLost } from "./leases.ts";
import { storeValues } from "./values.ts";

/** Stores a lease's scores, all or none. The first to arrive stand, and the board has them before the answer. */
export async function acceptScores(
  services: Services,
  { metric, set, task }: ExternalScorer,
  lease: string,
  scores: number[],
): Promise<ScoresReceipt> {
  const { db } = services;
  const isHeld = isUnderLease(metric, lease);
  const held = await db
    .select({ job: externalJobs, board: boards })
    .from(externalJobs)
    .innerJoin(submissions, eq(submissions.id, externalJobs.submissionId))
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(isHeld)
    .get();
  if (!held) throw leaseLost();
  if (scores.length !== set.segments) {
    const cause = `The lease has ${count(set.segments, "segment")}, and ${count(scores.length, "score")} came.`;
    throw new ApiError(422, "score_count", `${cause} None was stored. Send one for each segment, in order.`);
  }
  const submission = held.job.submissionId;
  if (held.job.folder) return { submission, repeat: true };

  const folder = await storeValues(services, scores);
  const finish = db
    .update(externalJobs)
    .set({ folder })
    .where(and(isHeld, isNull(externalJobs.folder)));
  await changeBoards(services, task, [finish], held.board);
  const job = await db.select().from(externalJobs).where(isHeld).get();
  if (!job) throw leaseLost();
  return { submission, repeat: job.folder !== folder };
}
