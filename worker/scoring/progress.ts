import { and, count, eq, isNotNull, ne, notInArray, or } from "drizzle-orm";
import type { ScoringProgress } from "../../schema/api/submissions.ts";
import { boards } from "../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../schema/tables/submissions.ts";
import { versions } from "../../schema/tables/test-sets.ts";
import type { Database } from "../storage/database.ts";
import type { LoadedTask } from "../tasks/lookup.ts";
import { testSetsOf } from "../test-sets/lookup.ts";
import { newestEdition, versionToRescore } from "./editions.ts";

const FAILURES_PER_SET = 100;

/** How far each test set is with its newest edition. */
export async function scoringProgress(db: Database, task: LoadedTask): Promise<ScoringProgress> {
  const progress: ScoringProgress = { testSets: [], failures: [] };
  for (const set of await testSetsOf(db, task)) {
    const edition = await newestEdition(db, set);
    // A failure stops mattering once its submission is withdrawn or hidden.
    const setAside = db
      .select({ id: submissions.id })
      .from(submissions)
      .where(or(isNotNull(submissions.withdrawnAt), isNotNull(submissions.hiddenReason)));
    const ofEdition = and(
      eq(jobs.editionId, edition.id),
      or(ne(jobs.status, "failed"), notInArray(jobs.submissionId, setAside)),
    );
    const [[version], counts, failures, ownBoards] = await db.batch([
      db.select({ number: versions.number }).from(versions).where(eq(versions.id, edition.versionId)),
      db.select({ status: jobs.status, jobs: count() }).from(jobs).where(ofEdition).groupBy(jobs.status),
      db
        .select()
        .from(jobs)
        .where(and(ofEdition, eq(jobs.status, "failed")))
        .limit(FAILURES_PER_SET),
      db.select().from(boards).where(eq(boards.testSetId, set.id)),
    ]);
    const having = (status: Job["status"]): number => counts.find((row) => row.status === status)?.jobs ?? 0;
    const waiting = having("queued") + having("running");
    progress.testSets.push({
      slug: set.slug,
      version: version.number,
      outdated: (await versionToRescore(db, task, set)) !== undefined,
      total: waiting + having("done") + having("failed"),
      done: having("done"),
      failed: having("failed"),
      settled: waiting === 0 && ownBoards.every((board) => board.builtRevision === board.revision),
    });
    progress.failures.push(
      ...failures.map((job) => ({ submission: job.submissionId, attempts: job.attempts, error: job.error ?? "" })),
    );
  }
  return progress;
}
