/**
 * A scorer takes one submission at a time, on a lease. One statement picks the job and leases it, so two scorers never
 * hold the same. Nothing has to notice a crash: a job whose lease ran out is simply free again, behind all that have
 * had fewer leases. Until another scorer takes it, the old lease still holds, so slow work is not thrown away.
 */
import { and, eq, exists, gt, inArray, isNull, lte, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Lease, LeaseExpiry } from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalJobs } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import type { Version } from "../../../schema/tables/test-sets.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { loadVersion } from "../../model/test-set-files.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { randomHex } from "../../platform/ids.ts";
import { isJobOf, isToScore, versionInUse } from "./workload.ts";

const LEASE_MS = 5 * 60_000;

export function isUnderLease(metric: ExternalMetric, lease: string): SQL | undefined {
  return and(eq(externalJobs.metricId, metric.id), eq(externalJobs.lease, lease));
}

export function leaseLost(): ApiError {
  const cause = "This lease is not held: it was given back, or it ran out and its submission was leased again.";
  return new ApiError(409, "lease_lost", `${cause} Take a new one.`);
}

function addMissingJobs(db: Database, metric: ExternalMetric, version: Version): Statement {
  const missing = sql`select null, ${metric.id}, ${submissions.id}, ${version.referencesHash}, 0, null, 0, null, '{}'
    from ${submissions} left join ${externalJobs} on ${isJobOf(metric, version)}
    where ${and(isToScore(db, metric), isNull(externalJobs.id))}`;
  return db.insert(externalJobs).select(missing);
}

/** Among those with the fewest leases, what the boards show goes first. */
function isNext(db: Database, metric: ExternalMetric, version: Version): SQL {
  const later = alias(submissions, "later");
  const replaces = and(
    eq(later.systemId, submissions.systemId),
    eq(later.boardId, submissions.boardId),
    gt(later.selectedAt, submissions.selectedAt),
    isNull(later.withdrawnAt),
  );
  const next = db
    .select({ id: externalJobs.id })
    .from(submissions)
    .innerJoin(externalJobs, isJobOf(metric, version))
    .where(and(isToScore(db, metric), isNull(externalJobs.folder), lte(externalJobs.leasedUntil, Date.now())))
    .orderBy(
      externalJobs.attempts,
      exists(db.select({ id: later.id }).from(later).where(replaces)),
      submissions.arrivedAt,
    )
    .limit(1);
  return inArray(externalJobs.id, next);
}

export async function takeLease(services: Services, metric: ExternalMetric): Promise<Lease | undefined> {
  const { db } = services;
  const version = await versionInUse(db, metric.testSetId);
  const lease = randomHex(16);
  const [, , [job]] = await db.batch([
    addMissingJobs(db, metric, version),
    db
      .update(externalJobs)
      .set({ lease, leasedUntil: Date.now() + LEASE_MS, attempts: sql`${externalJobs.attempts} + 1` })
      .where(isNext(db, metric, version)),
    db.select().from(externalJobs).where(isUnderLease(metric, lease)),
  ]);
  if (!job) return undefined;
  const [submission] = await db.select().from(submissions).where(eq(submissions.id, job.submissionId));
  const [{ segments }, lines] = await Promise.all([loadVersion(services, version), loadLines(services, submission)]);
  return {
    lease,
    expiresAt: toTime(job.leasedUntil),
    submission: submission.id,
    attempt: job.attempts,
    segments: segments.map(({ source, references }, index) => ({
      source,
      output: lines[index],
      reference: references[0],
      references,
    })),
  };
}

export async function renewLease(db: Database, metric: ExternalMetric, lease: string): Promise<LeaseExpiry> {
  const leasedUntil = Date.now() + LEASE_MS;
  const renewed = await db.update(externalJobs).set({ leasedUntil }).where(isUnderLease(metric, lease));
  if (renewed.meta.changes === 0) throw leaseLost();
  return { lease, expiresAt: toTime(leasedUntil) };
}

export async function giveBack(db: Database, metric: ExternalMetric, lease: string): Promise<void> {
  await db
    .update(externalJobs)
    .set({ lease: null, leasedUntil: 0 })
    .where(and(isUnderLease(metric, lease), isNull(externalJobs.folder)));
}
