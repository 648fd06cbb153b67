/** What an external metric is to score: its test set's submissions, against the references of the newest edition. */
import { and, count, desc, eq, inArray, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import type { ExternalProgress } from "../../../schema/api/external-metrics.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type ExternalMetric, externalJobs } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { editions, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { Database } from "../../platform/database.ts";

const FAILING_FROM = 3;

/** Not always the newest version, which a closed test set takes up only when it is re-scored. */
export async function versionInUse(db: Database, testSetId: string): Promise<Version> {
  const [{ version }] = await db
    .select({ version: versions })
    .from(editions)
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.testSetId, testSetId))
    .orderBy(desc(editions.number))
    .limit(1);
  return version;
}

/** A system's earlier files count too, since they can be compared, and return when a later one is withdrawn. */
export function isToScore(db: Database, { testSetId }: ExternalMetric): SQL | undefined {
  return and(
    inArray(submissions.boardId, db.select({ id: boards.id }).from(boards).where(eq(boards.testSetId, testSetId))),
    isNotNull(submissions.scoredAt),
    isNull(submissions.withdrawnAt),
    isNull(submissions.hiddenReason),
  );
}

/** Joins a submission to its job. */
export function isJobOf(metric: ExternalMetric, { referencesHash }: Version): SQL | undefined {
  return and(
    eq(externalJobs.metricId, metric.id),
    eq(externalJobs.referencesHash, referencesHash),
    eq(externalJobs.submissionId, submissions.id),
  );
}

export async function progressOf(db: Database, metric: ExternalMetric): Promise<ExternalProgress> {
  const { folder, leasedUntil, attempts } = externalJobs;
  const isLeased = sql`(${leasedUntil} > ${Date.now()})`;
  const undone = (condition: SQL): SQL<number> => sql`count(*) filter (where ${folder} is null and ${condition})`;
  const [counts] = await db
    .select({
      total: count(),
      done: count(folder),
      leased: undone(isLeased),
      failing: undone(sql`${attempts} - ${isLeased} >= ${FAILING_FROM}`),
    })
    .from(submissions)
    .leftJoin(externalJobs, isJobOf(metric, await versionInUse(db, metric.testSetId)))
    .where(isToScore(db, metric));
  return { ...counts, waiting: counts.total - counts.done - counts.leased };
}
