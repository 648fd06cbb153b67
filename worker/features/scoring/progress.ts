import { and, count, eq, gt, isNull, ne, or } from "drizzle-orm";
import type { ScoringFailure, ScoringProgress } from "../../../schema/api/submissions.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../../schema/tables/submissions.ts";
import { systems, teams } from "../../../schema/tables/tasks.ts";
import { AWAITED_ATTEMPTS } from "../../model/jobs.ts";
import { isNotReplaced, type LoadedSubmission, loadSubmissions, pendingJobs } from "../../model/submissions.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { among, type Database } from "../../platform/database.ts";
import { editionStatuses } from "./editions.ts";

const MOST_FAILURES = 200;

/** A failure stops mattering once its submission is withdrawn or hidden, or its team is rejected. */
const matters = and(isNull(submissions.withdrawnAt), isNull(submissions.hiddenReason), eq(teams.status, "approved"));

function blockedBy(
  { submission, board, set }: LoadedSubmission,
  job: Job,
  isReplaced: boolean,
): ScoringFailure["blocks"] {
  const blocks: ScoringFailure["blocks"] = [];
  if (submission.scoredAt !== null && board.editionId !== job.editionId) blocks.push("board");
  else if (!isReplaced) blocks.push("entry");
  if (!set.development) blocks.push("publication");
  return blocks;
}

async function failuresOf(db: Database, task: LoadedTask): Promise<Pick<ScoringProgress, "failures" | "retrying">> {
  const isFailing = or(eq(pendingJobs.status, "failed"), gt(pendingJobs.attempts, AWAITED_ATTEMPTS));
  const failing = await loadSubmissions(db, and(eq(boards.taskId, task.id), matters, isFailing), MOST_FAILURES);
  const ids = failing.map(({ submission }) => submission.id);
  const latest = await db
    .select({ id: submissions.id })
    .from(submissions)
    .where(and(among(submissions.id, ids), isNotReplaced(db)));
  const found: Pick<ScoringProgress, "failures" | "retrying"> = { failures: [], retrying: [] };
  for (const loaded of failing) {
    const { submission, team, system, set, board, pending } = loaded;
    if (!pending) continue;
    found[pending.status === "failed" ? "failures" : "retrying"].push({
      submission: submission.id,
      team: team.name,
      system: system.name,
      testSet: set.slug,
      condition: board.condition,
      attempts: pending.attempts,
      error: pending.error ?? "Scoring was cut off before it ended.",
      blocks: blockedBy(loaded, pending, !latest.some(({ id }) => id === submission.id)),
    });
  }
  return found;
}

/** Says how far each test set is with its newest edition. It takes as many queries for sixty test sets as for one. */
export async function scoringProgress(db: Database, task: LoadedTask): Promise<ScoringProgress> {
  const [statuses, failures] = await Promise.all([editionStatuses(db, [task]), failuresOf(db, task)]);
  const newest = among(
    jobs.editionId,
    statuses.map(({ editionId }) => editionId),
  );
  const [counts, taskBoards] = await db.batch([
    db
      .select({ editionId: jobs.editionId, status: jobs.status, jobs: count() })
      .from(jobs)
      .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
      .innerJoin(systems, eq(systems.id, submissions.systemId))
      .innerJoin(teams, eq(teams.id, systems.teamId))
      .where(and(newest, or(ne(jobs.status, "failed"), matters)))
      .groupBy(jobs.editionId, jobs.status),
    db.select().from(boards).where(eq(boards.taskId, task.id)),
  ]);
  const testSets = statuses.map(({ set, editionId, version, outdated }) => {
    const having = (status: Job["status"]): number =>
      counts.find((row) => row.editionId === editionId && row.status === status)?.jobs ?? 0;
    const waiting = having("queued") + having("running");
    const isBehind = taskBoards.some((board) => board.testSetId === set.id && board.builtRevision < board.revision);
    return {
      slug: set.slug,
      version,
      outdated,
      total: waiting + having("done") + having("failed"),
      done: having("done"),
      failed: having("failed"),
      settled: waiting === 0 && !isBehind,
    };
  });
  return { testSets, ...failures };
}
